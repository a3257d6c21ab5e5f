package run

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/render"
	"lifeboard/bitgrid/internal/files/safefile"
)

// An animation is the recorder of a GIF. In a run with checkpoints it is a journal, so that a
// resumed run can go on with it. Otherwise it takes the place of any old file at the end.
type animation struct {
	*runner
	*journal
	encoder *render.GIF
	last    int64 // the generation of the last frame
}

const noEarlierFrames = "%s has no frames from before generation %d, where this run goes on"

func (r *runner) newAnimation(ctx context.Context, path string) (*animation, error) {
	const manyFrames = 2000
	if frames := r.Before(r.goal) - r.Before(r.from); frames > manyFrames {
		r.options.warnf("%s may get more than %d frames; more generations between them make them fewer", path, frames)
	}
	f := &animation{runner: r, journal: &journal{path: path}, last: -1}
	var kept *render.Mark // of the last frame from before the checkpoint
	var err error
	if f.resumable() {
		f.journal, err = r.openJournal(ctx, path, func(in *io.SectionReader) (length int64, err error) {
			kept, length, err = f.framesToKeep(in)
			return length, err
		})
	} else {
		f.file, err = safefile.Create(ctx, path, 0)
	}
	if err != nil {
		return nil, err
	}
	if kept == nil {
		area, whole := r.preview(ctx)
		f.encoder = render.NewGIF(f, render.View{Area: area, Widens: !whole})
	} else {
		f.encoder = render.NewGIF(f, kept.View)
		f.encoder.Begun = true
	}
	switch {
	case kept == nil && r.from > r.First:
		r.options.warnf(noEarlierFrames, path, r.from)
	case kept != nil && r.Until(kept.Generation) < r.from-kept.Generation:
		r.options.warnf("%s lacks the frames between generations %d and %d", path, kept.Generation, r.from)
	}
	if f.resumable() {
		f.encoder.Run = f.key()
	}
	r.needsGrid, f.flush = true, f.flushEarlier
	return f, nil
}

// resumable reports whether another process may go on with the run.
func (r *runner) resumable() bool { return r.options.Checkpoint != "" && r.ending == "" }

// key tells this run and its crop from others.
func (f *animation) key() string {
	config := f.grid.Config()
	sum := sha256.Sum256(fmt.Appendln(nil, f.Schedule, f.goal, f.population, f.start, f.soup, config.Rule, config.Edges, config.Rows, config.Columns, f.options.Crop))
	return hex.EncodeToString(sum[:8])
}

// framesToKeep returns the mark of the last frame from before the checkpoint, if there is
// one, and the length of the file up to its end.
func (f *animation) framesToKeep(in io.Reader) (last *render.Mark, length int64, err error) {
	key := f.key()
	err = render.ReadMarks(in, func(mark render.Mark, end int64) error {
		if mark.Run != key {
			return render.ErrUnmarked
		}
		if mark.Generation < f.from {
			last, length = &mark, end
		}
		return nil
	})
	if errors.Is(err, render.ErrUnmarked) {
		err = errors.New("it is not an animation that this run can go on with; name the run's own file and crop, or a new file")
	}
	return last, length, err
}

// Write adds frames to the file. A journal gets a trailer after them, which the next ones
// overwrite, so that it is a whole GIF if the run is killed.
func (f *animation) Write(frames []byte) (int, error) {
	if f.encoder.Run == "" || !f.file.Regular() || bytes.HasSuffix(frames, []byte(render.Trailer)) {
		return f.file.Write(frames)
	}
	if _, err := f.file.Write(append(slices.Clip(frames), render.Trailer...)); err != nil {
		return 0, err
	}
	_, err := f.file.Seek(-1, io.SeekCurrent)
	return len(frames), err
}

// flushEarlier writes the frames of the generations before the current one.
func (f *animation) flushEarlier() error {
	if f.last == f.grid.Generation() {
		return nil
	}
	return safefile.Failure(f.path, f.encoder.Flush())
}

// previewWork bounds a preview to a fraction of a second. It is counted in
// live cells times generations, so that the same run always gets the same animation.
const previewWork = 1 << 26

// preview returns an area that holds the first frames, and whether it holds them
// all. With open edges, only a preview can tell.
func (r *runner) preview(ctx context.Context) (area bitgrid.Rect, whole bool) {
	area = r.view()
	if r.grid.Config().Edges.IsFinite() || !r.options.Crop.Empty() || r.ending != "" {
		return area, true
	}
	clone, err := r.grid.Clone()
	if err != nil {
		return area, false
	}
	defer clone.Clear()
	const longestStep, stepWork, generationWork = 1000, 4000, 100
	for work := int64(0); clone.Generation() < r.goal; {
		n := min(r.goal-clone.Generation(), r.Until(clone.Generation()), longestStep)
		work += stepWork + n*(generationWork+clone.Population())
		if work > previewWork {
			return area, false
		}
		static, err := clone.AdvanceWatching(ctx, n, bitgrid.Watch{Static: r.stop != StopNever})
		if err != nil {
			return area, false // the run will meet the same
		}
		if static {
			break
		}
		if r.Due(clone.Generation()) {
			area = area.Union(clone.Bounds())
		}
	}
	return area.Union(clone.Bounds()), true
}

func (f *animation) record(context.Context) error {
	if !f.Due(f.grid.Generation()) {
		return nil
	}
	return f.addFrame()
}

// addFrame gives the current generation a frame, unless it has one.
func (f *animation) addFrame() error {
	if f.last == f.grid.Generation() {
		return nil
	}
	f.last = f.grid.Generation()
	return safefile.Failure(f.path, f.encoder.Add(f.grid))
}

func (f *animation) finish(context.Context) error {
	if err := f.addFrame(); err != nil {
		return err
	}
	if err := f.encoder.Close(); err != nil {
		return safefile.Failure(f.path, err)
	}
	if f.encoder.Run != "" {
		return f.sync()
	}
	return f.file.Commit()
}

func (f *animation) close() { f.file.Discard() }
