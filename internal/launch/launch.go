// Package launch runs the real server as a child process, for tests and benchmarks.
package launch

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"syscall"
)

// Server is the package of the service's command.
const Server = "gridsolve/cmd/server"

// Build compiles a command into dir, and returns the program's path.
func Build(ctx context.Context, pkg, dir string) (string, error) {
	program := filepath.Join(dir, path.Base(pkg))
	_, err := Output(exec.CommandContext(ctx, "go", "build", "-o", program, pkg))
	return program, err
}

// Output runs a command and returns all that it printed, which an error includes.
func Output(cmd *exec.Cmd) (string, error) {
	output, err := cmd.CombinedOutput()
	if err != nil {
		return string(output), fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return string(output), nil
}

// Post returns an answer's body, and an error unless it is a 200.
func Post(ctx context.Context, url, body string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body))
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s %s", url, response.Status, answer)
	}
	return string(answer), err
}

// Process is a running server.
type Process struct {
	Program string
	Addr    string
	URL     string
	cmd     *exec.Cmd
}

// Start runs a server on a free loopback port, unless args choose an address, and
// waits until it logs that it is listening. It is killed when ctx ends.
func Start(ctx context.Context, program string, args ...string) (*Process, error) {
	cmd := exec.CommandContext(ctx, program, append([]string{"--addr=127.0.0.1:0"}, args...)...)
	log, err := cmd.StderrPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	lines := bufio.NewScanner(log)
	for lines.Scan() {
		var entry struct{ Addr string }
		if json.Unmarshal(lines.Bytes(), &entry) == nil && entry.Addr != "" {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return &Process{program, entry.Addr, "http://" + entry.Addr, cmd}, nil
		}
	}
	return nil, errors.Join(fmt.Errorf("%s did not start", program), cmd.Wait())
}

// Terminate sends SIGTERM.
func (p *Process) Terminate() error { return p.cmd.Process.Signal(syscall.SIGTERM) }

// Wait returns nil if the process exits with status 0.
func (p *Process) Wait() error { return p.cmd.Wait() }

// Stop terminates the process and waits for it.
func (p *Process) Stop() error { return errors.Join(p.Terminate(), p.Wait()) }

// Memory returns the resident memory in MiB, now and at its peak. It needs Linux.
func (p *Process) Memory() (now, peak int, err error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	for line := range strings.Lines(string(status)) {
		_, _ = fmt.Sscanf(line, "VmRSS: %d", &now)
		_, _ = fmt.Sscanf(line, "VmHWM: %d", &peak)
	}
	return now >> 10, peak >> 10, err
}
