package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"gridsolve/internal/launch"
)

// TestProcess runs the built program from outside the source tree.
func TestProcess(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	program, err := launch.Build(t.Context(), launch.Server, t.TempDir())
	check(err)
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
