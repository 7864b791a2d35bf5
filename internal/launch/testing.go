package launch

import (
	"os"
	"os/exec"
	"testing"
	"time"
)

// ForTest builds and starts the service for the length of a test.
func ForTest(t *testing.T, args ...string) *Process {
	t.Helper()
	program, err := Build(t.Context(), Server, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	server, err := Start(t.Context(), program, args...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // the test's context has killed it
	return server
}

// Tool returns the path of the first of some programs that is installed. With
// none, it skips the test, or fails it if REQUIRE_TOOLS is set.
func Tool(t *testing.T, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("REQUIRE_TOOLS") != "" {
		t.Fatalf("%s is not on PATH", names[0])
	}
	t.Skipf("skipped: %s is not on PATH", names[0])
	return ""
}

// Await repeats a check until it passes, and fails the test if that takes a minute.
func Await(t *testing.T, check func() error) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		if err := check(); err == nil {
			return
		} else if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}
