package api

import (
	"fmt"
	"net/url"
	"strings"
	"time"
)

// Config is the settings of the HTTP service. Its tags make them flags, and give their defaults and ranges.
type Config struct {
	CORSOrigin     []string `name:"cors-origin" help:"Origin that browsers may call from, or *; may be repeated."`
	Pprof          bool     `help:"Serve profiles under /debug/pprof/."`
	MaxConnections int      `group:"Limits" default:"4096" validate:"min=1" help:"Connections; past that, the one that has been quiet longest is closed."`

	BodyTimeout   time.Duration `group:"Deadlines" default:"30s" validate:"gt=0" help:"Time to send a request."`
	WriteTimeout  time.Duration `group:"Deadlines" default:"30s" validate:"gt=0" help:"Time without progress in reading an answer."`
	ShutdownDelay time.Duration `group:"Deadlines" default:"0s" validate:"min=0" help:"Time to go on serving after /readyz starts to fail."`
	DrainTimeout  time.Duration `group:"Deadlines" default:"25s" validate:"gt=0" help:"Time for requests in flight to finish at shutdown."`
}

// Validate reports an origin that can never match.
func (c *Config) Validate() error {
	_, err := c.origins()
	return err
}

// ConnectionMemory returns the most that connections hold, apart from their bodies and answers.
func (c *Config) ConnectionMemory() int { return c.MaxConnections * connectionMemory }

// origins returns the allowed origins as browsers write them.
func (c *Config) origins() (origins []string, err error) {
	for _, given := range c.CORSOrigin {
		origin := strings.ToLower(strings.TrimSuffix(strings.TrimSpace(given), "/"))
		if origin == "" {
			continue
		}
		// One wildcard may stand for any part of an origin.
		parts, err := url.Parse(strings.Replace(origin, "*", "0", 1))
		switch {
		case origin == "null", strings.HasPrefix(origin, "*") && !strings.Contains(origin, " "):
		case err != nil || parts.Host == "" || parts.Scheme+"://"+parts.Host != parts.String():
			return nil, fmt.Errorf("--cors-origin %q can never match; write it as scheme://host or scheme://host:port", given)
		default:
			origin = strings.TrimSuffix(origin, map[string]string{"http": ":80", "https": ":443"}[parts.Scheme])
		}
		origins = append(origins, origin)
	}
	return origins, nil
}
