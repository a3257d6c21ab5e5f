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
}

// Run runs the tasks, and gives report every result in their order, several at a
// time if several are ready. They are valid until report returns. A task that
// fails does not stop the others; an error from report, or the end of ctx, does.
func Run(ctx context.Context, tasks iter.Seq[Task], options Options, report func([]Result) error) (err error) {
	if options.Engine, err = bitgrid.Resolve(options.Engine); err != nil {
		return err
	}
	options.Engine = bitgrid.Share(options.Engine)
	b := &batch{Options: options}
	return inOrder(ctx, tasks, options.Workers, b.do, report)
}

type batch struct {
	Options
	floor sync.RWMutex // held for writing by a run that needs all the memory
}

// do runs a task on its share of the workers or, if the others leave it too little
// memory, alone.
func (b *batch) do(ctx context.Context, task Task, abreast int) Result {
	result := Result{Task: task}
	if !task.Once && abreast > 1 {
		b.floor.RLock()
		result.Summary, result.Err = b.attempt(ctx, task, b.Workers/abreast)
		b.floor.RUnlock()
		if _, short := errors.AsType[*bitgrid.MemoryError](result.Err); !short {
			return result
		}
	}
	b.floor.Lock()
	defer b.floor.Unlock()
	result.Summary, result.Err = b.attempt(ctx, task, b.Workers)
	return result
}

func (b *batch) attempt(ctx context.Context, task Task, workers int) (_ run.Summary, err error) {
	config, options := b.Config, run.Options{Generations: b.Generations, Stop: b.Stop}
	config.Workers = workers
	var grid *bitgrid.Grid
	if task.Start != nil {
		grid, err = task.Start(ctx, config.Engine)
	} else {
		options.Soup = &task.Soup
		grid, err = bitgrid.NewSoup(ctx, config, task.Soup)
	}
	if err != nil {
		return run.Summary{}, err
	}
	defer grid.Clear()
	return run.Run(ctx, grid, options)
}
