package viewer

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
)

func scratchFile() (file *os.File, remove func(), err error) {
	if file, err = os.CreateTemp("", "lifeboard-*"); err != nil {
		return nil, nil, err
	}
	_ = os.Remove(file.Name()) // at once where that can be done, so that nothing is ever left
	return file, func() { _, _ = file.Close(), os.Remove(file.Name()) }, nil
}

// formatFor returns the format that suits a grid: RLE, unless it is large and another is far smaller, or RLE cannot hold it.
func formatFor(grid *bitgrid.Grid) pattern.Format {
	const manyCells, denseCells = 100_000, 8 // around each live one, where a bit for each takes less than RLE
	population, box, format := grid.Population(), grid.Bounds(), pattern.RLE
	switch {
	case population < manyCells:
	case float64(box.Rows)*float64(box.Columns) < denseCells*float64(population) && grid.Unfolds():
		format = pattern.PBM
	case grid.Jumps():
		format = pattern.Macrocell
	}
	for _, format := range []pattern.Format{format, pattern.RLE} {
		if format.CheckCells(grid) == nil && format.Warning("", grid) == "" {
			return format
		}
	}
	return pattern.Macrocell
}

// serveFile sends the grid. That goes through a file, so that a slow
// download neither holds up the game nor takes memory.
func (w *Window) serveFile(out http.ResponseWriter, r *http.Request, whileStill func(write func(*task) error) error) error {
	file, remove, err := scratchFile()
	if err != nil {
		return fmt.Errorf("cannot save: %w", err)
	}
	defer remove()
	var name string
	err = whileStill(func(t *task) error {
		format := formatFor(w.grid)
		name = fmt.Sprintf("generation-%d.%s", w.grid.Generation(), format)
		return format.Write(t.ctx, io.MultiWriter(file, t), w.grid)
	})
	if err != nil {
		return fmt.Errorf("cannot save: %w", err)
	}
	out.Header().Set("Content-Type", "application/x-life")
	out.Header().Set("Content-Disposition", "attachment; filename="+name)
	http.ServeContent(out, r, name, time.Time{}, file)
	return nil
}

// serveSave is for a window whose grid is not edited.
func (w *Window) serveSave(out http.ResponseWriter, r *http.Request) error {
	return w.serveFile(out, r, func(write func(*task) error) error {
		t := w.begin(w.untilStop(), r.Context(), "Saving")
		defer t.end()
		w.cells.RLock()
		defer w.cells.RUnlock()
		return write(t)
	})
}

// serveSave names any drawing that the file holds. That counts as saved only once the page says that it has all of the file.
func (p *player) serveSave(out http.ResponseWriter, r *http.Request) error {
	return p.serveFile(out, r, func(write func(*task) error) error {
		return p.request(r.Context(), "Saving", func(t *task) error {
			out.Header().Set("Drawing", fmt.Sprint(p.editor.Drawing()))
			return write(t)
		})
	})
}

// receivePattern hands the pattern in a request to use, in the player's goroutine, and answers with any
// warnings. It goes through a file, so that it can be read again once there is room.
func (p *player) receivePattern(out http.ResponseWriter, r *http.Request, use func(title string, loaded *pattern.Pattern) error) error {
	name := r.URL.Query().Get("name")
	fail := func(err error) error { return fmt.Errorf("cannot read %s: %w", cmp.Or(name, "what was pasted"), err) }
	file, remove, err := scratchFile()
	if err != nil {
		return fail(err)
	}
	defer remove()
	sending := p.begin(p.untilStop(), r.Context(), "Sending")
	sending.Progress(0, r.ContentLength)
	size, err := io.Copy(io.MultiWriter(file, sending), r.Body)
	if sending.end(); err != nil {
		return fail(err)
	}
	var loaded *pattern.Pattern
	err = p.request(r.Context(), "Reading", func(t *task) error {
		err := p.editor.MakeRoom(func() (err error) {
			loaded, err = pattern.Read(t.ctx, watchedFile{io.NewSectionReader(file, 0, size), t}, pattern.Options{Engine: p.engine})
			return err
		})
		if err != nil {
			return fail(err)
		}
		return use(cmp.Or(name, "Pasted pattern"), loaded)
	})
	if err != nil {
		return err
	}
	p.answer(out, strings.Join(loaded.Warnings, "; "))
	return nil
}

// serveOpen opens a pattern as a universe of its own.
func (p *player) serveOpen(out http.ResponseWriter, r *http.Request) error {
	return p.receivePattern(out, r, func(title string, loaded *pattern.Pattern) error {
		return p.pauseFor(func() error {
			p.editor.Drop()
			p.editor.Open(title, loaded.Grid)
			return nil
		})
	})
}

// servePaste holds a pattern to be placed.
func (p *player) servePaste(out http.ResponseWriter, r *http.Request) error {
	return p.receivePattern(out, r, func(title string, loaded *pattern.Pattern) error {
		return p.change(func() error { return p.editor.Hold(title, loaded.Grid) })
	})
}
