package api

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/alecthomas/kong"
	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"go.uber.org/goleak"

	"gridsolve"
	"gridsolve/internal/codec"
	"gridsolve/internal/launch"
	"gridsolve/internal/model"
	"gridsolve/internal/solve"
	"gridsolve/internal/worker"
)

func TestMain(m *testing.M) {
	openapi3filter.RegisterBodyDecoder("image/svg+xml", openapi3filter.PlainBodyDecoder)
	goleak.VerifyTestMain(m)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// spec is openapi.yaml, made to forbid any field in an answer that it does not name.
var spec = sync.OnceValue(func() *openapi3.T {
	described := must(openapi3.NewLoader().LoadFromData(gridsolve.OpenAPI))
	for _, schema := range described.Components.Schemas {
		if len(schema.Value.Properties) > 0 {
			schema.Value.AdditionalProperties.Has = new(false)
		}
	}
	return described
})

type settings struct {
	HTTP     Config        `embed:""`
	Limits   codec.Limits  `embed:""`
	Capacity worker.Config `embed:""`
}

// newServer returns a server whose solver never finishes a ladder question that
// starts at the minute endless or has a grid of that many columns, and panics at the minute buggy.
func newServer(log io.Writer, flags ...string) *Server {
	var s settings
	must(kong.Must(&s).Parse(append([]string{"--workers=2"}, flags...)))
	s.Capacity.Fit(0, worker.Needs{LargestRequest: s.Limits.LargestRequest()})
	s.Capacity.Route = func(solver *solve.Solver, host solve.Host, b *solve.Prepared, q *model.Question) (model.Route, error) {
		for ; q.StartTime == endless || b.Board.Cols == endless; time.Sleep(time.Millisecond) {
			if err := host.Pause(); err != nil {
				return model.Route{}, err
			}
		}
		if q.StartTime == buggy {
			panic("in the solver")
		}
		return solver.Route(host, b, q)
	}
	return New(s.HTTP, s.Limits, s.Capacity, "test", slog.New(slog.NewJSONHandler(log, nil)))
}

const endless, buggy = 777, 666

func startingAt(minute int) string { return fmt.Sprintf(`{"grid":["ST"],"start_time":%d}`, minute) }

// service is a server that listens on loopback until its test ends.
type service struct {
	*testing.T
	server   *Server
	addr     string
	client   *http.Client
	log      lockedBuffer
	shutdown context.CancelFunc
	wait     func() error
}

func start(t *testing.T, flags ...string) *service {
	t.Helper()
	listener := must(Listen(t.Context(), "127.0.0.1:0"))
	s := &service{T: t, addr: listener.Addr().String(), client: &http.Client{Transport: new(http.Transport)}}
	s.server = newServer(&s.log, flags...)
	ctx, shutdown := context.WithCancel(context.Background())
	stopped := make(chan error, 1)
	go func() { stopped <- s.server.Serve(ctx, listener) }()
	s.shutdown, s.wait = shutdown, sync.OnceValue(func() error { return <-stopped })
	t.Cleanup(func() {
		s.client.CloseIdleConnections()
		shutdown()
		_ = s.wait()
	})
	return s
}

type lockedBuffer struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.String()
}

type reply struct {
	status int
	header http.Header
	body   string
}

func (r reply) problem() *codec.Problem {
	var p codec.Problem
	_ = json.Unmarshal([]byte(r.body), &p)
	return &p
}

func readReply(response *http.Response) reply {
	defer response.Body.Close()
	return reply{response.StatusCode, response.Header, string(must(io.ReadAll(response.Body)))}
}

func (s *service) request(method, path string, body io.Reader) *http.Request {
	return must(http.NewRequestWithContext(s.Context(), method, "http://"+s.addr+path, body))
}

func (s *service) post(path, body string) reply {
	s.Helper()
	return s.do(s.request(http.MethodPost, path, strings.NewReader(body)))
}

func (s *service) get(path string) reply {
	s.Helper()
	return s.do(s.request(http.MethodGet, path, nil))
}

// do sends a request, and checks the reply against openapi.yaml.
func (s *service) do(request *http.Request) reply {
	s.Helper()
	r := readReply(must(s.client.Do(request))) //nolint:bodyclose // readReply closes it
	s.checkAgainstSpec(request, r)
	return r
}

func (s *service) checkAgainstSpec(request *http.Request, r reply) {
	s.Helper()
	item := spec().Paths.Value(request.URL.Path)
	if item == nil || item.GetOperation(request.Method) == nil {
		if r.status < http.StatusBadRequest {
			return
		}
		item, request = spec().Paths.Value("/solve/turns"), s.request(http.MethodPost, "/solve/turns", nil) // any route has the errors
	}
	route := &routers.Route{Spec: spec(), PathItem: item, Method: request.Method, Operation: item.GetOperation(request.Method)}
	err := openapi3filter.ValidateResponse(s.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, Route: route},
		Status:                 r.status,
		Header:                 r.header,
		Body:                   io.NopCloser(strings.NewReader(r.body)),
		Options:                &openapi3filter.Options{IncludeResponseStatus: true},
	})
	if err != nil {
		s.Errorf("%s %s: the reply %.300s breaks openapi.yaml: %v", request.Method, request.URL.Path, r.body, err)
	}
}

// expectCosts posts a turns file and compares the whole answer.
func (s *service) expectCosts(file, want string) {
	s.Helper()
	if got := s.post("/solve/turns/text", file).body; strings.TrimSpace(got) != strings.TrimSpace(want) {
		s.Errorf("%.200q\n got %.600s\nwant %.600s", file, got, want)
	}
}

func (s *service) expectProblem(r reply, want codec.ProblemType) {
	s.Helper()
	if p := r.problem(); r.status != p.Status || !p.HasType(want) {
		s.Errorf("got %d %.200s, want %v", r.status, r.body, want)
	}
}

// metric returns the value of a series, as /metrics writes its name and labels.
func (s *service) metric(series string) float64 {
	for line := range strings.Lines(s.get("/metrics").body) {
		if value, ok := strings.CutPrefix(line, series+" "); ok {
			return must(strconv.ParseFloat(strings.TrimSpace(value), 64))
		}
	}
	return -1
}

func (s *service) eventually(what string, holds func() bool) {
	s.Helper()
	launch.Await(s.T, func() error {
		if !holds() {
			return fmt.Errorf("timed out waiting for %s", what)
		}
		return nil
	})
}

func (s *service) awaitMetric(series string, want float64) {
	s.Helper()
	s.eventually(fmt.Sprint(series, " to be ", want), func() bool { return s.metric(series) == want })
}

// rawClient is a connection on which a test decides when to write and to read.
type rawClient struct {
	net.Conn
	in *bufio.Reader
}

// begin sends the headers of a POST, and the first part of its body.
func (s *service) begin(path string, length int, part string, headers ...string) *rawClient {
	headers = append(headers, "Host: test", fmt.Sprint("Content-Length: ", length))
	return s.dial(fmt.Sprintf("POST %s HTTP/1.1\r\n%s\r\n\r\n%s", path, strings.Join(headers, "\r\n"), part))
}

// send sends a whole POST, and does not read the reply.
func (s *service) send(path, body string) *rawClient { return s.begin(path, len(body), body) }

// dial opens a connection, and sends some text on it.
func (s *service) dial(text string) *rawClient {
	conn := must(new(net.Dialer).DialContext(s.Context(), "tcp", s.addr))
	s.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	must(io.WriteString(conn, text))
	return &rawClient{conn, bufio.NewReader(conn)}
}

func (c *rawClient) closeSendingSide() {
	if conn, ok := c.Conn.(*net.TCPConn); !ok || conn.CloseWrite() != nil {
		panic("could not close the sending side")
	}
}

// beginAdmitted returns once the server has asked for the body.
func (s *service) beginAdmitted(length int) *rawClient {
	s.Helper()
	c := s.begin("/solve/turns/text", length, "", "Expect: 100-continue")
	if r := c.reply(); r.status != http.StatusContinue {
		s.Fatalf("got %d %s, want 100", r.status, r.body)
	}
	return c
}

func (c *rawClient) reply() reply {
	return readReply(must(http.ReadResponse(c.in, nil))) //nolint:bodyclose // readReply closes it
}

func toJSON(value any) string { return string(must(json.Marshal(value))) }

// sameJSON reports whether two texts hold the same value.
func sameJSON(a, b string) bool {
	var x, y any
	return json.Unmarshal([]byte(a), &x) == nil && json.Unmarshal([]byte(b), &y) == nil &&
		bytes.Equal(must(json.Marshal(x)), must(json.Marshal(y)))
}

type object = map[string]any
