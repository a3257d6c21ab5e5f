package dense

import (
	"math"

	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/space"
)

const (
	passLength = geometry.PassLength
	group      = geometry.Group
	quad       = geometry.Quad
	longPass   = geometry.LongPass
	tileGroups = geometry.WindowRows / group
	maxWords   = geometry.MaxWords
	stride     = geometry.Stride

	// usualWords is the width that suits both soups and sparse patterns. Wider
	// tiles slow the latter, so their work counts as wideCost times as much.
	usualWords, wideCost = 16, 1.03

	// A tile of up to so many rows fits in the L1 cache however it lies, and padding
	// would add an eighth or more to its memory.
	shortTile = 64

	// Long passes save more than their deeper halos cost in a grid of so many cells, with such sides.
	largeArea, largeSide = 1 << 24, 1024
)

// A layout is how a grid is cut into tiles. A tile stores its cells as the
// kernel's windows do, with margin columns of room for a halo on either side.
// In storage those bits are zero.
type layout struct {
	space.Tiling
	words   int // in a row of a tile
	margin  int
	pitch   int // the distance in a tile from a word to the next of its row
	reach   int // the length of a pass
	deepest int // and of the longest

	fullShape, lastShape *shape // the last column of tiles may be narrower
}

// newLayout cuts up a universe that some processes share.
func newLayout(u space.Universe, ranks int) *layout {
	l := &layout{Tiling: space.Tiling{Universe: u}, words: usualWords, reach: passLength, deepest: passLength}
	large := min(u.Area.Rows, u.Area.Columns) >= largeSide && u.Area.Rows >= largeArea/u.Area.Columns
	if large && u.Area.Rows/ranks >= longPass+group && u.Edges != space.Open { // a halo comes from one band
		l.deepest = longPass
	}
	l.margin, l.Height, l.Width = l.deepest, geometry.WindowRows-l.haloRows(), 64*usualWords-2*l.deepest
	if u.Edges != space.Open {
		l.fit(u.Area)
	}
	l.Tiling = space.NewTiling(u, l.Height, group, l.Width, l.deepest)
	l.pitch = l.Height
	if l.Height > shortTile {
		l.pitch += group // which keeps the words of a row out of each other's cache sets
	}
	lastWidth := l.RectOf(space.Place{Column: l.Across - 1}).Columns
	l.fullShape, l.lastShape = l.newShape(l.Width, lastWidth), l.newShape(lastWidth, lastWidth)
	return l
}

// bufferWords returns the size of a tile's storage. A spare group at its end takes the
// overrun of a vector, which elsewhere reads rows of the next word and discards them.
func (l *layout) bufferWords() int { return (l.words-1)*l.pitch + l.Height + group }

// haloRows returns the room in a window above a tile and below it, together.
func (l *layout) haloRows() int { return 2 * roundUp(l.deepest, quad) }

// fit shapes the tiles to a bounded grid.
func (l *layout) fit(c space.Rect) {
	if l.Edges == space.Hard && c.Columns <= 64*maxWords {
		l.margin = 0 // one tile spans the grid, and the kernel shifts in dead cells
	}
	if l.Edges == space.Torus {
		l.reach = min(passLength, c.Rows, c.Columns) // a halo wraps around only once
	}

	least := math.Inf(1)
	for words := 2; words <= maxWords; words++ {
		width := 64*words - 2*l.margin
		if width < l.deepest {
			continue
		}
		cost := float64(space.CeilDiv(c.Columns, width)) * float64(words+1)
		if words > usualWords {
			cost *= wideCost
		}
		if cost < least && (l.margin > 0 || width >= c.Columns) {
			least, l.words, l.Width = cost, words, min(width, c.Columns)
		}
	}
	// Tiles share the rows evenly, and with their halos fill whole windows.
	halos := l.haloRows()
	even := space.CeilDiv(c.Rows, space.CeilDiv(c.Rows, l.Height))
	l.Height = min(roundUp(even+halos, quad*geometry.MaxLanes)-halos, roundUp(c.Rows, group))
}

// allWork returns the groups of the tiles in a band of a bounded grid, times the words of each.
func (l *layout) allWork(band space.Rect) int64 {
	return int64(space.CeilDiv(band.Rows, group)) * int64(l.Across) * int64(l.words)
}

// locate returns the word and the bit that hold a column of a tile.
func (l *layout) locate(column int) (word int, bit uint64) {
	position, words := uint32(column+l.margin), uint32(l.words)
	return int(position % words), 1 << (position / words)
}

// wordOf returns one word of every row in a tile's buffer of cells.
func (l *layout) wordOf(buffer []uint64, word int) []uint64 { return buffer[word*l.pitch:] }

// bitsBefore returns the bits of a word that lie left of a column of a tile.
func (l *layout) bitsBefore(column, word int) uint64 {
	return 1<<(uint32(column+l.margin-word+l.words-1)/uint32(l.words)) - 1
}
