package run

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/collective"
	"lifeboard/bitgrid/internal/safefile"
	"lifeboard/bitgrid/pattern"
	"lifeboard/bitgrid/picture"
)

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

func checkOutput(path string, config bitgrid.Config) error {
	if path == "" {
		return nil
	}
	format, err := pattern.FormatOf(path)
	switch {
	case err == nil || collective.Of(config.Cluster).Joined():
		return format.CheckSave(path, config)
	case extension(path) == ".png" || extension(path) == ".gif":
		return safefile.Check(path, 0)
	default:
		return fmt.Errorf("%w, or in .png or .gif", err)
	}
}

// newOutput returns the recorder of the run's output, if it is to have one.
func (r *runner) newOutput(ctx context.Context) ([]recorder, error) {
	switch path := r.options.Output; extension(path) {
	case "":
		return nil, nil
	case ".gif":
		return r.newFilm(ctx, path)
	case ".png":
		return []recorder{lastOnly(func(ctx context.Context) error {
			return safefile.Write(ctx, path, 0, func(w io.Writer) error { return picture.PNG(w, r.grid) })
		})}, nil
	default:
		return []recorder{r.newPatternOutput(path)}, nil
	}
}

// lastOnly is a recorder of the last generation.
type lastOnly func(context.Context) error

func (lastOnly) record(context.Context) error          { return nil }
func (save lastOnly) finish(ctx context.Context) error { return save(ctx) }
func (lastOnly) close()                                {}

func (r *runner) newPatternOutput(path string) lastOnly {
	format, _ := pattern.FormatOf(path) // it has been checked
	warned := r.options.warn(format.SizeWarning(path, r.grid))
	return func(ctx context.Context) error {
		r.options.warn(format.Warning(path, r.grid))
		if !warned {
			r.options.warn(format.SizeWarning(path, r.grid))
		}
		// An interruption from here on is aimed at the writing, which is worth
		// waiting for only as long as the run would take again.
		grace := time.Since(r.began)
		if ctx.Err() != nil || r.ending == "" {
			grace = untilDone
		}
		ctx, cancel := r.saving(ctx, grace)
		defer cancel()
		return format.Save(ctx, path, r.grid)
	}
}
