package store

import (
	"math/bits"
	"sync"

	"golang.org/x/sys/cpu"

	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/workers"
)

// A Fingerprint tells generations apart quickly. Different cells nearly never have the same one. It does
// not depend on how they are stored, so it survives a change of engine, and checkpoints keep it.
type Fingerprint struct {
	Population int64
	Sum        Sum
}

// Add takes in other cells, which must not overlap.
func (f *Fingerprint) Add(population int, sum Sum) {
	f.Population, f.Sum = f.Population+int64(population), f.Sum.Plus(sum)
}

// A Sum is a hash of some live cells. Each adds b^row × 2^column to it, for a fixed b and modulo a prime. The sum of a
// universe is therefore the sum of any parts that it is cut into.
type Sum uint64

const (
	prime, rowBase = 0x278dde6e5fd3483, 0x1bf58476d1ce4e5
	// The products of so many rows and their powers fit in 128 bits.
	rowsAtOnce = 32
)

// Plus returns the sum of both sets of cells, which must not overlap.
func (s Sum) Plus(other Sum) Sum { return min(s+other, s+other-prime) }

// Times returns the product. It moves the cells of one sum to the place of the other's only cell.
func (s Sum) Times(factor Sum) Sum {
	high, low := bits.Mul64(uint64(s), uint64(factor))
	_, rest := bits.Div64(high, low, prime)
	return Sum(rest)
}

// powers has rowBase and 2, each to the power of 2^i and of -2^i, and the first powers of rowBase.
var powers = sync.OnceValue(func() (p *powerTables) {
	p = new(powerTables)
	for axis, base := range [2]Sum{rowBase, 2} {
		inverse := Sum(1) // base^(prime-2)
		for i := range 64 {
			if uint64(prime-2)>>i&1 != 0 {
				inverse = inverse.Times(base)
			}
			p.squares[axis][0][i], base = base, base.Times(base)
		}
		for i := range 64 {
			p.squares[axis][1][i], inverse = inverse, inverse.Times(inverse)
		}
	}
	for row, power := 0, Sum(1); row < len(p.rows); row, power = row+1, power.Times(rowBase) {
		p.rows[row] = power
	}
	return p
})

type powerTables struct {
	squares [2][2][64]Sum
	rows    [rowsAtOnce + 1]Sum
}

// Moved returns the sum of the same cells, moved by an offset.
func (s Sum) Moved(by space.Point) Sum {
	for axis, distance := range [2]int{by.Row, by.Column} {
		squares := &powers().squares[axis][uint(distance)>>(bits.UintSize-1)]
		for left := uint(max(distance, -distance)); left != 0; left &= left - 1 {
			s = s.Times(squares[bits.TrailingZeros(left)])
		}
	}
	return s
}

// SumOf returns the sum of a bitmap's cells.
func SumOf(b space.Bitmap) (sum Sum) {
	rows := &powers().rows
	for top := (b.Rows - 1) / rowsAtOnce * rowsAtOnce; top >= 0; top -= rowsAtOnce {
		var part uint64
		for word := b.Stride - 1; word >= 0; word-- {
			high, low := part, uint64(0) // which moves the words so far 64 columns right
			for row, power := range rows[:min(rowsAtOnce, b.Rows-top)] {
				h, l := bits.Mul64(b.Cells[(top+row)*b.Stride+word], uint64(power))
				low, l = bits.Add64(low, l, 0)
				high += h + l
			}
			_, part = bits.Div64(high%prime, low, prime)
		}
		sum = sum.Times(rows[rowsAtOnce]).Plus(Sum(part))
	}
	return sum.Moved(b.Corner())
}

// SumOfSquare returns the sum of 32 × 32 cells at the origin.
func SumOfSquare(cells *[rowsAtOnce]uint32) Sum {
	var high, low uint64
	for row, power := range powers().rows[:rowsAtOnce] {
		h, l := bits.Mul64(uint64(cells[row]), uint64(power))
		low, l = bits.Add64(low, l, 0)
		high, _ = bits.Add64(high, h, l)
	}
	_, rest := bits.Div64(high, low, prime)
	return Sum(rest)
}

// A Spacing finds the sums of words whose bits stand for cells that are some columns apart. It has the sum of each value of each byte.
type Spacing [8][256]Sum

// NewSpacing returns the Spacing for a distance from each bit to the next.
func NewSpacing(columns int) *Spacing {
	s, cell, next := new(Spacing), Sum(1), Sum(1).Moved(space.Point{Column: columns})
	for i := range 64 {
		sums, bit := &s[i/8], 1<<(i%8)
		for lower, sum := range sums[:bit] {
			sums[bit+lower] = sum.Plus(cell)
		}
		cell = cell.Times(next)
	}
	return s
}

// SumOf returns the population and the sum of one word in each row from 0 on, whose bit 0 is in column 0.
func (s *Spacing) SumOf(column []uint64) (population int, sum Sum) {
	for _, w := range column {
		population += bits.OnesCount64(w)
	}
	rows := &powers().rows
	for top := (len(column) - 1) / rowsAtOnce * rowsAtOnce; top >= 0; top -= rowsAtOnce {
		high, low := bits.Mul64(uint64(sum), uint64(rows[rowsAtOnce]))
		for row, w := range column[top:min(top+rowsAtOnce, len(column))] {
			cells := s[0][byte(w)] + s[1][byte(w>>8)] + s[2][byte(w>>16)] + s[3][byte(w>>24)] + s[4][byte(w>>32)] + s[5][byte(w>>40)] + s[6][byte(w>>48)] + s[7][w>>56]
			h, l := bits.Mul64(uint64(cells), uint64(rows[row%rowsAtOnce]))
			low, l = bits.Add64(low, l, 0)
			high, _ = bits.Add64(high, h, l)
		}
		_, rest := bits.Div64(high%prime, low, prime)
		sum = Sum(rest)
	}
	return population, sum
}

// FingerprintOf returns that of some parts together. Each of some workers adds parts to a fingerprint of its own.
func FingerprintOf(parts, workerCount int, add func(worker, part int, to *Fingerprint)) (f Fingerprint) {
	own := make([]struct {
		Fingerprint
		_ cpu.CacheLinePad
	}, workerCount)
	workers.Share(parts, workerCount, func(worker, part int) { add(worker, part, &own[worker].Fingerprint) })
	for _, part := range own {
		f.Population, f.Sum = f.Population+part.Population, f.Sum.Plus(part.Sum)
	}
	return f
}
