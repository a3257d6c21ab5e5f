// Package run is the headless loop around a grid: it advances to a limit or a
// stop, keeps statistics and checkpoints on the way, and sums up.
package run

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"sync"
	"time"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/safefile"
	"lifeboard/bitgrid/internal/files/schedule"
	"lifeboard/bitgrid/internal/sys/collective"
	"lifeboard/bitgrid/internal/words"
)

// pauseInterval is how long the grid advances before recorders and progress are called.
const pauseInterval = time.Second / 10

const defaultCheckpointEvery = 10 * time.Minute

// A runner takes a grid to the end of its plan, and pauses for its recorders.
type runner struct {
	plan
	options Options
	grid    *bitgrid.Grid
	group   collective.Group
	resumed bool
	from    int64         // the generation at which this process took over
	first   *bitgrid.Grid // the run's first generation, if it has been resumed and stops at a cycle

	recorders      []recorder // called in this order, in every process alike
	recorderFailed bool
	watch          bitgrid.Watch
	journals       []*journal
	needsGrid      bool // whether a recorder needs the grid at each generation that is due

	// If a recorder needs the population of each generation that is due, sample takes
	// it, and onPopulation takes that of any generation.
	sample, onPopulation func(generation, population int64)
	counted              int64                                  // the generation of the last sample
	onActivity           func(generation, births, deaths int64) // if the samples need those

	advancing, recording time.Duration
	began, reported      time.Time
	furthest             int64
}

// Run advances a grid. If ctx ends first, that is no error: the run finishes its
// outputs where it stands, and the summary says that it was interrupted.
//
// If a file cannot be written once the run is over, the summary comes with the
// error. With any other error, its Ending is "".
func Run(ctx context.Context, grid *bitgrid.Grid, options Options) (_ Summary, err error) {
	first := grid.Generation()
	if options.Generations < 0 || first > math.MaxInt64-options.Generations {
		return Summary{}, fmt.Errorf("cannot advance %s from generation %d", words.Counted(options.Generations, "generation"), first)
	}
	samples, err := schedule.New(first, options.Every, options.PerDecade)
	if err != nil {
		return Summary{}, err
	}
	r := newRunner(grid, options, plan{
		Schedule: samples, goal: first + options.Generations, stop: options.Stop, maxPopulation: options.MaxPopulation, soup: options.Soup,
		interval: cmp.Or(options.CheckpointEvery, defaultCheckpointEvery),
	})
	if options.Checkpoint == "" {
		if err := options.Check(grid.Config()); err != nil {
			return Summary{}, err
		}
		summary, err := r.run(ctx, nil)
		if len(r.recorders) == 0 { // a recorder might still refer to r
			*r = runner{}
			runners.Put(r)
		}
		return summary, err
	}
	c := &checkpoint{runner: r}
	defer c.claim.Release()
	if err := r.group.Agree(cmp.Or(safefile.Failure(options.Checkpoint, c.take(r.group, options.Checkpoint)), options.Check(grid.Config()))); err != nil {
		return Summary{}, err
	}
	c.format, _ = checkpointFormat(options.Checkpoint) // it has been checked
	if err := c.noteStart(ctx); err != nil {
		return Summary{}, err
	}
	return r.run(ctx, c)
}

func newRunner(grid *bitgrid.Grid, options Options, p plan) *runner {
	r := runners.Get().(*runner)
	*r = runner{
		plan: p, options: options, grid: grid, group: collective.Of(grid.Config().Cluster), from: grid.Generation(),
		watch: bitgrid.Watch{Static: p.stop == StopStatic, MaxPopulation: p.maxPopulation, Within: min(pauseInterval, p.interval)},
	}
	return r
}

// runners saves a batch of small universes an allocation for each.
var runners = sync.Pool{New: func() any { return new(runner) }}

// run does the whole run, with a checkpoint unless that is nil.
func (r *runner) run(ctx context.Context, c *checkpoint) (Summary, error) {
	defer r.closeRecorders()
	if err := r.addRecorders(ctx, c); err != nil {
		return Summary{}, err
	}
	if err := r.record(ctx); err != nil {
		return Summary{}, err
	}
	r.began = time.Now()
	err := r.advance(ctx)
	interrupted := collective.Interrupted(err)
	if err != nil && !interrupted {
		// The grid is whole, but only a recorder's failure is known to every process.
		if c != nil && (r.recorderFailed || r.group.Size() == 1) {
			_ = c.finish(ctx) // if this fails too, the last checkpoint stays
		}
		return Summary{}, err
	}
	r.count()
	if generation := r.grid.Generation(); generation > r.counted {
		r.sampleActivity(generation)
	}
	err = r.finishRecorders(ctx)
	if interrupted {
		r.ending = Interrupted
	}
	return r.summary(ctx), err
}

// advance takes the grid to the end of the run.
func (r *runner) advance(ctx context.Context) error {
	if r.ending != "" || r.endIfAbove() {
		return nil
	}
	if r.stop == StopCycle {
		return r.advanceToCycle(ctx)
	}
	if err := r.advanceTo(ctx, r.goal); err != nil {
		return err
	}
	r.ending = cmp.Or(r.ending, Limit)
	return nil
}

// endIfAbove ends the run if the grid has too many live cells, and reports whether it has.
func (r *runner) endIfAbove() bool {
	if r.maxPopulation > 0 && r.grid.Population() > r.maxPopulation {
		r.ending = Population
	}
	return r.ending == Population
}

func (r *runner) advanceToCycle(ctx context.Context) (err error) {
	recorded := r.recording
	watch := bitgrid.CycleWatch{MaxPopulation: r.maxPopulation, Progress: func(generation int64) { r.report(generation) }}
	if r.onPopulation != nil || r.needsGrid {
		watch.Follow = func(generation int64) error { return r.advanceTo(ctx, generation) }
	}
	if r.options.Checkpoint != "" {
		watch.History, watch.Start, watch.Within = &r.history, r.first, r.interval/2
		watch.Pause = func() error { return r.record(ctx) }
	}
	r.period, err = r.grid.AdvanceToCycle(ctx, r.goal-r.grid.Generation(), watch)
	r.advancing = time.Since(r.began) - (r.recording - recorded)
	switch {
	case err != nil, r.endIfAbove():
	case r.period == 0:
		r.ending = Limit
	case r.period == 1:
		r.ending = Static
	default:
		r.ending = Cycle
	}
	return err
}

// advanceTo takes the grid to a generation, or to one before it that ends the run.
func (r *runner) advanceTo(ctx context.Context, goal int64) error {
	for r.grid.Generation() < goal {
		n, watch := r.nextPause(goal)
		start := time.Now()
		static, err := r.grid.AdvanceWatching(ctx, n, watch)
		r.advancing += time.Since(start)
		if err != nil {
			return err
		}
		if static {
			r.ending = Static
			if r.onActivity != nil {
				r.onActivity(r.grid.Generation(), 0, 0)
			}
		}
		if static || r.endIfAbove() {
			return nil
		}
		if err := r.record(ctx); err != nil {
			return err
		}
		r.report(r.grid.Generation())
	}
	return nil
}

// rareInterval is the least interval between samples at which it is faster to count only the passes that have one.
const rareInterval = 4 * bitgrid.PassLength

// nextPause returns how many generations to advance, and with which watch. The run pauses exactly
// at a sample if a recorder needs the grid there, or if HashLife can jump to it. Otherwise it
// advances by whole passes, so that sleeping tiles stay asleep, and the watch takes the samples.
func (r *runner) nextPause(goal int64) (int64, bitgrid.Watch) {
	const pass = bitgrid.PassLength
	toGoal := goal - r.grid.Generation()
	if !r.needsGrid && r.onPopulation == nil {
		return toGoal, r.watch
	}
	toSample, between, counting := r.Until(r.grid.Generation()), r.watch, r.watch
	counting.Census, counting.Activity = r.onPopulation, r.onActivity
	if r.onActivity != nil { // the step into the run's last generation must be counted too
		toSample = min(toSample, toGoal)
		if r.maxPopulation > 0 { // any generation may be the last
			between = counting
		}
	}
	often := r.PerDecade == 0 && r.Every < rareInterval
	exactly := r.needsGrid || !often && r.grid.Jumps()
	switch {
	case exactly && r.onActivity == nil:
		return min(toGoal, toSample), between
	case exactly && toSample > 1: // stop one short, to count the last step alone
		return toSample - 1, between
	case exactly:
		return 1, counting
	case often:
		return toGoal, counting
	case toSample > pass: // the passes before the one that has the sample
		return min(toGoal, (toSample-1)/pass*pass), between
	default:
		return min(toGoal, pass), counting
	}
}

func (r *runner) record(ctx context.Context) error {
	if len(r.recorders) == 0 && r.onPopulation == nil {
		return nil
	}
	defer func(start time.Time) { r.recording += time.Since(start) }(time.Now())
	r.count()
	for _, one := range r.recorders {
		if err := r.group.Agree(one.record(ctx)); err != nil {
			r.recorderFailed = true
			return err
		}
	}
	return nil
}

// count takes the sample of the current generation, if that is due and has none.
func (r *runner) count() {
	if generation := r.grid.Generation(); r.onPopulation != nil && generation > r.counted && r.Due(generation) {
		r.onPopulation(generation, r.grid.Population())
	}
}

func (r *runner) report(generation int64) {
	if r.options.Progress == nil || generation <= r.furthest || time.Since(r.reported) < pauseInterval/2 {
		return
	}
	r.reported, r.furthest = time.Now(), min(generation, r.goal)
	r.options.Progress(Progress{r.furthest, r.furthest - r.from, r.goal - r.from, time.Since(r.began)})
}
