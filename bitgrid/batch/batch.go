// Package batch runs many universes on all cores, and reports on them in order.
package batch

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/safefile"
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
	// Cells, if set, are the universe on that grid in place of a soup, as [bitgrid.Grid.WriteRows] takes them.
	Cells []uint64
	// Index is the place of the universe in a stack. The statistics name one with Cells by it.
	Index int64
	// Rule, if set, is the universe's in place of the batch's. A Start must see to that itself.
	Rule *bitgrid.Rule
	// Rows and Columns, if set, are likewise its size. Either all tasks of a batch have one, or none has.
	Rows, Columns int
	// Once says that Start cannot be called again, as one that reads a pipe cannot.
	Once bool
}

// Options say how to run each universe.
type Options struct {
	// Config is the grid of the soups. Its Engine is what all universes share.
	bitgrid.Config
	Generations   int64
	Stop          run.Stop
	MaxPopulation int64
	NoHash, Hash  bool // as in [run.Options]

	// Stats is a CSV file for the samples of all universes, in order. Each has its seed or its
	// name, and goes on to the limit even if it ends early, so that all have the same generations.
	// A batch that goes on from an earlier one keeps that one's rows: see docs/long-runs.md.
	// Only one that passes MaxPopulation has no later samples.
	Stats string
	// Activity adds to those the births and the deaths in the step into each.
	Activity bool
	// Every or PerDecade says which generations are sampled, as in [run.Options].
	Every     int64
	PerDecade int

	// Output is an .npy file for the last generation of every universe, as one array of Universes × Rows × Columns.
	// With Every or PerDecade it has the samples, as Universes × samples × Rows × Columns. A universe that ends early
	// is carried on. The first task that fails ends the batch, and leaves the file as it was.
	Output    string
	Universes int64
}

// Run runs the tasks, and gives report every outcome in their order, several at a
// time if several are ready. They are valid until report returns. A task that
// fails does not stop the others; an error from report, or the end of ctx, does.
func Run(ctx context.Context, tasks iter.Seq[Task], options Options, report func([]Outcome[run.Summary]) error) (err error) {
	samples, err := options.samples()
	if err != nil {
		return err
	}
	if options.Engine, err = bitgrid.Resolve(bitgrid.Share(options.Engine)); err != nil {
		return err
	}
	m := method[run.Summary]{
		study: options.study(samples), suitsTogether: options.suitsLanes,
		together: func() together[run.Summary] { return (&laneRunner{Options: options, batch: options.Config}).do },
	}
	var reserved int64
	defer func() { options.Release(reserved) }()
	report = withSoups(report)

	var output *array
	if options.Output != "" {
		if options.Stats != "" && safefile.Same(options.Output, options.Stats) {
			return fmt.Errorf("%s is named for two outputs; give each its own file", options.Output)
		}
		if output, err = options.createArray(ctx); err != nil {
			return err
		}
		defer output.discard()
		defer context.AfterFunc(ctx, output.discard)() // at once, though the tasks or the report may be blocked
		report = output.before(report)
	}
	var stats *table
	m.begin = func(first Task) (room int, err error) {
		room, reserved, err = options.reserveRoom(samples, first)
		if err != nil || stats == nil {
			return room, err
		}
		return room, stats.begin(ctx, first, samples)
	}
	if options.Stats != "" {
		if stats, err = options.openTable(ctx); err != nil {
			return err
		}
		defer func() { err = cmp.Or(err, stats.close()) }()
		report = stats.before(ctx, report)
	}
	if err := each(ctx, tasks, options.Config, m, report); err != nil || output == nil {
		if output != nil && ctx.Err() != nil {
			return ctx.Err() // and not that the file has been closed
		}
		return err
	}
	return output.commit()
}

// A reporter is given outcomes, in order.
type reporter = func([]Outcome[run.Summary]) error

// isSoup reports whether the universe is made from the task's seed.
func (t *Task) isSoup() bool { return t.Start == nil && t.Cells == nil }

// sizeOn returns the size of the universe, in a batch of some grid.
func (t *Task) sizeOn(grid bitgrid.Config) (rows, columns int) {
	if t.Rows == 0 {
		return grid.Rows, grid.Columns
	}
	return t.Rows, t.Columns
}

// withSoups adds each soup to its summary, as package run would, with no allocation.
func withSoups(report reporter) reporter {
	return func(outcomes []Outcome[run.Summary]) error {
		for i := range outcomes {
			if o := &outcomes[i]; o.isSoup() && o.Err == nil {
				o.Value.Seed, o.Value.Density = &o.Soup.Seed, &o.Soup.Density
			}
		}
		return report(outcomes)
	}
}

// study returns the function that runs one universe, takes some number of samples, and keeps its frames for the output.
func (o Options) study(samples int64) study[run.Summary] {
	return func(ctx context.Context, grid *bitgrid.Grid, into *Outcome[run.Summary]) (err error) {
		options := run.Options{Generations: o.Generations, Stop: o.Stop, MaxPopulation: o.MaxPopulation, NoHash: o.NoHash, Hash: o.Hash, Every: o.Every, PerDecade: o.PerDecade}
		var taken *sampler
		if samples > 0 {
			taken = o.newSampler(samples, &options)
		}
		hasFrames := o.Output != "" && into.Start == nil
		var cells []uint64 // that the frames are computed from
		if hasFrames && o.outputsSamples() {
			if cells, err = grid.ReadRows(o.area(), nil); err != nil {
				return err
			}
		}
		into.Value, err = run.Run(ctx, grid, options)
		if hasFrames && !o.outputsSamples() && err == nil {
			cells, err = grid.ReadRows(o.area(), nil)
		}
		if samples > 0 && cmp.Or(err, ctx.Err()) == nil {
			into.series, err = o.carryOn(ctx, grid, into.Value, taken)
		}
		if cells != nil && cmp.Or(err, ctx.Err()) == nil {
			into.frames, err = o.frames(ctx, grid, cells, into.Value)
		}
		if err != nil {
			into.series = nil
		}
		return err
	}
}
