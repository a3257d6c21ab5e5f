package run

import (
	"context"
	"fmt"
	"io"
	"math"
	"time"

	"lifeboard/bitgrid/internal/files/safefile"
)

// A recorder keeps something of a run in a file.
type recorder interface {
	// record is called at the start, and whenever the grid pauses.
	record(ctx context.Context) error
	// finish is called where the run ends, even if ctx has ended it.
	finish(ctx context.Context) error
	// close frees what the recorder holds, however the run has ended.
	close()
}

// addRecorders lists the recorders that the options ask for. The journals come
// before the checkpoint, which must never be ahead of them, and the outputs
// last, as they may be slow.
func (r *runner) addRecorders(ctx context.Context, c *checkpoint) error {
	var outputs []recorder
	defer func() { r.recorders = append(r.recorders, outputs...) }()
	for _, path := range r.options.outputs() {
		output, err := r.newOutput(ctx, path)
		if err != nil {
			return err
		}
		if f, ok := output.(*animation); ok && r.resumable() {
			r.recorders, r.journals = append(r.recorders, f), append(r.journals, f.journal)
		} else {
			outputs = append(outputs, output)
		}
	}
	saved := r.lateFrames
	if r.options.Frames != "" {
		f, err := r.newFrames(ctx)
		if err != nil {
			return err
		}
		r.recorders, r.journals = append(r.recorders, f), append(r.journals, f.journal)
	}
	if r.options.Activity && r.options.Stats != "" || r.options.SampleActivity != nil {
		r.onActivity = func(generation, births, deaths int64) { r.step = step{generation, births, deaths} }
		r.addSampler(func(generation, _ int64) { r.sampleActivity(generation) })
	}
	if r.options.Sample != nil {
		r.addSampler(r.options.Sample)
	}
	if r.options.Stats != "" {
		s, err := r.newStats(ctx)
		if err == nil {
			r.addSampler(s.add)
			r.recorders, r.journals = append(r.recorders, s), append(r.journals, s.journal)
		}
		if err := r.group.Agree(err); err != nil {
			return err
		}
	}
	for _, j := range r.journals {
		if err := r.group.Agree(j.cut()); err != nil {
			return err
		}
	}
	if c == nil {
		return nil
	}
	r.recorders = append(r.recorders, c)
	if r.lateFrames != saved { // the checkpoint must know of those frames before there is one
		c.generation = -1
		return c.save(ctx, untilDone)
	}
	return nil
}

// addSampler adds a function to call with the population of each generation that is due.
func (r *runner) addSampler(sample func(generation, population int64)) {
	earlier := r.sample
	r.counted, r.sample = -1, func(generation, population int64) {
		if earlier != nil {
			earlier(generation, population)
		}
		r.counted = generation
		sample(generation, population)
	}
	r.onPopulation = r.Filter(r.sample)
}

// knowsStepInto reports whether the last step that has been counted is that into a generation.
func (r *runner) knowsStepInto(generation int64) bool {
	return generation > r.First && generation == r.step.generation
}

func (r *runner) sampleActivity(generation int64) {
	if r.options.SampleActivity != nil && r.knowsStepInto(generation) {
		r.options.SampleActivity(generation, r.step.births, r.step.deaths)
	}
}

// finishRecorders finishes all recorders, since each file is worth having if another fails.
func (r *runner) finishRecorders(ctx context.Context) (err error) {
	for _, one := range r.recorders {
		failure := r.group.Agree(one.finish(ctx))
		if err == nil {
			err = failure
		} else if failure != nil && failure.Error() != err.Error() {
			err = fmt.Errorf("%w; and %w", err, failure)
		}
	}
	return err
}

func (r *runner) closeRecorders() {
	for _, one := range r.recorders {
		one.close()
	}
}

// However long it takes, a run saves what it has done when it is interrupted.
const untilDone time.Duration = math.MaxInt64

// saving returns the context for writing a file, which may go on for some time
// after an interruption.
func (r *runner) saving(ctx context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	return safefile.Outlast(ctx, max(grace, time.Second), r.options.Abort)
}

// Interruptible returns a writer for a pipe or a terminal that [Options.Progress] or [Options.Warn]
// prints to. Once ctx has ended, it gives up on a reader that takes nothing for a second, so
// that the run can still save its work.
func Interruptible(ctx context.Context, w io.Writer) io.Writer {
	return &safefile.Stream{Context: ctx, To: w}
}
