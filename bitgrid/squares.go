package bitgrid

import (
	"fmt"
	"math"
	"math/bits"
	"sync"
)

// Populations cuts an area into squares from its top left, and returns the
// number of live cells in each, row after row. Their side is a power of two,
// and squares at the right and bottom may be cut short. A count stops at the
// largest uint32. It uses buffer if that has the capacity.
func (g *Grid) Populations(area Rect, side int, buffer []uint32) ([]uint32, error) {
	if side < 1 || side&(side-1) != 0 {
		return nil, fmt.Errorf("the side of a square must be a power of two, not %d", side)
	}
	if area.Empty() {
		return buffer[:0], nil
	}
	down, across := (area.Rows-1)/side+1, (area.Columns-1)/side+1
	if down > math.MaxInt32/4/across {
		return nil, fmt.Errorf("%d by %d squares are too many", down, across)
	}
	all := squares{Rect{0, 0, down, across}, append(buffer[:0], make([]uint32, down*across)...)}

	var mu sync.Mutex
	tiles := g.liveTiles(area)
	bands := g.cutBands(tiles)
	crew := make([]squareCounter, g.crew(len(bands), len(tiles)/4))
	g.share(len(bands), len(crew), len(crew), func(worker, band int) {
		c := &crew[worker]
		for _, t := range bands[band] {
			live := Rect{t.rect.Top + t.live.rows.top(), t.rect.Left, t.live.rows.bottom() - t.live.rows.top(), t.rect.Columns}.Intersect(area)
			if live.Empty() {
				continue
			}
			c.bitmap = newBitmap(live.alignedTo(area), c.bitmap.cells)
			g.readTile(t, c.bitmap)
			c.count(area, side)
			mu.Lock()
			all.add(c.squares)
			mu.Unlock()
		}
	})
	return all.counts, nil
}

// squares are the counts of a rectangle of squares.
type squares struct {
	Rect
	counts []uint32
}

func (s squares) add(part squares) {
	common := s.Intersect(part.Rect)
	for row := range common.Rows {
		to := s.counts[(part.Top+row)*s.Columns+part.Left:]
		for i, count := range part.counts[row*part.Columns:][:common.Columns] {
			to[i] += min(count, math.MaxUint32-to[i])
		}
	}
}

type squareCounter struct {
	bitmap  bitmap
	squares squares
}

// count finds the squares of the bitmap. It adds up the rows of a word in fields
// of up to eight columns, for as long as those cannot overflow.
func (c *squareCounter) count(area Rect, side int) {
	b, scale, field := c.bitmap, bits.TrailingZeros(uint(side)), min(side, 8)
	top, left := b.Top-area.Top, b.Left-area.Left
	box := Rect{top >> scale, left >> scale, (top+b.Rows-1)>>scale - top>>scale + 1, (left+64*b.stride-1)>>scale - left>>scale + 1}
	c.squares = squares{box, append(c.squares.counts[:0], make([]uint32, box.Rows*box.Columns)...)}

	for row, rows := 0, 0; row < b.Rows; row += rows {
		rows = min(b.Rows-row, side-(top+row)%side, (1<<field-1)/field)
		counts := c.squares.counts[((top+row)>>scale-box.Top)*box.Columns:]
		for word := range b.stride {
			var sums uint64
			for at, end := row*b.stride+word, (row+rows)*b.stride; at < end; at += b.stride {
				sums += countInFields(b.cells[at], field)
			}
			for column := left%side + 64*word; sums != 0; column, sums = column+field, sums>>(field%64) {
				counts[column>>(scale%64)] += uint32(sums) & (1<<(field%32) - 1)
			}
		}
	}
}

// countInFields replaces each field of 1, 2, 4 or 8 bits with its population.
func countInFields(cells uint64, field int) uint64 {
	const ones, twos, fours = 0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f
	if field > 1 {
		cells -= cells >> 1 & ones
	}
	if field > 2 {
		cells = cells&twos + cells>>2&twos
	}
	if field > 4 {
		cells = (cells + cells>>4) & fours
	}
	return cells
}
