// Package web holds the pages that the service embeds: the playground, and the
// API description with Swagger UI to browse it.
package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"sync"
	"time"

	swagger "github.com/swaggest/swgui/v5/static"

	"gridsolve"
)

//go:embed static
var static embed.FS

const (
	strictPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
	// Swagger UI needs inline styles and data: images, but no inline script.
	swaggerPolicy = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

// Pages returns a handler for each path.
func Pages() map[string]http.Handler {
	pages := map[string]http.Handler{
		"/":             file("text/html; charset=utf-8", strictPolicy, own("playground.html")),
		"/docs":         file("text/html; charset=utf-8", swaggerPolicy, own("docs.html")),
		"/openapi.yaml": file("application/yaml", strictPolicy, func() ([]byte, error) { return gridsolve.OpenAPI, nil }),
	}
	// The page names its files relative to itself, so it must have one address.
	pages["/docs/"] = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", "../docs")
		w.WriteHeader(http.StatusMovedPermanently)
	})
	addAsset := func(name string, load loader) {
		pages["/static/"+name] = file(mime.TypeByExtension(path.Ext(name)), strictPolicy, load)
	}
	entries, _ := static.ReadDir("static") // embedded, so it is there
	for _, entry := range entries {
		if path.Ext(entry.Name()) != ".html" {
			addAsset(entry.Name(), own(entry.Name()))
		}
	}
	for _, name := range []string{"swagger-ui-bundle.js", "swagger-ui.css"} {
		addAsset(name, gunzipped(swagger.FS, name+".gz"))
	}
	return pages
}

type loader func() ([]byte, error)

func own(name string) loader {
	return func() ([]byte, error) { return static.ReadFile("static/" + name) }
}

func gunzipped(files fs.ReadFileFS, name string) loader {
	return func() ([]byte, error) {
		packed, err := files.ReadFile(name)
		if err != nil {
			return nil, err
		}
		content, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			return nil, err
		}
		return io.ReadAll(content)
	}
}

// file serves content that is loaded when it is first asked for.
func file(contentType, policy string, load loader) http.Handler {
	loadOnce := sync.OnceValues(func() ([]byte, string) {
		content, err := load()
		if err != nil {
			panic(err) // the binary was built without it
		}
		return content, fmt.Sprintf(`"%x"`, sha256.Sum256(content))
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		content, tag := loadOnce()
		header := w.Header()
		header.Set("Content-Type", contentType)
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-cache")
		header.Set("ETag", tag)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	})
}
