package codec

import (
	"bytes"
	"fmt"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
)

// windowCases is how many cases of a file are held at once. A case takes 40 times
// the memory of the shortest text for one.
const windowCases = 1 << 14

var errPastLastCase = &model.FieldError{Field: "case", Reason: "is past the file's last case"}

// decodeFile checks a whole file, and keeps its first window of cases.
func (d *Decoder) decodeFile(work *model.Work) error {
	file := openFile(d.text, d.form.rules, &d.reader)
	isJSON := bytes.HasPrefix(bytes.TrimSpace(d.text), []byte("{"))
	if file.isBare && d.form.MayBeFlattened && !isJSON && len(d.text) > 0 && !bytes.ContainsAny(d.text, "\r\n") {
		return lineErrorf(1, "the grid has no line break; %s; if it is one row, end it with a line break", useDataBinary)
	}
	switch err := d.checkFile(&file, work); {
	case err != nil && isJSON:
		return fmt.Errorf("%w; %s", err, d.form.advise("JSON", Single))
	case err == nil && d.form.caseNumber > 0 && len(work.Cases) == 0:
		return errPastLastCase
	default:
		return err
	}
}

func (d *Decoder) checkFile(file *contestFile, work *model.Work) error {
	var c model.Case
	for board, number := new(model.Board), 1; ; number++ {
		before := *file
		switch more, err := file.next(board, &c); {
		case err != nil || !more:
			return err
		case number > d.limits.MaxFileCases:
			return d.limits.fileCases()
		case d.form.caseNumber != 0 && d.form.caseNumber != number:
		case c.Err != nil && d.form.format != asJSON: // no other format has a place for it
			return c.Err
		case len(work.Cases) > 0 && d.form.format == asSVG:
			return errNotOneGrid
		case len(work.Cases) < windowCases:
			c.Detail = d.form.fileDetail()
			d.meter.Reserve(errorSize) // for this case, or a later one in its place
			work.Cases, board = meter.Append(&d.meter, work.Cases, c), meter.New[model.Board](&d.meter)
		case d.rest == nil:
			d.rest = new(before)
		}
	}
}

// nextWindow reads a long file's next cases, in the memory of those before.
func (d *Decoder) nextWindow(work *model.Work) {
	d.reader.Rewind()
	for i := range work.Cases {
		c, board := &work.Cases[i], work.Cases[i].Board
		if board == nil {
			board = new(model.Board)
		}
		if more, _ := d.rest.next(board, c); !more { // decodeFile has found that there is no error
			work.Cases, d.rest = work.Cases[:i], nil
			return
		}
		c.Detail = d.form.fileDetail()
	}
}
