package dense

import (
	"lifeboard/bitgrid/internal/space"
)

// A tile is a rectangle of cells. It exists while there are live cells in it or near
// it, and has a buffer of storage only while there are live cells in it.
type tile struct {
	space.Place
	rect   space.Rect
	groups groups // all its rows
	own    groups // those that this process computes
	shape  *shape
	near   [3][3]*tile // by direction; near[1][1] is the tile itself
	cells  []uint64    // word w of row r is cells[w*pitch+r]; nil when all are dead

	live    marks // at least the rows with live cells
	changed marks // rows that the last pass or a later edit has changed

	scheduling // the schedule's part
}

// tileOverhead is about what a tile and its entries in the grid's lists take.
const tileOverhead = 400

func comparePlaces(a, b *tile) int { return a.Compare(b.Place) }

// neighbours yields the tiles around t, and t. On a small torus one tile comes
// several times.
func (t *tile) neighbours(yield func(*tile) bool) {
	for i := range t.near {
		for _, other := range &t.near[i] {
			if other != nil && !yield(other) {
				return
			}
		}
	}
}

// ownLive returns the rows of the band that may have live cells.
func (t *tile) ownLive() groups { return t.live.rows & t.own }

// view returns the cells of a tile, which may be missing or empty, to read.
func (t *tile) view() []uint64 {
	if t == nil || t.cells == nil {
		return deadCells[:]
	}
	return t.cells
}

var deadCells [maxWords * (tileGroups + 1) * group]uint64

// rowsOf returns the groups of a tile that hold some rows of the grid.
func (t *tile) rowsOf(top, bottom int) groups {
	return groupsOf(max(top, t.rect.Top)-t.rect.Top, min(bottom, t.rect.Bottom())-t.rect.Top)
}

// liveRows returns the part of a tile from the first to the last row that may have live cells.
func (t *tile) liveRows() space.Rect {
	rows := t.ownLive()
	return space.Rect{Top: t.rect.Top + rows.top(), Left: t.rect.Left, Rows: rows.bottom() - rows.top(), Columns: t.rect.Columns}.Intersect(t.rect)
}
