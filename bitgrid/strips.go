package bitgrid

import (
	"iter"
	"math/bits"
	"slices"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
)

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
		for tileRow := range g.tileRowsOf(area) {
			if !g.stripsOf(tileRow, &buffer, yield) {
				return
			}
		}
	}
}

// LiveCells yields the row and column of each live cell in an area, in reading order.
// Empty space costs nothing.
func (g *Grid) LiveCells(area Rect) iter.Seq2[int, int] {
	return func(yield func(row, column int) bool) {
		for strip := range g.Strips(area) {
			for i, cells := range strip.Cells {
				for ; cells != 0; cells &= cells - 1 {
					if !yield(strip.Row, strip.Left+64*i+bits.TrailingZeros64(cells)) {
						return
					}
				}
			}
		}
	}
}

// Strips are read some rows at a time, or more if those have few words, into a buffer of a bounded size.
const stripRows, fewWords, stripWords = 32, 1 << 11, 1 << 17

// tileRowsOf yields, for each range of rows, the pieces of area that hold its live cells.
// A piece begins a multiple of 64 columns from the left of area, and stripRows
// rows of it fit in the buffer.
func (g *Grid) tileRowsOf(area space.Rect) iter.Seq[[]space.Rect] {
	const widest = 64 * stripWords / stripRows
	return func(yield func([]space.Rect) bool) {
		var tileRow []space.Rect
		patches := g.state.Cells.Patches(area)
		for i := 0; i < len(patches); {
			tileRow = tileRow[:0]
			for number := patches[i].TileRow; i < len(patches) && patches[i].TileRow == number; {
				run, length := joinPatches(patches[i:], area)
				for left := run.Left; left < run.Right(); left += widest {
					tileRow = append(tileRow, space.Rect{Top: run.Top, Left: left, Rows: run.Rows, Columns: widest}.Intersect(run))
				}
				i += length
			}
			if len(tileRow) > 0 && !yield(tileRow) {
				return
			}
		}
	}
}

// joinPatches returns the part of area around the first patch and those that follow
// it too closely for a strip to begin between them, and how many patches that is.
func joinPatches(patches []store.Patch, area space.Rect) (run space.Rect, length int) {
	for ; length < len(patches); length++ {
		p := patches[length]
		if length > 0 && (p.TileRow != patches[0].TileRow || p.Left >= patches[length-1].Right()+64) {
			break
		}
		run = run.Union(p.Intersect(area))
	}
	if run.Empty() {
		return run, length
	}
	return run.AlignedTo(area), length
}

// stripsOf yields the strips of some pieces that lie side by side.
func (g *Grid) stripsOf(pieces []space.Rect, buffer *[]uint64, yield func(Strip) bool) bool {
	var whole space.Rect
	words := 0
	for _, p := range pieces {
		whole, words = whole.Union(p), words+space.WordsFor(p.Columns)
	}
	step := max(1, min(max(stripRows, fewWords/words), whole.Rows, stripWords/words))
	*buffer = slices.Grow((*buffer)[:0], min(words*step, stripWords))

	read := make([]space.Bitmap, len(pieces))
	for top := whole.Top; top < whole.Bottom(); top += step {
		rows, free := space.Rect{Top: top, Left: whole.Left, Rows: step, Columns: whole.Columns}, *buffer
		for row := top; row < top+step; row++ {
			for i, p := range pieces {
				if row == top {
					read[i] = space.NewBitmap(p.Intersect(rows), free)
					g.state.Cells.Read(read[i])
					if step > 1 { // a single row is done with before the next piece is read
						free = free[len(read[i].Cells):len(read[i].Cells)]
					}
				}
				if p.Holds(row, p.Left) && space.HasLive(read[i].Row(row)) && !yield(Strip{row, p.Left, read[i].Row(row)}) {
					return false
				}
			}
		}
	}
	return true
}
