// Command server runs gridsolve: as an HTTP service, or on one file.
package main

import (
	"fmt"
	"os"
	"regexp"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"gridsolve/internal/codec"
	"gridsolve/internal/validate"
	"gridsolve/internal/worker"
)

// version is set by the linker for a release.
var version string

const description = `Finds exact cheapest routes through grids: past ladders that flip every minute, through mirrors, and across maps with prices for ground and for turns.

Examples:

  gridsolve                            # serve the API and the playground on localhost:8080
  gridsolve solve turns < input.txt    # answer a contest file, with no server`

// settings is what both commands can be told.
type settings struct {
	Limits   codec.Limits  `embed:""`
	Capacity worker.Config `embed:""`
}

type commandLine struct {
	Serve    serveCommand     `cmd:"" default:"withargs" help:"Serve the HTTP API and the playground. This is the default."`
	Solve    solveCommand     `cmd:"" help:"Answer one request from a file or standard input, as its HTTP route would."`
	Settings settings         `embed:""`
	Version  kong.VersionFlag `env:"-" help:"Print the version, and exit."`
}

func (c *commandLine) Validate() error {
	for _, group := range []any{&c.Settings.Limits, &c.Settings.Capacity, &c.Serve.HTTP} {
		if fault := validate.Struct(group); fault != nil {
			return fmt.Errorf("--%s %s", strings.ToLower(wordStart.ReplaceAllString(fault.Field.Name, "$1-$2")), fault.Reason)
		}
	}
	return nil
}

// wordStart finds where kong puts a hyphen, in making a flag's name from a field's.
var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

const envPrefix = "GRIDSOLVE"

func main() {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		version = info.Main.Version
	}
	// Compose makes an empty variable of one that is not set, and kong would take that for a value.
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); strings.HasPrefix(name, envPrefix) && strings.TrimSpace(value) == "" {
			_ = os.Unsetenv(name)
		}
	}
	var line commandLine
	cli := kong.Parse(&line, kong.Name("gridsolve"), kong.Description(description),
		kong.DefaultEnvars(envPrefix), kong.Vars{"version": version, "addr": defaultAddr()}, kong.Help(printHelp))
	cli.FatalIfErrorf(cli.Run(&line.Settings))
}

// printHelp opens with what the program does, and lists the server's flags even
// though no command is named.
func printHelp(options kong.HelpOptions, cli *kong.Context) error {
	root := cli.Model.Node
	if selected := cli.Selected(); selected != nil && selected != root.DefaultCmd {
		return kong.DefaultHelpPrinter(options, cli)
	}
	fmt.Fprintf(cli.Stdout, "%s\n\n", root.Help)
	root.Help, root.Flags = "", append(root.Flags, root.DefaultCmd.Flags...)
	cli.Path = cli.Path[:1]
	return kong.DefaultHelpPrinter(options, cli)
}
