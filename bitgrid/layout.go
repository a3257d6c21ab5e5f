package bitgrid

import (
	"iter"
	"math"

	"lifeboard/bitgrid/internal/kernel"
)

// PassLength is the number of generations that the engine computes at once.
// Settled regions are skipped only while passes stay the same length, so a long
// run that is advanced piece by piece is fastest in multiples of it. Its value may
// change from one release to the next.
const PassLength = 12

const (
	group      = kernel.Group
	tileGroups = 64 // so that a set of a tile's groups of rows fits in a word

	// usualWords is the width that suits both soups and sparse patterns. Wider
	// tiles slow the latter, and must waste clearly less to be chosen.
	usualWords = 16
	maxWords   = kernel.MaxWords

	// maxCoordinate bounds the open plane so that no distance overflows.
	maxCoordinate = math.MaxInt/2 - 1<<16
)

// A layout is how a grid is cut into tiles. A tile stores its cells as the
// kernel's windows do, with margin columns of room for a halo on either side.
// In storage those bits are zero.
type layout struct {
	area          Rect // every cell that may be alive
	words         int  // in a row of a tile
	margin        int
	height, width int // of a tile, in cells; those of the last row and column may have fewer
	pitch         int // the distance in a tile from a word to the next of its row
	down, across  int // how many tiles there can be; 0 on the open plane
	reach         int // the longest pass
}

func newLayout(c Config) layout {
	l := layout{
		area:   Rect{-maxCoordinate, -maxCoordinate, 2 * maxCoordinate, 2 * maxCoordinate},
		words:  usualWords,
		margin: PassLength,
		height: tileGroups * group,
		width:  64*usualWords - 2*PassLength,
		reach:  PassLength,
	}
	if c.Edges != Open {
		l.fit(c)
	}
	// The spare group takes the overrun of unaligned vectors, and keeps the
	// words of a row out of each other's cache sets.
	l.pitch = l.height + group
	return l
}

// fit shapes the tiles to a bounded grid.
func (l *layout) fit(c Config) {
	l.area = Rect{0, 0, c.Rows, c.Columns}
	if c.Edges == Hard && c.Columns <= 64*maxWords {
		l.margin = 0 // one tile spans the grid, and the kernel shifts in dead cells
	}
	if c.Edges == Torus {
		l.reach = min(PassLength, c.Rows, c.Columns) // a halo wraps around only once
	}

	least := math.Inf(1)
	for words := 2; words <= maxWords; words += 2 {
		width := 64*words - 2*l.margin
		cost := float64(ceilDiv(c.Columns, width)) * float64(words+1)
		if words > usualWords {
			cost *= 1.03
		}
		if cost < least && (l.margin > 0 || width >= c.Columns) {
			least, l.words, l.width = cost, words, min(width, c.Columns)
		}
	}
	l.height = wholeGroups(ceilDiv(c.Rows, ceilDiv(c.Rows, l.height)))

	l.width, l.height = avoidSliver(c.Columns, l.width, 1), avoidSliver(c.Rows, l.height, group)
	l.down, l.across = ceilDiv(c.Rows, l.height), ceilDiv(c.Columns, l.width)
}

// avoidSliver shortens tiles until the last along a side is no thinner than a
// halo, which then never reaches past a neighbour.
func avoidSliver(side, length, step int) int {
	for side > length && side%length != 0 && side%length < PassLength {
		length -= step
	}
	return length
}

// A place is a tile's position, counted in tiles.
type place struct{ row, column int }

func (l *layout) placeOf(row, column int) place {
	return place{floorDiv(row, l.height), floorDiv(column, l.width)}
}

// placesIn yields, in reading order, the places that an area touches.
func (l *layout) placesIn(area Rect) iter.Seq[place] {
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
func (l *layout) rectOf(at place) Rect {
	whole := Rect{at.row * l.height, at.column * l.width, l.height, l.width}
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

// bitsBefore returns the bits of a word that lie left of a column of a tile.
func (l *layout) bitsBefore(column, word int) uint64 {
	return 1<<(uint32(column+l.margin-word+l.words-1)/uint32(l.words)) - 1
}

// A shape holds what the kernel needs to know about the tiles of one width.
type shape struct {
	masks []uint64 // for each word, the bits that are the tile's own

	// westSide and eastSide hold, in any word, at least the bits within a pass
	// of those sides.
	westSide, eastSide uint64

	// seams are for a western neighbour of the full width, and for a narrower.
	seams [2][]kernel.Seam
}

func (l *layout) newShape(width, narrowWidth int) *shape {
	s := &shape{masks: make([]uint64, l.words)}
	for word := range l.words {
		s.masks[word] = l.bitsBefore(width, word) &^ l.bitsBefore(0, word)
		s.westSide |= s.masks[word] & l.bitsBefore(PassLength, word)
		s.eastSide |= s.masks[word] &^ l.bitsBefore(max(width-PassLength, 0), word)
	}
	// A column's position in the next tile east is its position here less the
	// width of this tile.
	for i, westWidth := range []int{l.width, narrowWidth} {
		s.seams[i] = make([]kernel.Seam, l.words)
		for word := range l.words {
			west, eastShift := word+westWidth, ceilDiv(width-word, l.words)
			s.seams[i][word] = kernel.Seam{
				WestOffset: uint64(west % l.words * l.pitch),
				WestShift:  uint64(west / l.words),
				EastOffset: uint64((word - width + eastShift*l.words) * l.pitch),
				EastShift:  uint64(eastShift),
			}
			// A word with no bit of a halo takes nothing from a word that is in
			// the cache anyway.
			seam := &s.seams[i][word]
			if l.bitsBefore(0, word) == 0 {
				seam.WestOffset, seam.WestShift = s.seams[i][max(word-1, 0)].WestOffset, 64
			}
			if l.bitsBefore(width+l.margin, word) == l.bitsBefore(width, word) {
				seam.EastOffset, seam.EastShift = s.seams[i][max(word-1, 0)].EastOffset, 64
			}
		}
	}
	return s
}
