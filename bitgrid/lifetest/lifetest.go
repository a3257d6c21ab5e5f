// Package lifetest is a plain cell-by-cell Life, to check faster ones against.
// It shares no code with the engine, and is written to be obviously right.
//
// Need, Lack, Golly, Install and BuildMPI find, build and run programs for this
// module's own tests. They are of no use outside it, and may change.
package lifetest

import (
	"fmt"
	"slices"
	"strings"
)

// A Universe is a rectangle of cells and the laws that it follows.
type Universe struct {
	Cells           [][]bool // by row, then column
	Torus           bool     // whether opposite sides are joined; if not, edges are hard
	Birth, Survival []int    // counts of live neighbours
}

// New returns a dead universe with hard edges and the rule B3/S23.
func New(rows, columns int) *Universe {
	u := &Universe{Cells: make([][]bool, rows), Birth: []int{3}, Survival: []int{2, 3}}
	for row := range u.Cells {
		u.Cells[row] = make([]bool, columns)
	}
	return u
}

// Draw brings to life the cells marked "+" in a picture, whose top left corner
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
	neighbours := make([]uint8, rows*columns)
	for row, column := range u.Live {
		for r := row - 1; r <= row+1; r++ {
			for c := column - 1; c <= column+1; c++ {
				inside := r >= 0 && r < rows && c >= 0 && c < columns
				if (r != row || c != column) && (inside || u.Torus) {
					neighbours[(r+rows)%rows*columns+(c+columns)%columns]++
				}
			}
		}
	}
	var born, survives [9]bool
	for n := range 9 {
		born[n], survives[n] = slices.Contains(u.Birth, n), slices.Contains(u.Survival, n)
	}
	for row, cells := range u.Cells {
		for column, alive := range cells {
			n := neighbours[row*columns+column]
			cells[column] = alive && survives[n] || !alive && born[n]
			changed = changed || cells[column] != alive
		}
	}
	return changed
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

// Rule returns the rule in the form "B3/S23".
func (u *Universe) Rule() string {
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
