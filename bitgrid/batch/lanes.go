package batch

import (
	"cmp"
	"context"
	"math/bits"
	"time"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/engine/auto"
	"lifeboard/bitgrid/internal/engine/hashsum"
	"lifeboard/bitgrid/internal/engine/lanes"
	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/run"
)

// laneConfig returns the config of the batch's grid.
func (o Options) laneConfig() store.Config {
	k := kernel.Find(o.Kernel)
	return store.Config{Universe: space.NewUniverse(o.Rows, o.Columns, o.Edges), Kernel: k, Rule: k.Rule(o.Rule.String())}
}

// suitsLanes reports whether universes like the first may run side by side. The batch's engine must have been resolved.
func (o Options) suitsLanes(first Task) bool {
	return first.Start == nil && o.Stats == "" && !o.outputsSamples() && o.Algorithm != auto.HashLife && o.Cluster == nil &&
		o.MaxPopulation == 0 && o.Generations >= 0 && o.Stop <= run.StopNever && (first.Rows != 0 || o.fitsLanes())
}

func (o Options) fitsLanes() bool { return min(o.Rows, o.Columns) > 0 && lanes.Holds(o.laneConfig()) }

// A laneRunner does, for one worker, those tasks of a chunk that package lanes can.
type laneRunner struct {
	Options // with the rule and the size of the runner
	batch   bitgrid.Config
	runner  *lanes.Runner // nil if they do not fit
	config  store.Config
	soup    [64]uint64
}

func (l *laneRunner) do(ctx context.Context, outcomes []Outcome[run.Summary], workers int) {
	for len(outcomes) > 0 {
		first, n := &outcomes[0].Task, 1
		for n < len(outcomes) && outcomes[n].Rule == first.Rule && outcomes[n].Rows == first.Rows && outcomes[n].Columns == first.Columns {
			n++
		}
		l.prepare(first)
		if l.runner != nil {
			l.run(ctx, outcomes[:n], workers)
		}
		outcomes = outcomes[n:]
	}
}

// prepare makes the runner for a task's rule and size.
func (l *laneRunner) prepare(t *Task) {
	config := l.batch
	config.Rule = *cmp.Or(t.Rule, &config.Rule)
	config.Rows, config.Columns = t.sizeOn(config)
	if l.runner != nil && config == l.Config {
		return
	}
	l.Config, l.runner = config, nil
	if l.fitsLanes() {
		l.config = l.laneConfig()
		l.runner = lanes.New(l.config, lanes.Goal{Generations: l.Generations, Static: l.Stop == run.StopStatic, Cycle: l.Stop == run.StopCycle})
	}
}

// run does some tasks of one rule and size. They share its time by their generations.
func (l *laneRunner) run(ctx context.Context, outcomes []Outcome[run.Summary], workers int) {
	var frames []uint64
	if l.Output != "" {
		frames = make([]uint64, len(outcomes)*l.Rows)
	}
	began, generations := time.Now(), 0.0
	l.runner.Run(ctx, len(outcomes), func(i int) []uint64 { return l.start(&outcomes[i].Task) }, func(i int, end lanes.End) {
		o := &outcomes[i]
		o.done = true
		generations += float64(end.Generation)
		l.summarise(&o.Value, end)
		if frames != nil {
			o.frames = frames[i*l.Rows:][:l.Rows]
			copy(o.frames, end.AtLimit)
		}
	})
	perGeneration, kernel := time.Since(began).Seconds()/max(generations, 1), l.Kernel
	if l.config.Rule.Interpreted() {
		kernel = bitgrid.Interpreter
	}
	for i := range outcomes {
		if s := &outcomes[i].Value; outcomes[i].done {
			s.Kernel, s.Workers = kernel, workers
			s.Seconds = time.Duration(1e9 * perGeneration * float64(s.Generation)).Seconds()
			if s.Seconds > 0 {
				s.CellsPerSecond = float64(l.Rows*l.Columns) / perGeneration
			}
		}
	}
}

// start returns the rows of a task, or nil if it needs a grid.
func (l *laneRunner) start(t *Task) []uint64 {
	switch {
	case t.Start != nil, t.Pour != nil:
		return nil
	case t.Cells != nil && len(t.Cells) >= l.Rows:
		return t.Cells[:l.Rows]
	case t.Cells == nil && t.Soup.Density >= 0 && t.Soup.Density <= 1:
		return store.NewSoup(l.config.Area, t.Soup.Seed, t.Soup.Density).Draw(l.config.Area, l.soup[:]).Cells
	}
	return nil
}

func (l *laneRunner) summarise(s *run.Summary, end lanes.End) {
	s.Rows, s.Columns, s.Rule, s.Edges, s.Algorithm = l.Rows, l.Columns, l.Rule, l.Edges, auto.Tiles
	s.Generation, s.Period, s.Ending = end.Generation, end.Period, [...]run.Ending{run.Limit, run.Static, run.Cycle}[end.Period]
	for _, row := range end.Rows {
		s.Population += int64(bits.OnesCount64(row))
	}
	if !l.NoHash {
		s.Hash = bitgrid.Hash(hashsum.OfBitmap(space.Bitmap{Rect: l.config.Area, Stride: 1, Cells: end.Rows}))
	}
}
