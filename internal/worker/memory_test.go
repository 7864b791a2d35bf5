package worker

import (
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"gridsolve/internal/model"
)

// expectReserve checks how a job's request for more memory ends, and after how long.
func expectReserve(t *testing.T, job *Job, mebibytes int, wantErr error, wantWait time.Duration) {
	t.Helper()
	began := time.Now()
	if err := job.Reserve(mebibytes * mebibyte); !errors.Is(err, wantErr) || time.Since(began) != wantWait {
		t.Errorf("%d MiB: got %v after %v, want %v after %v", mebibytes, err, time.Since(began), wantErr, wantWait)
	}
}

func TestLargeRequestsLeaveRoomForSmallOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := newConfig(1)
		pool := newPool(t, config)
		first, second, third, small := pool.Open(t.Context(), nil), pool.Open(t.Context(), nil), pool.Open(t.Context(), nil), pool.Open(t.Context(), nil)
		expectReserve(t, first, 50, nil, 0)
		expectReserve(t, second, 150, nil, 0) // in the reserve
		expectReserve(t, third, 30, ErrOverloaded, config.QueueTimeout)
		expectReserve(t, small, 20, nil, 0)
		if _, isLimit := errors.AsType[model.Limit](second.Reserve(51 * mebibyte)); !isLimit {
			t.Error("a request outgrew the reserve")
		}
		time.AfterFunc(time.Second, second.Close)
		expectReserve(t, third, 30, nil, time.Second)
	})
}

func TestRequestsThatEachHoldAPartAllFinish(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := newPool(t, newConfig(1))
		var requests sync.WaitGroup
		for range 20 {
			requests.Go(func() {
				job := pool.Open(t.Context(), nil)
				defer job.Close()
				for range 10 {
					if err := job.Reserve(15 * mebibyte); err != nil {
						t.Error(err)
					}
					time.Sleep(time.Millisecond)
				}
			})
		}
		requests.Wait()
		if pool.memory.used != 0 || len(pool.memory.accounts) != 0 {
			t.Errorf("%d bytes are still charged", pool.memory.used)
		}
	})
}

func TestOnlyStalledClientsAreDroppedAndOnlyUnderPressure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := newPool(t, newConfig(1))
		steady, stalled, tiny, waiter := pool.Open(t.Context(), nil), pool.Open(t.Context(), nil), pool.Open(t.Context(), nil), pool.Open(t.Context(), nil)
		expectReserve(t, stalled, 40, nil, 0)
		expectReserve(t, steady, 100, nil, 0)
		stalled.account.drop = func() { go stalled.Close() }
		steady.account.drop = func() { t.Error("a steady client was dropped") }
		tiny.account.drop = func() { t.Error("a client that holds nothing was dropped") }
		for _, job := range []*Job{stalled, steady, tiny} {
			job.WaitOnClient()
		}
		for range 20 {
			time.Sleep(stallTime / 2)
			steady.Moved(2 * mebibyte)
		}
		if stalled.account.held == 0 {
			t.Error("a client was dropped while nobody waited")
		}
		expectReserve(t, waiter, 45, nil, 0)
	})
}

func TestAStalledClientGivesUpTheReserveHoweverLittleItHolds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := newPool(t, newConfig(1))
		first, second, stalled, waiter := pool.Open(t.Context(), nil), pool.Open(t.Context(), nil), pool.Open(t.Context(), nil), pool.Open(t.Context(), nil)
		expectReserve(t, first, 50, nil, 0)
		expectReserve(t, second, 25, nil, 0)
		expectReserve(t, stalled, 13, nil, 0) // in the reserve
		stalled.account.drop = func() { go stalled.Close() }
		second.account.drop = func() { t.Error("a client was dropped, though that makes no room") }
		stalled.WaitOnClient()
		second.WaitOnClient()
		time.Sleep(2 * stallTime)
		expectReserve(t, waiter, 150, nil, 0)
	})
}

func TestTheReserveIsFreedOnceItsHolderFitsTheShare(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := newPool(t, newConfig(1))
		first, slow, large := pool.Open(t.Context(), nil), pool.Open(t.Context(), nil), pool.Open(t.Context(), nil)
		expectReserve(t, first, 50, nil, 0)
		expectReserve(t, slow, 30, nil, 0) // in the reserve
		first.Close()
		expectReserve(t, large, 150, nil, 0)
	})
}
