//go:build deployment

package deploy_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"gridsolve/internal/launch"
)

func TestComposeFile(t *testing.T) {
	var compose struct {
		Services map[string]struct {
			ReadOnly bool   `json:"read_only"`
			MemLimit string `json:"mem_limit"`
			Ports    []struct {
				HostIP string `json:"host_ip"`
			}
		}
	}
	config := run(t, "docker-compose", "-f", "../docker-compose.yml", "--profile", "dashboard", "config", "--format", "json")
	if err := json.Unmarshal([]byte(config), &compose); err != nil || len(compose.Services) != 3 {
		t.Fatalf("%v in %s", err, config)
	}
	for name, service := range compose.Services {
		if !service.ReadOnly || service.MemLimit == "" || len(service.Ports) != 1 || service.Ports[0].HostIP != "127.0.0.1" {
			t.Errorf("%s is not confined: %+v", name, service)
		}
	}
}

// TestImage builds and runs the Dockerfile with neither an engine nor a
// registry: this machine's Go stands in for the golang image. It needs root.
func TestImage(t *testing.T) {
	t.Setenv("BUILDAH_ISOLATION", "chroot")
	t.Setenv("BUILDAH_FORMAT", "docker") // the OCI format drops HEALTHCHECK
	dir := t.TempDir()
	storage := []string{"--root", filepath.Join(dir, "root"), "--runroot", filepath.Join(dir, "run"), "--storage-driver", "vfs"}
	buildah := func(args ...string) string { return run(t, "buildah", slices.Concat(storage, args)...) }

	base := buildah("from", "scratch")
	buildah("copy", base, run(t, "go", "env", "GOROOT"), "/go-root")
	buildah("copy", base, launch.Tool(t, "busybox"), "/bin/busybox")
	buildah("run", base, "--", "/bin/busybox", "sh", "-c", "/bin/busybox --install -s /bin; mkdir -m 1777 -p /tmp")
	buildah("config", "--env", "PATH=/go-root/bin:/bin", "--env", "GOPATH=/go", "--env", "GOPROXY=off", "--env", "HOME=/tmp", base)
	buildah("commit", "--rm", base, "golang:1.26")
	run(t, "go", "mod", "download")
	buildah("build", "--pull-never", "--build-arg", "VERSION=test", "-v", run(t, "go", "env", "GOMODCACHE")+":/go/pkg/mod", "-t", "gridsolve", "..")

	var image struct {
		Docker struct {
			Config struct {
				User        string
				Entrypoint  []string
				Healthcheck struct{ Test []string }
			}
		}
	}
	if err := json.Unmarshal([]byte(buildah("inspect", "--type", "image", "gridsolve")), &image); err != nil {
		t.Fatal(err)
	}
	config, container, addr := image.Docker.Config, buildah("from", "--pull-never", "gridsolve"), freeAddr(t)
	size := must(os.Stat(filepath.Join(buildah("mount", container), "gridsolve"))).Size()
	if t.Logf("the image's one file has %.1f MB", float64(size)/1e6); size > 25e6 || config.User != "65532:65532" {
		t.Errorf("the image is too large, or runs as %q", config.User)
	}

	// The container shares this machine's network, so it gets a loopback address.
	inContainer := func(command ...string) *exec.Cmd {
		args := slices.Concat(storage, []string{"run", "--env", "GRIDSOLVE_ADDR=" + addr, container, "--"}, command)
		return exec.CommandContext(t.Context(), "buildah", args...)
	}
	if version := must(launch.Output(inContainer("/gridsolve", "--version"))); strings.TrimSpace(version) != "test" {
		t.Errorf("the version is %s", version)
	}
	command := inContainer(append(config.Entrypoint, "solve", "turns")...)
	if command.Stdin = strings.NewReader("CB\nAA\n"); must(launch.Output(command)) != "2\n" {
		t.Error("the command does not work from the image")
	}
	healthCheck := config.Healthcheck.Test[1:]
	if inContainer(healthCheck...).Run() == nil {
		t.Error("the health check passes with no server")
	}
	server := inContainer(config.Entrypoint...)
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	awaitAnswer(t, addr)
	must(launch.Output(inContainer(healthCheck...)))
	// The probe follows PORT as the server would, and finds this one on loopback.
	_, port, _ := strings.Cut(addr, ":")
	buildah(slices.Concat([]string{"run", "--env", "PORT=" + port, "--env", "GRIDSOLVE_ADDR=", container, "--"}, healthCheck)...)

	// buildah passes on no signal, so it goes to the server's own process: the last of its line.
	pid := server.Process.Pid
	for child := childOf(pid); child != 0; child = childOf(pid) {
		pid = child
	}
	if err := errors.Join(syscall.Kill(pid, syscall.SIGTERM), server.Wait()); err != nil {
		t.Error(err)
	}
}

// childOf returns a child of a process, or 0.
func childOf(parent int) int {
	for _, path := range must(filepath.Glob("/proc/[0-9]*/status")) {
		if status, _ := os.ReadFile(path); strings.Contains(string(status), fmt.Sprintf("\nPPid:\t%d\n", parent)) {
			return must(strconv.Atoi(filepath.Base(filepath.Dir(path))))
		}
	}
	return 0
}
