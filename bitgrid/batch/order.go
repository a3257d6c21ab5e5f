package batch

import (
	"context"
	"errors"
	"iter"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// mostChunks may wait for a slow one before them.
	mostChunks = 256
	// Quick soups go into one chunk, up to so many and for about so long.
	mostSoups, chunkTime = 64, time.Millisecond
)

// A chunk is some tasks that one goroutine does, each in the place of its result.
type chunk[T any] struct {
	results []Outcome[T]
	running int // how many goroutines are at work
	done    chan struct{}
}

// inOrder does tasks on up to so many goroutines, and reports their results in
// order, with about room of them waiting. It stops at the first task that ctx interrupts.
func inOrder[T any](ctx context.Context, tasks iter.Seq[Task], workers, room int, newWorker func() *worker[T], report func([]Outcome[T]) error) error {
	group, ctx := errgroup.WithContext(ctx)
	backlog := min(max(room, workers), mostChunks)
	waiting, pending := make(chan chunk[T], 2*workers), make(chan chunk[T], backlog)
	group.Go(func() error { return collect(ctx, pending, report) })

	var soups atomic.Int64 // in a chunk
	started := 0
	for o := range inChunks[T](counted(tasks, workers), &soups) {
		if started < o.running {
			started++
			group.Go(func() error {
				work(ctx, waiting, newWorker(), &soups, min(room/backlog, mostSoups))
				return nil
			})
		}
		select {
		case pending <- o:
			waiting <- o
		case <-ctx.Done():
		}
		if ctx.Err() != nil {
			break
		}
	}
	close(pending)
	close(waiting)
	return group.Wait()
}

// work does chunks, and says how many soups the next should have, up to most.
func work[T any](ctx context.Context, chunks <-chan chunk[T], w *worker[T], soups *atomic.Int64, most int) {
	for o := range chunks {
		start := time.Now()
		for i := 0; i < len(o.results) && ctx.Err() == nil; i++ {
			w.do(ctx, &o.results[i], o.running)
		}
		n := int64(len(o.results))
		soups.Store(min(n*int64(chunkTime)/int64(time.Since(start)+1), 2*n, int64(most)))
		close(o.done)
	}
}

// inChunks puts tasks into chunks. One that is not a soup ends its chunk.
func inChunks[T any](tasks iter.Seq2[Task, int], soups *atomic.Int64) iter.Seq[chunk[T]] {
	return func(yield func(chunk[T]) bool) {
		var o chunk[T]
		for task, running := range tasks {
			if o.results == nil {
				o = chunk[T]{make([]Outcome[T], 0, max(soups.Load(), 1)), running, make(chan struct{})}
			}
			o.results = append(o.results, Outcome[T]{Task: task})
			if len(o.results) == cap(o.results) || task.Start != nil {
				if !yield(o) {
					return
				}
				o = chunk[T]{}
			}
		}
		if o.results != nil {
			yield(o)
		}
	}
}

// counted yields each task with the number of them all, or most if that is less.
func counted(tasks iter.Seq[Task], most int) iter.Seq2[Task, int] {
	return func(yield func(Task, int) bool) {
		var held []Task
		count := 0
		release := func() bool {
			for _, task := range held {
				if !yield(task, count) {
					return false
				}
			}
			held = held[:0]
			return true
		}
		for task := range tasks {
			held, count = append(held, task), min(count+1, most)
			if count == most && !release() {
				return
			}
		}
		release()
	}
}

// collect reports the results of chunks, as many at a time as are ready.
func collect[T any](ctx context.Context, pending <-chan chunk[T], report func([]Outcome[T]) error) error {
	var ready []Outcome[T]
	for o := range pending {
		if len(ready) > 0 && !isClosed(o.done) || len(ready) >= cap(pending) {
			if err := report(ready); err != nil {
				return err
			}
			ready = ready[:0]
		}
		<-o.done
		if ctx.Err() != nil {
			break
		}
		ready = append(ready, o.results...)
	}
	if len(ready) == 0 {
		return ctx.Err()
	}
	return errors.Join(report(ready), ctx.Err())
}

func isClosed(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}
