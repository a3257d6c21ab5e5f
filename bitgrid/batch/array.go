package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/raster"
	"lifeboard/bitgrid/internal/files/safefile"
	"lifeboard/bitgrid/internal/files/schedule"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/words"
	"lifeboard/bitgrid/run"
)

// An array is the output of a batch. It takes the old file's place only once it has every universe.
type array struct {
	Options
	file  *safefile.File
	text  *raster.Text
	ended sync.Once // by a commit, or by discarding the file
	count int64     // of the universes so far
	bytes []byte    // that are yet to be written
}

func (o Options) outputsSamples() bool { return o.Output != "" && (o.Every > 0 || o.PerDecade > 0) }

// frameCount returns how many generations of each universe go to the output.
func (o Options) frameCount() int64 {
	switch {
	case o.outputsSamples():
		s, _ := schedule.New(0, o.Every, o.PerDecade) // it has been checked
		return min(s.Before(o.Generations), math.MaxInt64-1) + 1
	case o.Output != "":
		return 1
	}
	return 0
}

func (o Options) area() space.Rect { return space.Rect{Rows: o.Rows, Columns: o.Columns} }

func (o Options) createArray(ctx context.Context) (*array, error) {
	if !o.Edges.IsFinite() || min(o.Rows, o.Columns) < 1 {
		return nil, errors.New("the universes of an array are all of one size, and an endless universe has none; use edges such as hard or torus")
	}
	shape := []int64{o.Universes, int64(o.Rows), int64(o.Columns)}
	if o.outputsSamples() {
		shape = slices.Insert(shape, 1, o.frameCount())
	}
	size := 1.0
	for _, side := range shape {
		size *= float64(side)
	}
	file, err := safefile.Create(ctx, o.Output, int64(min(size, math.MaxInt64/2)))
	return &array{Options: o, file: file, text: raster.NewText(0, 1, ""), bytes: []byte(raster.NPYHeader(shape...))}, err
}

// before returns a reporter that first writes the universes. One that has failed would leave a gap, so it is the last to be reported.
func (a *array) before(report reporter) reporter {
	return func(outcomes []Outcome[run.Summary]) error {
		for i := range outcomes {
			if o := &outcomes[i]; o.Start != nil || o.Err != nil || o.Rows != 0 && (o.Rows != a.Rows || o.Columns != a.Columns) {
				o.Err = cmp.Or(o.Err, errors.New("only the universes on the batch's grid can go into an array"))
				return cmp.Or(report(outcomes[:i+1]), fmt.Errorf("%s is not written: %w", a.Output, o.Err))
			}
		}
		if err := a.add(outcomes); err != nil {
			return err
		}
		return report(outcomes)
	}
}

func (a *array) add(outcomes []Outcome[run.Summary]) error {
	const manyBytes = 1 << 18
	a.count += int64(len(outcomes))
	for i := range outcomes {
		stride := space.WordsFor(a.Columns)
		for rows := range slices.Chunk(outcomes[i].frames, max(manyBytes/a.Columns, 1)*stride) {
			a.bytes = a.text.Append(a.bytes, rows, a.Columns, false)
			if len(a.bytes) >= manyBytes {
				if err := a.flush(); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (a *array) flush() error {
	_, err := a.file.Write(a.bytes)
	a.bytes = a.bytes[:0]
	return safefile.Failure(a.Output, err)
}

func (a *array) commit() error {
	if a.count != a.Universes {
		return fmt.Errorf("%s is not written: it was to have %s, and has %d", a.Output, words.Counted(a.Universes, "universe"), a.count)
	}
	if err := a.flush(); err != nil {
		return err
	}
	err := context.Canceled // if it has been discarded
	a.ended.Do(func() { err = a.file.Commit() })
	return err
}

func (a *array) discard() { a.ended.Do(a.file.Discard) }

// frames returns the generations of a universe for the output, given its cells at the start if those
// are samples, and otherwise at its end.
func (o Options) frames(ctx context.Context, grid *bitgrid.Grid, cells []uint64, end run.Summary) ([]uint64, error) {
	at := int64(0)
	if !o.outputsSamples() { // the cells at its end come again at the last whole period before the limit
		at = o.Generations - (o.Generations-end.Generation)%max(end.Period, 1)
		if at == o.Generations {
			return cells, nil
		}
	}
	frames := make([]uint64, 0, int(o.frameCount())*len(cells))
	samples, _ := schedule.New(0, o.Every, o.PerDecade) // it has been checked
	if o.outputsSamples() {
		frames = append(frames, cells...)
	} else {
		samples.Every = math.MaxInt64 // so that the limit is the only sample
	}
	grid.SetGeneration(at)
	err := grid.WriteRows(o.area(), cells)
	for err == nil && grid.Generation() < o.Generations {
		if err = grid.Advance(ctx, min(samples.Until(grid.Generation()), o.Generations-grid.Generation())); err == nil {
			_, err = grid.ReadRows(o.area(), frames[len(frames):])
			frames = frames[:len(frames)+len(cells)]
		}
	}
	return frames, err
}
