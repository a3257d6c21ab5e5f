package viewer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
	"lifeboard/cmd/internal/cli"
)

// serveFile sends the grid as RLE. That goes through a file, so that a slow
// download neither holds up the game nor takes memory.
func (w *Window) serveFile(out http.ResponseWriter, r *http.Request, whileStill func(func() error) error) error {
	file, err := os.CreateTemp("", "lifeboard-*.rle")
	if err != nil {
		return fmt.Errorf("cannot save: %w", err)
	}
	_ = os.Remove(file.Name()) // at once where that can be done, so that nothing is ever left
	defer func() { _, _ = file.Close(), os.Remove(file.Name()) }()
	var name string
	err = whileStill(func() error {
		format := pattern.RLE
		if format.CheckCells(w.grid) != nil {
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
	return w.serveFile(out, r, w.reading)
}

func (w *Window) reading(read func() error) error {
	w.cells.RLock()
	defer w.cells.RUnlock()
	return read()
}

// serveSave also notes what has been saved.
func (p *player) serveSave(out http.ResponseWriter, r *http.Request) error {
	return p.serveFile(out, r, func(write func() error) error {
		return p.request(func() error {
			if err := write(); err != nil {
				return err
			}
			p.editor.Saved()
			p.Update(func(s *State) { s.Unsaved = false })
			return nil
		})
	})
}

// mostCopied is the largest population for a clipboard.
const mostCopied = 10_000_000

// serveCopy sends the life in a box as plain RLE, with no grid, place or generation.
func (p *player) serveCopy(out http.ResponseWriter, r *http.Request) error {
	area, err := parseBox(r.URL.Query())
	if err != nil {
		return err
	}
	var crop *bitgrid.Grid
	if err := p.reading(func() (err error) { crop, err = p.grid.Crop(area, bitgrid.Open); return err }); err != nil {
		return fmt.Errorf("cannot copy: %w", err)
	}
	defer crop.Clear()
	switch population := crop.Population(); {
	case population == 0:
		return errors.New("there are no live cells to copy")
	case population > mostCopied:
		return fmt.Errorf("more than %s cells cannot be copied; save them instead", cli.Grouped(mostCopied))
	}
	var text bytes.Buffer
	if err := pattern.RLE.Write(r.Context(), &text, crop); err != nil {
		return fmt.Errorf("cannot copy: %w", err)
	}
	_, _ = text.ReadBytes('\n') // which has the place and the generation
	out.Header().Set("Content-Type", "text/plain")
	_, _ = text.WriteTo(out) // a page that has gone needs none
	return nil
}

// read reads the pattern in a request, and returns its name.
func (p *player) read(r *http.Request) (name string, loaded *pattern.Pattern, err error) {
	name = cmp.Or(r.URL.Query().Get("name"), "Pasted pattern")
	if loaded, err = pattern.Read(r.Context(), r.Body, pattern.Options{Engine: p.engine}); err != nil {
		_, _ = io.Copy(io.Discard, r.Body) // or the browser sees only a broken connection
		return "", nil, fmt.Errorf("cannot read %s: %w", cmp.Or(r.URL.Query().Get("name"), "what was pasted"), err)
	}
	return name, loaded, nil
}

// takeFile opens a pattern as a universe of its own, and answers with any warnings.
func (p *player) takeFile(out http.ResponseWriter, r *http.Request) error {
	name, loaded, err := p.read(r)
	if err != nil {
		return err
	}
	err = p.request(func() error {
		return p.pauseFor(func() error {
			p.editor.Drop()
			p.editor.Open(name, loaded.Grid)
			return nil
		})
	})
	if err != nil {
		loaded.Grid.Clear()
		return err
	}
	return warn(out, loaded.Warnings)
}

// takePaste holds a pattern to be placed, and answers with any warnings.
func (p *player) takePaste(out http.ResponseWriter, r *http.Request) error {
	_, loaded, err := p.read(r)
	if err != nil {
		return err
	}
	err = p.request(func() error {
		if own := loaded.Grid.Config().Rule; own != p.grid.Config().Rule {
			loaded.Warnings = append(loaded.Warnings, fmt.Sprintf("it is a pattern of the rule %v, which only Open keeps", own))
		}
		return p.hold(loaded.Grid)
	})
	if err != nil {
		return err
	}
	return warn(out, loaded.Warnings)
}

func warn(out http.ResponseWriter, warnings []string) error {
	out.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = io.WriteString(out, strings.Join(warnings, "; ")) // a page that has gone needs none
	return nil
}
