package viewer

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"lifeboard/bitgrid/pattern"
)

func scratchFile() (file *os.File, remove func(), err error) {
	if file, err = os.CreateTemp("", "lifeboard-*"); err != nil {
		return nil, nil, err
	}
	_ = os.Remove(file.Name()) // at once where that can be done, so that nothing is ever left
	return file, func() { _, _ = file.Close(), os.Remove(file.Name()) }, nil
}

// serveFile sends the grid as RLE. That goes through a file, so that a slow
// download neither holds up the game nor takes memory.
func (w *Window) serveFile(out http.ResponseWriter, r *http.Request, whileStill func(func() error) error) error {
	file, remove, err := scratchFile()
	if err != nil {
		return fmt.Errorf("cannot save: %w", err)
	}
	defer remove()
	var name string
	err = whileStill(func() error {
		format := pattern.RLE
		if format.CheckCells(w.grid) != nil || format.Warning("", w.grid) != "" {
			format = pattern.Macrocell
		}
		name = fmt.Sprintf("generation-%d.%s", w.grid.Generation(), format)
		return format.Write(r.Context(), file, w.grid)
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
	return w.serveFile(out, r, func(write func() error) error {
		w.cells.RLock()
		defer w.cells.RUnlock()
		return write()
	})
}

// serveSave also notes what has been saved.
func (p *player) serveSave(out http.ResponseWriter, r *http.Request) error {
	return p.serveFile(out, r, func(write func() error) error {
		return p.request(func() error {
			if err := write(); err != nil {
				return err
			}
			p.editor.Saved()
			p.Update(func(s *State) { s.Unsaved = p.editor.Unsaved() })
			return nil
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
	size, err := io.Copy(file, r.Body)
	if err != nil {
		return fail(err)
	}
	var loaded *pattern.Pattern
	err = p.request(func() error {
		err := p.editor.MakeRoom(func() (err error) {
			loaded, err = pattern.Read(r.Context(), io.NewSectionReader(file, 0, size), pattern.Options{Engine: p.engine})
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
	out.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = io.WriteString(out, strings.Join(loaded.Warnings, "; ")) // a page that has gone needs none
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
		if own := loaded.Grid.Config().Rule; own != p.grid.Config().Rule {
			loaded.Warnings = append(loaded.Warnings, fmt.Sprintf("it is a pattern of the rule %v, which only Open keeps", own))
		}
		return p.change(func() error { return p.editor.Hold(title, loaded.Grid) })
	})
}
