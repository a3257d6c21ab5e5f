package editor

import (
	"cmp"
	"errors"
	"fmt"

	"lifeboard/bitgrid"
)

// A clip is a pattern that is about to be placed.
type clip struct {
	cells *bitgrid.Grid // with hard edges; nil if there is none
	from  bitgrid.Rect  // what placing it erases, if it is being moved

	// If it is not, it came from another universe.
	source *bitgrid.Grid
	title  string
}

// Clip returns the pattern that is about to be placed, or nil. It is never changed, only
// replaced. If it is being moved, from is its place.
func (e *Editor) Clip() (cells *bitgrid.Grid, from bitgrid.Rect) { return e.clip.cells, e.clip.from }

func (e *Editor) crop(grid *bitgrid.Grid, area bitgrid.Rect, edges bitgrid.Edges) (crop *bitgrid.Grid, err error) {
	if max(area.Rows, area.Columns) > bitgrid.MaxSide {
		return nil, fmt.Errorf("that is too large: a side may have at most %d cells", bitgrid.MaxSide)
	}
	err = e.MakeRoom(func() (err error) {
		crop, err = grid.Crop(e.Monitor.Context(), area, edges)
		return err
	})
	return crop, err
}

// Hold makes the live cells of another universe the clip, and takes its grid over.
func (e *Editor) Hold(title string, grid *bitgrid.Grid) error {
	live := grid.LiveBounds()
	if live.Empty() {
		return errors.New("the pattern has no live cells")
	}
	cells, err := e.crop(grid, live, bitgrid.Hard)
	if err != nil {
		grid.Clear()
		return fmt.Errorf("the pattern cannot be placed, but can be opened as a file: %w", err)
	}
	e.Drop()
	e.clip = clip{cells: cells, source: grid, title: title}
	return nil
}

// Adopt opens the universe that the clip came from.
func (e *Editor) Adopt() error {
	if e.clip.source == nil {
		return errNoClip
	}
	e.Open(e.clip.title, e.clip.source)
	e.clip.source = nil
	e.Drop()
	return nil
}

// Lift makes an area the clip. Its cells stay until that is placed, and any other change drops it.
func (e *Editor) Lift(area bitgrid.Rect) error {
	cells, err := e.crop(e.grid, e.within(area), bitgrid.Hard)
	if err == nil {
		e.Drop()
		e.clip = clip{cells: cells, from: e.within(area)}
	}
	return err
}

// Drop gives up the clip.
func (e *Editor) Drop() {
	free(e.clip.cells, e.clip.source)
	e.clip = clip{}
}

var errNoClip = errors.New("there is no pattern to place")

// Turn turns the clip a quarter clockwise.
func (e *Editor) Turn() error {
	return e.rearrange(true, func(row, column int, to bitgrid.Rect) (int, int) { return column, to.Columns - 1 - row })
}

// Mirror exchanges the clip's left and right.
func (e *Editor) Mirror() error {
	return e.rearrange(false, func(row, column int, to bitgrid.Rect) (int, int) { return row, to.Columns - 1 - column })
}

func (e *Editor) rearrange(sideways bool, place func(row, column int, to bitgrid.Rect) (int, int)) error {
	old := e.clip.cells
	if old == nil {
		return errNoClip
	}
	config := old.Config()
	if sideways {
		config.Rows, config.Columns = config.Columns, config.Rows
	}
	cells, err := bitgrid.New(config)
	if err != nil {
		return err
	}
	last := -1
	for row, column := range old.LiveCells(old.Bounds()) {
		if row != last {
			e.Monitor.Progress(int64(row), int64(old.Config().Rows))
		}
		last = row
		row, column = place(row, column, cells.Bounds())
		if err := cmp.Or(e.MakeRoom(func() error { return cells.Set(row, column, true) }), e.stopped()); err != nil {
			cells.Clear()
			return err
		}
	}
	old.Clear()
	e.clip.cells = cells
	return nil
}

// Place adds the clip's live cells to the grid, with its top left at a cell, and drops it.
func (e *Editor) Place(top, left int) error {
	clip := e.clip
	if clip.cells == nil {
		return errNoClip
	}
	area := clip.cells.Bounds()
	if area.Top, area.Left = top, left; e.within(area) != area {
		return fmt.Errorf("the pattern of %d × %d cells does not fit there", area.Rows, area.Columns)
	}
	err := e.edit(0, func(flips *bitgrid.Grid) error {
		if err := e.markLive(flips, clip.from); err != nil {
			return err
		}
		for l := range e.linesOf(clip.cells, clip.cells.Bounds(), top, left) {
			alive, err := e.grid.ReadRows(l.Rect, nil)
			if err == nil {
				err = e.merge(flips, l, func(word int, erased uint64) uint64 {
					return (erased &^ l.cells[word]) | (l.cells[word] &^ alive[word])
				})
			}
			if err := cmp.Or(err, e.stopped()); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		e.Drop()
	}
	return err
}
