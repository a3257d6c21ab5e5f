// Package rule holds a two-state rule as a table, and reads and writes its spellings.
package rule

import "math/bits"

// A block of 3 × 3 cells is a number, whose bits are the cells in reading order from the
// highest down.
const (
	Blocks = 512
	centre = 1 << 4
)

// Bit returns the bit of the cell that lies so far down and right of the centre.
func Bit(down, right int) int { return 1 << (4 - 3*down - right) }

// A Neighbourhood is the bits of a block that a rule looks at, besides the centre.
type Neighbourhood int

// The neighbourhoods.
const (
	Moore      Neighbourhood = 0b111_101_111
	hexagonal  Neighbourhood = 0b110_101_011
	VonNeumann Neighbourhood = 0b010_101_010
)

func (n Neighbourhood) count(block int) int { return bits.OnesCount(uint(block & int(n))) }

// A Table says, for each block, whether its centre is alive in the next generation.
type Table [Blocks / 64]uint64

func tableOf(lives func(block int) bool) (t Table) {
	for block := range Blocks {
		if lives(block) {
			t[block/64] |= 1 << (block % 64)
		}
	}
	return t
}

// Lives reports whether the centre of a block is alive in the next generation.
func (t Table) Lives(block int) bool { return t[block/64]>>(block%64)&1 != 0 }

// Turned returns the table for cells that are turned by half a turn.
func (t Table) Turned() Table {
	return tableOf(func(block int) bool { return t.Lives(int(bits.Reverse16(uint16(block)) >> 7)) })
}

// Transposed returns the table for cells whose rows and columns are exchanged.
func (t Table) Transposed() Table { return t.Mapped(transpose) }

// A mapping turns or mirrors a cell, which is given by its offsets from the centre.
type mapping = func(down, right int) (int, int)

func transpose(down, right int) (int, int) { return right, down }

// Mapped returns the table for cells that are turned or mirrored.
func (t Table) Mapped(to mapping) Table {
	return tableOf(func(block int) bool { return t.Lives(mapBlock(block, to)) })
}

func mapBlock(block int, to mapping) (mapped int) {
	for ; block != 0; block &= block - 1 {
		cell := 8 - bits.TrailingZeros(uint(block)) // in reading order
		mapped |= Bit(to(cell/3-1, cell%3-1))
	}
	return mapped
}

// Counts returns the numbers of live neighbours, as bits, at which a cell is born and
// survives, and whether those are the whole rule.
func (t Table) Counts(n Neighbourhood) (birth, survival uint16, ok bool) {
	var sets [2]uint16
	for block := range Blocks {
		if t.Lives(block) {
			sets[block&centre/centre] |= 1 << n.count(block)
		}
	}
	return sets[0], sets[1], t == tableOf(func(block int) bool { return sets[block&centre/centre]>>n.count(block)&1 != 0 })
}

// LifeTable is that of Conway's rule.
var LifeTable = tableOf(func(block int) bool { return Moore.count(block) == 3 || Moore.count(block) == 2 && block&centre != 0 })
