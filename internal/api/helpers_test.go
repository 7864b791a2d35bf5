package api

import (
	"io"
	"log/slog"
	"testing"

	"github.com/alecthomas/kong"
)

func parseFlags(tb testing.TB, flags ...string) Config {
	tb.Helper()
	var config Config
	if _, err := kong.Must(&config).Parse(flags); err != nil {
		tb.Fatal(err)
	}
	return config
}

func newServer(tb testing.TB, log io.Writer, flags ...string) *Server {
	tb.Helper()
	config := parseFlags(tb, append([]string{"--workers=2"}, flags...)...)
	config.Fit(0)
	return New(config, "test", slog.New(slog.NewJSONHandler(log, nil)))
}
