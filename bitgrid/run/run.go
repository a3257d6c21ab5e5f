// Package run is the headless loop around a grid: it advances to a limit or a
// stop, keeps statistics and checkpoints on the way, and sums up.
package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"lifeboard/bitgrid"
)

// A plan is what a run has set out to do, and so what a checkpoint must keep.
type plan struct {
	first, goal int64 // generations
	population  int64 // at first, to know the statistics by; only with a checkpoint
	stop        Stop
	every       int64
	interval    time.Duration // between checkpoints
	soup        *bitgrid.Soup
	ending      Ending // "" until the run is finished
}

// due reports whether a generation gets a row of statistics, or a frame.
func (p *plan) due(generation int64) bool { return (generation-p.first)%p.every == 0 }

type runner struct {
	plan
	options Options
	grid    *bitgrid.Grid
	from    int64 // the generation at which this process took over
	period  int64

	stats      *statsFile
	film       func(*bitgrid.Grid) error // takes a frame
	filming    bool
	filmed     int64 // the generation of the last frame
	checkpoint *checkpoint

	pace            pacer
	recording       time.Duration
	advancing       time.Duration
	began, reported time.Time
	furthest        int64
}

// Run advances a grid. If ctx ends first, that is no error: the run finishes its
// outputs where it stands, and the summary says that it was interrupted.
func Run(ctx context.Context, grid *bitgrid.Grid, options Options) (_ Summary, err error) {
	first := grid.Generation()
	if options.Generations < 0 || first > math.MaxInt64-options.Generations {
		return Summary{}, fmt.Errorf("cannot advance %d generations from generation %d", options.Generations, first)
	}
	r := &runner{options: options, grid: grid, from: first, plan: plan{
		first: first, goal: first + options.Generations, stop: options.Stop, soup: options.Soup,
		every: cmp.Or(options.Every, 1), interval: cmp.Or(options.CheckpointEvery, 10*time.Minute),
	}}
	if err := options.checkOutputs(grid.Config()); err != nil {
		return Summary{}, err
	}
	if options.Checkpoint != "" {
		if r.checkpoint, err = newCheckpoint(options.Checkpoint, grid.Config()); err != nil {
			return Summary{}, err
		}
		r.population = grid.Population()
	}
	return r.run(ctx, false)
}

func (r *runner) run(ctx context.Context, resumed bool) (_ Summary, err error) {
	out, err := r.beginOutput(ctx)
	if err != nil {
		return Summary{}, err
	}
	defer out.discard()
	if r.stats, err = r.openStats(resumed); err != nil {
		return Summary{}, err
	}
	defer r.stats.close()

	err = r.record(r.due(r.from))
	if err == nil && !resumed {
		err = r.save()
	}
	if r.began = time.Now(); err == nil && r.ending == "" {
		err = r.advance(ctx)
	}
	interrupted := errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
	if _, short := errors.AsType[*bitgrid.MemoryError](err); short && r.grid.Config().Cluster == nil {
		_ = r.save() // the grid is whole; if this fails too, the last checkpoint stays
	}
	if err != nil && !interrupted {
		return Summary{}, err
	}

	// The output is worth having even if the rest fails, but the processes of a
	// cluster would be out of step.
	if err = r.record(true); err == nil {
		err = r.save()
	}
	if err == nil || r.grid.Config().Cluster == nil {
		err = cmp.Or(err, out.finish())
	}
	if err != nil {
		return Summary{}, err
	}
	if interrupted {
		r.ending = Interrupted
	}
	return r.summary(), nil
}

// advance takes the grid to the end of the run.
func (r *runner) advance(ctx context.Context) error {
	if r.stop == StopCycle {
		return r.advanceToCycle(ctx)
	}
	err := r.advanceTo(ctx, r.goal)
	if err == nil && r.ending == "" {
		r.ending = Limit
	}
	return err
}

// advanceTo takes the grid to a generation, or to a static one before it, and
// keeps the records on the way.
func (r *runner) advanceTo(ctx context.Context, goal int64) error {
	// Counting inside the passes costs more than stopping to count now and then.
	const rarely = 10 * bitgrid.PassLength
	watch := bitgrid.Watch{Static: r.stop == StopStatic}
	if r.stats != nil && r.film == nil && r.every < rarely {
		watch.Census = func(generation, population int64) {
			if r.due(generation) {
				r.stats.add(generation, population)
			}
		}
	}
	stopsToRecord := r.film != nil || r.stats != nil && watch.Census == nil

	for r.grid.Generation() < goal {
		n := goal - r.grid.Generation()
		if stopsToRecord {
			n = min(n, r.every-(r.grid.Generation()-r.first)%r.every)
		}
		start := time.Now()
		static, err := r.grid.AdvanceWatching(ctx, r.pace.limit(n), watch)
		r.advancing += r.pace.took(r.since(start))
		if err != nil {
			return err
		}
		if err := r.record(stopsToRecord && r.due(r.grid.Generation())); err != nil {
			return err
		}
		if static {
			r.ending = Static
			return nil
		}
		if r.checkpoint != nil && r.since(r.checkpoint.saved) >= r.interval {
			if err := r.save(); err != nil {
				return err
			}
		}
		r.report(r.grid.Generation())
	}
	return nil
}

// record gives the current generation its row and its frame, if they are wanted
// and it has none, and reports any failure to write those so far.
func (r *runner) record(wanted bool) error {
	defer func(start time.Time) { r.recording += time.Since(start) }(time.Now())
	if wanted && r.film != nil && (!r.filming || r.filmed < r.grid.Generation()) {
		r.filming, r.filmed = true, r.grid.Generation()
		if err := r.film(r.grid); err != nil {
			return err
		}
	}
	if wanted && r.stats != nil {
		r.stats.add(r.grid.Generation(), r.grid.Population())
	}
	return r.stats.flush()
}

// save makes the run safe up to here: the statistics first, so that a checkpoint
// is never ahead of them.
func (r *runner) save() error {
	if err := r.stats.sync(); err != nil || r.checkpoint == nil {
		return err
	}
	return r.checkpoint.save(r.grid, r.plan)
}

// since returns the time since a moment. In a cluster it is the first process's,
// since all must decide alike.
func (r *runner) since(moment time.Time) time.Duration {
	config := r.grid.Config()
	elapsed := []uint64{0}
	if leads(config) {
		elapsed[0] = uint64(time.Since(moment))
	}
	if config.Cluster != nil {
		config.Cluster.Sum(elapsed)
	}
	return time.Duration(elapsed[0])
}

// leads reports whether this process does what only one of a cluster must.
func leads(config bitgrid.Config) bool { return config.Cluster == nil || config.Cluster.Rank() == 0 }

func (r *runner) report(generation int64) {
	if r.options.Progress == nil || generation <= r.furthest || time.Since(r.reported) < time.Second/20 {
		return
	}
	r.reported, r.furthest = time.Now(), min(generation, r.goal)
	r.options.Progress(Progress{r.furthest, r.furthest - r.from, r.goal - r.from, time.Since(r.began)})
}
