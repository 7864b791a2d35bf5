package api

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"
)

// Config is the settings of the HTTP service. Its tags make them flags, and give their defaults.
type Config struct {
	CORSOrigin     []string `name:"cors-origin" help:"Origin that browsers may call from, or *; may be repeated."`
	Pprof          bool     `help:"Serve profiles under /debug/pprof/."`
	MaxConnections int      `group:"Limits" default:"4096" help:"Connections; past that, the one that has been quiet longest is closed."`

	BodyTimeout   time.Duration `group:"Deadlines" default:"30s" help:"Time to send a request."`
	WriteTimeout  time.Duration `group:"Deadlines" default:"30s" help:"Time without progress in reading an answer."`
	ShutdownDelay time.Duration `group:"Deadlines" default:"0s" help:"Time to go on serving after /readyz starts to fail."`
	DrainTimeout  time.Duration `group:"Deadlines" default:"25s" help:"Time for requests in flight to finish at shutdown."`
}

// Validate reports settings that no server could run with.
func (c *Config) Validate() error {
	if c.MaxConnections < 1 || min(c.BodyTimeout, c.WriteTimeout, c.DrainTimeout) <= 0 || c.ShutdownDelay < 0 {
		return errors.New("--max-connections and every --…-timeout must be more than 0, and --shutdown-delay must not be negative")
	}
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
