package gridsolve_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	_ "gridsolve/internal/api" // so that go test does not reuse a result after the service changes
	"gridsolve/internal/launch"
)

var update = flag.Bool("update", false, "draw the pictures in docs/images again")

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	// A command goes on over indented lines, and what follows is its output.
	command = regexp.MustCompile(`(?m)^\$ (.*\n(?:    .*\n)*)((?:[^$\n].*\n)*)`)
)

func TestCommandsPrintWhatTheDocsSay(t *testing.T) {
	shell := launch.Tool(t, "sh")
	launch.Tool(t, "curl")
	server := launch.ForTest(t)
	local := strings.NewReplacer("localhost:8080", server.Addr, "go run ./cmd/server", server.Program)
	for _, page := range []string{"README.md", "docs/api.md", "docs/architecture.md", "docs/command.md", "docs/recipes.md"} {
		t.Run(page, func(t *testing.T) {
			text, dir, ran := read(t, page), t.TempDir(), 0
			if strings.Contains(text, "jq ") {
				launch.Tool(t, "jq")
			}
			for _, block := range consoleBlock.FindAllStringSubmatch(text, -1) {
				for _, step := range command.FindAllStringSubmatch(block[1], -1) {
					cmd := exec.CommandContext(t.Context(), shell, "-c", local.Replace(step[1]))
					cmd.Dir = dir
					if got, _ := cmd.Output(); string(got) != step[2] { // diff fails on purpose
						t.Errorf("%s got %swant %s", step[1], got, step[2])
					}
					ran++
				}
			}
			if ran == 0 {
				t.Error("found no commands")
			}
		})
	}
}

func TestTheServiceDrewThePictures(t *testing.T) {
	server := launch.ForTest(t)
	for _, puzzle := range []string{"ladder", "turns", "map", "map/fleet"} {
		path := filepath.Join("docs", "images", filepath.Base(puzzle))
		picture, err := launch.Post(t.Context(), server.URL+"/solve/"+puzzle+"?format=svg", read(t, path+".json"))
		if err == nil && *update {
			err = os.WriteFile(path+".svg", []byte(picture), 0o644)
		}
		if err != nil || picture != read(t, path+".svg") {
			t.Errorf("%s.svg is out of date (%v); run go test . -update", path, err)
		}
	}
}

func TestEveryFlagIsDocumented(t *testing.T) {
	program, err := launch.Build(t.Context(), launch.Server, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	help, err := launch.Output(exec.CommandContext(t.Context(), program, "--help"))
	flags := regexp.MustCompile(`(?m)^ +(--[a-z-]+)(?:="?([0-9][^\s"]*))?`).FindAllStringSubmatch(help, -1)
	if err != nil || len(flags) == 0 {
		t.Fatalf("found no flags: %v", err)
	}
	page := strings.ReplaceAll(read(t, "docs/operations.md"), "`", "")
	for _, f := range flags {
		if row := strings.TrimSpace("| " + f[1] + " | " + f[2]); !strings.Contains(page, row) {
			t.Errorf("docs/operations.md lacks %s", row)
		}
	}
}

func TestTheTableOfImportsIsTrue(t *testing.T) {
	rows := regexp.MustCompile("(?m)^\\| `((?:cmd|internal)/[a-z/]+)` \\|[^|]+\\|(.*)\\|$").FindAllStringSubmatch(read(t, "docs/architecture.md"), -1)
	if len(rows) == 0 {
		t.Fatal("found no table")
	}
	for _, row := range rows {
		imports, err := launch.Output(exec.CommandContext(t.Context(), "go", "list", "-f", `{{join .Imports " "}}`, "./"+row[1]))
		var own []string
		for path := range strings.FieldsSeq(imports) {
			if strings.HasPrefix(path, "gridsolve/") && !strings.Contains(path, "/solve/") {
				own = append(own, "`"+filepath.Base(path)+"`")
			}
		}
		slices.Sort(own)
		if want := strings.Join(own, ", "); err != nil || strings.TrimSpace(row[2]) != want {
			t.Errorf("%s imports %s (%v)", row[1], want, err)
		}
	}
}
