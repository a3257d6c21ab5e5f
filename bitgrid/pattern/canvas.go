package pattern

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode"

	"lifeboard/bitgrid"
)

// A header is what a file says before its cells.
type header struct {
	rule       string // with any suffix; "" is B3/S23
	generation int64

	// The box that the cells are in, if it is known, and where on the plane the
	// file's cell (0, 0) is.
	rows, columns int64
	top, left     int64
	positioned    bool
}

// A canvas takes a file's cells, in the file's own coordinates, and puts them
// where they belong on the grid that the file and the options call for.
type canvas struct {
	Pattern
	input     *input
	options   Options
	header    header
	top, left int64 // where the file's cell (0, 0) is on Grid
	gzipped   bool

	// These explain the length of what has been read.
	rasterBytes int64 // what the rows so far may take in a format that spells out dead cells
	runs        int64 // of live cells

	// Where cells must be centred on a box that only they can tell, Grid is an
	// open draft, and final describes the grid that they then move to.
	final *bitgrid.Config
	ones  []uint64
}

const maxComments = 200

// comment keeps a comment line, less its mark.
func (c *canvas) comment(line string) {
	if len(c.Comments) == maxComments {
		return
	}
	text := line[1:]
	if kind, rest, _ := strings.Cut(text, " "); len(kind) == 1 && strings.ContainsAny(kind, "CcDNO") {
		text = rest
	}
	c.Comments = append(c.Comments, strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, strings.TrimSpace(text)))
}

// farthest bounds the coordinates in a file, so that sums of them cannot overflow.
const farthest = 1 << 61

// place returns where an area of the file is on the grid.
func (c *canvas) place(row, column int64, rows, columns int) (bitgrid.Rect, error) {
	top, left := c.top+row, c.left+column
	if min(row, column, c.top, c.left) < -farthest || max(row, column, c.top, c.left) > farthest ||
		min(top, left) < math.MinInt || max(top, left) > math.MaxInt {
		return bitgrid.Rect{}, errors.New("a live cell is too far from the origin")
	}
	return bitgrid.Rect{Top: int(top), Left: int(left), Rows: rows, Columns: columns}, nil
}

// add brings to life a run of at most MaxSide cells.
func (c *canvas) add(row, column int64, length int) error {
	c.runs++
	area, err := c.place(row, column, 1, length)
	if err != nil {
		return err
	}
	if length <= 64 {
		for i := 0; i < length && err == nil; i++ {
			err = c.Grid.Set(area.Top, area.Left+i, true)
		}
		return c.explain(err)
	}
	// The far end first, so that a run that cannot fit fails at once.
	if err := cmp.Or(c.Grid.Set(area.Top, area.Right()-1, true), c.Grid.CheckMemory(area)); err != nil {
		return c.explain(err)
	}
	for 64*len(c.ones) < min(length, 1<<16) {
		c.ones = append(c.ones, math.MaxUint64)
	}
	for rest := area; !rest.Empty() && err == nil; rest.Left, rest.Columns = area.Right(), rest.Columns-area.Columns {
		area.Left, area.Columns = rest.Left, min(rest.Columns, 64*len(c.ones))
		err = c.Grid.WriteRows(area, c.ones)
	}
	return c.explain(err)
}

// explain adds the fix to an error in placing cells, which may be nil.
func (c *canvas) explain(err error) error {
	if err == nil {
		return nil
	}
	if _, ok := errors.AsType[*bitgrid.MemoryError](err); ok || c.Grid.Config().Edges == bitgrid.Open {
		return err
	}
	return fmt.Errorf("the pattern does not fit: %w; give a larger --size", err)
}

func checkSpan(rows, columns int64) error {
	if max(rows, columns) > bitgrid.MaxSide {
		return fmt.Errorf("the pattern spans %d rows and %d columns, and a side may have at most %d", rows, columns, bitgrid.MaxSide)
	}
	return nil
}

// addRows writes rows of cells over dead ones. Dead cells may lie outside the grid.
func (c *canvas) addRows(row, column int64, rows, columns int, cells []uint64) error {
	area, err := c.place(row, column, rows, columns)
	if err != nil {
		return err
	}
	if c.Grid.Config().Edges == bitgrid.Open || c.Grid.Bounds().Contains(area) {
		return c.explain(c.Grid.WriteRows(area, cells))
	}
	stride := (columns + 63) / 64
	for i, word := range cells[:rows*stride] {
		for at := 64 * (i % stride); word != 0 && at < columns && err == nil; word, at = word>>1, at+1 {
			if word&1 != 0 {
				err = c.add(row+int64(i/stride), column+int64(at), 1)
			}
		}
	}
	return err
}
