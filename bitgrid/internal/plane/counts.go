package plane

import "math"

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
