package pattern

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/collective"
	"lifeboard/bitgrid/internal/words"
)

// A sink takes what a reader finds in a file: a header, and then cells in the file's own
// coordinates. It puts them on the grid that the file and the options call for, so a
// reader knows nothing of rules, edges, positions or limits.
type sink struct {
	Pattern
	options   Options
	header    header
	top, left int64 // where the file's cell (0, 0) is on Grid

	// Where only the cells can tell the grid or their place on it, Grid is an open
	// draft until they are all read. If final is set, they are centred on that.
	final *bitgrid.Config

	runs, deadBytes int64 // these explain the length of what has been read
	reserved        int64 // bytes of the memory limit, for the reader
	ones            []uint64
}

func (c *sink) warn(warning string) { c.Warnings = append(c.Warnings, warning) }

// reserve counts a reader's own buffer, by its whole size so far, against the memory limit.
func (c *sink) reserve(bytes int64) error {
	if bytes <= c.reserved {
		return nil
	}
	err := c.options.Reserve(bytes - c.reserved)
	if err == nil {
		c.reserved = bytes
	}
	return err
}

// explain accounts for the file's length by runs of live cells yet to be added, and by bytes of dead ones.
func (c *sink) explain(runs, bytes int64) {
	c.runs, c.deadBytes = c.runs+runs, min(c.deadBytes+max(bytes, 0), math.MaxInt64/4)
}

// explained returns how many bytes of a file the cells so far account for. Runs
// over cells that were alive already count for nothing.
func (c *sink) explained() int64 {
	const perRun = 64
	switch {
	case !c.begun():
		return c.deadBytes
	case collective.Of(c.options.Cluster).Joined(): // only all at once can count a population
		return c.deadBytes + perRun*min(c.runs, 8*c.options.MaxMemory)
	default:
		return c.deadBytes + perRun*min(c.runs, c.Grid.Population())
	}
}

// maxComments has room for the lines of any checkpoint.
const maxComments = 4200

func (c *sink) comment(line string) {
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
const farthest = 1<<62 - 1<<10

// place returns where an area of the file is on the grid.
func (c *sink) place(row, column int64, rows, columns int) (bitgrid.Rect, error) {
	top, left := c.top+row, c.left+column
	if min(row, column, c.top, c.left) < -farthest || max(row, column, c.top, c.left) > farthest ||
		min(top, left) < math.MinInt || max(top, left) > math.MaxInt {
		return bitgrid.Rect{}, errors.New("a live cell is too far from the origin")
	}
	return bitgrid.Rect{Top: int(top), Left: int(left), Rows: rows, Columns: columns}, nil
}

// add makes a run of cells alive.
func (c *sink) add(row, column int64, length int) error {
	c.runs++
	area, err := c.place(row, column, 1, length)
	if err != nil {
		return err
	}
	if length <= 64 {
		for i := 0; i < length && err == nil; i++ {
			err = c.Grid.Set(area.Top, area.Left+i, true)
		}
		return c.explainMisfit(err)
	}
	// The far end first, so that a run that cannot fit fails at once.
	if err := cmp.Or(c.Grid.Set(area.Top, area.Right()-1, true), c.Grid.CheckMemory(area)); err != nil {
		return c.explainMisfit(err)
	}
	for 64*len(c.ones) < min(length, 1<<16) {
		c.ones = append(c.ones, math.MaxUint64)
	}
	for rest := area; !rest.Empty() && err == nil; rest.Left, rest.Columns = area.Right(), rest.Columns-area.Columns {
		area.Left, area.Columns = rest.Left, min(rest.Columns, 64*len(c.ones))
		err = c.Grid.WriteRows(area, c.ones)
	}
	return c.explainMisfit(err)
}

// explainMisfit adds the cause to an error in placing cells, which may be nil.
func (c *sink) explainMisfit(err error) error {
	if err == nil {
		return nil
	}
	if _, ok := errors.AsType[*bitgrid.MemoryError](err); ok || c.Grid.Config().Edges == bitgrid.Open {
		return err
	}
	return fmt.Errorf("%w: %w", ErrNoRoom, err)
}

// widestSaved is the longest side of an RLE. A checkpoint of format 1 may hold a pattern
// that has just outgrown the side of a grid.
const widestSaved = bitgrid.MaxSide + 1000

// checkSpan makes sure that a format which lists cells could read a box back.
func checkSpan(rows, columns int64) error {
	if max(rows, columns) > bitgrid.MaxSide {
		return fmt.Errorf("the pattern spans %s, and a side may have at most %d; %s", words.Size(rows, columns), bitgrid.MaxSide, useMacrocell)
	}
	return nil
}

// addRows writes rows of cells over dead ones. Dead cells may lie outside the grid.
func (c *sink) addRows(row, column int64, rows, columns int, cells []uint64) error {
	area, err := c.place(row, column, rows, columns)
	if err != nil {
		return err
	}
	if c.Grid.Config().Edges == bitgrid.Open || c.Grid.Area().Contains(area) {
		return c.explainMisfit(c.Grid.WriteRows(area, cells))
	}
	stride := space.WordsFor(columns)
	for i, word := range cells[:rows*stride] {
		for at := 64 * (i % stride); word != 0 && at < columns && err == nil; word, at = word>>1, at+1 {
			if word&1 != 0 {
				err = c.add(row+int64(i/stride), column+int64(at), 1)
			}
		}
	}
	return err
}

func (c *sink) addTree(nodes []bitgrid.Node) error {
	err := c.Grid.WriteTree(nodes)
	if errors.Is(err, space.ErrOutside) {
		return fmt.Errorf("%w: it has cells outside the grid of %s", ErrNoRoom, space.Universe{Area: c.Grid.Area(), Edges: c.Grid.Config().Edges}.Size())
	}
	return err
}

// room returns how many cells fit in a row from one on.
func (c *sink) room(row, column int64) int64 {
	first, err := c.place(row, column, 1, 1)
	switch {
	case err == nil && c.Grid.Config().Edges == bitgrid.Open:
		return math.MaxInt32
	case err == nil && c.Grid.Area().Contains(first):
		return int64(c.Grid.Area().Right() - first.Left)
	}
	return 0
}

// wanted leaves out what is not needed, and the rows that other processes hold. Any
// above or below the grid go to the processes at its edges, to check.
func (c *sink) wanted(box bitgrid.Rect) bitgrid.Rect {
	if only := c.options.Only; !only.Empty() {
		only.Top, only.Left = only.Top-int(c.top), only.Left-int(c.left)
		return only.Intersect(box)
	}
	if c.Grid.Config().Cluster == nil {
		return box
	}
	band, top, bottom := c.Grid.Band(), 0, box.Rows
	if band.Empty() {
		return bitgrid.Rect{}
	}
	if band.Top > 0 {
		top = band.Top - int(c.top)
	}
	if band.Bottom() < c.Grid.Config().Rows {
		bottom = band.Bottom() - int(c.top)
	}
	return bitgrid.Rect{Top: top, Rows: bottom - top, Columns: box.Columns}.Intersect(box)
}
