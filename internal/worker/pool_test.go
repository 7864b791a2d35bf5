package worker

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"go.uber.org/goleak"

	"gridsolve/internal/model"
	"gridsolve/internal/workload"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func newPool(t *testing.T, workers int) *Pool {
	t.Helper()
	config := Config{Workers: workers, LargeWorkers: 1, QueueSize: 8, QueueTimeout: time.Minute, SolveTimeout: time.Minute}
	pool := New(config, prometheus.NewRegistry())
	t.Cleanup(pool.Close)
	return pool
}

// corridor returns a task whose cost is length.
func corridor(t *testing.T, length int) Task {
	t.Helper()
	puzzle, err := workload.Serpentine(1, length+1).Puzzle(model.Spec{})
	if err != nil {
		t.Fatal(err)
	}
	return Task{Puzzle: puzzle}
}

func TestEveryTaskGetsItsOwnRoute(t *testing.T) {
	var tasks []Task
	for i := range 600 {
		tasks = append(tasks, corridor(t, 1+i*7%2000))
	}
	tasks = slices.Insert(tasks, 300, corridor(t, SmallCells+1))
	if _, err := newPool(t, 3).Solve(t.Context(), tasks); err != nil {
		t.Fatal(err)
	}
	for i, task := range tasks {
		if want := task.Puzzle.Cols - 1; task.Route.Cost != int64(want) || len(task.Route.Moves) != want {
			t.Fatalf("task %d: cost %d, want %d", i, task.Route.Cost, want)
		}
	}
}

// gatedContext holds each worker that looks at it until the test lets it go on.
type gatedContext struct {
	context.Context
	looks chan struct{}
}

func (c gatedContext) Err() error {
	<-c.looks
	return nil
}

func TestABatchUsesEveryWorkerAndTakesTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const workers, perChunk = 3, chunkCells / (2 + taskCells)
		pool := newPool(t, workers)
		batch := gatedContext{t.Context(), make(chan struct{})}
		done := make(chan string, 2)
		solve := func(ctx context.Context, name string, tasks []Task) {
			if _, err := pool.Solve(ctx, tasks); err != nil {
				t.Error(err)
			}
			done <- name
		}
		go solve(batch, "batch", slices.Repeat([]Task{corridor(t, 1)}, 20*perChunk))
		synctest.Wait()
		go solve(t.Context(), "single", []Task{corridor(t, 1)})
		synctest.Wait()
		if waiting := pool.small.waiting.Load(); waiting != 2 {
			t.Errorf("%d requests wait; all workers should be on the batch", waiting)
		}

		// The running chunks and the one queued go first, and no more.
		for range (workers + 3) * perChunk {
			batch.looks <- struct{}{}
		}
		synctest.Wait()
		if len(done) != 1 {
			t.Error("the single request is still waiting")
		}
		close(batch.looks)
		if first, _ := <-done, <-done; first != "single" {
			t.Errorf("the %s finished first", first)
		}
	})
}

func TestAWorkerIsSoundAfterAPanic(t *testing.T) {
	pool := newPool(t, 1)
	broken := corridor(t, 50)
	broken.Puzzle.Start.Row = 1000
	_, err := pool.Solve(t.Context(), []Task{broken})
	if _, ok := errors.AsType[*PanicError](err); !ok {
		t.Fatalf("got %v", err)
	}
	tasks := []Task{corridor(t, 50)}
	if _, err := pool.Solve(t.Context(), tasks); err != nil || tasks[0].Route.Cost != 50 {
		t.Errorf("cost %d, error %v", tasks[0].Route.Cost, err)
	}
}

func TestAnIdleWorkerLetsGoOfLargeScratch(t *testing.T) {
	liveMiB := func() uint64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc >> 20
	}
	synctest.Test(t, func(t *testing.T) {
		if _, err := newPool(t, 1).Solve(t.Context(), []Task{corridor(t, 1<<19)}); err != nil {
			t.Fatal(err)
		}
		busy := liveMiB()
		time.Sleep(KeepScratch + time.Millisecond)
		if idle := liveMiB(); idle > busy/4 {
			t.Errorf("%d MiB are live after a solve, and %d MiB when idle", busy, idle)
		}
	})
}
