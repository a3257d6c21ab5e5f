package pattern

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"lifeboard/bitgrid"
)

func recogniseInit(m *sample) reader {
	// A first line such as "3 3 glider" is no other format's either.
	if m.first(numbersLine) < 0 && !slices.ContainsFunc(m.lines, func(l line) bool { return l.text != "" && isDigit(int(l.text[0])) }) {
		return nil
	}
	return func(to *sink) error { return readInit(m.scanner, to) }
}

// numbers returns up to some numbers from the sample's first line of them on, or
// none if a word among them is no whole number.
func (m *sample) numbers(most int) (values []int64) {
	top := m.first(numbersLine)
	if top < 0 {
		return nil
	}
	offset := 0
	for _, l := range m.lines[:top] {
		offset += len(l.raw)
	}
	list := numbers{scanner: scannerOf(m.text[offset:]), comment: func(string) {}}
	for len(values) < most {
		value, ok, err := list.number()
		if err != nil {
			return nil
		}
		if !ok {
			break
		}
		values = append(values, value)
	}
	return values
}

// asInit reports whether the first numbers are a size and cells within it, and
// whether any of those comes twice.
func (m *sample) asInit() (valid, repeats bool) {
	values := m.numbers(64)
	if len(values) < 2 || len(values)%2 != 0 || min(values[0], values[1]) < 1 {
		return false, false
	}
	listed := map[[2]int64]bool{}
	for cell := range slices.Chunk(values[2:], 2) {
		if min(cell[0], cell[1]) < 0 || cell[0] >= values[0] || cell[1] >= values[1] {
			return false, false
		}
		repeats = repeats || listed[[2]int64(cell)]
		listed[[2]int64(cell)] = true
	}
	return true, repeats
}

// readInit reads the course's format: the rows and columns of the grid, and then
// the row and column of each live cell.
func readInit(s *scanner, to *sink) error {
	list := numbers{scanner: s, comment: to.comment, titles: true}
	rows, columns, ok, err := list.pair()
	if err != nil {
		return err
	}
	if !ok {
		return &ParseError{Err: errors.New("there is no pattern in it: an .init file starts with the numbers of rows and columns")}
	}
	if err := to.begin(header{grid: true, rows: rows, columns: columns}); err != nil {
		return s.atLine(err)
	}
	// For as long as the cells come in reading order, they are written many at a time.
	runs, last, ordered := runBuffer{to: to}, int64(-1), true
	for {
		row, column, ok, err := list.pair()
		if !ok {
			return cmp.Or(err, s.atLine(runs.flush()))
		}
		if row < 0 || row >= rows || column < 0 || column >= columns {
			return s.errorf("the cell at row %d, column %d is outside the grid: rows go from 0 to %d, and columns from 0 to %d", row, column, rows-1, columns-1)
		}
		place := row*columns + column
		ordered, last = ordered && place > last, place
		if ordered {
			err = runs.draw(row, column, 1)
		} else if err = runs.flush(); err == nil {
			err = to.add(row, column, 1)
		}
		if err != nil {
			return s.atLine(err)
		}
	}
}

func initBytes(_ bitgrid.Edges, box bitgrid.Rect) (int64, error) {
	return 0, checkSpan(int64(box.Rows), int64(box.Columns))
}

// initCellBytes is about the least that a population takes, since no two cells have
// the same digits.
func initCellBytes(population int64) int64 {
	return population * int64(math.Log10(float64(population)+1)+1)
}

// writeInit leaves out the comments, which the course's readers do not know.
func writeInit(w *bufio.Writer, grid *bitgrid.Grid, _ []string) error {
	box := visibleBounds(grid)
	fmt.Fprintf(w, "%d %d\n", box.Rows, box.Columns)
	for row, column := range grid.LiveCells(box) {
		line := append(strconv.AppendInt(w.AvailableBuffer(), int64(row-box.Top), 10), ' ')
		if _, err := w.Write(append(strconv.AppendInt(line, int64(column-box.Left), 10), '\n')); err != nil {
			return err
		}
	}
	return nil
}
