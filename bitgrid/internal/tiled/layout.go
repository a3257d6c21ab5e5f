package tiled

import (
	"iter"
	"math"

	"lifeboard/bitgrid/internal/geometry"
	"lifeboard/bitgrid/internal/plane"
)

const (
	passLength = geometry.PassLength
	group      = geometry.Group
	quad       = geometry.Quad
	tileGroups = geometry.TileRows / group
	maxWords   = geometry.MaxWords
	stride     = geometry.Stride

	// usualWords is the width that suits both soups and sparse patterns. Wider
	// tiles slow the latter, and must waste clearly less to be chosen.
	usualWords = 16
)

// A layout is how a grid is cut into tiles. A tile stores its cells as the
// kernel's windows do, with margin columns of room for a halo on either side.
// In storage those bits are zero.
type layout struct {
	area          plane.Rect // every cell that may be alive
	edges         plane.Edges
	words         int // in a row of a tile
	margin        int
	height, width int // of a tile, in cells; those of the last row and column may have fewer
	pitch         int // the distance in a tile from a word to the next of its row
	down, across  int // how many tiles there can be; 0 on the open plane
	reach         int // the longest pass

	fullShape, lastShape *shape // the last column of tiles may be narrower
}

func newLayout(u plane.Universe) *layout {
	l := &layout{
		area:   u.Area,
		edges:  u.Edges,
		words:  usualWords,
		margin: passLength,
		height: geometry.TileRows,
		width:  64*usualWords - 2*passLength,
		reach:  passLength,
	}
	if u.Edges != plane.Open {
		l.fit(u.Area)
	}
	// The spare group takes the overrun of unaligned vectors, and keeps the
	// words of a row out of each other's cache sets.
	l.pitch = l.height + group
	lastWidth := l.rectOf(place{0, l.across - 1}).Columns
	l.fullShape, l.lastShape = l.newShape(l.width, lastWidth), l.newShape(lastWidth, lastWidth)
	return l
}

// fit shapes the tiles to a bounded grid.
func (l *layout) fit(c plane.Rect) {
	if l.edges == plane.Hard && c.Columns <= 64*maxWords {
		l.margin = 0 // one tile spans the grid, and the kernel shifts in dead cells
	}
	if l.edges == plane.Torus {
		l.reach = min(passLength, c.Rows, c.Columns) // a halo wraps around only once
	}

	least := math.Inf(1)
	for words := 2; words <= maxWords; words++ {
		width := 64*words - 2*l.margin
		cost := float64(plane.CeilDiv(c.Columns, width)) * float64(words+1)
		if words > usualWords {
			cost *= 1.03
		}
		if cost < least && (l.margin > 0 || width >= c.Columns) {
			least, l.words, l.width = cost, words, min(width, c.Columns)
		}
	}
	// Tiles share the rows evenly, and with their halos fill whole windows.
	const halos = 2 * geometry.HaloRows
	even := plane.CeilDiv(c.Rows, plane.CeilDiv(c.Rows, l.height))
	l.height = min(roundUp(even+halos, quad*geometry.MaxLanes)-halos, roundUp(c.Rows, group))

	l.width, l.height = avoidSliver(c.Columns, l.width, 1), avoidSliver(c.Rows, l.height, group)
	l.down, l.across = plane.CeilDiv(c.Rows, l.height), plane.CeilDiv(c.Columns, l.width)
}

// allWork returns the groups of a bounded grid's tiles, times the words of each.
func (l *layout) allWork() int64 {
	return int64(plane.CeilDiv(l.area.Rows, group)) * int64(l.across) * int64(l.words)
}

// avoidSliver shortens tiles until the last along a side is no thinner than a
// halo, which then never reaches past a neighbour.
func avoidSliver(side, length, step int) int {
	for side > length && side%length != 0 && side%length < passLength {
		length -= step
	}
	return length
}

// A place is a tile's position, counted in tiles.
type place struct{ row, column int }

func (l *layout) placeOf(row, column int) place {
	return place{plane.FloorDiv(row, l.height), plane.FloorDiv(column, l.width)}
}

// beside returns the place in direction [i][j] from another, if there is one.
func (l *layout) beside(at place, i, j int) (place, bool) {
	row, column := at.row+i-1, at.column+j-1
	switch l.edges {
	case plane.Hard:
		return place{row, column}, row >= 0 && row < l.down && column >= 0 && column < l.across
	case plane.Torus:
		return place{(row + l.down) % l.down, (column + l.across) % l.across}, true
	default:
		return place{row, column}, true
	}
}

// placesIn yields, in reading order, the places that an area touches.
func (l *layout) placesIn(area plane.Rect) iter.Seq[place] {
	return func(yield func(place) bool) {
		if area.Empty() {
			return
		}
		first, last := l.placeOf(area.Top, area.Left), l.placeOf(area.Bottom()-1, area.Right()-1)
		for row := first.row; row <= last.row; row++ {
			for column := first.column; column <= last.column; column++ {
				if !yield(place{row, column}) {
					return
				}
			}
		}
	}
}

// rectOf returns the cells of the tile at a place.
func (l *layout) rectOf(at place) plane.Rect {
	whole := plane.Rect{Top: at.row * l.height, Left: at.column * l.width, Rows: l.height, Columns: l.width}
	if l.down == 0 {
		return whole
	}
	return whole.Intersect(l.area)
}

// locate returns the word and the bit that hold a column of a tile.
func (l *layout) locate(column int) (word int, bit uint64) {
	position, words := uint32(column+l.margin), uint32(l.words)
	return int(position % words), 1 << (position / words)
}

// wordOf returns one word of every row in a tile's block of cells.
func (l *layout) wordOf(block []uint64, word int) []uint64 { return block[word*l.pitch:] }

// bitsBefore returns the bits of a word that lie left of a column of a tile.
func (l *layout) bitsBefore(column, word int) uint64 {
	return 1<<(uint32(column+l.margin-word+l.words-1)/uint32(l.words)) - 1
}
