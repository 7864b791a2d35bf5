package codec

import (
	"bytes"
	"fmt"

	"gridsolve/internal/model"
)

// windowCases is how many cases of a file are held at once. A case takes 40 times
// the memory of the shortest text for one.
const windowCases = 1 << 14

// decodeFile checks a whole file, and keeps its first window of cases.
func (r *Request) decodeFile() error {
	r.reader.Reset(r.arena, &r.gridLimits)
	file := openFile(r.text, r.form.rules, &r.reader)
	isJSON := bytes.HasPrefix(bytes.TrimSpace(r.text), []byte("{"))
	if file.isBare && r.form.MayBeFlattened && !isJSON && len(r.text) > 0 && !bytes.ContainsAny(r.text, "\r\n") {
		return lineErrorf(1, "the grid has no line break; %s; if it is one row, end it with a line break", useDataBinary)
	}
	switch err := r.checkFile(&file); {
	case err != nil && isJSON:
		return fmt.Errorf("%w; %s", err, r.form.advise("JSON", Single))
	case err == nil && r.form.caseNumber > 0 && len(r.cases) == 0:
		return &model.FieldError{Field: "case", Reason: "is past the file's last case"}
	default:
		return err
	}
}

func (r *Request) checkFile(file *contestFile) error {
	var c model.Case
	for board, number := new(model.Board), 1; ; number++ {
		before := *file
		switch more, err := file.next(board, &c); {
		case err != nil || !more:
			return err
		case number > r.limits.MaxFileCases:
			return r.limits.fileCases()
		case r.form.caseNumber != 0 && r.form.caseNumber != number:
		case c.Err != nil && r.form.format != asJSON: // no other format has a place for it
			return c.Err
		case len(r.cases) > 0 && r.form.format == asSVG:
			return errNotOneGrid
		case len(r.cases) < windowCases:
			if err := r.addFromFile(c); err != nil {
				return err
			}
			board = new(model.Board)
		case r.rest == nil:
			r.rest = new(before)
		}
	}
}

func (r *Request) addFromFile(c model.Case) error {
	c.Detail = r.fileDetail()
	if err := r.charge(caseExtras); err != nil {
		return err
	}
	return add(r, &r.cases, c)
}

// caseExtras covers a case's board, or else its error.
const caseExtras = 256

func (r *Request) fileDetail() model.Detail {
	if r.form.format == asText {
		return model.CostOnly
	}
	return r.form.detail
}

// nextWindow solves a long file's next cases, in the place of those that have been
// written. It reports whether there were any.
func (r *Request) nextWindow() (bool, error) {
	if r.rest == nil {
		return false, nil
	}
	r.reader.Reset(r.arena, &r.gridLimits)
	for i := range r.cases {
		c, board := &r.cases[i], r.cases[i].Board
		if board == nil {
			board = new(model.Board)
		}
		if more, _ := r.rest.next(board, c); !more { // decodeFile has found that there is no error
			r.cases, r.rest = r.cases[:i], nil
			break
		}
		c.Detail = r.fileDetail()
	}
	return len(r.cases) > 0, r.solver.Solve(r.cases)
}
