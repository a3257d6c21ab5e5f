package batch

import (
	"context"
	"errors"
	"iter"
	"math"
	"sync"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/engine/store"
)

// An Outcome is how a task ended.
type Outcome[T any] struct {
	Task
	Value T
	Err   error

	series []sample
}

// A study fills in the outcome of a universe.
type study[T any] func(context.Context, *bitgrid.Grid, *Outcome[T]) error

// Each is [Run] for any study of a universe, which it calls from many goroutines.
// Config is the grid of the soups, and its Engine is what all universes share.
func Each[T any](ctx context.Context, tasks iter.Seq[Task], config bitgrid.Config,
	study func(context.Context, *bitgrid.Grid) (T, error), report func([]Outcome[T]) error,
) error {
	return each(ctx, tasks, config, math.MaxInt, func(ctx context.Context, grid *bitgrid.Grid, into *Outcome[T]) (err error) {
		into.Value, err = study(ctx, grid)
		return err
	}, report)
}

// each is Each, with about so many outcomes at most waiting for their report.
func each[T any](ctx context.Context, tasks iter.Seq[Task], config bitgrid.Config, room int, study study[T], report func([]Outcome[T]) error) (err error) {
	if config.Engine, err = bitgrid.Resolve(bitgrid.Share(config.Engine)); err != nil {
		return err
	}
	var memory sync.RWMutex
	return inOrder(ctx, tasks, min(config.Workers, room), room, func() *worker[T] { return &worker[T]{Config: config, study: study, memory: &memory} }, report)
}

// A worker does one task after another.
type worker[T any] struct {
	bitgrid.Config
	study    study[T]
	memory   *sync.RWMutex // held for writing by a task that needs all of it
	soupGrid *bitgrid.Grid // that of its last soup, now empty
}

// do does a task beside some others or, if they leave it too little memory, alone.
func (w *worker[T]) do(ctx context.Context, o *Outcome[T], running int) {
	if !o.Once && running > 1 {
		w.memory.RLock()
		w.attempt(ctx, o, w.Workers/running)
		w.memory.RUnlock()
		if _, short := errors.AsType[*bitgrid.MemoryError](o.Err); !short {
			return
		}
	}
	w.memory.Lock()
	defer w.memory.Unlock()
	w.attempt(ctx, o, w.Workers)
}

func (w *worker[T]) attempt(ctx context.Context, o *Outcome[T], workers int) {
	config := w.Config
	config.Workers = workers
	var grid *bitgrid.Grid
	if o.Start != nil {
		grid, o.Err = o.Start(ctx, config.Engine)
	} else {
		grid, o.Err = w.fill(ctx, config, &o.Task)
	}
	if o.Err == nil {
		o.Err = w.study(ctx, grid, o)
		grid.Clear()
	}
}

// fill returns a grid of a soup, which is the last one's if that will do.
func (w *worker[T]) fill(ctx context.Context, config bitgrid.Config, task *Task) (_ *bitgrid.Grid, err error) {
	if task.Rule != nil {
		config.Rule = *task.Rule
	}
	if w.soupGrid == nil || w.soupGrid.Config().Workers != config.Workers || w.soupGrid.Config().Rule != config.Rule {
		if w.soupGrid, err = bitgrid.New(config); err != nil {
			return nil, err
		}
	}
	w.soupGrid.SetGeneration(0)
	if task.Pour != nil {
		err = task.Pour(w.soupGrid, task.Soup.Seed)
	} else {
		err = w.soupGrid.FillSoup(ctx, store.SoupArea(config.Rows, config.Columns, config.Edges), task.Soup)
	}
	if err != nil {
		w.soupGrid.Clear()
	}
	return w.soupGrid, err
}
