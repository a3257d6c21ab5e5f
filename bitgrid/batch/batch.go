// Package batch runs many universes on all cores, and reports on them in order.
package batch

import (
	"context"
	"iter"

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
	// Pour, if set, puts a soup of another kind on that grid. It is given the Soup's seed.
	Pour func(grid *bitgrid.Grid, seed uint64) error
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
func Run(ctx context.Context, tasks iter.Seq[Task], options Options, report func([]Result) error) error {
	study := func(ctx context.Context, grid *bitgrid.Grid) (run.Summary, error) {
		return run.Run(ctx, grid, run.Options{Generations: options.Generations, Stop: options.Stop, NoHash: options.NoHash})
	}
	var results []Result
	return Each(ctx, tasks, options.Config, study, func(outcomes []Outcome[run.Summary]) error {
		results = results[:0]
		for i := range outcomes {
			o := &outcomes[i]
			if o.Start == nil && o.Err == nil {
				o.Value.Seed, o.Value.Density = &o.Soup.Seed, &o.Soup.Density // as run would, with no allocation
			}
			results = append(results, Result{o.Task, o.Value, o.Err})
		}
		return report(results)
	})
}
