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

// Step advances one generation, and reports whether any cell changed.
func (u *Universe) Step() (changed bool) {
	rows, columns := len(u.Cells), len(u.Cells[0])
	blocks := make([]uint16, rows*columns)
	for row, column := range u.Live {
		digit := uint16(1) // to the cell above and left of it, it comes last
		for r := row - 1; r <= row+1; r++ {
			for c := column - 1; c <= column+1; c++ {
				if inside := r >= 0 && r < rows && c >= 0 && c < columns; inside || u.Torus {
					blocks[(r+rows)%rows*columns+(c+columns)%columns] += digit
				}
				digit *= 2
			}
		}
	}
	table := u.table()
	for row, cells := range u.Cells {
		for column, alive := range cells {
			cells[column] = table[blocks[row*columns+column]]
			changed = changed || cells[column] != alive
		}
	}
	return changed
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
