package bitgrid

import (
	"fmt"
	"iter"
	"math"
	"slices"
)

// ReadRows returns the cells of an area, row after row, each in
// (area.Columns+63)/64 words. It uses buffer if that has the capacity. Cells
// outside the grid are dead. Many rows at once are much faster than one.
func (g *Grid) ReadRows(area Rect, buffer []uint64) ([]uint64, error) {
	const small = 1 << 24 // bytes that are no concern of the limit
	if need := float64(area.Rows) * (float64(area.Columns)/8 + 8); !area.Empty() && need > float64(max(g.pool.limit, small)) {
		return nil, &MemoryError{int64(min(need, math.MaxInt64/2)), g.pool.limit}
	}
	b := newBitmap(area, buffer)
	for at := range g.placesIn(area.Intersect(g.area)) {
		if t := g.tiles[at]; t != nil {
			g.readTile(t, b)
		}
	}
	return b.cells, nil
}

// WriteRows replaces the cells of an area with rows in the form that
// [Grid.ReadRows] returns. After a [*MemoryError], some may have been written.
func (g *Grid) WriteRows(area Rect, cells []uint64) error {
	if err := g.checkInside(area); err != nil || area.Empty() {
		return err
	}
	b := bitmap{area, wordsFor(area.Columns), cells}
	if len(cells)/b.stride < area.Rows {
		return fmt.Errorf("%d words are too few for %d rows of %d cells", len(cells), area.Rows, area.Columns)
	}
	area = area.Intersect(g.band.rect)
	for at := range g.placesIn(area) {
		part := g.rectOf(at).Intersect(area)
		t, err := g.editable(part.Top, part.Left, b.mayHaveLife(part))
		if err != nil {
			return err
		}
		if t != nil {
			g.writeTile(t, b)
		}
	}
	return nil
}

// A Strip is part of a row.
type Strip struct {
	Row, Left int
	Cells     []uint64 // valid until the next strip
}

// Strips yields, in reading order, strips that do not overlap and that hold
// every live cell in area and no other. Each begins a multiple of 64 columns
// from the left of area. Empty space costs nothing.
func (g *Grid) Strips(area Rect) iter.Seq[Strip] {
	return func(yield func(Strip) bool) {
		var buffer []uint64
		for _, tiles := range split(g.liveTiles(area), sameRow) {
			if !g.stripsOf(tiles, area, &buffer, yield) {
				return
			}
		}
	}
}

// stripsOf yields the strips of some tiles in one row of tiles.
func (g *Grid) stripsOf(tiles []*tile, area Rect, buffer *[]uint64, yield func(Strip) bool) bool {
	runs := split(tiles, sideBySide)
	bitmaps, live, words := make([]bitmap, len(runs)), make([]groups, len(runs)), 0
	for i, run := range runs {
		bitmaps[i].Rect = run[0].rect.Union(run[len(run)-1].rect).Intersect(area).alignedTo(area)
		words += wordsFor(bitmaps[i].Columns)
		for _, t := range run {
			live[i] |= t.live.rows
		}
	}
	whole, origin := bitmaps[0].Rect, tiles[0].rect.Top
	*buffer = slices.Grow((*buffer)[:0], words*min(blockRows, whole.Rows))

	for top := whole.Top; top < whole.Bottom(); top += blockRows {
		rows, free := min(blockRows, whole.Bottom()-top), *buffer
		for i, run := range runs {
			if live[i]&groupsOf(top-origin, top-origin+rows) == 0 {
				continue
			}
			bitmaps[i] = newBitmap(Rect{top, bitmaps[i].Left, rows, bitmaps[i].Columns}, free)
			free = free[len(bitmaps[i].cells):len(bitmaps[i].cells)]
			for _, t := range run {
				g.readTile(t, bitmaps[i])
			}
		}
		for row := range rows {
			for i, b := range bitmaps {
				if live[i].hasRow(top+row-origin) && !yield(Strip{top + row, b.Left, b.cells[row*b.stride:][:b.stride]}) {
					return false
				}
			}
		}
	}
	return true
}
