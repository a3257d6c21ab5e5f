// Package batch runs many universes at once, and reports on them in order.
package batch

import (
	"context"
	"errors"
	"iter"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/run"
)

// A Task is one universe: that in a file, or the soup of a seed.
type Task struct {
	File string
	Seed uint64
	Once bool // whether it cannot be run a second time, as a pipe cannot
}

// A Result is how a task ended.
type Result struct {
	Task
	Summary run.Summary
	Err     error
}

// A Batch is how to run tasks.
type Batch struct {
	// Engine is what all runs share, with its defaults filled in.
	Engine bitgrid.Engine
	// Abreast is how many run at once, from 1 to the number of workers.
	Abreast int
	Run     func(context.Context, Task, bitgrid.Engine) (run.Summary, error)

	floor sync.RWMutex // held for writing by a run that needs all the memory
}

// backlog is how many results may wait for a slow task before them.
const backlog = 1024

// Each runs the tasks, and gives report every result in their order, several at
// a time if several are ready. It stops at the first that ctx interrupts.
func (b *Batch) Each(ctx context.Context, tasks iter.Seq[Task], report func([]Result) error) error {
	type order struct {
		Task
		result chan Result
	}
	crew, ctx := errgroup.WithContext(ctx)
	waiting, started := make(chan order, backlog), make(chan order, backlog)
	crew.Go(func() error {
		defer close(waiting)
		defer close(started)
		for task := range tasks {
			o := order{task, make(chan Result, 1)}
			select {
			case started <- o:
				waiting <- o
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	for range b.Abreast {
		crew.Go(func() error {
			for o := range waiting {
				o.result <- b.do(ctx, o.Task)
			}
			return nil
		})
	}
	crew.Go(func() error {
		var ready []Result
		for o := range started {
			if len(o.result) == 0 || len(ready) == backlog {
				if err := report(ready); err != nil {
					return err
				}
				ready = ready[:0]
			}
			result := <-o.result
			if ctx.Err() != nil {
				return errors.Join(report(ready), ctx.Err())
			}
			ready = append(ready, result)
		}
		return report(ready)
	})
	return crew.Wait()
}

// do runs a task on its share of the machine or, if that is too little memory,
// alone on all of it.
func (b *Batch) do(ctx context.Context, task Task) Result {
	if ctx.Err() != nil {
		return Result{}
	}
	if !task.Once && b.Abreast > 1 {
		share := b.Engine
		share.Workers, share.MaxMemory = share.Workers/b.Abreast, max(share.MaxMemory/int64(b.Abreast), 1)
		b.floor.RLock()
		result := b.attempt(ctx, task, share)
		b.floor.RUnlock()
		if _, short := errors.AsType[*bitgrid.MemoryError](result.Err); !short {
			return result
		}
	}
	b.floor.Lock()
	defer b.floor.Unlock()
	return b.attempt(ctx, task, b.Engine)
}

func (b *Batch) attempt(ctx context.Context, task Task, engine bitgrid.Engine) Result {
	const large = 1 << 26 // cells
	summary, err := b.Run(ctx, task, engine)
	if err != nil || float64(summary.Rows)*float64(summary.Columns) >= large {
		runtime.GC() // so that the next universe reuses this one's memory
	}
	return Result{task, summary, err}
}
