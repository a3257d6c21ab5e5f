package kernel

import (
	"math/bits"

	"lifeboard/bitgrid/internal/geometry"
)

const blockRows = geometry.BlockRows

// A Block is room to advance a column of words for many generations, with no
// return to Go and without leaving the nearest cache.
type Block struct {
	kernel *Kernel
	// There are two generations, which take turns, and then the masks for each.
	words []uint64
	rows  int
}

// NewBlock returns a block whose masks keep every cell.
func (k *Kernel) NewBlock() *Block {
	b := &Block{kernel: k, words: Aligned(5 * blockRows)}
	for i := 2 * blockRows; i < 4*blockRows; i++ {
		b.words[i] = ^uint64(0)
	}
	return b
}

// A Column is the rows of a block, each in its slot.
type Column = [blockRows]uint64

// slots holds, for each number of lanes and each height, the slot of each row.
var slots = func() (all [geometry.MaxLanes + 1][blockRows/2 + 1][]uint8) {
	for lanes := 1; lanes <= geometry.MaxLanes; lanes *= 2 {
		for rows := 2 * lanes; rows <= blockRows; rows += 2 * lanes {
			for row := range rows {
				all[lanes][rows/2] = append(all[lanes][rows/2], uint8(Slot(row, rows/lanes, lanes)))
			}
		}
	}
	return all
}()

// NewColumn returns a column that begins on a cache line.
func NewColumn() *Column { return (*Column)(Aligned(blockRows)) }

// Slot returns where a row is in a column of some vectors.
func Slot(row, vectors, lanes int) int { return row%vectors*lanes + row/vectors }

// Begin makes the block at least some rows high. It returns its cells, which the
// caller must all set, and the slot of each row.
func (b *Block) Begin(rows int) (cells *Column, slot []uint8) {
	pair := 2 * b.kernel.Lanes
	b.rows = (rows + pair - 1) &^ (pair - 1)
	return (*Column)(b.words), slots[b.kernel.Lanes][b.rows/2]
}

// Mask sets which cells of the row in a slot may come alive, until it is set again.
func (b *Block) Mask(slot uint8, mask uint64) {
	b.words[2*blockRows+int(slot)], b.words[3*blockRows+int(slot)] = mask, mask
}

// Flat advances the block, with dead cells all around it, by one or more
// generations. It returns the last, and the one before that.
func (b *Block) Flat(generations int, rule *Rule) (last, before *Column) {
	b.kernel.circuitOf(rule).flat(b.words, b.vectors(), generations, rule, 0)
	return b.ends(generations)
}

// Ring is Flat for a block of some width whose opposite sides are joined.
func (b *Block) Ring(generations int, rule *Rule, width int) (last, before *Column) {
	b.kernel.circuitOf(rule).ring(b.words, b.vectors(), generations, rule, uint(width-1))
	return b.ends(generations)
}

// Differ returns the rows in which some cells differ, within a mask, from each of two
// others. Bit i stands for row i, of a block of up to 64.
func (b *Block) Differ(cells, one, other *Column, mask uint64) (fromOne, fromOther uint64) {
	return b.kernel.differ(cells, one, other, b.vectors(), mask)
}

func (b *Block) vectors() int { return b.rows >> bits.TrailingZeros(uint(b.kernel.Lanes)) }

func (b *Block) ends(generations int) (last, before *Column) {
	turn := generations & 1
	return (*Column)(b.words[turn*blockRows:]), (*Column)(b.words[(1-turn)*blockRows:])
}
