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

// Run runs the tasks, and gives report every outcome in their order, several at a
// time if several are ready. They are valid until report returns. A task that
// fails does not stop the others; an error from report, or the end of ctx, does.
func Run(ctx context.Context, tasks iter.Seq[Task], options Options, report func([]Outcome[run.Summary]) error) (err error) {
	samples, err := options.samples()
	if err != nil {
		return err
	}
	if options.Stats == "" {
		return each(ctx, tasks, options.Config, math.MaxInt, options.study(0), withSoups(report))
	}
	if options.Engine, err = bitgrid.Resolve(bitgrid.Share(options.Engine)); err != nil {
		return err
	}
	room, bytes := roomForSeries(samples, options.Engine)
	if err := options.Reserve(bytes); err != nil {
		return fmt.Errorf("for %d samples of a universe, there is %w", samples, err)
	}
	defer options.Release(bytes)
	stats, err := options.openTable(ctx)
	if err != nil {
		return err
	}
	var beginErr error
	afterBeginning := func(yield func(Task) bool) { // which the table needs the first task for
		begun := false
		for task := range tasks {
			if !begun {
				begun, beginErr = true, stats.begin(ctx, task, samples)
			}
			if beginErr != nil || !yield(task) {
				return
			}
		}
	}
	err = each(ctx, afterBeginning, options.Config, room, options.study(samples), withSoups(func(outcomes []Outcome[run.Summary]) error {
		if err := stats.add(ctx, outcomes); err != nil { // first, so that an outcome is reported only once its rows are written
			return err
		}
		return report(outcomes)
	}))
	return cmp.Or(err, beginErr, stats.close())
}

// withSoups adds each soup to its summary, as package run would, with no allocation.
func withSoups(report func([]Outcome[run.Summary]) error) func([]Outcome[run.Summary]) error {
	return func(outcomes []Outcome[run.Summary]) error {
		for i := range outcomes {
			if o := &outcomes[i]; o.Start == nil && o.Err == nil {
				o.Value.Seed, o.Value.Density = &o.Soup.Seed, &o.Soup.Density
			}
		}
		return report(outcomes)
	}
}

// study returns what runs one universe, and takes some number of samples.
func (o Options) study(samples int64) study[run.Summary] {
	options := run.Options{Generations: o.Generations, Stop: o.Stop, NoHash: o.NoHash, Every: o.Every, PerDecade: o.PerDecade}
	return func(ctx context.Context, grid *bitgrid.Grid, into *Outcome[run.Summary]) (err error) {
		if samples == 0 {
			into.Value, err = run.Run(ctx, grid, options)
			return err
		}
		options, series := options, make([]sample, 0, samples)
		options.Sample = func(generation, population int64) { series = append(series, sample{generation, population}) }
		if into.Value, err = run.Run(ctx, grid, options); err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
		into.series, err = o.carryOn(ctx, grid, into.Value, series)
		return err
	}
}
