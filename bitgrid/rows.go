package bitgrid

import (
	"fmt"
	"math"
	"slices"

	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/workers"
	"lifeboard/bitgrid/internal/words"
)

// smallBytes is the size of a copy that is no concern of the memory limit.
const smallBytes = 1 << 24

// A worker that reads gets at least so many rows and bytes.
const rowsForWorker, bytesForWorker = 32, 1 << 17

// ReadRows returns the cells of an area, row after row, each in
// (area.Columns+63)/64 words. It uses buffer if that has the capacity. Cells
// outside the grid are dead. Many rows at once are much faster than one.
func (g *Grid) ReadRows(area Rect, buffer []uint64) ([]uint64, error) {
	need, limit := float64(area.Rows)*(float64(area.Columns)/8+8), g.setup.Budget.Limit()
	if !area.Empty() && need > float64(max(limit, smallBytes)) {
		return nil, &MemoryError{int64(min(need, math.MaxInt64/2)), limit}
	}
	count := workers.Count(g.setup.Workers, area.Rows/rowsForWorker, int(min(need/bytesForWorker, math.MaxInt16)))
	if count == 1 {
		b := space.NewBitmap(area, buffer)
		g.state.Cells.Read(b)
		return b.Cells, nil
	}
	stride := space.WordsFor(area.Columns)
	buffer = slices.Grow(buffer[:0], area.Rows*stride)[:area.Rows*stride]
	each := space.CeilDiv(area.Rows, count)
	workers.Share(space.CeilDiv(area.Rows, each), count, func(_, i int) {
		part := Rect{Top: area.Top + i*each, Left: area.Left, Rows: each, Columns: area.Columns}.Intersect(area)
		g.state.Cells.Read(space.NewBitmap(part, buffer[i*each*stride:]))
	})
	return buffer, nil
}

// WriteRows replaces the cells of an area with rows in the form that
// [Grid.ReadRows] returns. After a [*MemoryError], some may have been written.
func (g *Grid) WriteRows(area Rect, cells []uint64) error {
	if err := g.checkInside(area); err != nil || area.Empty() {
		return err
	}
	b := space.Bitmap{Rect: area, Stride: space.WordsFor(area.Columns), Cells: cells}
	if len(cells)/b.Stride < area.Rows {
		return fmt.Errorf("%s will not do for %s", words.Counted(len(cells), "word"), words.Size(area.Rows, area.Columns))
	}
	return g.state.Cells.Write(b.Intersect(g.setup.Band.Rect), b)
}
