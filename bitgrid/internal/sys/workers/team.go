package workers

import (
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// A Team shares rounds of jobs that follow each other closely. Waking a thread can take a tenth of a
// millisecond, so its goroutines keep polling between rounds, until it is stopped. The zero Team is ready to use.
type Team struct {
	helpers errgroup.Group
	started int
	round   atomic.Pointer[round] // nil when stopped
}

type round struct {
	count int
	work  func(worker int)
	done  atomic.Int64
}

// Share is like the function [Share].
func (t *Team) Share(jobs, count int, do func(worker, job int)) {
	r := &round{count: count}
	r.work = inQueues(jobs, count, func(worker, job int) {
		do(worker, job)
		r.done.Add(1)
	})
	t.round.Store(r)
	for t.started < count-1 {
		t.started++
		worker := t.started
		t.helpers.Go(func() error {
			t.help(worker)
			return nil
		})
	}
	for r.work(0); r.done.Load() < int64(jobs); {
		runtime.Gosched()
	}
}

func (t *Team) help(worker int) {
	var last *round
	for r := t.round.Load(); r != nil; last, r = r, t.round.Load() {
		if r != last && worker < r.count {
			r.work(worker)
		}
		runtime.Gosched()
	}
}

// Stop ends the goroutines. The next round starts them again.
func (t *Team) Stop() {
	if t.started > 0 {
		t.round.Store(nil)
		_ = t.helpers.Wait() // jobs cannot fail
		t.started = 0
	}
}
