package tilearray

import (
	"math/bits"

	"lifeboard/bitgrid/internal/kernel"
)

// A tileSet has a bit for each tile of an array.
type tileSet struct {
	rows    uint64 // that have any
	columns tileRows
}

// tileRows has a word for each row of tiles, and some more, which save checks of bounds.
type tileRows [64 + 2]uint64

// around has, for each set of directions, the columns that it has in each of three rows, and then the rows that have any.
var around = func() (table [2 << kernel.Itself][4]uint8) {
	for directions := range table {
		for direction, step := range kernel.Steps {
			table[directions][1+step.Row] |= uint8(directions >> direction & 1 << (1 + step.Column))
			table[directions][3] |= uint8(directions >> direction & 1 << (1 + step.Row))
		}
	}
	return table
}()

// addAround adds the tiles in some directions from each of some, which are not outermost.
func (s *tileSet) addAround(tiles []*kernel.Tile, directions []kernel.Directions) {
	rows := s.rows
	for i, reached := range directions[:len(tiles)] {
		t, add := tileOf(tiles[i]), &around[int(reached)%len(around)]
		columns := (*[3]uint64)(s.columns[(t.row-1)%64:])
		columns[0] |= uint64(add[0]) * t.leftBit
		columns[1] |= uint64(add[1]) * t.leftBit
		columns[2] |= uint64(add[2]) * t.leftBit
		rows |= uint64(add[3]) * t.topBit
	}
	s.rows = rows
}

// countAround returns how many it has of the nine tiles around one that is not outermost.
func (s *tileSet) countAround(t *tile) int {
	top, left := uint(t.row-1)%64, uint(t.column-1)%64
	return bits.OnesCount64(s.columns[top]>>left&7 | s.columns[top+1]>>left&7<<3 | s.columns[top+2]>>left&7<<6)
}

func (s *tileSet) has(t *tile) bool { return s.columns[t.row]>>(t.column%64)&1 != 0 }

func (s *tileSet) add(t *tile) {
	s.columns[t.row] |= 1 << t.column
	s.rows |= 1 << t.row
}

func (s *tileSet) remove(t *tile) {
	if s.columns[t.row] &^= 1 << t.column; s.columns[t.row] == 0 {
		s.rows &^= 1 << t.row
	}
}

func (s *tileSet) merge(other *tileSet) {
	s.rows |= other.rows
	for rows := other.rows; rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros64(rows)
		s.columns[row] |= other.columns[row]
	}
}
