package sparse

import (
	"math/bits"

	"lifeboard/bitgrid/internal/geometry"
	"lifeboard/bitgrid/internal/plane"
)

const (
	// passLength is the shortest pass in which ash sleeps, and so the thinnest halo.
	passLength = 6
	// PassesInOne is how many of those make one of package tiled.
	PassesInOne = geometry.PassLength / passLength
	// Side is the height and width of a tile. With its halo it fills a block of 64 by 64.
	Side = 64 - 2*passLength

	// haloBits are the rows or columns of a block that come before its tile.
	haloBits = 1<<passLength - 1
)

// A tile is a small square of cells. It exists while there is life in it or within a
// pass of it. Bit passLength+i, of a row or of a set of rows, stands for column or row i.
type tile struct {
	near [3][3]*tile // by direction, or nowhere; near[1][1] is the tile itself

	live     uint64 // the rows with life
	awake    uint64 // those that the next pass must compute
	restless uint64 // those that change in the last generation of a pass

	height, width uint8
	walled        bool // whether it lies at a hard edge
	counted       bool // whether counts are of its last pass
	index         int32
	counts        [passLength]uint16

	cells [Side]uint64
	plane.Place
}

// tileBytes is about what a tile and its entries in the store's lists take.
const tileBytes = 680

// LiveBytes is about what there is for each tile with life, empty ones around it included.
const LiveBytes = 3 * tileBytes / 2

// nowhere stands for every tile that does not exist. It is never changed.
var nowhere = &tile{height: Side, width: Side}

// span returns the bits of the first n rows or columns of a tile.
func span(n uint8) uint64 { return (1<<(n&63) - 1) << passLength }

// spread adds the bits within a pass of those that are set.
func spread(set uint64) uint64 {
	set |= set<<1 | set>>1
	set |= set<<2 | set>>2
	return set | set<<3 | set>>3
}

// ifAny returns 1 if a word has any bit set, without a branch.
func ifAny(word uint64) uint64 { return (word | -word) >> 63 }

// rowsIn yields the rows of a tile that are in a set.
func rowsIn(set uint64) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for set != 0 && yield(bits.TrailingZeros64(set)-passLength) {
			set &= set - 1
		}
	}
}
