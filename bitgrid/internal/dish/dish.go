// Package dish advances a small patch of life on the open plane, in one window of the kernel.
// It computes every cell of the window, which costs less than knowing which ones sleep.
package dish

import (
	"math/bits"

	"lifeboard/bitgrid/internal/geometry"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/plane"
)

const (
	stride, quad = geometry.Stride, geometry.Quad
	// MostAdvance is the most generations in a call of Advance.
	MostAdvance = geometry.PassLength
	// slack is the least room that Fill leaves on each side.
	slack = 16
	// mostWords is the widest that a dish gets. Beyond that, tiles are faster.
	mostWords = 8
)

// A Dish holds some live cells, with dead ones all around.
type Dish struct {
	kernel *kernel.Kernel
	rule   *kernel.Rule
	hints  kernel.Hints

	area           plane.Rect // of the window
	words, vectors int
	room           []uint64
	masks          [mostWords]uint64
	counts         [geometry.WindowRows / quad]uint64

	// Box holds the life, with a few cells to spare.
	Box        plane.Rect
	Population int64
}

// New returns a dish, which must be filled before anything else.
func New(k *kernel.Kernel, rule *kernel.Rule) *Dish {
	d := &Dish{kernel: k, rule: rule, room: kernel.Aligned((mostWords + MostAdvance + 2) * stride)}
	here := kernel.AddressOf(d.room)
	d.hints = kernel.Hints{Tiles: [2]uintptr{here, here}, Rows: here}
	for i := range d.masks {
		d.masks[i] = ^uint64(0)
	}
	return d
}

// column returns a column of the window, while that is at the start of its room.
func (d *Dish) column(word int) []uint64 { return d.room[word*stride:][:d.area.Rows] }

// Fill replaces the life with some cells in any order, and reports whether they fit.
func (d *Dish) Fill(cells []plane.Point) bool {
	box, lanes := plane.BoxOf(cells), d.kernel.Lanes
	rows := plane.CeilDiv(box.Rows+2*slack, quad*lanes) * quad * lanes
	words := max(plane.WordsFor(box.Columns+2*slack), 2)
	if rows > geometry.WindowRows || words > mostWords {
		return false
	}
	d.area = plane.Rect{Top: box.Top - (rows-box.Rows)/2, Left: box.Left - (64*words-box.Columns)/2, Rows: rows, Columns: 64 * words}
	d.words, d.vectors, d.Box, d.Population = words, rows/lanes, box, int64(len(cells))
	for word := range words {
		clear(d.column(word))
	}
	for _, p := range cells {
		row, column := uint32(p.Row-d.area.Top), uint32(p.Column-d.area.Left)
		slot := row%uint32(d.vectors)*uint32(lanes) + row/uint32(d.vectors)
		d.room[column%uint32(words)*stride+slot] |= 1 << (column / uint32(words))
	}
	return true
}

// Margin returns how many generations the life is sure to stay inside for.
func (d *Dish) Margin() int {
	if d.Population == 0 {
		return MostAdvance
	}
	return min(d.Box.Top-d.area.Top, d.Box.Left-d.area.Left, d.area.Bottom()-d.Box.Bottom(), d.area.Right()-d.Box.Right())
}

// Advance goes on by some generations, no more than the margin.
func (d *Dish) Advance(n int) {
	for word := d.words - 1; word >= 0; word-- {
		copy(d.column(word+n), d.column(word))
	}
	for left := n - 1; left >= 0; left-- {
		d.rule.Step(d.room[left*stride:], d.vectors, d.words, &d.hints)
	}
	d.measure()
}

// measure finds the population and the box.
func (d *Dish) measure() {
	d.kernel.Count(d.room, d.vectors, d.masks[:d.words], d.counts[:])
	lanes, inLane := d.kernel.Lanes, d.vectors/quad
	var population uint64
	var quads [2]uint64 // with life
	for i := range inLane {
		for lane, count := range d.counts[i*lanes:][:lanes] {
			at := uint(lane*inLane + i)
			population += count
			quads[at/64%2] |= (count | -count) >> 63 << (at % 64)
		}
	}
	var columns uint64
	for word := range d.words {
		for rows := d.column(word); len(rows) >= quad; rows = rows[quad:] {
			columns |= rows[0] | rows[1] | rows[2] | rows[3]
		}
	}
	box := plane.Around(0, 0, quads[0], columns).Union(plane.Around(64, 0, quads[1], columns))
	d.Box = plane.Rect{Top: box.Top * quad, Left: box.Left * d.words, Rows: box.Rows * quad, Columns: box.Columns * d.words}.Moved(d.area.Corner())
	d.Population = int64(population)
}

// AppendLive adds the live cells to a list, row by row but in any order within a row.
func (d *Dish) AppendLive(cells []plane.Point) []plane.Point {
	if d.Population == 0 {
		return cells
	}
	lanes, top := d.kernel.Lanes, d.Box.Top-d.area.Top
	slot := kernel.Slot(top, d.vectors, lanes)
	for row := d.Box.Top; row < d.Box.Bottom(); row++ {
		for word := range d.words {
			for live := d.room[word*stride+slot]; live != 0; live &= live - 1 {
				cells = append(cells, plane.Point{Row: row, Column: d.area.Left + bits.TrailingZeros64(live)*d.words + word})
			}
		}
		if slot += lanes; slot >= d.area.Rows {
			slot -= d.area.Rows - 1
		}
	}
	return cells
}
