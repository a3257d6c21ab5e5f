// Package tilearray runs one small pattern on the open plane, in a fixed square of sparse tiles. Its tiles, passes and
// sleep are those of package sparse. But all tiles exist and are linked from the start, and the awake ones are bits in a
// few words. So a pass of a few tiles has almost no cost besides the kernel's.
//
// A guarded tile is never computed: an advance stops before the pass that would do so. The tiles of the
// border are always guarded. A caller guards others to keep the place of something that it has taken out.
package tilearray

import (
	"math/bits"
	"unsafe"

	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/space"
)

const (
	side             = 48 // in tiles
	tileSide, length = geometry.SparseSide, geometry.SparsePass

	// Middle is the row and the column of the middle of a tile near the centre.
	Middle = side/2*tileSide + tileSide/2
	// Bytes is about the memory of an array.
	Bytes = side * side * int64(unsafe.Sizeof(tile{}))
)

// Area is where cells may be added. The two rings of tiles around it are the border.
var Area = space.Rect{Rows: side * tileSide, Columns: side * tileSide}.Grown(-2 * tileSide)

type tile struct {
	kernel.Tile
	row, column     uint8
	topBit, leftBit uint64   // those of the row above it and the column before it, in a set
	_               [24]byte // so that it is whole cache lines
}

// An Array holds cells, under a rule whose empty space does not flash.
type Array struct {
	tiles *[side][side]tile
	rule  *kernel.Rule
	chunk *kernel.Chunk
	phase int // that holds the cells

	used    tileSet // every tile with a live cell in it or in its halo, in either phase, is used or awake
	awake   tileSet // for the next pass
	guarded tileRows
	added   tileSet // that an edit under way has added cells to
	edited  bool    // whether the pass after the next must compute all used tiles too

	// Room for lists. That of the tiles may be filled up to a multiple of four.
	list     [side*side + 3]*kernel.Tile
	changed  [geometry.SparseChunk]kernel.Directions
	offered  []space.Point
	pieces   []piece
	clusters []Cluster
}

// New returns an array of dead cells.
func New(k *kernel.Kernel, rule *kernel.Rule) *Array {
	// The tiles link only to each other, so the collector need not follow their links.
	a := &Array{tiles: (*[side][side]tile)(unsafe.Pointer(&kernel.Aligned(int(Bytes) / 8)[0])), rule: rule, chunk: k.NewChunk()}
	for row := range side {
		for column := range side {
			t := &a.tiles[row][column]
			t.Height, t.Width, t.row, t.column = tileSide, tileSide, uint8(row), uint8(column)
			t.topBit, t.leftBit = 1<<row>>1, 1<<column>>1
			for direction, step := range kernel.Steps {
				t.Near[direction] = &a.tiles[(row+step.Row+side)%side][(column+step.Column+side)%side].Tile
			}
		}
	}
	a.Unguard()
	return a
}

func tileOf(t *kernel.Tile) *tile { return (*tile)(unsafe.Pointer(t)) }

// noCells are those of a dead tile.
var noCells [2]kernel.Rows

func (t *tile) isDead() bool { return t.Cells == noCells }

// reached returns the directions that its cells reach, in either phase.
func (t *tile) reached() kernel.Directions {
	var both kernel.Rows
	for i := range both.Pairs() {
		both.Pairs()[i] = t.Cells[0].Pairs()[i] | t.Cells[1].Pairs()[i]
	}
	return t.Reached(&both)
}

// tilesOf returns a set's tiles, in reading order. The list is valid until the next call.
func (a *Array) tilesOf(set *tileSet) []*kernel.Tile {
	n := 0
	for rows := set.rows; rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros64(rows)
		for columns := set.columns[row]; columns != 0; columns &= columns - 1 {
			a.list[n] = &a.tiles[row][bits.TrailingZeros64(columns)].Tile
			n++
		}
	}
	return a.list[:n]
}

// Clear kills every cell, and takes away the caller's guards.
func (a *Array) Clear() {
	a.used.merge(&a.awake)
	for _, t := range a.tilesOf(&a.used) {
		t.Cells = [2]kernel.Rows{}
	}
	a.used, a.awake, a.edited = tileSet{}, tileSet{}, false
	a.Unguard()
}

// Asleep reports whether no tile is awake. The cells then repeat every six generations.
func (a *Array) Asleep() bool { return a.awake.rows == 0 }

// AwakePopulation counts the live cells of the awake tiles.
func (a *Array) AwakePopulation() (population int) {
	for _, t := range a.tilesOf(&a.awake) {
		population += t.Population(a.phase)
	}
	return population
}

// Extent returns a rectangle that holds every live cell.
func (a *Array) Extent() space.Rect {
	a.used.merge(&a.awake)
	var columns uint64
	for _, row := range a.used.columns[:side] {
		columns |= row
	}
	tiles := space.Around(0, 0, a.used.rows, columns)
	return space.Rect{Top: tiles.Top * tileSide, Left: tiles.Left * tileSide, Rows: tiles.Rows * tileSide, Columns: tiles.Columns * tileSide}
}

// Advance goes on by up to n generations, in whole passes, and says how many. It stops early if a guarded tile is awake.
func (a *Array) Advance(n int) (advanced int) {
	for ; advanced+length <= n; advanced += length {
		if a.Asleep() {
			a.phase ^= (n - advanced) / length % 2
			return n - n%length
		}
		if !a.pass(length) {
			break
		}
	}
	return advanced
}

// pass computes the other phase of the awake tiles, and wakes those of the next pass. If one of them is guarded, it reports false instead.
func (a *Array) pass(generations int) bool {
	// One loop lists the tiles, as tilesOf does, and does all else that their set needs. That is a tenth of a run's time.
	var guarded uint64
	count := uint(0)
	for rows := a.awake.rows; rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros64(rows) % 64
		columns := a.awake.columns[row]
		guarded |= a.guarded[row] & columns
		a.used.columns[row] |= columns
		a.awake.columns[row] = 0
		for tiles := &a.tiles[row]; columns != 0; columns &= columns - 1 {
			a.list[count] = &tiles[bits.TrailingZeros64(columns)].Tile
			count++
		}
	}
	a.used.rows |= a.awake.rows
	if guarded != 0 {
		for _, t := range a.list[:count] {
			a.awake.add(tileOf(t))
		}
		return false
	}
	a.awake.rows = 0
	if a.edited {
		a.awake, a.edited = a.used, false
	}
	for tiles := a.list[:count]; len(tiles) > 0; {
		chunk := tiles[:min(len(tiles), len(a.changed))]
		a.chunk.Pass(chunk, a.phase, generations, a.rule, &a.changed, nil)
		a.awake.addAround(chunk, a.changed[:])
		tiles = tiles[len(chunk):]
	}
	a.phase = 1 - a.phase
	return true
}
