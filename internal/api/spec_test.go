package api

import (
	"cmp"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/go-chi/chi/v5"
)

func TestSpecIsValidAndItsExamplesAreReal(t *testing.T) {
	s := start(t)
	if err := spec().Validate(t.Context()); err != nil {
		t.Fatal(err)
	}
	for path, item := range spec().Paths.Map() {
		if item.Post == nil {
			if r := s.get(path); r.status != http.StatusOK {
				t.Errorf("%s: status %d", path, r.status)
			}
			continue
		}
		for mediaType, content := range item.Post.RequestBody.Value.Content {
			given := item.Post.Responses.Status(http.StatusOK).Value.Content
			answers := cmp.Or(given[mediaType], given["application/json"]).Examples
			if len(answers) == 0 {
				t.Errorf("%s has no example", path)
			}
			for name, example := range content.Examples {
				got, want := s.post(path, exampleText(example)).body, exampleText(answers[name])
				if got != want && !sameJSON(got, want) {
					t.Errorf("%s, example %s:\n got %s\nwant %s", path, name, got, want)
				}
				if given["image/svg+xml"] != nil {
					if r := s.post(path+"?format=svg", exampleText(example)); r.status != http.StatusOK {
						t.Errorf("%s, example %s, as a picture: %s", path, name, r.body)
					}
				}
			}
		}
	}
}

func exampleText(example *openapi3.ExampleRef) string {
	if text, ok := example.Value.Value.(string); ok {
		return text
	}
	return toJSON(example.Value.Value)
}

func TestSpecHasEveryRoute(t *testing.T) {
	server := newServer(io.Discard)
	defer server.pool.Close()
	err := chi.Walk(server.router, func(method, path string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		item := spec().Paths.Value(path)
		if method != http.MethodHead && !strings.HasPrefix(path, "/static/") && path != "/docs/" && (item == nil || item.GetOperation(method) == nil) {
			t.Errorf("openapi.yaml lacks %s %s", method, path)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
