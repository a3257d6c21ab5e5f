package bitgrid

import (
	"cmp"
	"maps"
	"slices"
	"sync/atomic"
)

// A tile is a rectangle of cells. It exists while there is life in it or near
// it, and has a block of storage only while there is life in it.
type tile struct {
	place
	rect   Rect
	groups groups // all its rows
	own    groups // those that this process computes
	shape  *shape
	near   [3][3]*tile // by direction; near[1][1] is the tile itself
	cells  []uint64    // word w of row r is cells[w*pitch+r]; nil when all are dead

	live    marks  // at least the rows with life
	changed marks  // rows that the last pass or an edit since changed
	awake   groups // rows that the next pass must compute
	still   groups // rows known not to change in the last generation of a pass

	// The result of a pass waits in next until every neighbour has read cells.
	next     []uint64
	nextLive marks
	readers  atomic.Int32

	counts *[PassLength][tileGroups]uint16 // populations in the last pass, for a census
}

// tileOverhead is about what a tile and its entries in the grid's lists take.
const tileOverhead = 400

func comparePlaces(a, b *tile) int {
	return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column))
}

// beside returns the place in direction [i][j] from another, if there is one.
func (g *Grid) beside(at place, i, j int) (place, bool) {
	row, column := at.row+i-1, at.column+j-1
	switch g.config.Edges {
	case Hard:
		return place{row, column}, row >= 0 && row < g.down && column >= 0 && column < g.across
	case Torus:
		return place{(row + g.down) % g.down, (column + g.across) % g.across}, true
	default:
		return place{row, column}, true
	}
}

// tileAt returns the tile at a place, which it makes if need be.
func (g *Grid) tileAt(at place) *tile {
	if t := g.tiles[at]; t != nil {
		return t
	}
	t := &tile{place: at, rect: g.rectOf(at), shape: g.fullShape}
	t.groups = groupsOf(0, t.rect.Rows)
	if t.own = t.groups; g.config.Cluster != nil {
		t.own = t.rowsOf(g.band.rect.Top, g.band.rect.Bottom())
	}
	if t.rect.Columns < g.width {
		t.shape = g.lastShape
	}
	g.tiles[at] = t
	g.pool.extra.Add(tileOverhead)
	g.extent = g.extent.Union(t.rect)
	for i := range 3 {
		for j := range 3 {
			if there, ok := g.beside(at, i, j); ok {
				if other := g.tiles[there]; other != nil {
					t.near[i][j], other.near[2-i][2-j] = other, t
				}
			}
		}
	}
	return t
}

func (g *Grid) removeTile(t *tile) {
	for i, row := range t.near {
		for j, other := range row {
			if other != nil {
				other.near[2-i][2-j] = nil
			}
		}
	}
	g.dropCounts(t)
	g.pool.put(t.cells)
	g.pool.extra.Add(-tileOverhead)
	delete(g.tiles, t.place)
	if g.witness.tile == t {
		g.witness = witness{}
	}
}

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

// sweep removes the sleeping tiles that have no life in or around them. It
// waits until the number of tiles has doubled, so that it costs little.
func (g *Grid) sweep() {
	if len(g.tiles) < g.sweepAt {
		return
	}
	g.extent = Rect{}
	for _, t := range g.tiles {
		needed := t.awake != 0
		for other := range t.neighbours {
			needed = needed || other.cells != nil
		}
		if needed {
			g.extent = g.extent.Union(t.rect)
		} else {
			g.removeTile(t)
		}
	}
	g.sweepAt = 2*len(g.tiles) + 16
}

// liveTiles returns the tiles that have storage and overlap area, in reading order.
func (g *Grid) liveTiles(area Rect) []*tile {
	tiles := slices.DeleteFunc(slices.Collect(maps.Values(g.tiles)), func(t *tile) bool {
		return t.cells == nil || t.rect.Intersect(area).Empty()
	})
	slices.SortFunc(tiles, comparePlaces)
	return tiles
}

// ownLive returns the rows of the band that may have life.
func (t *tile) ownLive() groups { return t.live.rows & t.own }

// cellsOf returns the cells of a tile, which may be missing or empty, to read.
func (g *Grid) cellsOf(t *tile) []uint64 {
	if t == nil || t.cells == nil {
		return deadCells[:]
	}
	return t.cells
}

var deadCells [maxWords * (tileGroups + 1) * group]uint64

// split cuts a list wherever together is false of two consecutive tiles.
func split(tiles []*tile, together func(a, b *tile) bool) (parts [][]*tile) {
	start := 0
	for i := range tiles {
		if i+1 == len(tiles) || !together(tiles[i], tiles[i+1]) {
			parts = append(parts, tiles[start:i+1])
			start = i + 1
		}
	}
	return parts
}

func sameRow(a, b *tile) bool { return a.row == b.row }

func sideBySide(a, b *tile) bool { return a.row == b.row && a.column+1 == b.column }
