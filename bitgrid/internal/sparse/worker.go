package sparse

import (
	"math/bits"

	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/plane"
)

// A worker advances one tile at a time, in a block of its own. It changes no cells.
//
// The block holds only the rows that matter and that life can reach. For a glider
// those are 15.
type worker struct {
	block *kernel.Block
	rule  *kernel.Rule
	cells *kernel.Column
	slots []uint8
	top   int // the bit of the block's first row
}

// liveAround returns the rows of a tile and its halo that may have life.
func liveAround(t *tile) uint64 {
	of := func(row *[3]*tile) uint64 { return row[0].live | row[1].live | row[2].live }
	return of(&t.near[0])>>(heightOf(&t.near[0])&63) | of(&t.near[1]) | of(&t.near[2])<<(t.height&63)
}

// heightOf returns the height of a row of tiles, of which any may be missing.
func heightOf(row *[3]*tile) uint8 { return min(row[0].height, row[1].height, row[2].height) }

// gather fills the block with all that some rows of a tile depend on. It returns the
// rows that the block holds, or 0 if none of them has life.
func (w *worker) gather(t *tile, rows uint64) (held uint64) {
	needed := spread(rows)
	live := liveAround(t) & needed
	if live == 0 {
		return 0
	}
	held = spread(live) & needed
	w.top = bits.TrailingZeros64(held)
	w.cells, w.slots = w.block.Begin(bits.Len64(held) - w.top)
	clear(w.cells[:len(w.slots)])

	life := w.join(&t.near[1], live&span(t.height), passLength, t.width)
	if above := live & haloBits; above != 0 {
		life |= w.join(&t.near[0], above, passLength-int(heightOf(&t.near[0])), t.width)
	}
	if below := live &^ (span(t.height) | haloBits); below != 0 {
		life |= w.join(&t.near[2], below, passLength+int(t.height), t.width)
	}
	if life&spread(span(t.width)) == 0 {
		return 0
	}
	return held
}

// join puts some rows of three tiles side by side in the block, given the bit of their
// first row. It returns the columns with life.
func (w *worker) join(tiles *[3]*tile, rows uint64, first int, width uint8) (life uint64) {
	west, centre, east := tiles[0], tiles[1], tiles[2]
	down, up, cells, slots, top := west.width&63, width&63, w.cells, w.slots, w.top
	for ; rows != 0; rows &= rows - 1 {
		at := bits.TrailingZeros64(rows)
		row := west.cells[at-first]>>down | centre.cells[at-first] | east.cells[at-first]<<up
		cells[slots[at-top]] = row
		life |= row
	}
	return life
}

// wall keeps the cells of the block outside an area dead, given the block's corner.
func (w *worker) wall(area plane.Rect, top, left int) {
	columns := area.Mask(left)
	for i, slot := range w.slots {
		w.block.Mask(slot, 0)
		if area.Holds(top+w.top+i, area.Left) {
			w.block.Mask(slot, columns)
		}
	}
}

func (w *worker) unwall() {
	for _, slot := range w.slots {
		w.block.Mask(slot, ^uint64(0))
	}
}

// count advances the block as Flat does, and counts some rows of a tile in each generation.
func (w *worker) count(t *tile, rows uint64, length int, counts *[passLength]uint16) (last, before *kernel.Column) {
	own := span(t.width)
	population := func(cells *kernel.Column) uint16 {
		count := 0
		for _, slot := range w.slots[bits.TrailingZeros64(rows)-w.top : bits.Len64(rows)-w.top] {
			count += bits.OnesCount64(cells[slot] & own)
		}
		return uint16(count)
	}
	for done := 0; done < length; done += 2 { // which leaves the cells where they began
		n := min(2, length-done)
		last, before = w.block.Flat(n, w.rule)
		counts[done+n-1] = population(last)
		if n == 2 {
			counts[done] = population(before)
		}
	}
	return last, before
}

// compare adds to a stint how some rows of a tile differ from those of the block. It
// returns the rows that differ between the block's two generations.
func (w *worker) compare(t *tile, rows uint64, last, before *kernel.Column, into *stint) (restless uint64) {
	first, end := bits.TrailingZeros64(rows), bits.Len64(rows)
	old, slots, own := t.cells[first-passLength:end-passLength], w.slots[first-w.top:end-w.top], span(t.width)
	var flips [Side]uint64
	var live, changed, columns uint64
	for i := len(old) - 1; i >= 0; i-- {
		now := last[slots[i]] & own
		flips[i] = now ^ old[i]
		live, changed = live<<1|ifAny(now), changed<<1|ifAny(flips[i])
		restless = restless<<1 | ifAny(now^before[slots[i]]&own)
	}
	changed = changed << first & rows
	if changed != 0 {
		for row := range rowsIn(changed) {
			flip := flips[row+passLength-first]
			into.flips, columns = append(into.flips, flip), columns|flip
		}
		into.changes = append(into.changes, change{t, changed, columns, t.live&^rows | live<<first&rows})
	}
	return restless << first & rows
}
