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
			if !g.stripsOf(g.piecesOf(tiles, area), &buffer, yield) {
				return
			}
		}
	}
}

// stripWords bounds the buffer that strips are read into, however wide a grid is.
const stripWords = 1 << 17

// A piece is some tiles side by side, and the part of them that is to be read.
type piece struct {
	bitmap
	tiles []*tile
	live  groups
}

// piecesOf cuts tiles of one row into pieces that begin a multiple of 64 columns
// from the left of area. A block of rows of any piece fits in a buffer.
func (g *Grid) piecesOf(tiles []*tile, area Rect) (pieces []piece) {
	const widest = 64 * stripWords / blockRows
	for _, run := range split(tiles, sideBySide) {
		whole := run[0].rect.Union(run[len(run)-1].rect).Intersect(area).alignedTo(area)
		for left := whole.Left; left < whole.Right(); left += widest {
			p := piece{bitmap: bitmap{Rect: Rect{whole.Top, left, whole.Rows, widest}.Intersect(whole)}}
			first, last := g.placeOf(0, left).column-run[0].column, g.placeOf(0, p.Right()-1).column-run[0].column
			p.tiles = run[max(first, 0) : last+1]
			for _, t := range p.tiles {
				p.live |= t.live.rows
			}
			pieces = append(pieces, p)
		}
	}
	return pieces
}

// stripsOf yields the strips of some pieces in one row of tiles.
func (g *Grid) stripsOf(pieces []piece, buffer *[]uint64, yield func(Strip) bool) bool {
	words := 0
	for _, p := range pieces {
		words += wordsFor(p.Columns)
	}
	whole, origin := pieces[0].Rect, pieces[0].tiles[0].rect.Top
	step := max(1, min(blockRows, whole.Rows, stripWords/words))
	*buffer = slices.Grow((*buffer)[:0], min(words*step, stripWords))

	for top := whole.Top; top < whole.Bottom(); top += step {
		rows, free := min(step, whole.Bottom()-top), *buffer
		for row := top; row < top+rows; row++ {
			for i := range pieces {
				p := &pieces[i]
				if row == top && p.live&groupsOf(top-origin, top-origin+rows) != 0 {
					p.bitmap = newBitmap(Rect{top, p.Left, rows, p.Columns}, free)
					for _, t := range p.tiles {
						g.readTile(t, p.bitmap)
					}
					if rows > 1 { // a single row is done with before the next piece is read
						free = free[len(p.cells):len(p.cells)]
					}
				}
				if p.live.hasRow(row-origin) && !yield(Strip{row, p.Left, p.cells[(row-top)*p.stride:][:p.stride]}) {
					return false
				}
			}
		}
	}
	return true
}
