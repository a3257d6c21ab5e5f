package batch

import (
	"context"
	"errors"
	"iter"

	"golang.org/x/sync/errgroup"
)

// backlog is how many results may wait for a slow task before them.
const backlog = 1024

// An order is a task that has been handed out, and the place for its result.
type order struct {
	Task
	abreast int // how many goroutines are at work
	result  chan Result
}

// inOrder does tasks on up to so many goroutines, and reports their results in
// order. It stops at the first task that ctx interrupts.
func inOrder(ctx context.Context, tasks iter.Seq[Task], workers int, do func(ctx context.Context, task Task, abreast int) Result, report func([]Result) error) error {
	crew, ctx := errgroup.WithContext(ctx)
	waiting, started := make(chan order, backlog), make(chan order, backlog)
	crew.Go(func() error { return collect(ctx, started, report) })
	hired := 0
	for task, abreast := range counted(tasks, workers) {
		if hired < abreast {
			hired++
			crew.Go(func() error {
				for o := range waiting {
					if ctx.Err() == nil {
						o.result <- do(ctx, o.Task, o.abreast)
					}
					close(o.result)
				}
				return nil
			})
		}
		o := order{task, abreast, make(chan Result, 1)}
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
func collect(ctx context.Context, started <-chan order, report func([]Result) error) error {
	var ready []Result
	for o := range started {
		if len(ready) > 0 && len(o.result) == 0 || len(ready) == backlog {
			if err := report(ready); err != nil {
				return err
			}
			ready = ready[:0]
		}
		result := <-o.result
		if ctx.Err() != nil {
			break
		}
		ready = append(ready, result)
	}
	if len(ready) == 0 {
		return ctx.Err()
	}
	return errors.Join(report(ready), ctx.Err())
}
