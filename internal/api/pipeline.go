package api

import (
	"net/http"
	"strconv"
	"sync"
	"time"

	"gridsolve/internal/model"
	"gridsolve/internal/worker"
)

// call is one request on its way through the pipeline.
type call struct {
	server *Server
	w      http.ResponseWriter
	r      *http.Request
	kind   model.Kind
	rules  model.Rules // from the query
	format *format
	memory reservation

	raw    []byte // the body, and then the cells
	text   []byte // the body as UTF-8, and then the answer's buffer
	reader model.Reader
	out    output
	answers
}

// calls keeps the buffers of small requests for the next.
var calls = sync.Pool{New: func() any { return new(call) }}

// solve returns the handler of one solve route.
func (s *Server) solve(kind model.Kind, route *route) http.HandlerFunc {
	takes := route.parameters(kind)
	return func(w http.ResponseWriter, r *http.Request) {
		c, _ := calls.Get().(*call)
		c.server, c.w, c.r, c.kind, c.memory = s, w, r, kind, reservation{gate: s.gate}
		defer c.finish()
		if err := c.run(route, takes); err != nil {
			s.fail(w, r, err)
		}
	}
}

func (c *call) run(route *route, takes parameters) error {
	query, err := parseQuery(c.r.URL.RawQuery, takes)
	if err != nil {
		return err
	}
	c.rules, c.format = c.kind.RulesNamed(query["rules"]), route.formatNamed(query["format"])

	if err := c.readBody(); err != nil {
		return err
	}
	if err := c.decode(route); err != nil {
		return err
	}
	timing, err := c.server.pool.Solve(c.r.Context(), c.tasks)
	if err != nil {
		return err
	}
	// A client may be slow to read, so hold no more than the answers need.
	c.memory.shrink(cap(c.raw) + c.answers.memory())
	c.respond(timing)
	return nil
}

func (c *call) decode(route *route) error {
	if err := c.decodeText(); err != nil {
		return err
	}
	limits := &c.server.limits.grid
	if c.format == &pictureFormat {
		limits = &c.server.limits.picture
	}
	c.reader.Reset(c.raw, limits)
	err := route.decode(c)
	c.text = keepIfSmall(c.text)
	return err
}

func (c *call) respond(timing worker.Timing) {
	timings := appendMillis(append(c.text[:0], "queue;dur="...), timing.Queue)
	timings = appendMillis(append(timings, ", solve;dur="...), timing.Solve)
	header := c.w.Header()
	header["Content-Type"], header["Server-Timing"] = []string{c.format.contentType}, []string{string(timings)}

	c.out = output{w: c.w, buf: c.text[:0]}
	c.format.encode(&c.out, &c.answers)
	c.out.finish()
	c.text = c.out.buf
}

func appendMillis(buf []byte, d time.Duration) []byte {
	micros := d.Microseconds()
	return append(strconv.AppendInt(buf, micros/1000, 10), '.', byte('0'+micros/100%10), byte('0'+micros/10%10), byte('0'+micros%10))
}

func (c *call) finish() {
	c.memory.shrink(0)
	tasks := c.tasks
	if cap(tasks) > 1 {
		tasks = nil
	}
	clear(tasks)
	*c = call{raw: keepIfSmall(c.raw), text: keepIfSmall(c.text), answers: answers{tasks: tasks[:0]}}
	calls.Put(c)
}

// keepIfSmall empties a buffer, or drops it if it is too large to hold unreserved.
func keepIfSmall(buf []byte) []byte {
	if cap(buf) > freeMemory/2 {
		return nil
	}
	return buf[:0]
}
