package kernel

import (
	"math/bits"

	"lifeboard/bitgrid/internal/kernel/circuit"
	"lifeboard/bitgrid/internal/kernel/geometry"
)

const blockRows, blockWords = geometry.BlockRows, geometry.BlockWords

// A Block is room to advance a small rectangle of cells for many generations, with no
// return to Go and without leaving the nearest cache.
type Block struct {
	kernel *Kernel
	// There are two generations, which take turns, and then the masks for each.
	words       []uint64
	rows        int
	wrap, shape uint // as package circuit has them
}

// Cells are a generation of a block. A row's first word is in its slot, and each other
// geometry.BlockRows after the one before.
type Cells = [blockWords]uint64

// NewBlock returns a block of up to 192 columns, whose masks keep every cell of its
// words. It has dead cells all around it, unless it is a ring, whose opposite sides are joined.
func (k *Kernel) NewBlock(columns int, ring bool) *Block {
	b := &Block{kernel: k, words: Aligned(4*blockWords + 4*geometry.MaxLanes), wrap: uint(columns-1) % 64, shape: uint(columns-1) / 64 * 2}
	if ring {
		b.shape++
	}
	for slot := range blockWords {
		b.Mask(slot, ^uint64(0))
	}
	return b
}

// NewLanes returns a block of one word by an even number of vectors, for universes that each lie within one lane, and its cells.
// If they are rings, of some columns, each mask must have their first columns. Otherwise the masks must keep them apart.
func (k *Kernel) NewLanes(vectors, columns int, rings bool) (*Block, *Cells) {
	b := k.NewBlock(columns, false)
	b.rows = vectors * k.Lanes
	if rings {
		b.shape = circuit.Rings
	}
	return b, (*Cells)(b.words)
}

// slots holds, for each number of lanes and each height, the slot of each row.
var slots = func() (all [geometry.MaxLanes + 1][blockRows/2 + 1][]uint8) {
	for lanes := 1; lanes <= geometry.MaxLanes; lanes *= 2 {
		for rows := 2 * lanes; rows <= blockRows; rows += 2 * lanes {
			all[lanes][rows/2] = make([]uint8, rows)
			for row := range rows {
				all[lanes][rows/2][row] = uint8(slotOf(row, rows/lanes, lanes))
			}
		}
	}
	return all
}()

// slotOf returns where a row is in a column of some vectors.
func slotOf(row, vectors, lanes int) int { return row%vectors*lanes + row/vectors }

// Begin makes the block at least some rows high. It returns its cells, which the
// caller must all set, and the slot of each row.
func (b *Block) Begin(rows int) (cells *Cells, slot []uint8) {
	pair := 2 * b.kernel.Lanes
	b.rows = (rows + pair - 1) &^ (pair - 1)
	return (*Cells)(b.words), slots[b.kernel.Lanes][b.rows/2]
}

// Mask sets which cells of a word may come alive, until it is set again.
func (b *Block) Mask(word int, mask uint64) {
	b.words[2*blockWords+word], b.words[3*blockWords+word] = mask, mask
}

// Step advances the block by one or more generations. It returns the last, and the one
// before that. After an even number, the last is where the block began.
func (b *Block) Step(generations int, rule *Rule) (last, before *Cells) {
	rule.stepBlock(b.words, b.vectors(), generations, b.wrap, b.shape)
	return b.turns(generations)
}

func (b *Block) turns(generations int) (last, before *Cells) {
	turn := generations & 1
	return (*Cells)(b.words[turn*blockWords:]), (*Cells)(b.words[(1-turn)*blockWords:])
}

func (b *Block) vectors() int { return b.rows >> bits.TrailingZeros(uint(b.kernel.Lanes)) }
