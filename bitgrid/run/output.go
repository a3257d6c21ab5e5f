package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/safefile"
	"lifeboard/bitgrid/pattern"
	"lifeboard/bitgrid/picture"
)

// An output is the file that a run leaves at its end.
type output struct {
	finish  func() error
	discard func()
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

func checkOutput(path string, config bitgrid.Config) error {
	if path == "" {
		return nil
	}
	if config.Cluster != nil && extension(path) != ".pbm" {
		return safefile.Failure(path, errors.New("several processes can write only PBM, and not gzipped"))
	}
	if extension(path) == ".png" || extension(path) == ".gif" {
		return safefile.Check(path, 0)
	}
	format, err := pattern.FormatOf(path)
	if err != nil {
		return fmt.Errorf("%w, or in .png or .gif", err)
	}
	return cmp.Or(checkUnclaimed(path), format.CheckSave(path, config))
}

func (r *runner) beginOutput(ctx context.Context) (output, error) {
	path, out := r.options.Output, output{func() error { return nil }, func() {}}
	switch extension(path) {
	case "":
	case ".gif":
		if _, err := os.Stat(path); err == nil && r.ending != "" {
			r.options.warn("%s is left as it is, since the run has no more frames", path)
			break
		}
		return r.beginAnimation(ctx, path)
	case ".png":
		out.finish = func() error {
			return safefile.Write(path, 0, func(w io.Writer) error { return picture.PNG(w, r.grid) })
		}
	default:
		format, _ := pattern.FormatOf(path) // it has been checked
		out.finish = func() error {
			if warning := format.Warning(path, r.grid); warning != "" {
				r.options.warn("%s", warning)
			}
			return format.Save(context.WithoutCancel(ctx), path, r.grid)
		}
	}
	return out, nil
}

func (r *runner) beginAnimation(ctx context.Context, path string) (output, error) {
	const manyFrames = 2000
	if frames := (r.goal - r.from) / r.every; frames > manyFrames {
		r.options.warn("%s may get more than %d frames; --every makes them fewer", path, frames)
	}
	if r.from != r.first {
		r.options.warn("%s has no frames from before generation %d, where this run goes on", path, r.from)
	}
	area, err := r.stage(ctx)
	if err != nil {
		return output{}, err
	}
	file, err := safefile.Create(path, 0)
	if err != nil {
		return output{}, err
	}
	animation := picture.NewGIF(file, area)
	r.film = func(grid *bitgrid.Grid) error { return safefile.Failure(path, animation.Add(grid)) }
	finish := func() error {
		if err := animation.Close(); err != nil {
			return safefile.Failure(path, err)
		}
		return file.Commit()
	}
	return output{finish, file.Discard}, nil
}

// stage returns the area that holds every frame. With open edges, only a
// rehearsal of the run can tell.
func (r *runner) stage(ctx context.Context) (bitgrid.Rect, error) {
	area := r.grid.Bounds()
	if r.grid.Config().Edges != bitgrid.Open || r.ending != "" {
		return area, nil
	}
	twin, err := r.grid.Clone()
	if err != nil {
		return area, err
	}
	defer twin.Clear()
	rehearsal := &runner{plan: r.plan, grid: twin, from: r.from, began: time.Now(), options: Options{Progress: r.options.Progress}, film: func(grid *bitgrid.Grid) error {
		area = area.Union(grid.Bounds())
		return nil
	}}
	if err = cmp.Or(rehearsal.advance(ctx), rehearsal.record(true)); ctx.Err() != nil {
		err = nil // the run itself will see the interruption
	}
	return area, err
}
