// Package batch runs many universes on all cores, and reports on them in order.
package batch

import (
	"context"
	"errors"
	"iter"
	"sync"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/run"
)

// A Start makes a universe on an engine. It may be called twice, if the first
// attempt ran short of memory. The batch clears the grid when it is done with it.
type Start func(context.Context, bitgrid.Engine) (*bitgrid.Grid, error)

// A Task is one universe of a batch.
type Task struct {
	// Name is for the caller, to tell results apart.
	Name string
	// Start makes the universe. If it is nil, the universe is Soup on the batch's grid.
	Start Start
	Soup  bitgrid.Soup
	// Once says that Start cannot be called again, as one that reads a pipe cannot.
	Once bool
}

// A Result is how a task ended.
type Result struct {
	Task
	Summary run.Summary
	Err     error
}

// Options say how to run each universe.
type Options struct {
	// Config is the grid of the soups. Its Engine is what all universes share.
	bitgrid.Config
	Generations int64
	Stop        run.Stop
	NoHash      bool
}

// Run runs the tasks, and gives report every result in their order, several at a
// time if several are ready. They are valid until report returns. A task that
// fails does not stop the others; an error from report, or the end of ctx, does.
func Run(ctx context.Context, tasks iter.Seq[Task], options Options, report func([]Result) error) (err error) {
	if options.Engine, err = bitgrid.Resolve(options.Engine); err != nil {
		return err
	}
	options.Engine = bitgrid.Share(options.Engine)
	var floor sync.RWMutex
	return inOrder(ctx, tasks, options.Workers, func() doer { return (&hand{Options: options, floor: &floor}).do }, report)
}

// A hand runs one task after another.
type hand struct {
	Options
	floor *sync.RWMutex // held for writing by a run that needs all the memory
	bowl  *bitgrid.Grid // the empty grid of its last soup
}

// do runs a task on its share of the workers or, if the others leave it too little
// memory, alone.
func (h *hand) do(ctx context.Context, result *Result, abreast int) {
	if !result.Once && abreast > 1 {
		h.floor.RLock()
		result.Summary, result.Err = h.attempt(ctx, &result.Task, h.Workers/abreast)
		h.floor.RUnlock()
		if _, short := errors.AsType[*bitgrid.MemoryError](result.Err); !short {
			return
		}
	}
	h.floor.Lock()
	defer h.floor.Unlock()
	result.Summary, result.Err = h.attempt(ctx, &result.Task, h.Workers)
}

func (h *hand) attempt(ctx context.Context, task *Task, workers int) (summary run.Summary, err error) {
	config := h.Config
	config.Workers = workers
	var grid *bitgrid.Grid
	if task.Start != nil {
		grid, err = task.Start(ctx, config.Engine)
	} else {
		grid, err = h.pour(ctx, config, task.Soup)
	}
	if err != nil {
		return summary, err
	}
	defer grid.Clear()
	summary, err = run.Run(ctx, grid, run.Options{Generations: h.Generations, Stop: h.Stop, NoHash: h.NoHash})
	if task.Start == nil && err == nil {
		summary.Seed, summary.Density = &task.Soup.Seed, &task.Soup.Density // as run would, with no allocation
	}
	return summary, err
}

// pour returns a grid of a soup, which is the last one's if that will do.
func (h *hand) pour(ctx context.Context, config bitgrid.Config, soup bitgrid.Soup) (_ *bitgrid.Grid, err error) {
	if h.bowl == nil || h.bowl.Config().Workers != config.Workers {
		if h.bowl, err = bitgrid.New(config); err != nil {
			return nil, err
		}
	}
	h.bowl.SetGeneration(0)
	if err = h.bowl.FillSoup(ctx, bitgrid.SoupArea(config), soup); err != nil {
		h.bowl.Clear()
	}
	return h.bowl, err
}
