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

	"gridsolve/internal/model"
	"gridsolve/web"
)

func (s *Server) routes() *chi.Mux {
	router := chi.NewRouter()
	router.Use(s.supervise)
	if len(s.config.CORSOrigin) > 0 {
		router.Use(cors.Handler(cors.Options{
			AllowedOrigins: s.config.CORSOrigin,
			AllowedMethods: []string{http.MethodGet, http.MethodHead, http.MethodPost},
			AllowedHeaders: []string{"*"},
			ExposedHeaders: []string{"Retry-After", "Server-Timing", requestIDHeader},
			MaxAge:         3600,
		}))
	}

	for _, kind := range []model.Kind{model.Ladder, model.Turns} {
		for suffix, route := range map[string]*route{"": &singleRoute, "/batch": &batchRoute, "/text": &textRoute} {
			path := "/solve/" + kind.String() + suffix
			router.Post(path, s.solve(kind, route))
			s.metrics.addSolveRoute(path)
		}
	}

	pages := web.Pages()
	pages["/metrics"] = promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{})
	pages["/healthz"] = http.HandlerFunc(sayOK)
	pages["/readyz"] = http.HandlerFunc(s.readiness)
	for path, page := range pages {
		router.Method(http.MethodGet, path, withoutQuery(page))
		router.Method(http.MethodHead, path, withoutQuery(page))
	}
	if s.config.Pprof {
		router.Mount("/debug", middleware.Profiler())
	}

	router.NotFound(func(w http.ResponseWriter, _ *http.Request) {
		newProblem(notFound, "there is no such route; /docs lists them").write(w)
	})
	router.MethodNotAllowed(func(w http.ResponseWriter, r *http.Request) {
		methods := allowedMethods(router, r.URL.Path)
		if methods == "" { // chi sends a method that it does not know here, whatever the path
			router.NotFoundHandler()(w, r)
			return
		}
		w.Header().Set("Allow", methods)
		newProblem(methodNotAllowed, fmt.Sprintf("this route takes only %s", methods)).write(w)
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

func withoutQuery(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := parseQuery(r.URL.RawQuery, nil); err != nil {
			problemFor(err).write(w)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func sayOK(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = io.WriteString(w, "ok\n")
}

func (s *Server) readiness(w http.ResponseWriter, r *http.Request) {
	if s.draining.Load() {
		newProblem(overloaded, "this server is shutting down; use another").write(w)
		return
	}
	sayOK(w, r)
}
