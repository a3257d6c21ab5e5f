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
	// mostOrders may wait for a slow one before them.
	mostOrders = 256
	// Quick soups go into one order, up to so many and for about so long.
	mostSoups, orderTime = 64, time.Millisecond
)

// An order is some tasks that one goroutine does, each in the place of its result.
type order[T any] struct {
	results []Outcome[T]
	abreast int // how many goroutines are at work
	done    chan struct{}
}

// inOrder does tasks on up to so many goroutines, and reports their results in
// order, with about room of them waiting. It stops at the first task that ctx interrupts.
func inOrder[T any](ctx context.Context, tasks iter.Seq[Task], workers, room int, newWorker func() *worker[T], report func([]Outcome[T]) error) error {
	crew, ctx := errgroup.WithContext(ctx)
	backlog := min(max(room, workers), mostOrders)
	waiting, started := make(chan order[T], 2*workers), make(chan order[T], backlog)
	crew.Go(func() error { return collect(ctx, started, report) })

	var soups atomic.Int64 // in an order
	hired := 0
	for o := range ordered[T](counted(tasks, workers), &soups) {
		if hired < o.abreast {
			hired++
			crew.Go(func() error {
				work(ctx, waiting, newWorker(), &soups, min(room/backlog, mostSoups))
				return nil
			})
		}
		select {
		case started <- o:
			waiting <- o
		case <-ctx.Done():
		}
		if ctx.Err() != nil {
			break
		}
	}
	close(started)
	close(waiting)
	return crew.Wait()
}

// work does orders, and says how many soups the next should have, up to most.
func work[T any](ctx context.Context, orders <-chan order[T], w *worker[T], soups *atomic.Int64, most int) {
	for o := range orders {
		start := time.Now()
		for i := 0; i < len(o.results) && ctx.Err() == nil; i++ {
			w.do(ctx, &o.results[i], o.abreast)
		}
		n := int64(len(o.results))
		soups.Store(min(n*int64(orderTime)/int64(time.Since(start)+1), 2*n, int64(most)))
		close(o.done)
	}
}

// ordered puts tasks into orders. One that is not a soup ends its order.
func ordered[T any](tasks iter.Seq2[Task, int], soups *atomic.Int64) iter.Seq[order[T]] {
	return func(yield func(order[T]) bool) {
		var o order[T]
		for task, abreast := range tasks {
			if o.results == nil {
				o = order[T]{make([]Outcome[T], 0, max(soups.Load(), 1)), abreast, make(chan struct{})}
			}
			o.results = append(o.results, Outcome[T]{Task: task})
			if len(o.results) == cap(o.results) || task.Start != nil {
				if !yield(o) {
					return
				}
				o = order[T]{}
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

// collect reports the results of orders, as many at a time as are ready.
func collect[T any](ctx context.Context, started <-chan order[T], report func([]Outcome[T]) error) error {
	var ready []Outcome[T]
	for o := range started {
		if len(ready) > 0 && !isClosed(o.done) || len(ready) >= cap(started) {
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
