package dense

import (
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
)

// A tile is a rectangle of cells. It exists while there are live cells in it or near
// it, and has a buffer only while there are live cells in it or some of its rows are awake.
type tile struct {
	space.Place
	rect   space.Rect
	groups groups // its rows, or none if they belong to another process
	shape  *shape
	cells  []uint64 // the buffer

	// By direction, these are the tile's neighbours, and whether a wall takes the place of one. near[1][1] is the tile itself.
	near  [3][3]*tile
	walls [3][3]bool

	live    marks // at least the rows with live cells
	changed marks // at least those that the last pass or a later edit has changed

	scheduling // the schedule's part
	sharing    // and that of the halos
}

// tileOverhead is about what a tile and its entries in the grid's lists take.
const tileOverhead = 400

func comparePlaces(a, b *tile) int { return a.Compare(b.Place) }

// isNearLive reports whether t, or a tile around it, may have live cells.
func (t *tile) isNearLive() bool {
	for i := range t.near {
		for _, other := range &t.near[i] {
			if other != nil && other.live.rows != 0 {
				return true
			}
		}
	}
	return false
}

// liveRows returns the part of a tile from the first to the last row that may have live cells.
func (t *tile) liveRows() space.Rect {
	rows := t.live.rows
	return space.Rect{Top: t.rect.Top + rows.top(), Left: t.rect.Left, Rows: rows.bottom() - rows.top(), Columns: t.rect.Columns}.Intersect(t.rect)
}

// windowOf returns the view of the window that holds a span of a tile and a halo of some depth. It
// needs no halo beyond a wall, since the kernel takes what lies outside it for dead.
func (l *layout) windowOf(t *tile, s span, depth int, at kernel.Columns) view {
	top, bottom := t.around(s, depth)
	skip := roundUp(s.top-top, quad) - s.top
	return view{at, skip, l.lanes, l.windowRows(bottom+skip) / l.lanes}
}

// around returns the rows within some depth of a span, as far as any wall.
func (t *tile) around(s span, depth int) (top, bottom int) {
	top, bottom = s.top-depth, min(s.bottom, t.rect.Rows)+depth
	if t.walls[0][1] {
		top = max(top, 0)
	}
	if t.walls[2][1] {
		bottom = min(bottom, t.rect.Rows)
	}
	return top, bottom
}

func (t *tile) whole() span { return span{0, t.groups.bottom()} }

func (l *layout) columnsOf(t *tile) kernel.Columns {
	return kernel.Columns{Cells: t.cells, Pitch: l.pitch}
}

// view returns the cells of a tile, which may be missing or have no buffer.
func (s *storage) view(t *tile) view {
	switch {
	case t == nil || t.cells == nil:
		return dead
	case !s.interleaved:
		return inReadingOrder(t.cells, s.pitch, s.above)
	}
	return s.windowOf(t, t.whole(), s.deepest, s.columnsOf(t))
}
