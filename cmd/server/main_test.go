package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"gridsolve/internal/launch"
)

func build(t *testing.T) string {
	t.Helper()
	program, err := launch.Build(t.Context(), launch.Server, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// run returns what the program prints on its two outputs, and its exit status.
func run(t *testing.T, program, input string, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	var out, errs strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &errs
	_ = cmd.Run() // the status says how that went
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

func TestTheCommandPrintsWhatTheRouteDoes(t *testing.T) {
	server := launch.ForTest(t)
	program := server.Program
	const file, onMap = "2\n3 4\nABCB\nCACC\nBCBA\n1 2\nA#\n", `{"grid":["12"],"start":{"mark":1},"goal":{"mark":2}}`
	for _, c := range [][3]string{
		{"turns", "turns/text", file},
		{"turns - --rules STEER --format json --detail moves", "turns/text?rules=steer&format=json&detail=moves", file},
		{"turns --format svg --case 2 --route none", "turns/text?format=svg&case=2&route=none", file},
		{"ladder --input json", "ladder", `{"grid":["S|T"],"attempt":{"moves":"R"}}`},
		{"ladder --input batch", "ladder/batch", `{"cases":[{"grid":["S|T"]},7]}`},
		{"map", "map", onMap},
		{"map --input matrix", "map/matrix", `{"grid":["12"],"starts":[{"mark":1}],"goals":[{"mark":2}]}`},
	} {
		want, err := launch.Post(t.Context(), server.URL+"/solve/"+c[1], c[2])
		if got, errs, status := run(t, program, c[2], strings.Fields("solve "+c[0])...); got != want || err != nil || status != 0 {
			t.Errorf("solve %s ends with %d %s\n got %s\nwant %s %v", c[0], status, errs, got, want, err)
		}
	}

	path := filepath.Join(t.TempDir(), "input.txt")
	if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, _, _ := run(t, program, "", "solve", "turns", path); got != "0\n-1\n" {
		t.Errorf("got %q", got)
	}
}

func TestBadInputIsStatus1(t *testing.T) {
	program := build(t)
	for _, c := range [][3]string{
		{"solve turns", "1 1\nA\n1 1\n?\n", "line 4: row 0, col 0: '?' is not a cell"},
		{"solve turns", `{"grid":["A"]}`, "read JSON with --input json"},
		{"solve turns --max-body 3", "AAAA", "the limit is 3 bytes"},
		{"solve map", `{"grid":["."],"turn":-1}`, "turn must be at least 0"},
		{"solve map --input text", "", "--input must be one of json, batch, matrix"},
		{"solve map --rules wait", "", "--rules does not go with --input json"},
		{"solve ladder missing.txt", "", "missing.txt"},
	} {
		if printed, errs, status := run(t, program, c[1], strings.Fields(c[0])...); printed != "" || status != 1 || !strings.Contains(errs, c[2]) {
			t.Errorf("%s ends with %d, having printed %q and %q", c[0], status, printed, errs)
		}
	}
	for _, flag := range []string{"--workers=-1", "--max-body=0", "--solve-timeout=0s", "--max-cells=99999999", "--addr=", "--cors-origin=game.example"} {
		name, _, _ := strings.Cut(flag, "=")
		if _, errs, status := run(t, program, "", "--probe", flag); status == 0 || !strings.Contains(errs, name) {
			t.Errorf("%s ends with %d %s", flag, status, errs)
		}
	}
}

func TestAnEmptyVariableIsUnset(t *testing.T) {
	program := build(t)
	t.Setenv("GRIDSOLVE_ADDR", "")
	t.Setenv("GRIDSOLVE_MAX_CELLS", "")
	t.Setenv("PORT", "1")
	if got, errs, _ := run(t, program, "B", "solve", "turns"); got != "1\n" {
		t.Errorf("got %q and %s", got, errs)
	}
	if help, _, _ := run(t, program, "", "--help"); !strings.HasPrefix(help, "Finds exact") || !strings.Contains(help, `--addr="127.0.0.1:8080"`) {
		t.Errorf("got %s", help)
	}
	t.Setenv("GRIDSOLVE_IN_IMAGE", "1")
	if help, _, _ := run(t, program, "", "--help"); !strings.Contains(help, `--addr=":1"`) {
		t.Errorf("in the image: got %s", help)
	}
}

func TestTheMemoryLimitIsTheLeastThatCanBeRead(t *testing.T) {
	failing := func(err error) memlimit.Provider { return func() (uint64, error) { return 0, err } }
	for _, c := range []struct {
		container memlimit.Provider
		want      int
		isLogged  bool
	}{{memlimit.Limit(1), 1, false}, {memlimit.Limit(99), 24, false}, {failing(memlimit.ErrNoLimit), 24, false}, {failing(os.ErrPermission), 24, true}} {
		if got, err := leastOf(c.container, memlimit.Limit(24)); got != c.want || (err != nil) != c.isLogged {
			t.Errorf("got %d and %v, want %d", got, err, c.want)
		}
	}
}

// TestProcess runs the built program from outside the source tree.
func TestProcess(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	program := build(t)
	t.Chdir(t.TempDir())
	t.Setenv("GRIDSOLVE_MAX_SIDE", "3")
	server, err := launch.Start(t.Context(), program)
	check(err)
	run := func(args ...string) (string, error) {
		return launch.Output(exec.CommandContext(t.Context(), program, args...))
	}
	_, err = run("--probe", "--addr", server.Addr)
	check(err)
	if printed, err := run("--version"); err != nil || strings.TrimSpace(printed) == "" {
		t.Errorf("--version printed %q: %v", printed, err)
	}

	// A body that is still arriving at SIGTERM is answered, under the variable's limit.
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", server.Addr)
	check(err)
	defer conn.Close()
	replies := bufio.NewReader(conn)
	exchange := func(text string) string {
		_, err := io.WriteString(conn, text)
		check(err)
		response, err := http.ReadResponse(replies, nil)
		check(err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		check(err)
		return fmt.Sprint(response.StatusCode, " ", string(body))
	}
	exchange("POST /solve/turns/text HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\nContent-Length: 4\r\n\r\n")
	check(server.Terminate())
	for err == nil { // until the probe fails
		_, err = run("--probe", "--addr", server.Addr)
	}
	if got := exchange("AAAA"); !strings.Contains(got, "the limit is 3 rows") {
		t.Errorf("got %s", got)
	}
	check(server.Wait())
}
