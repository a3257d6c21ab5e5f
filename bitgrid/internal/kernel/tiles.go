package kernel

import (
	"math/bits"
	"unsafe"

	"lifeboard/bitgrid/internal/kernel/geometry"
)

// A Tile is a small square of cells that is linked to those around it. With its halo it has 32 × 32 cells.
type Tile struct {
	Cells         [2]Rows  // two generations, its phases; the assembly expects them first, and then Near
	Near          [9]*Tile // by direction; none is nil
	Height, Width uint8
}

// Rows are one generation of a tile. Bit halo+j of Rows[halo+i] is the cell in row i and column j. All other bits are 0.
type Rows [32]uint32

const halo = geometry.SparsePass

// The directions from a tile. The opposite of d is SouthEast - d.
const (
	NorthWest = iota
	North
	NorthEast
	West
	East
	SouthWest
	South
	SouthEast
	Itself
)

// Steps are the rows and columns of tiles in each direction.
var Steps = [...]struct{ Row, Column int }{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}, Itself: {}}

// Directions has bit d set for direction d.
type Directions uint16

// Columns returns the bits of a row that are the tile's own.
func (t *Tile) Columns() uint32 { return (1<<(t.Width&31) - 1) << halo }

// Population counts its live cells in a phase.
func (t *Tile) Population(phase int) (population int) {
	for _, pair := range t.Cells[phase].Pairs()[1:15] {
		population += bits.OnesCount64(pair)
	}
	return population
}

// Reached returns the directions of the tiles that have any of some cells of this one in them or in their halo.
func (t *Tile) Reached(cells *Rows) Directions {
	var all uint64
	for _, pair := range cells.Pairs()[1:15] {
		all |= pair
	}
	const edge = 1<<halo - 1
	west, east, last := uint32(edge<<halo), uint32(edge)<<(t.Width&31), cells[t.Height:][:halo]
	top, middle, bottom := cells[halo]|cells[halo+1]|cells[halo+2], uint32(all)|uint32(all>>32), last[0]|last[1]|last[2]
	towards := func(direction int, cells uint32) Directions {
		return Directions((uint64(cells) + 1<<32 - 1) >> 32 << direction)
	}
	return towards(NorthWest, top&west) | towards(North, top) | towards(NorthEast, top&east) |
		towards(West, middle&west) | towards(Itself, middle) | towards(East, middle&east) |
		towards(SouthWest, bottom&west) | towards(South, bottom) | towards(SouthEast, bottom&east)
}

// withHalo sets some dead rows to one phase of the tile and its halo.
func (t *Tile) withHalo(rows *Rows, phase int) {
	// join takes one row of three tiles side by side, or a pair of rows.
	join := func(west, centre, east uint64, westWidth uint8) uint64 {
		const edges = (1<<halo - 1) * (1<<32 + 1)
		return west>>(westWidth&31)&edges | centre | east&(edges<<halo)<<(t.Width&31)
	}
	w, c, e := t.Near[West].Cells[phase].Pairs(), t.Cells[phase].Pairs(), t.Near[East].Cells[phase].Pairs()
	for i, width := 1, t.Near[West].Width; i < 15; i++ {
		rows.Pairs()[i] = join(w[i], c[i], e[i], width)
	}
	beyond := func(to, from uint8, near *[3]*Tile) {
		w, c, e := &near[0].Cells[phase], &near[1].Cells[phase], &near[2].Cells[phase]
		for row := from; row < from+halo; row, to = row+1, to+1 {
			rows[to&31] = uint32(join(uint64(w[row&31]), uint64(c[row&31]), uint64(e[row&31]), near[0].Width))
		}
	}
	above := (*[3]*Tile)(t.Near[NorthWest:])
	beyond(0, min(above[0].Height, above[1].Height, above[2].Height), above) // a missing tile is of the full size, whatever its place
	beyond(halo+t.Height, halo, (*[3]*Tile)(t.Near[SouthWest:]))
}

// Pairs returns the rows two at a time, in either order.
func (r *Rows) Pairs() *[16]uint64 { return (*[16]uint64)(unsafe.Pointer(r)) }

// A Chunk is room to advance some tiles. Each four of them are a block of 64 × 64, with the first two side
// by side and the other two below. What one of them spoils of the next in a pass is only halo.
type Chunk struct {
	// Live is 0 for each tile that was dead, with its halo, when it was last packed.
	Live [chunkTiles]uint32

	block  *Block
	places [4][32]uint8 // of each row of four tiles, among the half words of their block
	tiles  []*Tile
	phase  int
	whole  bool
}

const chunkTiles = geometry.SparseChunk

// NewChunk returns a chunk whose masks keep every cell.
func (k *Kernel) NewChunk() *Chunk {
	c := &Chunk{block: k.NewBlock(64, false)}
	_, slots := c.block.Begin(64)
	for i := range c.places {
		for row := range c.places[i] {
			c.places[i][row] = 2*slots[i/2*32+row] + uint8(i%2)
		}
	}
	return c
}

// locate returns the half words of the block that has the i-th tile, and those that are its rows.
func (c *Chunk) locate(cells []uint64, i int) (halves *[256]uint32, places *[32]uint8) {
	return (*[256]uint32)(unsafe.Pointer((*[128]uint64)(cells[i/4*64:]))), &c.places[i&3]
}

// Pack fills the chunk with one phase of some tiles and their halos. They are a multiple of four.
// Whole says that they, and the tiles north and west of them, are of the full size.
func (c *Chunk) Pack(tiles []*Tile, phase int, whole bool) {
	if c.tiles, c.phase, c.whole = tiles, phase, whole && c.block.kernel.pack != nil; c.whole {
		c.block.kernel.pack((*Cells)(c.block.words), tiles, phase, &c.Live[0])
		return
	}
	for i, t := range tiles {
		var rows Rows
		t.withHalo(&rows, phase)
		to, places := c.locate(c.block.words, i)
		var live uint32
		for row := 0; row < len(rows); row += 4 {
			a, b, c, d := rows[row], rows[row+1], rows[row+2], rows[row+3]
			to[places[row]], to[places[row+1]], to[places[row+2]], to[places[row+3]] = a, b, c, d
			live |= a | b | c | d
		}
		c.Live[i] = live
	}
}

// Step is like [Block.Step]. Meanwhile it prefetches for a list of tiles that are to follow, which may
// be empty: the halos of its first chunk, and the tiles of its second.
func (c *Chunk) Step(generations int, rule *Rule, following []*Tile) (last, before *Cells) {
	words, vectors, step := c.block.words, c.block.vectors(), rule.stepBlock
	for i := 0; i < len(c.tiles); i += 4 {
		c.prefetch(following, i, c.phase)
		step(words[16*i:], vectors, generations, 63, 0)
	}
	return c.block.turns(generations)
}

// prefetch asks the cache for four tiles of each of the next two chunks, from the i-th on.
func (c *Chunk) prefetch(following []*Tile, i, phase int) {
	if i+chunkTiles+4 <= len(following) && c.block.kernel.prefetch != nil {
		c.block.kernel.prefetch((*[4]*Tile)(following[i+chunkTiles:]), (*[4]*Tile)(following[i:]), phase)
	}
}

// Unpack sets one phase of the tiles to their cells in a generation of the chunk. It finds the directions that the changes to each reach.
func (c *Chunk) Unpack(cells *Cells, phase int, changed *[chunkTiles]Directions) {
	if c.whole {
		c.block.kernel.unpack(c.tiles, phase, cells, &changed[0])
		return
	}
	for i, t := range c.tiles {
		var differences Rows
		from, places := c.locate(cells[:], i)
		to, own := &t.Cells[phase], t.Columns()
		for row := halo; row < halo+int(t.Height); row++ {
			next := from[places[row&31]] & own
			differences[row&31], to[row&31] = to[row&31]^next, next
		}
		changed[i] = t.Reached(&differences)
	}
}

// Pass does the work of [Chunk.Pack], [Chunk.Step] and [Chunk.Unpack] for tiles of the full size, in registers if the rule has a routine for that.
// The list may have any length up to that of a chunk, and the room after it is overwritten.
func (c *Chunk) Pass(tiles []*Tile, phase, generations int, rule *Rule, changed *[chunkTiles]Directions, following []*Tile) {
	switch {
	case rule.pass == nil || generations != halo:
		for len(tiles)%4 != 0 {
			tiles = append(tiles, tiles[0]) // which is computed again, to the same result
		}
		c.Pack(tiles, phase, true)
		last, _ := c.Step(generations, rule, following)
		c.Unpack(last, 1-phase, changed)
	case following == nil:
		rule.pass(tiles, phase, &changed[0], &c.Live[0])
	default:
		const inCall = 12 // the routine takes three tiles at a time, and prefetching takes four
		for first := 0; first < len(tiles); first += inCall {
			end := min(first+inCall, len(tiles))
			for i := first; i < end; i += 4 {
				c.prefetch(following, i, phase)
			}
			rule.pass(tiles[first:end], phase, &changed[first], &c.Live[first])
		}
	}
}

// Population counts the live cells of the i-th tile, in a generation of the chunk.
func (c *Chunk) Population(cells *Cells, i int) (population int) {
	from, places := c.locate(cells[:], i)
	own, row, end := uint64(c.tiles[i].Columns()), uint(halo), halo+uint(c.tiles[i].Height)
	for ; row+1 < end; row += 2 {
		population += bits.OnesCount64((uint64(from[places[row&31]]) | uint64(from[places[(row+1)&31]])<<32) & (own | own<<32))
	}
	if row < end {
		population += bits.OnesCount64(uint64(from[places[row&31]]) & own)
	}
	return population
}

// Changes counts the cells of the i-th tile that differ in two generations of the chunk.
func (c *Chunk) Changes(one, other *Cells, i int) (changes int) {
	x, places := c.locate(one[:], i)
	y, _ := c.locate(other[:], i)
	own := c.tiles[i].Columns()
	for _, place := range places[halo : halo+c.tiles[i].Height] {
		changes += bits.OnesCount32((x[place] ^ y[place]) & own)
	}
	return changes
}

// Mask sets which rows and columns of the i-th tile and its halo may come alive, until they are set again.
func (c *Chunk) Mask(i int, rows, columns uint32) {
	even, places := c.locate(c.block.words[2*blockWords:], i)
	odd, _ := c.locate(c.block.words[3*blockWords:], i)
	for row, place := range places {
		mask := columns & -(rows >> row & 1)
		even[place], odd[place] = mask, mask
	}
}
