package run

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/render"
	"lifeboard/bitgrid/internal/files/safefile"
	"lifeboard/bitgrid/internal/sys/collective"
	"lifeboard/bitgrid/pattern"
)

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

func (o Options) checkOutput(path string, config bitgrid.Config) error {
	format, err := pattern.FormatOf(path)
	switch {
	case err == nil || collective.Of(config.Cluster).Joined():
		if !o.Crop.Empty() {
			if err != nil {
				return err
			}
			config.Rows, config.Columns, config.Edges, config.Cluster = o.Crop.Rows, o.Crop.Columns, bitgrid.Hard, nil
		}
		return format.CheckSave(path, config)
	case extension(path) == ".png" || extension(path) == ".gif":
		return safefile.Check(path, 0)
	default:
		return fmt.Errorf("%w, or in .png or .gif", err)
	}
}

// view returns the area that pictures show.
func (r *runner) view() bitgrid.Rect {
	if r.options.Crop.Empty() {
		return r.grid.Bounds()
	}
	return r.options.Crop
}

// newOutput returns the recorder of an output.
func (r *runner) newOutput(ctx context.Context, path string) (recorder, error) {
	switch extension(path) {
	case ".gif":
		if _, err := os.Stat(path); err == nil && r.ending != "" {
			r.options.warnf("%s is left as it is, since the run has no more frames", path)
			return lastOnly(func(context.Context) error { return nil }), nil
		}
		return r.newAnimation(ctx, path)
	case ".png":
		return lastOnly(func(ctx context.Context) error {
			return safefile.Write(ctx, path, 0, func(w io.Writer) error { return render.PNG(w, r.grid, r.view()) })
		}), nil
	default:
		return r.newPatternOutput(ctx, path)
	}
}

// lastOnly is a recorder of the last generation.
type lastOnly func(context.Context) error

func (lastOnly) record(context.Context) error          { return nil }
func (save lastOnly) finish(ctx context.Context) error { return save(ctx) }
func (lastOnly) close()                                {}

// newPatternOutput tries the crop at once, since there may be no room for it.
func (r *runner) newPatternOutput(ctx context.Context, path string) (lastOnly, error) {
	format, _ := pattern.FormatOf(path) // it has been checked
	warned := false
	err := r.withCrop(ctx, path, format, func(grid *bitgrid.Grid) error {
		warned = r.options.warn(format.SizeWarning(path, grid))
		return nil
	})
	if collective.Interrupted(err) {
		err = nil // the run ends at once, and then writes the file
	}
	return func(ctx context.Context) error {
		// An interruption from here on is aimed at the writing, which is worth
		// waiting for only as long as the run would take again.
		grace := time.Since(r.began)
		if ctx.Err() != nil || r.ending == "" {
			grace = untilDone
		}
		ctx, cancel := r.saving(ctx, grace)
		defer cancel()
		return r.withCrop(ctx, path, format, func(grid *bitgrid.Grid) error {
			r.options.warn(format.Warning(path, grid))
			if !warned {
				r.options.warn(format.SizeWarning(path, grid))
			}
			return format.Save(ctx, path, grid)
		})
	}, err
}

// withCrop calls use with what a file is to hold.
func (r *runner) withCrop(ctx context.Context, path string, format pattern.Format, use func(*bitgrid.Grid) error) error {
	if r.options.Crop.Empty() {
		return use(r.grid)
	}
	crop, err := format.Crop(ctx, r.grid, r.options.Crop)
	if err != nil {
		return safefile.Failure(path, err)
	}
	return r.useCrop(crop, use)
}

// useCrop calls use in the first process only, and frees the crop in all.
func (r *runner) useCrop(crop *bitgrid.Grid, use func(*bitgrid.Grid) error) error {
	defer crop.Clear()
	if !r.group.Leads() {
		return nil
	}
	return use(crop)
}
