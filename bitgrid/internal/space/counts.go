package space

import (
	"math"
	"math/bits"
)

// Counts are the populations of a rectangle of squares, row after row.
type Counts struct {
	Rect
	Of []uint32
}

// NewCounts returns counts of zero, in buffer if they fit.
func NewCounts(squares Rect, buffer []uint32) Counts {
	return Counts{squares, append(buffer[:0], make([]uint32, squares.Rows*squares.Columns)...)}
}

// Add adds the counts of some of the squares. A sum stops at the largest uint32.
func (c Counts) Add(part Counts) {
	for row := range part.Rows {
		to := c.Of[(part.Top+row)*c.Columns+part.Left:][:part.Columns]
		for i, count := range part.Of[row*part.Columns:][:len(to)] {
			to[i] = uint32(min(uint64(to[i])+uint64(count), math.MaxUint32))
		}
	}
}

// AddRun counts those of 64 cells that are in an area, which is cut into squares
// whose side is a power of two. The area must hold their row.
func (c Counts) AddRun(area Rect, side, row, column int, cells uint64) {
	scale := bits.TrailingZeros(uint(side))
	counts := c.Of[(row-area.Top)>>scale*c.Columns:]
	for cells &= area.Mask(column); cells != 0; {
		first := bits.TrailingZeros64(cells)
		at := column + first - area.Left
		rest := cells &^ (1<<min(side-at&(side-1), 64)<<first - 1)
		counts[at>>scale] = uint32(min(uint64(counts[at>>scale])+uint64(bits.OnesCount64(cells^rest)), math.MaxUint32))
		cells = rest
	}
}
