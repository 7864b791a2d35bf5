package api

import (
	"bytes"
	"fmt"

	"gridsolve/internal/contest"
	"gridsolve/internal/model"
	"gridsolve/internal/worker"
)

var errNotOneGrid = &model.FieldError{Field: "format", Reason: "can be svg only for a file with exactly one grid"}

func (c *call) decodeFile() error {
	detail := model.WithPath
	if c.format == &costsFormat {
		detail = model.CostOnly
	}
	parser := contest.Parser{
		Rules:    c.rules,
		Reader:   &c.reader,
		MaxCases: c.server.limits.fileCases,
		Case: func(puzzle model.Puzzle, err error) error {
			switch {
			case err != nil && c.format != &resultsFormat: // no other format has a place for it
				return err
			case c.format == &pictureFormat && c.count() > 0:
				return errNotOneGrid
			}
			return c.add(worker.Task{Puzzle: puzzle, Detail: detail}, err)
		},
	}
	switch err := parser.Parse(c.text); {
	case err != nil && bytes.HasPrefix(bytes.TrimSpace(c.text), []byte("{")):
		return fmt.Errorf("%w; post JSON to /solve/%s", err, c.kind)
	case err == nil && c.format == &pictureFormat && c.count() == 0:
		return errNotOneGrid
	default:
		return err
	}
}
