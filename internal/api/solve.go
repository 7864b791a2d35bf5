package api

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"gridsolve/internal/codec"
	"gridsolve/internal/engine"
	"gridsolve/internal/worker"
)

// solveRoute returns the handler for one form of request.
func (s *Server) solveRoute(form codec.Form) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		x := exchangeOf(w)
		job := s.pool.Open(r.Context(), x.drop)
		defer job.Close()
		if err := s.solve(x, r, form, job); err != nil {
			x.fail(err)
		}
	}
}

func (s *Server) solve(x *exchange, r *http.Request, form codec.Form, job *worker.Job) error {
	if err := setOptions(&form, r); err != nil {
		return err
	}
	body, err := s.readBody(x, r, job)
	if err != nil {
		return err
	}
	return engine.Answer(job, &form, body, &s.limits, &answer{x, &form, job})
}

func setOptions(form *codec.Form, r *http.Request) error {
	form.MayBeFlattened = strings.HasPrefix(r.Header.Get("Content-Type"), "application/x-www-form-urlencoded")
	if r.URL.RawQuery == "" {
		return nil
	}
	options, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return codec.NewProblem(codec.InvalidField, "the query is not of the form name=value&name=value")
	}
	return form.SetOptions(options)
}

// answer is the [codec.Sink] for a request that has been solved.
type answer struct {
	*exchange
	form *codec.Form
	job  *worker.Job
}

func (a *answer) Send(piece []byte, isLast bool) error {
	if a.status == 0 {
		a.setHeaders(len(piece), isLast)
		a.conn.joinWrites()
	}
	a.waitOnClient(a.job, writing)
	n, err := a.Write(piece)
	if err == nil {
		err = a.check(a.conn.flush())
	}
	if !isLast {
		a.job.Moved(n)
	}
	return err
}

func (a *answer) setHeaders(length int, isWhole bool) {
	timings := appendMillis(append(make([]byte, 0, 64), "queue;dur="...), a.job.Queued)
	timings = appendMillis(append(timings, ", solve;dur="...), a.job.Solving)
	header, values := a.Header(), []string{a.form.ContentType(), string(timings), strconv.Itoa(length)}
	header["Content-Type"], header["Server-Timing"] = values[0:1:1], values[1:2:2]
	if isWhole {
		header["Content-Length"] = values[2:]
	}
	if a.form.IsPicture() {
		header.Set("Content-Security-Policy", "default-src 'none'")
	}
}

func appendMillis(buf []byte, d time.Duration) []byte {
	micros := d.Microseconds()
	return append(strconv.AppendInt(buf, micros/1000, 10), '.', byte('0'+micros/100%10), byte('0'+micros/10%10), byte('0'+micros%10))
}
