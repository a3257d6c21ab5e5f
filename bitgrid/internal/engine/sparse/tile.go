package sparse

import (
	"unsafe"

	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/space"
)

const (
	// passLength is also the depth of a halo.
	passLength = geometry.SparsePass
	// PassesInOne is how many sparse passes are as long as a dense one.
	PassesInOne = geometry.PassLength / passLength
	// Side is the height and width of a tile.
	Side = geometry.SparseSide

	// tileBytes is about what a tile and its entries in the store's lists take.
	tileBytes = 460
	// LiveBytes is about the memory for each tile with live cells, the empty ones around it included.
	LiveBytes = 2 * tileBytes
)

// A tile is a small square of cells. Every place that has a live cell in it or in its halo, in either
// phase, has a tile, which is linked to each tile that those cells belong to. That holds from
// the first pass on. Other links may be missing.
type tile struct {
	kernel.Tile
	space.Place
	woken  int64                 // the last pass for which it has been put on a list
	counts [2][passLength]uint16 // the populations in the pass from each phase, while passes count them
	index  int32                 // in its table
	shard  int16
	atSide bool    // whether it or its halo meets a side of the grid, or it is not of the full size
	again  bool    // whether it is on the list of that name
	_      [4]byte // so that it is whole cache lines
}

// noTile stands for every missing link, and blank is a tile of dead cells with no links. Neither is ever changed.
var noTile, blank = func() (*kernel.Tile, tile) {
	missing := &inWords[tile](1)[0]
	missing.Height, missing.Width, missing.shard = Side, Side, -1
	for direction := range missing.Near {
		missing.Near[direction] = &missing.Tile
	}
	return &missing.Tile, *missing
}()

// tileOf returns the tile that begins with the kernel's part.
func tileOf(t *kernel.Tile) *tile { return (*tile)(unsafe.Pointer(t)) }

func opposite(direction int) int { return kernel.SouthEast - direction }

// live returns the rows and the columns that have live cells in a phase.
func (t *tile) live(phase int) (rows, columns uint64) {
	for row, cells := range &t.Cells[phase] {
		rows, columns = rows|(uint64(cells)+1<<32-1)>>32<<row, columns|uint64(cells)
	}
	return rows, columns
}

func (t *tile) isDead(phase int) bool { return t.Cells[phase] == kernel.Rows{} }

// hasLiveHalo reports whether its halo has a live cell in a phase.
func (t *tile) hasLiveHalo(phase int) bool {
	for direction, other := range t.Near[:kernel.Itself] {
		if other != noTile && other.Reached(&other.Cells[phase])>>opposite(direction)&1 != 0 {
			return true
		}
	}
	return false
}
