package worker

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"gridsolve/internal/model"
	"gridsolve/internal/solve"
	"gridsolve/internal/workload"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func newConfig(workers int) Config {
	return Config{
		Workers: workers, QueueSize: 100, MaxMoves: 1 << 30, RequestMemory: 100 * mebibyte, LargestRequest: 200 * mebibyte,
		QueueTimeout: 5 * time.Second, SolveTimeout: time.Minute,
	}
}

func newPool(t *testing.T, config Config) *Pool {
	pool := New(config, nil)
	t.Cleanup(pool.Close)
	return pool
}

// newTimedPool returns a pool in which a solve takes as many milliseconds as its
// start time, and needs as many mebibytes as its start's row.
func newTimedPool(t *testing.T, config Config) *Pool {
	config.Route = func(_ *solve.Solver, host solve.Host, _ *solve.Prepared, q *model.Question) (model.Route, error) {
		err := host.Reserve(q.Start.Row * mebibyte)
		for i := 0; i < q.StartTime && err == nil; i++ {
			time.Sleep(time.Millisecond)
			err = host.Pause()
		}
		return model.Route{Cost: 1}, err
	}
	return newPool(t, config)
}

func lasting(millis, count int) []model.Case {
	return slices.Repeat([]model.Case{{Board: new(model.Board), Question: model.Question{StartTime: millis}}}, count)
}

// timeSolve returns how long some cases take as one request.
func timeSolve(ctx context.Context, pool *Pool, cases []model.Case) (time.Duration, error) {
	began, job := time.Now(), pool.Open(ctx, nil)
	defer job.Close()
	err := job.Solve(&model.Work{Cases: cases})
	return time.Since(began), err
}

// inBackground runs requests that must succeed, and returns what waits for them.
func inBackground(t *testing.T, pool *Pool, count int, cases func() []model.Case) func() {
	var requests sync.WaitGroup
	for range count {
		requests.Go(func() {
			if _, err := timeSolve(t.Context(), pool, cases()); err != nil {
				t.Error(err)
			}
		})
	}
	return requests.Wait
}

func TestEveryCaseGetsItsOwnRoute(t *testing.T) {
	var cases []model.Case
	for i := range 600 {
		c, err := workload.Serpentine(1, 2+i*7%2000).Case(model.Wait)
		if err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	if _, err := timeSolve(t.Context(), newPool(t, newConfig(3)), cases); err != nil {
		t.Fatal(err)
	}
	for i, c := range cases {
		if want := c.Board.Cols - 1; c.Route.Cost != float64(want) || len(c.Route.Moves) != want {
			t.Fatalf("case %d: cost %v, want %d", i, c.Route.Cost, want)
		}
	}
}

func TestShortSolvesPassLongOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := newConfig(2)
		config.SolveTimeout = 300 * time.Millisecond // which a wait for a core does not count towards
		pool := newTimedPool(t, config)
		defer inBackground(t, pool, 48, func() []model.Case { return lasting(200, 1) })()
		defer inBackground(t, pool, 1, func() []model.Case { return lasting(1, 250) })()
		time.Sleep(time.Second)
		for millis, want := range map[int]time.Duration{1: 5 * time.Millisecond, 5: 100 * time.Millisecond} {
			if took, err := timeSolve(t.Context(), pool, lasting(millis, 1)); err != nil || took > want {
				t.Errorf("%d ms of work took %v: %v", millis, took, err)
			}
		}
	})
}

func TestAStreamOfShortSolvesStarvesNoLongOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := newTimedPool(t, newConfig(1))
		ctx, stop := context.WithCancel(t.Context())
		var clients sync.WaitGroup
		defer clients.Wait()
		defer stop()
		for range 4 {
			clients.Go(func() {
				for ctx.Err() == nil {
					_, _ = timeSolve(ctx, pool, lasting(1, 1))
				}
			})
		}
		if took, err := timeSolve(t.Context(), pool, lasting(20, 1)); err != nil || took > 2*time.Second {
			t.Errorf("took %v: %v", took, err)
		}
	})
}

func TestABatchUsesEveryWorkerThatHasRoom(t *testing.T) {
	for mebibytes, want := range map[int]time.Duration{0: 40 * time.Millisecond, 60: 90 * time.Millisecond} {
		synctest.Test(t, func(t *testing.T) {
			cases := lasting(1, 90)
			cases[0].Start.Row, cases[1].Start.Row, cases[2].Start.Row = mebibytes, mebibytes, mebibytes
			took, err := timeSolve(t.Context(), newTimedPool(t, newConfig(3)), cases)
			if err != nil || took > want || slices.ContainsFunc(cases, func(c model.Case) bool { return c.Route.Cost != 1 }) {
				t.Errorf("with %d MiB a case, took %v: %v", mebibytes, took, err)
			}
		})
	}
}

func TestOnlyAFirstSliceCanBeRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := newConfig(1)
		config.QueueTimeout = time.Microsecond
		pool := newTimedPool(t, config)
		defer inBackground(t, pool, 1, func() []model.Case { return lasting(50, 1) })()
		time.Sleep(500 * time.Microsecond)
		if _, err := timeSolve(t.Context(), pool, lasting(1, 1)); !errors.Is(err, ErrOverloaded) {
			t.Errorf("got %v", err)
		}
	})
}

func TestAWorkerIsSoundAfterAPanic(t *testing.T) {
	pool := newPool(t, newConfig(1))
	c, _ := workload.Serpentine(1, 51).Case(model.Wait)
	broken := c
	broken.Start.Row = 1000
	_, err := timeSolve(t.Context(), pool, []model.Case{broken})
	if _, ok := errors.AsType[*PanicError](err); !ok {
		t.Fatalf("got %v", err)
	}
	cases := []model.Case{c}
	if _, err := timeSolve(t.Context(), pool, cases); err != nil || cases[0].Route.Cost != 50 {
		t.Errorf("cost %v, error %v", cases[0].Route.Cost, err)
	}
}

func TestALargeSolveLeavesNothingBehind(t *testing.T) {
	pool := newPool(t, newConfig(1))
	c, _ := workload.Serpentine(1, 1<<20).Case(model.Wait)
	if _, err := timeSolve(t.Context(), pool, []model.Case{c}); err != nil {
		t.Fatal(err)
	}
	if kept := pool.idle[0].solver.Footprint(); kept > keptScratch || pool.memory.used != 0 || pool.memory.inReserve != nil {
		t.Errorf("the solver holds %d bytes, and %d are charged", kept, pool.memory.used)
	}
}

func TestFitFollowsTheMemoryLimit(t *testing.T) {
	for _, c := range []struct {
		workers, limitMiB  int
		wantMiB, wantShare int
		wantScale          float64
	}{
		{2, 0, 992, 256, 1},
		{2, 1024, 992, 256, 1},
		{1, 0, 960, 256, 1},
		{8, 0, 1952, 1024, 1},
		{64, 8192, 8096, 5376, 1},
		{2, 544, 544, 128, 0.5},
	} {
		config := Config{Workers: c.workers}
		ceiling, scale := config.Fit(c.limitMiB*mebibyte, Needs{LargestRequest: 512 * mebibyte, Connections: 128 * mebibyte})
		if ceiling != c.wantMiB*mebibyte || config.RequestMemory != c.wantShare*mebibyte || scale != c.wantScale {
			t.Errorf("%+v: got %d MiB, a share of %d MiB, and the scale %v", c, ceiling/mebibyte, config.RequestMemory/mebibyte, scale)
		}
	}
}

func TestHeavyDecodingSharesCoresAndHoldsUpNoSolve(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := newConfig(1)
		config.SolveTimeout = 100 * time.Millisecond
		pool, began := newTimedPool(t, config), time.Now()
		var requests sync.WaitGroup
		for range 3 {
			requests.Go(func() {
				job := pool.Open(t.Context(), nil)
				defer job.Close()
				err := job.Pause()
				for ; err == nil; err = job.Pause() {
					time.Sleep(50 * time.Millisecond) // in a library
				}
				if !errors.Is(err, ErrTimeout) {
					t.Errorf("got %v", err)
				}
			})
		}
		synctest.Wait()
		if took, err := timeSolve(t.Context(), pool, lasting(1, 1)); err != nil || took > time.Millisecond {
			t.Errorf("a solve took %v: %v", took, err)
		}
		if requests.Wait(); time.Since(began) != 3*config.SolveTimeout {
			t.Errorf("on one core, they took %v", time.Since(began))
		}
	})
}
