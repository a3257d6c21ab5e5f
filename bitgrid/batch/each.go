package batch

import (
	"context"
	"errors"
	"iter"
	"math"
	"sync"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/engine/store"
)

// An Outcome is how a task ended.
type Outcome[T any] struct {
	Task
	Value T
	Err   error

	done   bool // together with others
	series []sample
	frames []uint64
}

// A study fills in the outcome of a universe.
type study[T any] func(context.Context, *bitgrid.Grid, *Outcome[T]) error

// A together does some of the tasks of a chunk at once, and marks those as done.
type together[T any] func(ctx context.Context, outcomes []Outcome[T], workers int)

// A method is how a batch does its tasks.
type method[T any] struct {
	study         study[T]
	together      func() together[T] // for each worker; it may be nil
	suitsTogether func(first Task) bool
	// begin, if set, is given the first task. It returns about how many outcomes may wait for their report.
	begin func(first Task) (room int, err error)
}

// Each is [Run] for any study of a universe, which it calls from many goroutines.
// Config is the grid of the soups, and its Engine is what all universes share.
func Each[T any](ctx context.Context, tasks iter.Seq[Task], config bitgrid.Config,
	study func(context.Context, *bitgrid.Grid) (T, error), report func([]Outcome[T]) error,
) error {
	return each(ctx, tasks, config, method[T]{study: func(ctx context.Context, grid *bitgrid.Grid, into *Outcome[T]) (err error) {
		into.Value, err = study(ctx, grid)
		return err
	}}, report)
}

// each is Each, by any method.
func each[T any](ctx context.Context, tasks iter.Seq[Task], config bitgrid.Config, m method[T], report func([]Outcome[T]) error) (err error) {
	if config.Engine, err = bitgrid.Resolve(bitgrid.Share(config.Engine)); err != nil {
		return err
	}
	var memory sync.RWMutex
	newWorker := func() *worker[T] {
		w := &worker[T]{Config: config, study: m.study, memory: &memory}
		if m.together != nil {
			w.together = m.together()
		}
		return w
	}
	var line *pipeline[T]
	for task := range tasks {
		if line == nil {
			room := math.MaxInt
			if m.begin != nil {
				if room, err = m.begin(task); err != nil {
					return err
				}
			}
			if m.together != nil && !m.suitsTogether(task) {
				m.together = nil
			}
			line = newPipeline(ctx, paceFor(config.Workers, room, m.together != nil), newWorker, report)
		}
		if !line.add(&task) {
			break
		}
	}
	if line == nil {
		return ctx.Err()
	}
	return line.close()
}

// A worker does one task after another.
type worker[T any] struct {
	bitgrid.Config
	study      study[T]
	together   together[T]
	memory     *sync.RWMutex // held for writing by a task that needs all of it
	soupGrid   *bitgrid.Grid // that of its last soup, now empty
	soupConfig bitgrid.Config
}

// doChunk does some tasks, while so many goroutines are at work.
func (w *worker[T]) doChunk(ctx context.Context, outcomes []Outcome[T], running int) {
	if w.together != nil {
		w.together(ctx, outcomes, w.Workers/running)
	}
	for i := range outcomes {
		if !outcomes[i].done && ctx.Err() == nil {
			w.do(ctx, &outcomes[i], running)
		}
	}
}

// do does a task beside some others or, if they leave it too little memory, alone.
func (w *worker[T]) do(ctx context.Context, o *Outcome[T], running int) {
	if !o.Once && running > 1 {
		w.memory.RLock()
		w.attempt(ctx, o, w.Workers/running)
		w.memory.RUnlock()
		if _, short := errors.AsType[*bitgrid.MemoryError](o.Err); !short {
			return
		}
	}
	w.memory.Lock()
	defer w.memory.Unlock()
	w.attempt(ctx, o, w.Workers)
}

func (w *worker[T]) attempt(ctx context.Context, o *Outcome[T], workers int) {
	config := w.Config
	config.Workers = workers
	var grid *bitgrid.Grid
	if o.Start != nil {
		grid, o.Err = o.Start(ctx, config.Engine)
	} else {
		grid, o.Err = w.fill(ctx, config, &o.Task)
	}
	if o.Err == nil {
		o.Err = w.study(ctx, grid, o)
		grid.Clear()
	}
}

// fill returns a grid of a soup or of given cells, which is the last one's if that will do.
func (w *worker[T]) fill(ctx context.Context, config bitgrid.Config, task *Task) (_ *bitgrid.Grid, err error) {
	if task.Rule != nil {
		config.Rule = *task.Rule
	}
	config.Rows, config.Columns = task.sizeOn(config)
	if w.soupGrid == nil || config != w.soupConfig {
		w.soupConfig = config
		if w.soupGrid, err = bitgrid.New(config); err != nil {
			return nil, err
		}
	}
	w.soupGrid.SetGeneration(0)
	area := store.SoupArea(config.Rows, config.Columns, config.Edges)
	switch {
	case task.Cells != nil:
		err = w.soupGrid.WriteRows(area, task.Cells)
	case task.Pour != nil:
		err = task.Pour(w.soupGrid, task.Soup.Seed)
	default:
		err = w.soupGrid.FillSoup(ctx, area, task.Soup)
	}
	if err != nil {
		w.soupGrid.Clear()
	}
	return w.soupGrid, err
}
