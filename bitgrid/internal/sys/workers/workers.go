// Package workers shares jobs among goroutines.
package workers

import (
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/cpu"
)

// Count returns how many workers to use: no more than there are, than there are jobs, or than the work is worth.
func Count(workers, jobs, worth int) int { return max(1, min(workers, jobs, worth)) }

// Share calls do for each job from 0 to jobs-1, on some number of goroutines of which
// the caller's is the first.
//
// Each worker has a queue of jobs, which is the same every time, so that cells stay in its
// caches. It takes those in order, and then helps in the other queues.
func Share(jobs, count int, do func(worker, job int)) {
	work := inQueues(jobs, count, do)
	var helpers errgroup.Group
	for worker := 1; worker < count; worker++ {
		helpers.Go(func() error {
			work(worker)
			return nil
		})
	}
	work(0)
	_ = helpers.Wait() // jobs cannot fail
}

// inQueues returns the loop in which a worker takes jobs until none is left.
func inQueues(jobs, queues int, do func(worker, job int)) func(worker int) {
	taken := make([]struct {
		atomic.Int64
		_ cpu.CacheLinePad
	}, queues)
	return func(worker int) {
		for i := range queues {
			queue := (worker + i) % queues
			first, end := queue*jobs/queues, (queue+1)*jobs/queues
			for job := first + int(taken[queue].Add(1)); job <= end; job = first + int(taken[queue].Add(1)) {
				do(worker, job-1)
			}
		}
	}
}
