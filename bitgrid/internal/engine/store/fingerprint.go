package store

import (
	"math/bits"
	"sync"

	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/workers"
)

// A Sum is a fingerprint that does not depend on how cells are stored, so it survives a change of
// engine. Each live cell adds b^row × 2^column to it, for a fixed b and modulo a prime. The sum of a
// universe is therefore the sum of any parts that it is cut into.
type Sum uint64

const (
	prime, rowBase = 0x278dde6e5fd3483, 0x1bf58476d1ce4e5
	// The products of so many rows and their powers fit in 128 bits.
	rowsAtOnce = 32
)

// Plus returns the sum of both sets of cells, which must not overlap.
func (s Sum) Plus(other Sum) Sum { return (s + other) % prime }

func (s Sum) times(factor Sum) Sum {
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
				inverse = inverse.times(base)
			}
			p.squares[axis][0][i], base = base, base.times(base)
		}
		for i := range 64 {
			p.squares[axis][1][i], inverse = inverse, inverse.times(inverse)
		}
	}
	for row, power := 0, Sum(1); row < len(p.rows); row, power = row+1, power.times(rowBase) {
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
			s = s.times(squares[bits.TrailingZeros(left)])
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
		sum = sum.times(rows[rowsAtOnce]).Plus(Sum(part))
	}
	return sum.Moved(b.Corner())
}

// SumOfPatches returns the sum of a store's cells, by reading all of them.
func SumOfPatches(s Store, config Config) (sum Sum) {
	const bytesForWorker = 128 << 10
	patches := s.Patches(config.Area)
	parts := make([]struct {
		space.Bitmap
		Sum
	}, workers.Count(config.Workers, len(patches), int(s.Bytes()/bytesForWorker)))
	workers.Share(len(patches), len(parts), len(parts), func(worker, i int) {
		part := &parts[worker]
		part.Bitmap = space.NewBitmap(patches[i].Rect, part.Cells)
		s.Read(part.Bitmap)
		part.Sum = part.Plus(SumOf(part.Bitmap))
	})
	for _, part := range parts {
		sum = sum.Plus(part.Sum)
	}
	return sum
}
