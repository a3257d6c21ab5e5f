// Package run is the headless loop around a grid: it advances to a limit or a
// stop, writes what was asked for, and sums up.
package run

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
)

// Options describe a run.
type Options struct {
	Generations int64 // how many to advance, counted from the grid's own
	Stop        Stop
	Output      string        // a file for the last generation, in the format that its name implies
	Soup        *bitgrid.Soup // what the grid was made from, if it was, for the summary

	// Progress, if set, is called about ten times a second, or once a pass if
	// passes take longer.
	Progress func(Progress)
	// Warn, if set, is told of what an output cannot hold.
	Warn func(string)
}

// Progress tells how far a run has come.
type Progress struct {
	Generation  int64
	Done, Total int64 // generations
}

type runner struct {
	Options
	grid        *bitgrid.Grid
	first, goal int64 // generations
	advancing   time.Duration
	ending      Ending
	period      int64
}

// Run advances a grid. If ctx ends first, that is no error: the run finishes its
// outputs where it stands, and the summary says that it was interrupted.
func Run(ctx context.Context, grid *bitgrid.Grid, options Options) (Summary, error) {
	r := &runner{Options: options, grid: grid, first: grid.Generation()}
	if r.Generations < 0 || r.first > math.MaxInt64-r.Generations {
		return Summary{}, fmt.Errorf("cannot advance %d generations from generation %d", r.Generations, r.first)
	}
	r.goal = r.first + r.Generations
	if err := options.Check(grid.Config()); err != nil {
		return Summary{}, err
	}
	if err := r.advance(ctx); err != nil {
		return Summary{}, err
	}
	if err := r.writeOutput(); err != nil {
		return Summary{}, err
	}
	return r.summary(), nil
}

// Check finds what would stop a run on such a grid from writing its files.
// [Run] does so itself; calling it earlier saves making the grid in vain.
func (o Options) Check(config bitgrid.Config) error {
	if o.Output == "" {
		return nil
	}
	format, err := pattern.FormatOf(o.Output)
	if err != nil {
		return err
	}
	return format.CheckSave(o.Output, config)
}

func (r *runner) advance(ctx context.Context) error {
	var pace pacer
	for r.grid.Generation() < r.goal {
		start := time.Now()
		static, err := r.grid.AdvanceWatching(ctx, min(pace.next(), r.goal-r.grid.Generation()), bitgrid.Watch{Static: r.Stop != StopNever})
		r.advancing += pace.took(time.Since(start))
		switch {
		case err != nil && errors.Is(err, ctx.Err()):
			r.ending = Interrupted
			return nil
		case err != nil:
			return err
		case static:
			r.ending, r.period = Static, 1
			return nil
		case r.Progress != nil:
			r.Progress(Progress{r.grid.Generation(), r.grid.Generation() - r.first, r.goal - r.first})
		}
	}
	r.ending = Limit
	return nil
}

func (r *runner) writeOutput() error {
	if r.Output == "" {
		return nil
	}
	format, err := pattern.FormatOf(r.Output)
	if err != nil {
		return err
	}
	if warning := format.Warning(r.Output, r.grid); warning != "" && r.Warn != nil {
		r.Warn(warning)
	}
	return format.Save(r.Output, r.grid)
}
