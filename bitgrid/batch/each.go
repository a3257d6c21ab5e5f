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

// An Outcome is what a study made of a task.
type Outcome[T any] struct {
	Task
	Value T
	Err   error
}

// Each is [Run] for any study of a universe, which it calls from many goroutines.
// Config is the grid of the soups, and its Engine is what all universes share.
func Each[T any](ctx context.Context, tasks iter.Seq[Task], config bitgrid.Config,
	study func(context.Context, *bitgrid.Grid) (T, error), report func([]Outcome[T]) error,
) error {
	return each(ctx, tasks, config, math.MaxInt, study, report)
}

// each is Each, with about so many outcomes at most waiting for their report.
func each[T any](ctx context.Context, tasks iter.Seq[Task], config bitgrid.Config, room int,
	study func(context.Context, *bitgrid.Grid) (T, error), report func([]Outcome[T]) error,
) (err error) {
	if config.Engine, err = bitgrid.Resolve(config.Engine); err != nil {
		return err
	}
	config.Engine = bitgrid.Share(config.Engine)
	var floor sync.RWMutex
	return inOrder(ctx, tasks, min(config.Workers, room), room, func() doer[T] { return (&hand[T]{Config: config, study: study, floor: &floor}).do }, report)
}

// A hand does one task after another.
type hand[T any] struct {
	bitgrid.Config
	study func(context.Context, *bitgrid.Grid) (T, error)
	floor *sync.RWMutex // held for writing by a task that needs all the memory
	bowl  *bitgrid.Grid // the empty grid of its last soup
}

// do does a task on its share of the workers or, if the others leave it too little
// memory, alone.
func (h *hand[T]) do(ctx context.Context, result *Outcome[T], abreast int) {
	if !result.Once && abreast > 1 {
		h.floor.RLock()
		result.Value, result.Err = h.attempt(ctx, &result.Task, h.Workers/abreast)
		h.floor.RUnlock()
		if _, short := errors.AsType[*bitgrid.MemoryError](result.Err); !short {
			return
		}
	}
	h.floor.Lock()
	defer h.floor.Unlock()
	result.Value, result.Err = h.attempt(ctx, &result.Task, h.Workers)
}

func (h *hand[T]) attempt(ctx context.Context, task *Task, workers int) (none T, err error) {
	config := h.Config
	config.Workers = workers
	var grid *bitgrid.Grid
	if task.Start != nil {
		grid, err = task.Start(ctx, config.Engine)
	} else {
		grid, err = h.pour(ctx, config, task)
	}
	if err != nil {
		return none, err
	}
	defer grid.Clear()
	return h.study(ctx, grid)
}

// pour returns a grid of a soup, which is the last one's if that will do.
func (h *hand[T]) pour(ctx context.Context, config bitgrid.Config, task *Task) (_ *bitgrid.Grid, err error) {
	if task.Rule != nil {
		config.Rule = *task.Rule
	}
	if h.bowl == nil || h.bowl.Config().Workers != config.Workers || h.bowl.Config().Rule != config.Rule {
		if h.bowl, err = bitgrid.New(config); err != nil {
			return nil, err
		}
	}
	h.bowl.SetGeneration(0)
	if task.Pour != nil {
		err = task.Pour(h.bowl, task.Soup.Seed)
	} else {
		err = h.bowl.FillSoup(ctx, store.SoupArea(config.Rows, config.Columns, config.Edges), task.Soup)
	}
	if err != nil {
		h.bowl.Clear()
	}
	return h.bowl, err
}
