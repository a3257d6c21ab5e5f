package dense

import (
	"math"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/space"
)

const (
	passLength = geometry.PassLength
	group      = geometry.Group
	quad       = geometry.Quad
	longPass   = geometry.LongPass
	tileGroups = geometry.TileRows / group
	maxWords   = geometry.MaxWords
	stride     = geometry.Stride
	lineWords  = geometry.MaxLanes // in a cache line

	// The tiles of the open plane suit both soups and sparse patterns. Wider
	// tiles slow the latter, so their work counts as wideCost times as much.
	usualRows, usualWords, wideCost = 512 - 2*passLength, 16, 1.03
	// Tiles are shorter than the tallest, down to the usual rows, until each worker has so many.
	tilesEach = 4

	// Workers and processes wait for each other after each pass. So long passes save them more than
	// the deeper halos cost, in a grid whose sides are at least this long.
	largeSide = 1024

	// lonePass is the long pass of a tile that has walls all around it, and so needs no halo.
	lonePass = 8 * passLength

	// Room for the halo's rows may add this share to a tile, or any share in a grid of under smallArea cells.
	mostRoom, smallArea = 0.3, 1 << 24
)

// A scale holds the sizes that only large grids and long runs reach. Tests make them small.
type scale struct{ mostRows, mostWords, largeSide, generationsForCheck int }

var fullScale = scale{geometry.TileRows, maxWords, largeSide, generationsForCheck}

// A layout is how a band of a universe is cut into tiles. A tile stores its cells as the kernel's
// windows do, with margin columns of room for a halo on either side. Between passes, whatever is
// in its buffer besides its own cells means nothing.
type layout struct {
	space.Tiling
	scale
	lanes   int
	words   int // in a row of a tile
	margin  int
	pitch   int // the distance in a tile from a word to the next of its row
	usual   int // the generations in a pass
	longest int // the generations in a pass while the grid is active
	deepest int // the rows in the deepest halo

	above       int  // the words in a buffer before its first row, in reading order
	lone        bool // whether one tile is the whole universe
	holdsWindow bool // whether a tile's buffer has room for the rows of its halo too

	fullShape, lastShape *shape // the last column of tiles may be narrower
}

func newLayout(config store.Config, scale scale) *layout {
	whole, band := config.Area, space.Universe{Area: config.Band.Rect, Edges: config.Edges}
	l := &layout{scale: scale, lanes: config.Kernel.Lanes, words: usualWords, margin: passLength, usual: passLength, deepest: passLength}
	l.Beyond, l.Height, l.Width = config.Band.Sides(config.Universe), usualRows, 64*usualWords-2*passLength
	if config.Edges != space.Open {
		large := min(whole.Rows, whole.Columns) >= l.largeSide
		if large && (config.Workers > 1 || config.Band.Joined()) && whole.Rows/config.Band.Size() >= 2*longPass { // a halo comes from one band
			l.margin, l.deepest = longPass, longPass
		}
		if l.Beyond.West == space.Opposite {
			l.usual = min(passLength, whole.Rows, whole.Columns) // a halo wraps around only once
		}
		l.fitColumns(whole.Columns)
		l.fitRows(max(band.Area.Rows, 1), space.CeilDiv(whole.Columns, l.Width), config.Workers)
	}
	sides := l.Beyond // of the band, which may face other ranks
	l.Tiling = space.NewTiling(band, l.Height, quad, l.Width, l.deepest)
	l.Beyond = sides
	l.choosePitch()
	l.lone = l.Down == 1 && l.Across == 1 && !config.Band.Joined()
	l.longest = l.deepest
	if l.lone && l.above == 0 && l.margin == 0 {
		l.longest = lonePass
	}
	l.fullShape = l.newShape(l.Width)
	l.lastShape = l.fullShape
	if lastWidth := whole.Columns - (l.Across-1)*l.Width; lastWidth < l.Width {
		l.lastShape = l.newShape(lastWidth)
	}
	return l
}

// fitColumns finds the width of tiles that covers some columns with the least work.
func (l *layout) fitColumns(columns int) {
	if l.Beyond.West == space.Wall && l.Beyond.East == space.Wall && columns <= 64*l.mostWords {
		l.margin = 0 // one tile spans the grid, and the kernel shifts in dead cells
	}
	least := math.Inf(1)
	for words := 2; words <= l.mostWords; words++ {
		width := 64*words - 2*l.margin
		cost := float64(space.CeilDiv(columns, width)) * float64(words+1)
		if words > usualWords {
			cost *= wideCost
		}
		if cost < least && (l.margin > 0 || width >= columns) {
			least, l.words, l.Width = cost, words, min(width, columns)
		}
	}
}

// fitRows shares some rows evenly among tiles, which with their halos fill whole windows.
func (l *layout) fitRows(rows, across, workers int) {
	down := space.CeilDiv(rows, l.mostRows)
	if workers > 1 {
		down = max(down, min(space.CeilDiv(tilesEach*workers, across), rows/usualRows))
	}
	l.Height = min(l.windowRows(space.CeilDiv(rows, down)+2*l.deepest)-2*l.deepest, l.mostRows, rows)
}

// windowRows rounds a number of rows up to the height of a window.
func (l *layout) windowRows(rows int) int { return roundUp(rows, quad*l.lanes) }

func (l *layout) choosePitch() {
	// Columns that lie a little under a multiple of 2 KiB apart make x86 processors mistake loads for ones of what they
	// have just stored. At such a multiple, the words of a row would also share a cache set.
	const period, near = 256, 40
	padded := func(rows int) int {
		if rows = roundUp(rows, lineWords); roundUp(rows, period)-rows <= near {
			return roundUp(rows, period) + lineWords
		}
		return rows
	}
	if l.Down != 1 || l.Beyond.North != space.Wall || l.Beyond.South != space.Wall {
		l.above = roundUp(l.deepest, lineWords)
	}
	l.pitch = padded(l.windowRows(l.Height + 2*min(l.above, l.deepest)))
	l.holdsWindow = l.Edges != space.Open &&
		(float64(l.pitch) <= (1+mostRoom)*float64(l.Height) || int64(l.Area.Rows)*int64(l.Area.Columns) < smallArea)
	if !l.holdsWindow {
		l.pitch = padded(l.Height)
	}
}

// bufferWords returns the size of a tile's buffer. A window that is gathered from it may begin
// above the first row, and end below the last.
func (l *layout) bufferWords() int {
	return l.above + l.words*l.pitch + roundUp(l.above+quad*(l.lanes-1), lineWords)
}

// allGroups returns the groups of rows in all the tiles of a bounded grid's band.
func (l *layout) allGroups() int64 {
	last := l.Area.Rows - (l.Down-1)*l.Height
	return (int64(l.Down-1)*int64(space.CeilDiv(l.Height, group)) + int64(space.CeilDiv(last, group))) * int64(l.Across)
}

// locate returns the word and the bit that hold a column of a tile.
func (l *layout) locate(column int) (word int, bit uint64) {
	position, words := uint32(column+l.margin), uint32(l.words)
	return int(position % words), 1 << (position / words)
}

// bitsBefore returns the bits of a word that lie left of a column of a tile.
func (l *layout) bitsBefore(column, word int) uint64 {
	return 1<<(uint32(column+l.margin-word+l.words-1)/uint32(l.words)) - 1
}
