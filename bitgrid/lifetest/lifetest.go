// Package lifetest is a plain cell-by-cell Life, to check faster ones against.
// It shares no code with the engine, and is written to be obviously right.
package lifetest

import (
	"encoding/base64"
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

// A Universe is a rectangle of cells and its rule and edges.
type Universe struct {
	Cells           [][]bool // by row, then column
	Torus           bool     // whether opposite sides are joined; if not, edges are hard
	Birth, Survival []int    // counts of live neighbours

	// Table, if set, is the rule in place of those. It has a cell's next state for each of
	// the 512 blocks around it, whose cells in reading order are the digits of the index.
	Table []bool

	// Beyond, if set, takes the place of Torus. It is given each cell just outside the rectangle, and returns the cell that
	// shows there, or one outside if none does.
	Beyond func(row, column int) (int, int)

	// Odd says that the generation is odd. Under a rule with B0, Cells are those that differ from empty space, as in Golly. That is
	// alive in every generation if the rule keeps full space full, and otherwise in the odd ones. So is all beyond a hard edge.
	Odd bool
}

// New returns a dead universe with hard edges and the rule B3/S23.
func New(rows, columns int) *Universe {
	u := &Universe{Cells: make([][]bool, rows), Birth: []int{3}, Survival: []int{2, 3}}
	for row := range u.Cells {
		u.Cells[row] = make([]bool, columns)
	}
	return u
}

// Draw makes alive the cells marked "+" in a picture, whose top left corner
// goes at the given cell.
func (u *Universe) Draw(top, left int, picture ...string) {
	for row, line := range picture {
		for column, mark := range line {
			if mark == '+' {
				u.Cells[top+row][left+column] = true
			}
		}
	}
}

// Step advances one generation, and reports whether any cell changed, or empty space.
func (u *Universe) Step() (changed bool) {
	rows, columns := len(u.Cells), len(u.Cells[0])
	blocks := make([]uint16, rows*columns)
	// add puts a live cell, which may be just outside, in the blocks around it.
	add := func(row, column int) {
		digit := uint16(1) // to the cell above and left of it, it comes last
		for r := row - 1; r <= row+1; r++ {
			for c := column - 1; c <= column+1; c++ {
				if u.holds(r, c) {
					blocks[r*columns+c] += digit
				}
				digit *= 2
			}
		}
	}
	for row := -1; row <= rows; row++ {
		for column := -1; column <= columns; column++ {
			if u.shows(row, column) {
				add(row, column)
			}
		}
	}
	table := u.table()
	isFull := func() bool { return table[0] && (table[511] || u.Odd) }
	wasFull := isFull()
	u.Odd = !u.Odd
	for row, cells := range u.Cells {
		for column, alive := range cells {
			block := blocks[row*columns+column]
			if wasFull {
				block ^= 511
			}
			cells[column] = table[block] != isFull()
			changed = changed || cells[column] != alive
		}
	}
	return changed || isFull() != wasFull
}

func (u *Universe) holds(row, column int) bool {
	return row >= 0 && row < len(u.Cells) && column >= 0 && column < len(u.Cells[0])
}

// shows reports whether a live cell shows at a place in the rectangle, or just outside.
func (u *Universe) shows(row, column int) bool {
	switch rows, columns := len(u.Cells), len(u.Cells[0]); {
	case u.holds(row, column):
		return u.Cells[row][column]
	case u.Beyond != nil:
		row, column = u.Beyond(row, column)
	case u.Torus:
		row, column = (row+rows)%rows, (column+columns)%columns
	}
	return u.holds(row, column) && u.Cells[row][column]
}

func (u *Universe) table() []bool {
	if u.Table != nil {
		return u.Table
	}
	const centre = 16
	table := make([]bool, 512)
	for block := range table {
		counts := u.Birth
		if block&centre != 0 {
			counts = u.Survival
		}
		table[block] = slices.Contains(counts, bits.OnesCount(uint(block&^centre)))
	}
	return table
}

// Live yields the row and column of each live cell, in reading order.
func (u *Universe) Live(yield func(row, column int) bool) {
	for row, cells := range u.Cells {
		for column, alive := range cells {
			if alive && !yield(row, column) {
				return
			}
		}
	}
}

// Population returns the number of live cells.
func (u *Universe) Population() (n int64) {
	for range u.Live {
		n++
	}
	return n
}

// Rule returns the rule in the form "B3/S23" or, for a table, as "MAP" and its bits in base64.
func (u *Universe) Rule() string {
	if u.Table != nil {
		packed := make([]byte, 64)
		for block, alive := range u.Table {
			if alive {
				packed[block/8] |= 128 >> (block % 8)
			}
		}
		return "MAP" + base64.RawStdEncoding.EncodeToString(packed)
	}
	return strings.NewReplacer("[", "", "]", "", " ", "").Replace(fmt.Sprintf("B%d/S%d", u.Birth, u.Survival))
}

// String returns a line for each row, with "+" for alive and "-" for dead.
func (u *Universe) String() string {
	var text strings.Builder
	for _, cells := range u.Cells {
		for _, alive := range cells {
			mark := byte('-')
			if alive {
				mark = '+'
			}
			text.WriteByte(mark)
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// Play advances to the limit or to a static generation, and returns the frames
// as playlife prints them.
func (u *Universe) Play(limit int) string {
	var text strings.Builder
	for generation, changed := 0, true; ; generation++ {
		fmt.Fprintf(&text, "Generation = %d, Population = %d\n%s\n", generation, u.Population(), u)
		if generation == limit || !changed {
			return text.String()
		}
		changed = u.Step()
	}
}
