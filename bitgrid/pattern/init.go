package pattern

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"strconv"

	"lifeboard/bitgrid"
)

// readInit reads the course's format: the rows and columns of the grid, and then
// the row and column of each live cell.
func readInit(s *scanner, c *canvas) error {
	list := numbers{scanner: s, comment: c.comment, titles: true}
	rows, columns, ok, err := list.pair()
	if err != nil {
		return err
	}
	if !ok {
		return &ParseError{Err: errors.New("there is no pattern in it: an .init file starts with the numbers of rows and columns")}
	}
	if err := c.beginGrid(header{}, rows, columns); err != nil {
		return s.blame(err)
	}
	for {
		row, column, ok, err := list.pair()
		if !ok {
			return err
		}
		if row < 0 || row >= rows || column < 0 || column >= columns {
			return s.errorf("the cell at row %d, column %d is outside the grid: rows go from 0 to %d, and columns from 0 to %d", row, column, rows-1, columns-1)
		}
		if err := c.add(row, column, 1); err != nil {
			return s.blame(err)
		}
	}
}

// initBytes is about the least that a population takes, since no two cells have
// the same digits.
func initBytes(population int64) int64 {
	return population * int64(math.Log10(float64(population)+1)+1)
}

func writeInit(w *bufio.Writer, grid *bitgrid.Grid, comments []string) error {
	box := grid.Bounds()
	writeComments(w, "# ", comments)
	fmt.Fprintf(w, "%d %d\n", max(box.Rows, 1), max(box.Columns, 1))
	for run := range liveRuns(grid, box) {
		for column := range run.length {
			line := append(strconv.AppendInt(w.AvailableBuffer(), int64(run.row), 10), ' ')
			if _, err := w.Write(append(strconv.AppendInt(line, int64(run.column+column), 10), '\n')); err != nil {
				return err
			}
		}
	}
	return nil
}
