//go:build deployment

package deploy_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"gridsolve/internal/launch"
	"gridsolve/internal/workload"
)

func TestARollingRestartLosesNoRequest(t *testing.T) {
	dir, front := t.TempDir(), freeAddr(t)
	program := must(launch.Build(t.Context(), launch.Server, dir))
	var replicas [3]*launch.Process
	startReplica := func(i int, addr string) {
		replicas[i] = must(launch.Start(t.Context(), program, "--addr="+addr, "--shutdown-delay=200ms", fmt.Sprint("--workers=", i+1)))
	}
	addrs := []string{"127.0.0.1:8080", front}
	for i := range replicas {
		startReplica(i, freeAddr(t))
		addrs = append(addrs, fmt.Sprint("127.0.0.1:", 8081+i), replicas[i].Addr)
	}
	// One process with its files in dir, and buffers that keep bodies off the disk.
	background(t, "nginx", "-p", dir, "-e", "stderr", "-c", writeFile(t, dir, "nginx.conf", `
		daemon off; master_process off; pid nginx.pid; events {}
		http {
			access_log off; client_body_buffer_size 1m; proxy_max_temp_file_size 0;
			client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
			`+adapt("nginx.conf", addrs...)+"}"))
	awaitAnswer(t, front)
	if refusal, _ := launch.Post(t.Context(), "http://"+front+"/solve/turns", strings.Repeat(" ", 64<<20+1)); !strings.Contains(refusal, `"code":"too_large"}`) {
		t.Errorf("an oversized body gets %q", refusal)
	}

	var clients sync.WaitGroup
	var answered atomic.Int64
	var done atomic.Bool
	defer clients.Wait()
	defer done.Store(true)
	rng := rand.New(rand.NewPCG(1, 1))
	for i, family := range workload.Families {
		path, grid := fmt.Sprintf("/solve/%s/text?format=json", family.Kind), family.Make(rng, 20+30*i, 20+30*i).String()
		want := must(launch.Post(t.Context(), replicas[0].URL+path, grid))
		clients.Go(func() {
			for sent := 0; sent < 100_000 && !done.Load(); sent++ {
				if got, err := launch.Post(t.Context(), "http://"+front+path, grid); err != nil || got != want {
					t.Errorf("a request was lost or changed: %v", err)
					return
				}
				answered.Add(1)
			}
		})
	}
	for restart := range 2 * len(replicas) {
		time.Sleep(300 * time.Millisecond)
		i := restart % len(replicas)
		if err := replicas[i].Stop(); err != nil {
			t.Fatal(err)
		}
		startReplica(i, replicas[i].Addr)
	}
	if t.Logf("%d answers across six restarts", answered.Load()); answered.Load() < 100 {
		t.Error("that is too few to show anything")
	}
}
