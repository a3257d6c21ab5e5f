package editor

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"lifeboard/bitgrid"
)

// edit flips the cells that mark makes alive on an empty plane, or none if it fails.
// Edits of one stroke, which is not 0, are one step while nothing comes between them.
func (e *Editor) edit(stroke int64, mark func(flips *bitgrid.Grid) error) error {
	config := bitgrid.Config{Edges: bitgrid.Open, Engine: e.grid.Config().Engine}
	config.Algorithm = "tiles"
	flips, err := bitgrid.New(config)
	if err != nil {
		return err
	}
	err = mark(flips)
	wasEmpty := e.grid.LiveBounds().Empty()
	if err == nil && flips.Population() > 0 {
		err = e.flip(e.grid, flips)
	}
	if err != nil || flips.Population() == 0 {
		flips.Clear()
		return err
	}

	if e.extend(stroke, flips) {
		flips.Clear()
	} else {
		s := &step{other: e.version, flips: flips, stroke: stroke, revises: !wasEmpty}
		s.other.grid = nil
		e.record(s)
	}
	e.drawing, e.played = e.number(), false
	if wasEmpty {
		e.title = Untitled
	}
	if e.grid.LiveBounds().Empty() {
		e.drawing = 0
	}
	return nil
}

// extend adds flips to the last step, and reports whether they belong there and had room.
func (e *Editor) extend(stroke int64, flips *bitgrid.Grid) bool {
	last := e.last()
	if stroke == 0 || last == nil || last.stroke != stroke || len(e.undone) > 0 {
		return false
	}
	return (&history{Monitor: noMonitor{}}).flip(last.flips, flips) == nil
}

// A line is some cells of one row.
type line struct {
	bitgrid.Rect
	cells []uint64
}

// linesOf yields the live cells in an area of a grid, moved down and right. Its rows are the progress.
func (h *history) linesOf(grid *bitgrid.Grid, area bitgrid.Rect, down, right int) iter.Seq[line] {
	return func(yield func(line) bool) {
		for strip := range grid.Strips(area) {
			h.Monitor.Progress(int64(strip.Row-area.Top), int64(area.Rows))
			columns := min(64*len(strip.Cells), area.Right()-strip.Left)
			if !yield(line{bitgrid.Rect{Top: strip.Row + down, Left: strip.Left + right, Rows: 1, Columns: columns}, strip.Cells}) {
				return
			}
		}
	}
}

func (h *history) stopped() error { return h.Monitor.Context().Err() }

// merge changes the words of a grid under a line. If it fails, they are as they were.
func (h *history) merge(grid *bitgrid.Grid, l line, change func(word int, old uint64) uint64) error {
	old, err := grid.ReadRows(l.Rect, nil)
	if err != nil {
		return err
	}
	cells := slices.Clone(old)
	for i := range cells {
		cells[i] = change(i, cells[i])
	}
	if err = h.MakeRoom(func() error { return grid.WriteRows(l.Rect, cells) }); err != nil {
		_ = grid.WriteRows(l.Rect, old) // they have had room
	}
	return err
}

// flip flips the cells of a grid that are alive in another, or none if it fails.
func (h *history) flip(grid, flips *bitgrid.Grid) error {
	flipLine := func(l line) error {
		return h.merge(grid, l, func(word int, old uint64) uint64 { return old ^ l.cells[word] })
	}
	lines := h.linesOf(flips, flips.LiveBounds(), 0, 0)
	for l := range lines {
		err := h.stopped()
		if err == nil {
			err = flipLine(l)
		}
		if err != nil {
			for earlier := range lines {
				if earlier.Rect == l.Rect {
					break
				}
				_ = flipLine(earlier) // they have had room
			}
			return err
		}
	}
	return nil
}

// Draw makes some cells alive or dead, as part of a stroke unless that is 0.
func (e *Editor) Draw(cells [][2]int, alive bool, stroke int64) error {
	return e.edit(stroke, func(flips *bitgrid.Grid) error {
		for _, cell := range cells {
			row, column := cell[0], cell[1]
			if area := (bitgrid.Rect{Top: row, Left: column, Rows: 1, Columns: 1}); e.within(area) != area {
				return fmt.Errorf("the cell at row %d, column %d is outside the grid", row, column)
			}
			if e.grid.Cell(row, column).Alive() == alive {
				continue
			}
			if err := e.MakeRoom(func() error { return flips.Set(row, column, true) }); err != nil {
				return err
			}
		}
		return nil
	})
}

// within returns the part of an area that is on the grid.
func (e *Editor) within(area bitgrid.Rect) bitgrid.Rect {
	return area.Intersect(e.grid.Area())
}

// Erase kills the cells of an area.
func (e *Editor) Erase(area bitgrid.Rect) error {
	if live := e.grid.LiveBounds(); live.Empty() || !area.Contains(live) {
		return e.edit(0, func(flips *bitgrid.Grid) error { return e.markLive(flips, area) })
	}
	empty, err := bitgrid.New(e.grid.Config()) // which takes no time or memory, however many the cells are
	if err != nil {
		return err
	}
	empty.SetGeneration(e.grid.Generation())
	e.record(&step{other: e.version})
	e.grid, e.drawing, e.played = empty, 0, false
	return nil
}

func (e *Editor) markLive(flips *bitgrid.Grid, area bitgrid.Rect) error {
	source, area := e.grid, e.within(area)
	if !area.Empty() && !source.Unfolds() { // a crop knows whether that part does
		crop, err := e.crop(source, area, bitgrid.Open)
		if err != nil {
			return err
		}
		defer crop.Clear()
		source = crop
	}
	for l := range e.linesOf(source, area, 0, 0) {
		if err := cmp.Or(e.MakeRoom(func() error { return flips.WriteRows(l.Rect, l.cells) }), e.stopped()); err != nil {
			return err
		}
	}
	return nil
}
