//go:build deployment

// These tests run the deployment files against the real programs, on loopback.
package deploy_test

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"gridsolve/internal/launch"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// run returns what a tool prints, and fails the test if the tool does.
func run(t *testing.T, tool string, args ...string) string {
	t.Helper()
	output, err := launch.Output(exec.CommandContext(t.Context(), launch.Tool(t, tool), args...))
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(output)
}

// background runs a tool until the test ends.
func background(t *testing.T, tool string, args ...string) {
	t.Helper()
	var log strings.Builder
	cmd := exec.CommandContext(t.Context(), launch.Tool(t, tool), args...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &log, &log, 5*time.Second
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _ = cmd.Wait(); t.Failed() {
			t.Logf("%s printed:\n%.4000s", tool, log.String())
		}
	})
}

func freeAddr(t *testing.T) string {
	t.Helper()
	listener := must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().String()
}

func writeFile(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// adapt returns a file with each old text replaced by the new one after it.
func adapt(path string, oldNew ...string) string {
	return strings.NewReplacer(oldNew...).Replace(string(must(os.ReadFile(path))))
}

func awaitAnswer(t *testing.T, addr string) {
	t.Helper()
	launch.Await(t, func() error {
		answer, err := launch.Post(t.Context(), "http://"+addr+"/solve/turns/text", "CB\nAA")
		if err == nil && answer != "2\n" {
			t.Fatalf("got %q", answer)
		}
		return err
	})
}
