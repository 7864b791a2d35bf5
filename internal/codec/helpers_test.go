package codec_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"gridsolve/internal/codec"
	"gridsolve/internal/engine"
	"gridsolve/internal/model"
	"gridsolve/internal/worker"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type object = map[string]any

func toJSON(value any) string { return string(must(json.Marshal(value))) }

// service answers requests with no server.
type service struct {
	testing.TB
	limits codec.Limits
	pool   *worker.Pool
}

func newService(tb testing.TB, flags ...string) *service {
	var config struct {
		Limits   codec.Limits  `embed:""`
		Capacity worker.Config `embed:""`
	}
	must(kong.Must(&config).Parse(flags))
	config.Capacity.Fit(0, worker.Needs{LargestRequest: config.Limits.LargestRequest()})
	pool := worker.New(config.Capacity, nil)
	tb.Cleanup(pool.Close)
	return &service{tb, config.Limits, pool}
}

// formFor takes a route without its /solve/, and with any query.
func formFor(route string) (codec.Form, error) {
	path, query, _ := strings.Cut(route, "?")
	for kind := range model.KindCount {
		for _, shape := range append(codec.Shapes(kind), codec.Read) {
			if form := codec.NewForm(kind, shape); strings.TrimPrefix(form.Path(), "/solve") == "/"+path {
				err := form.SetOptions(must(url.ParseQuery(query)))
				return form, err
			}
		}
	}
	panic("no route " + route)
}

type bufferSink struct{ bytes.Buffer }

func (s *bufferSink) Send(piece []byte, _ bool) error {
	_, err := s.Write(piece)
	return err
}

func (e *service) answer(route, body string) (string, error) {
	form, err := formFor(route)
	if err != nil {
		return "", err
	}
	job := e.pool.Open(context.Background(), nil)
	defer job.Close()
	var sink bufferSink
	text := []byte(body)
	if err = job.Reserve(cap(text)); err == nil {
		err = engine.Answer(job, &form, text, &e.limits, &sink)
	}
	return strings.TrimSpace(sink.String()), err
}

// post returns the answer, or else the problem.
func (e *service) post(route, body string) string {
	answer, err := e.answer(route, body)
	if err != nil {
		return string(codec.ProblemFor(err).AppendJSON(nil))
	}
	return answer
}

func (e *service) expect(route, body, want string) {
	e.Helper()
	if got := e.post(route, body); got != want {
		e.Errorf("%s %.300q\n got %.700s\nwant %.700s", route, body, got, want)
	}
}

// refusal is a request with the problem that it must get.
type refusal struct {
	route, body   string
	want          codec.ProblemType
	place, detail string // the detail may end in …, for any rest, or begin with it, for any part
}

func (e *service) expectRefusals(refusals []refusal) {
	e.Helper()
	for _, c := range refusals {
		answer, err := e.answer(c.route, c.body)
		if err == nil {
			e.Errorf("%s %q gets %s", c.route, c.body, answer)
			continue
		}
		p := codec.ProblemFor(err)
		matches := p.Detail == c.detail
		if part, ok := strings.CutPrefix(c.detail, "…"); ok {
			matches = strings.Contains(p.Detail, part)
		} else if start, ok := strings.CutSuffix(c.detail, "…"); ok {
			matches = strings.HasPrefix(p.Detail, start)
		}
		if !p.HasType(c.want) || placeOf(p) != c.place || !matches {
			e.Errorf("%s %q\n got %s [%s] %s\nwant %v [%s] %s", c.route, c.body, p.Code, placeOf(p), p.Detail, c.want, c.place, c.detail)
		}
	}
}

func placeOf(p *codec.Problem) string {
	place := p.Field
	if p.Row != nil {
		place += fmt.Sprint(" row ", *p.Row)
	}
	if p.Col != nil {
		place += fmt.Sprint(" col ", *p.Col)
	}
	if p.Line != 0 {
		place += fmt.Sprint(" line ", p.Line)
	}
	return strings.TrimSpace(place)
}

var (
	malformedBody = codec.MalformedBody
	invalidField  = codec.InvalidField
	invalidGrid   = codec.InvalidGrid
	tooLarge      = codec.TooLarge
)
