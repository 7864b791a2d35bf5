package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"gridsolve/internal/launch"
)

// withServer runs a measurement against a new server with default flags.
func (s *session) withServer(ctx context.Context, measure func(*launch.Process) error) error {
	server, err := launch.Start(ctx, s.server)
	if err != nil {
		return err
	}
	return errors.Join(measure(server), server.Stop())
}

// reply is a 200 answer, timed from the first byte sent to the last received.
type reply struct {
	took time.Duration
	size int64
}

// call posts a body, or gets the URL if there is none, and copies the answer to sink.
func call(ctx context.Context, url string, body []byte, sink io.Writer) (reply, error) {
	method := http.MethodPost
	if body == nil {
		method = http.MethodGet
	}
	request, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body))
	if err != nil {
		return reply{}, err
	}
	began := time.Now()
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		problem, _ := io.ReadAll(response.Body)
		return reply{}, fmt.Errorf("%s answered %s", url, problem)
	}
	size, err := io.Copy(sink, response.Body)
	return reply{time.Since(began), size}, err
}

// bestCall returns the quickest of several calls.
func bestCall(ctx context.Context, url string, body []byte, runs int) (reply, error) {
	var best reply
	for i := range runs {
		r, err := call(ctx, url, body, io.Discard)
		if err != nil {
			return reply{}, err
		}
		if i == 0 || r.took < best.took {
			best = r
		}
	}
	return best, nil
}

type object = map[string]any

func toJSON(value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return text
}
