package api

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"gridsolve/internal/worker"
)

func TestTheGateWaitsOnlyWhereItCannotDeadlock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const patience = time.Second
		g := newGate(100*mebibyte, patience) // 80 MiB for large requests
		defer g.close()
		expect := func(r *reservation, need int, wantErr error, wantWait time.Duration) {
			t.Helper()
			began := time.Now()
			if _, err := r.grow(t.Context(), need); !errors.Is(err, wantErr) || time.Since(began) != wantWait {
				t.Errorf("%d bytes: got %v after %v, want %v after %v", need, err, time.Since(began), wantErr, wantWait)
			}
		}
		a, b, c := &reservation{gate: g}, &reservation{gate: g}, &reservation{gate: g}
		expect(a, 40*mebibyte, nil, 0)
		expect(b, 40*mebibyte, nil, 0)
		expect(a, 41*mebibyte, worker.ErrOverloaded, 0)
		expect(c, modestMemory, nil, 0)
		expect(c, 40*mebibyte, worker.ErrOverloaded, patience)

		time.AfterFunc(patience/2, func() { b.shrink(0) })
		expect(c, 40*mebibyte, nil, patience/2)
		a.shrink(0)
		expect(c, 1000*mebibyte, nil, 0) // alone, and cut to the share
		c.shrink(0)
		if !g.modest.TryAcquire(int64(g.modest.size)) || !g.large.TryAcquire(int64(g.large.size)) {
			t.Error("some memory was not given back")
		}
	})
}
