package api

import (
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/go-chi/cors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"gridsolve/internal/codec"
	"gridsolve/internal/model"
	"gridsolve/web"
)

func (s *Server) routes() *chi.Mux {
	router := chi.NewRouter()
	router.Use(s.supervise)
	if origins, _ := s.config.origins(); len(origins) > 0 { // Validate has reported any error
		router.Use(cors.Handler(cors.Options{
			AllowedOrigins: origins,
			AllowedMethods: []string{http.MethodGet, http.MethodHead, http.MethodPost},
			AllowedHeaders: []string{"*"},
			ExposedHeaders: []string{"Retry-After", "Server-Timing", requestIDHeader},
			MaxAge:         3600,
		}))
	}

	forms := []codec.Form{codec.NewForm(model.Map, codec.Read)}
	for kind := range model.KindCount {
		for _, shape := range codec.Shapes(kind) {
			forms = append(forms, codec.NewForm(kind, shape))
		}
	}
	for _, form := range forms {
		router.Post(form.Path(), s.solveRoute(form))
		s.metrics.addSolveRoute(form.Path())
	}

	pages := web.Pages()
	pages["/metrics"] = promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{})
	pages["/healthz"] = http.HandlerFunc(sayOK)
	pages["/readyz"] = http.HandlerFunc(s.readiness)
	for path, page := range pages {
		router.Method(http.MethodGet, path, page)
		router.Method(http.MethodHead, path, page)
	}
	if s.config.Pprof {
		router.Mount("/debug", middleware.Profiler())
	}

	router.NotFound(func(w http.ResponseWriter, _ *http.Request) {
		exchangeOf(w).fail(codec.NewProblem(codec.NotFound, "there is no such route; /docs lists them"))
	})
	router.MethodNotAllowed(func(w http.ResponseWriter, r *http.Request) {
		methods := allowedMethods(router, r.URL.Path)
		if methods == "" { // chi sends a method that it does not know here, whatever the path
			router.NotFoundHandler()(w, r)
			return
		}
		w.Header().Set("Allow", methods)
		exchangeOf(w).fail(codec.NewProblem(codec.MethodNotAllowed, fmt.Sprintf("this route takes only %s", methods)))
	})
	return router
}

func allowedMethods(router *chi.Mux, path string) string {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodHead, http.MethodPost} {
		if router.Match(chi.NewRouteContext(), method, path) {
			allowed = append(allowed, method)
		}
	}
	return strings.Join(allowed, ", ")
}

func sayOK(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = io.WriteString(w, "ok\n")
}

func (s *Server) readiness(w http.ResponseWriter, r *http.Request) {
	if s.draining.Load() {
		exchangeOf(w).fail(codec.NewProblem(codec.Overloaded, "this server is shutting down; use another"))
		return
	}
	sayOK(w, r)
}
