package run

import (
	"context"
	"os"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/safefile"
	"lifeboard/bitgrid/picture"
)

// A film is the recorder of an animation.
type film struct {
	*runner
	path      string
	file      *safefile.File
	animation *picture.GIF
	last      int64 // the generation of the last frame
}

const noEarlierFrames = "%s has no frames from before generation %d, where this run goes on"

func (r *runner) newFilm(ctx context.Context, path string) (recorder, error) {
	if _, err := os.Stat(path); err == nil && r.ending != "" {
		r.options.warnf("%s is left as it is, since the run has no more frames", path)
		return lastOnly(func(context.Context) error { return nil }), nil
	}
	const manyFrames = 2000
	if frames := r.Before(r.goal) - r.Before(r.from); frames > manyFrames {
		r.options.warnf("%s may get more than %d frames; more generations between them make them fewer", path, frames)
	}
	if r.from != r.First {
		r.options.warnf(noEarlierFrames, path, r.from)
	}
	file, err := safefile.Create(ctx, path, 0)
	if err != nil {
		return nil, err
	}
	newGIF := picture.NewWideningGIF
	area, whole := r.stage(ctx)
	if whole {
		newGIF = picture.NewGIF
	}
	r.pausesDue = true
	return &film{r, path, file, newGIF(file, area), -1}, nil
}

// rehearsalWork bounds a rehearsal to a fraction of a second. It is counted in
// live cells times generations, so that the same run always gets the same film.
const rehearsalWork = 1 << 26

// stage returns an area that holds the first frames, and whether it holds them
// all. With open edges, only a rehearsal can tell.
func (r *runner) stage(ctx context.Context) (area bitgrid.Rect, whole bool) {
	area = r.view()
	if r.grid.Config().Edges != bitgrid.Open || !r.options.Crop.Empty() || r.ending != "" {
		return area, true
	}
	twin, err := r.grid.Clone()
	if err != nil {
		return area, false
	}
	defer twin.Clear()
	const longestStep, stepWork, generationWork = 1000, 4000, 100
	for work := int64(0); twin.Generation() < r.goal; {
		n := min(r.goal-twin.Generation(), r.Until(twin.Generation()), longestStep)
		work += stepWork + n*(generationWork+twin.Population())
		if work > rehearsalWork {
			return area, false
		}
		static, err := twin.AdvanceWatching(ctx, n, bitgrid.Watch{Static: r.stop != StopNever})
		if err != nil {
			return area, false // the run will meet the same
		}
		if static {
			break
		}
		if r.Due(twin.Generation()) {
			area = area.Union(twin.Bounds())
		}
	}
	return area.Union(twin.Bounds()), true
}

func (f *film) record(context.Context) error {
	if !f.Due(f.grid.Generation()) {
		return nil
	}
	return f.shoot()
}

// shoot gives the current generation a frame, unless it has one.
func (f *film) shoot() error {
	if f.last == f.grid.Generation() {
		return nil
	}
	f.last = f.grid.Generation()
	return safefile.Failure(f.path, f.animation.Add(f.grid))
}

func (f *film) finish(context.Context) error {
	if err := f.shoot(); err != nil {
		return err
	}
	if err := f.animation.Close(); err != nil {
		return safefile.Failure(f.path, err)
	}
	return f.file.Commit()
}

func (f *film) close() { f.file.Discard() }
