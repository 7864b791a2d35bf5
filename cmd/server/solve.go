package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"gridsolve/internal/api"
	"gridsolve/internal/codec"
	"gridsolve/internal/engine"
	"gridsolve/internal/model"
	"gridsolve/internal/worker"
)

// solveCommand has a flag for each query parameter. No variable sets those, so that
// the same command always prints the same.
type solveCommand struct {
	Puzzle string `arg:"" enum:"ladder,turns,map" help:"One of ${enum}."`
	File   string `arg:"" optional:"" help:"The request; standard input if it is - or left out."`

	Input  string `env:"-" placeholder:"KIND" help:"The kind of body: text (a contest file or a bare grid; the default for ladder and turns), json (the default for map), batch, matrix, reach or fleet."`
	Rules  string `env:"-" help:"For text: wait or step-on, mirror or steer."`
	Format string `env:"-" help:"Of the answer: text, json or svg."`
	Detail string `env:"-" help:"For text with --format json: path, moves or cost."`
	Route  string `env:"-" help:"For --format svg: none leaves out the solution."`
	Window string `env:"-" placeholder:"ROW,COL,ROWS,COLS" help:"For --format svg: draw only this part."`
	Case   string `env:"-" placeholder:"N" help:"For text: answer only this case, from 1."`
}

func (c *solveCommand) Run(s *settings) error {
	form, err := c.form()
	if err != nil {
		return err
	}
	body, err := c.read(s.Limits.MaxBody + 1)
	if err != nil {
		return err
	}
	s.fit(0, new(api.Config))
	job := worker.New(s.Capacity, nil).Open(context.Background(), nil)
	defer job.Close()

	if err := job.Reserve(cap(body)); err != nil {
		return err
	}
	return engine.Answer(job, &form, body, &s.Limits, standardOutput{})
}

func (c *solveCommand) form() (codec.Form, error) {
	kind := model.Ladder
	for kind.String() != c.Puzzle {
		kind++
	}
	shapes, names := codec.Shapes(kind), []string{}
	for _, shape := range shapes {
		names = append(names, shape.String())
	}
	choice := slices.Index(names, strings.ToLower(c.Input))
	if c.Input == "" {
		choice = max(0, slices.Index(shapes, codec.Text))
	} else if choice < 0 {
		return codec.Form{}, fmt.Errorf("for %s, --input must be one of %s", kind, strings.Join(names, ", "))
	}

	form, options := codec.NewForm(kind, shapes[choice]), map[string][]string{}
	form.IsCommand = true
	for name, value := range map[string]string{"rules": c.Rules, "format": c.Format, "detail": c.Detail, "route": c.Route, "window": c.Window, "case": c.Case} {
		if value != "" {
			options[name] = []string{value}
		}
	}
	if err := form.SetOptions(options); err != nil {
		return form, errors.New("--" + err.Error())
	}
	return form, nil
}

// read returns up to limit bytes of the request.
func (c *solveCommand) read(limit int) ([]byte, error) {
	file := os.Stdin
	if c.File != "" && c.File != "-" {
		var err error
		if file, err = os.Open(c.File); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	var body bytes.Buffer
	if info, err := file.Stat(); err == nil { // a file's size spares the buffer its doublings
		body.Grow(int(min(info.Size(), int64(limit))) + bytes.MinRead)
	}
	_, err := body.ReadFrom(io.LimitReader(file, int64(limit)))
	return body.Bytes(), err
}

type standardOutput struct{}

func (standardOutput) Send(piece []byte, _ bool) error {
	_, err := os.Stdout.Write(piece)
	return err
}
