// Package window advances a small pattern on the open plane, in one window of the kernel.
// It computes every cell of the window, which costs less than knowing which ones sleep.
package window

import (
	"math/bits"

	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/space"
)

const (
	stride, quad = geometry.Stride, geometry.Quad
	// MostAdvance is the most generations in a call of Advance.
	MostAdvance = geometry.PassLength
	// slack is the least room that Fill leaves on each side.
	slack = 16
	// A window gets no larger than this.
	mostRows, mostWords = 512, 8
)

// A Window holds some live cells, with dead ones all around.
type Window struct {
	kernel *kernel.Kernel
	rule   *kernel.Rule
	window *kernel.Window

	area           space.Rect // of the window
	words, vectors int
	room           []uint64
	masks          [mostWords]uint64
	counts         [mostRows / quad]uint64

	// Box holds the live cells, with a few cells to spare.
	Box        space.Rect
	Population int64
}

// New returns a window, which must be filled before anything else.
func New(k *kernel.Kernel, rule *kernel.Rule) *Window {
	d := &Window{kernel: k, rule: rule, window: kernel.NewWindow(), room: kernel.Aligned(mostWords * stride)}
	for i := range d.masks {
		d.masks[i] = ^uint64(0)
	}
	return d
}

// column returns a column of the window.
func (d *Window) column(word int) []uint64 { return d.room[word*stride:][:d.area.Rows] }

// Fill replaces the live cells with some cells, given their box, and reports whether they fit.
func (d *Window) Fill(cells []space.Point, box space.Rect) bool {
	lanes := d.kernel.Lanes
	rows := space.CeilDiv(box.Rows+2*slack, quad*lanes) * quad * lanes
	words := max(space.WordsFor(box.Columns+2*slack), 2)
	if rows > mostRows || words > mostWords {
		return false
	}
	d.area = space.Rect{Top: box.Top - (rows-box.Rows)/2, Left: box.Left - (64*words-box.Columns)/2, Rows: rows, Columns: 64 * words}
	d.words, d.vectors, d.Box, d.Population = words, rows/lanes, box, int64(len(cells))
	d.window.Place(kernel.Columns{Cells: d.room, Pitch: stride}, words, d.vectors)
	for word := range words {
		clear(d.column(word))
	}
	// These divide numbers of a window's size, with a multiplication and a shift.
	const shift = 20
	perLane, perBit := 1<<shift/d.vectors+1, 1<<shift/words+1
	for _, p := range cells {
		p = p.Minus(d.area.Corner())
		lane, bit := p.Row*perLane>>shift, p.Column*perBit>>shift
		d.room[(p.Column-bit*words)*stride+(p.Row-lane*d.vectors)*lanes+lane] |= 1 << (bit & 63)
	}
	return true
}

// Margin returns how many generations the pattern is sure to stay inside for.
func (d *Window) Margin() int {
	if d.Population == 0 {
		return MostAdvance
	}
	return min(d.Box.Top-d.area.Top, d.Box.Left-d.area.Left, d.area.Bottom()-d.Box.Bottom(), d.area.Right()-d.Box.Right())
}

// Advance goes on by some generations, no more than the margin.
func (d *Window) Advance(n int) {
	for range n {
		d.window.Step(d.rule)
	}
	d.window.MoveBack(d.kernel)
	d.measure()
}

// measure finds the population and the box.
func (d *Window) measure() {
	d.kernel.Count(d.window.Words(), d.vectors, d.masks[:d.words], d.counts[:])
	lanes, inLane := d.kernel.Lanes, d.vectors/quad
	var population uint64
	first, last := len(d.counts), -1 // of the lanes with live cells
	for lane := range lanes {
		var found uint64
		for i := lane; i < inLane*lanes; i += lanes {
			found += d.counts[i]
		}
		if population += found; found != 0 {
			first, last = min(first, lane), lane
		}
	}
	if d.Population, d.Box = int64(population), (space.Rect{}); population == 0 {
		return
	}
	top, bottom := 0, inLane
	for d.counts[top*lanes+first] == 0 {
		top++
	}
	for d.counts[(bottom-1)*lanes+last] == 0 {
		bottom--
	}
	top, bottom = (first*inLane+top)*quad, (last*inLane+bottom)*quad
	var columns uint64
	for word := range d.words {
		rows := d.column(word)
		for i := 0; i <= len(rows)-quad; i += quad {
			columns |= rows[i] | rows[i+1] | (rows[i+2] | rows[i+3])
		}
	}
	left, right := bits.TrailingZeros64(columns)*d.words, bits.Len64(columns)*d.words
	d.Box = space.Rect{Top: top, Left: left, Rows: bottom - top, Columns: right - left}.Moved(d.area.Corner())
}

// AppendLive adds the live cells to a list, row by row but in any order within a row.
func (d *Window) AppendLive(cells []space.Point) []space.Point {
	if d.Population == 0 {
		return cells
	}
	lanes, top := d.kernel.Lanes, d.Box.Top-d.area.Top
	slot := kernel.Slot(top, d.vectors, lanes)
	for row := d.Box.Top; row < d.Box.Bottom(); row++ {
		for word := range d.words {
			for live := d.room[word*stride+slot]; live != 0; live &= live - 1 {
				cells = append(cells, space.Point{Row: row, Column: d.area.Left + bits.TrailingZeros64(live)*d.words + word})
			}
		}
		if slot += lanes; slot >= d.area.Rows {
			slot -= d.area.Rows - 1
		}
	}
	return cells
}
