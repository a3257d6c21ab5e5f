package sparse

import (
	"math/bits"

	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/space"
)

const (
	// passLength is the shortest pass in which ash sleeps, and so the thinnest halo.
	passLength = 6
	// PassesInOne is how many sparse passes are as long as a dense one.
	PassesInOne = geometry.PassLength / passLength
	// Side is the height and width of a tile. With its halo it fills a block of 64 by 64.
	Side = 64 - 2*passLength

	// haloBits are the rows or columns of a block that come before its tile.
	haloBits = 1<<passLength - 1
	westSide = haloBits << passLength
)

// A tile is a small square of cells. It exists while there are live cells in it or within a
// pass of it. Bit passLength+i, of a row or of a set of rows, stands for column or row i.
type tile struct {
	near [3][3]*tile // by direction, or noTile; near[1][1] is the tile itself

	live     marks  // the rows with live cells
	awake    uint64 // those that the next pass must compute
	changing uint64 // those that change in the last generation of a pass

	height, width uint8
	walled        bool // whether it lies at a hard edge
	counted       bool // whether counts are of its last pass
	index         int32
	counts        [passLength]uint16

	space.Place
	cells [64]uint64 // by the bit of the row
}

// tileBytes is about what a tile and its entries in the store's lists take.
const tileBytes = 760

// LiveBytes is about the memory for each tile with live cells, the empty ones around it included.
const LiveBytes = 3 * tileBytes / 2

// noTile stands for every tile that does not exist. It is never changed.
var noTile = &tile{height: Side, width: Side}

// span returns the bits of the first n rows or columns of a tile.
func span(n uint8) uint64 { return (1<<(n&63) - 1) << passLength }

// marks tells in which rows of a tile something is so, and in which it is so within a
// pass of the western and of the eastern side.
type marks struct{ rows, west, east uint64 }

// with marks one row too, given the cells that are so and those of the eastern side.
func (m marks) with(row, cells, eastSide uint64) marks {
	if cells != 0 {
		m.rows |= row
	}
	if cells&westSide != 0 {
		m.west |= row
	}
	if cells&eastSide != 0 {
		m.east |= row
	}
	return m
}

func (m marks) without(rows uint64) marks {
	return marks{m.rows &^ rows, m.west &^ rows, m.east &^ rows}
}

func (t *tile) eastSide() uint64 { return haloBits << (t.width & 63) }

// flip changes some cells of each of some rows, and returns their columns.
func (t *tile) flip(rows uint64, flips []uint64) (columns uint64) {
	live, eastSide := t.live.without(rows), t.eastSide()
	for _, flip := range flips {
		stored, here := &t.cells[bits.TrailingZeros64(rows|1<<63)], rows&-rows
		*stored ^= flip
		live, columns, rows = live.with(here, *stored, eastSide), columns|flip, rows^here
	}
	t.live = live
	return columns
}

// liveAround returns the rows of a tile and its halo that have live cells.
func (t *tile) liveAround() uint64 {
	of := func(row *[3]*tile) uint64 { return row[0].live.east | row[1].live.rows | row[2].live.west }
	return of(&t.near[0])>>t.heightAbove()&haloBits | of(&t.near[1]) | of(&t.near[2])<<(t.height&63)
}

// heightAbove returns the height of the row of tiles above, of which any may be missing.
func (t *tile) heightAbove() uint8 {
	return min(t.near[0][0].height, t.near[0][1].height, t.near[0][2].height) & 63
}

// spread adds the bits within a pass of those that are set.
func spread(set uint64) uint64 {
	set |= set<<1 | set>>1
	set |= set<<2 | set>>2
	return set | set<<3 | set>>3
}

// ifAny returns 1 if a word has any bit set, without a branch.
func ifAny(word uint64) uint64 { return (word | -word) >> 63 }

// rowsIn yields the bits of a set of rows.
func rowsIn(set uint64) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for set != 0 && yield(bits.TrailingZeros64(set)&63) {
			set &= set - 1
		}
	}
}
