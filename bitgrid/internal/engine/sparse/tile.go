package sparse

import (
	"unsafe"

	"lifeboard/bitgrid/internal/engine/store"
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
	woken  int64         // the last pass for which it has been put on a list
	counts [2]passCounts // of the pass from each phase, while passes count
	index  int32         // in its table
	shard  int16
	atSide bool  // whether it or its halo meets a side of the grid, or it is not of the full size
	lists  uint8 // that it is on
}

// The lists that a tile has a bit for.
const (
	inAgain = 1 << iota
	inSaved
)

// passCounts have the live and the changed cells of a tile in each generation of a pass. They are packed so that a tile is whole cache lines.
type passCounts uint64

const countBits = 10

func (c passCounts) of(generation int) store.Counts {
	c >>= 2 * countBits * generation
	return store.Counts{Population: int64(c % (1 << countBits)), Changes: int64(c >> countBits % (1 << countBits))}
}

// set replaces those of a generation, and returns by how much they have grown.
func (c *passCounts) set(generation, population, changes int) store.Counts {
	old, shift := c.of(generation), 2*countBits*generation
	*c = *c&^((1<<(2*countBits)-1)<<shift) | passCounts(population|changes<<countBits)<<shift
	return store.Counts{Population: int64(population) - old.Population, Changes: int64(changes) - old.Changes}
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
