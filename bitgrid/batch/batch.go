// Package batch runs many universes on all cores, and reports on them in order.
package batch

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"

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
	// Rule, if set, is the universe's in place of the batch's. A Start must see to that itself.
	Rule *bitgrid.Rule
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

	// Stats is a CSV file for the samples of all universes, in order. Each has its seed or its
	// name, and goes on to the limit even if it ends early, so that all have the same generations.
	// A batch that goes on from an earlier one keeps that one's rows: see docs/long-runs.md.
	Stats string
	// Every or PerDecade says which generations are sampled, as in [run.Options].
	Every     int64
	PerDecade int
}

// Run runs the tasks, and gives report every result in their order, several at a
// time if several are ready. They are valid until report returns. A task that
// fails does not stop the others; an error from report, or the end of ctx, does.
func Run(ctx context.Context, tasks iter.Seq[Task], options Options, report func([]Result) error) (err error) {
	samples, err := options.samples()
	if err != nil {
		return err
	}
	config := options.Config
	if config.Engine, err = bitgrid.Resolve(config.Engine); err != nil {
		return err
	}
	config.Engine = bitgrid.Share(config.Engine)
	var stats *table
	room := math.MaxInt
	if options.Stats != "" {
		var bytes int64
		room, bytes = roomForSeries(samples, config.Engine)
		if err := config.Reserve(bytes); err != nil {
			return fmt.Errorf("for %d samples of a universe, there is %w", samples, err)
		}
		defer config.Release(bytes)
		next, stop := iter.Pull(tasks)
		defer stop()
		if stats, tasks, err = options.openTable(ctx, config, next); err != nil {
			return err
		}
		defer func() { err = cmp.Or(err, stats.close()) }()
	}
	var results []Result
	study := func(ctx context.Context, grid *bitgrid.Grid) (ending, error) { return options.run(ctx, grid, samples) }
	return each(ctx, tasks, config, room, study, func(outcomes []Outcome[ending]) error {
		if stats != nil { // first, so that a result vouches for its rows
			if err := stats.add(outcomes); err != nil {
				return err
			}
		}
		results = results[:0]
		for i := range outcomes {
			o := &outcomes[i]
			if o.Start == nil && o.Err == nil {
				o.Value.Seed, o.Value.Density = &o.Soup.Seed, &o.Soup.Density // as run would, with no allocation
			}
			results = append(results, Result{o.Task, o.Value.Summary, o.Err})
		}
		return report(results)
	})
}

type ending struct {
	run.Summary
	series []sample
}

// run runs one universe, and takes some number of samples.
func (o Options) run(ctx context.Context, grid *bitgrid.Grid, samples int64) (end ending, err error) {
	options := run.Options{Generations: o.Generations, Stop: o.Stop, NoHash: o.NoHash, Every: o.Every, PerDecade: o.PerDecade}
	if samples == 0 {
		end.Summary, err = run.Run(ctx, grid, options)
		return end, err
	}
	series := make([]sample, 0, samples)
	options.Sample = func(generation, population int64) { series = append(series, sample{generation, population}) }
	if end.Summary, err = run.Run(ctx, grid, options); err != nil || ctx.Err() != nil {
		return end, cmp.Or(err, ctx.Err())
	}
	end.series, err = o.carryOn(ctx, grid, end.Summary, series)
	return end, err
}
