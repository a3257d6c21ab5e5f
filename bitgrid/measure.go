package bitgrid

import (
	"math/bits"
	"slices"
	"sync/atomic"
)

// Population returns the number of live cells.
func (g *Grid) Population() int64 {
	var population atomic.Int64
	tiles := g.liveTiles(g.area)
	bands := g.cutBands(tiles)
	g.share(len(bands), len(tiles)/32, 1, func(_, band int) {
		count := 0
		for _, t := range bands[band] {
			for s := range t.ownLive().spans() {
				for word := range g.words {
					for _, cells := range t.cells[word*g.pitch:][s.top:s.bottom] {
						count += bits.OnesCount64(cells)
					}
				}
			}
		}
		population.Add(int64(count))
	})
	total := []uint64{uint64(population.Load())}
	g.sum(total)
	return int64(total[0])
}

// LiveBounds returns the smallest rectangle that holds every live cell.
func (g *Grid) LiveBounds() Rect {
	var box Rect
	for _, t := range g.tiles {
		if t.cells != nil && !box.Contains(t.rect) {
			box = box.Union(g.liveBoundsOf(t))
		}
	}
	return box
}

func (g *Grid) liveBoundsOf(t *tile) (box Rect) {
	for word := range g.words {
		var union uint64
		top, bottom := g.height, 0
		for s := range t.ownLive().spans() {
			for row, cells := range t.cells[word*g.pitch:][s.top:s.bottom] {
				if cells != 0 {
					union, top, bottom = union|cells, min(top, s.top+row), s.top+row+1
				}
			}
		}
		first, last := bits.TrailingZeros64(union), bits.Len64(union)-1
		left := t.rect.Left - g.margin + first*g.words + word
		box = box.Union(Rect{t.rect.Top + top, left, bottom - top, (last-first)*g.words + 1})
	}
	return box
}

// Equal reports whether two grids have the same size and edges, and the same
// live cells in the same places.
func (g *Grid) Equal(other *Grid) bool {
	if other == nil || g.config.Edges != other.config.Edges || g.area != other.area {
		return false
	}
	return g.liveRowsMatch(other) && other.liveRowsMatch(g)
}

// liveRowsMatch reports whether other equals g in the rows where g has life.
func (g *Grid) liveRowsMatch(other *Grid) bool {
	for at, t := range g.tiles {
		twin := other.cellsOf(other.tiles[at])
		for s := range t.ownLive().spans() {
			for word := range g.words {
				if !slices.Equal(t.cells[word*g.pitch:][s.top:s.bottom], twin[word*g.pitch:][s.top:s.bottom]) {
					return false
				}
			}
		}
	}
	return true
}
