package sparse

import (
	"math/bits"
	"slices"

	"lifeboard/bitgrid/internal/kernel"
)

// A worker advances tiles in a block of its own. It changes no cells.
//
// Of each tile it takes only the rows that live cells can reach, which for a glider are 15.
// It stacks those of several tiles in the block, as many as fit, and advances them
// together. What lies in between stays dead, so they do not meet.
type worker struct {
	*Store
	block    *kernel.Block
	original *kernel.Cells // what the block began with
	slots    []uint8

	layers      []layer
	rows        int // that those take
	populations bool
	into        *chunkResult
}

// A layer is the part of a tile and its halo that is in the block.
type layer struct {
	*tile
	alive, wanted uint64 // its rows that are put in, and those that are taken out
	shift         int    // from the bit of a row to its row in the block
}

// advance computes a pass of some tiles, and adds its outcome to a chunk.
func (w *worker) advance(tiles []*tile, populations bool, into *chunkResult) {
	w.populations, w.into = populations, into
	for _, t := range tiles {
		awake := t.awake
		if populations {
			awake = span(t.height)
			for generation, count := range t.counts {
				into.populations[generation] -= int64(count)
			}
			t.counts = [passLength]uint16{}
		}
		into.changing -= int(ifAny(t.changing))
		t.awake, t.changing, t.counted = 0, t.changing&^awake, populations

		alive := t.liveAround() & spread(awake)
		if alive == 0 {
			into.changing += int(ifAny(t.changing))
			continue
		}
		// Rows beyond the halo are room to spread in, unless the block ends there.
		top, bottom := bits.TrailingZeros64(alive)-passLength, bits.Len64(alive)+passLength
		if w.rows > 0 && (w.rows+min(bottom, 64)-top > 64 || t.width != w.layers[0].width) {
			w.flush()
		}
		if w.rows == 0 {
			top = max(top, 0)
		}
		w.layers = append(w.layers, layer{t, alive, spread(alive) & awake, w.rows - top})
		w.rows += bottom - top
	}
	if w.rows > 0 {
		w.flush()
	}
}

// flush advances the layers, and empties the block.
func (w *worker) flush() {
	var cells, last, before *kernel.Cells
	cells, w.slots = w.block.Begin(min(w.rows, 64))
	clear(cells[:len(w.slots)])
	clear(w.original[:len(w.slots)])
	walled := false
	for i := range w.layers {
		l := &w.layers[i]
		w.join(cells, &l.near[1], l.alive&span(l.height), 0, l)
		if above := l.alive & haloBits; above != 0 {
			w.join(cells, &l.near[0], above, int(l.heightAbove()), l)
		}
		if below := l.alive &^ (span(l.height) | haloBits); below != 0 {
			w.join(cells, &l.near[2], below, -int(l.height), l)
		}
		if l.walled {
			w.wall(l)
			walled = true
		}
	}
	if w.populations {
		last, before = w.count()
	} else {
		last, before = w.block.Step(w.length, w.config.Rule)
	}
	w.compare(last, before)
	for i := 0; walled && i < len(w.slots); i++ {
		w.block.Mask(i, ^uint64(0))
	}
	w.layers, w.rows = w.layers[:0], 0
}

// join puts some rows of a layer in the block, from three tiles side by side in which
// they lie offset rows further down.
func (w *worker) join(cells *kernel.Cells, tiles *[3]*tile, rows uint64, offset int, l *layer) {
	west, centre, east := &tiles[0].cells, &tiles[1].cells, &tiles[2].cells
	down, up, original, slots, shift := tiles[0].width&63, l.width&63, w.original, w.slots, l.shift
	for row := range rowsIn(rows) {
		from, slot := (row+offset)&63, slots[row+shift]&63
		joined := west[from]>>down | centre[from] | east[from]<<up
		cells[slot], original[slot] = joined, joined
	}
}

// wall keeps the cells of a layer that lie outside the universe dead.
func (w *worker) wall(l *layer) {
	top, left := w.corner(l.tile)
	for row := range rowsIn(spread(l.alive)) {
		w.block.Mask(int(w.slots[row+l.shift]), 0)
		if w.Area.Holds(top+row, w.Area.Left) {
			w.block.Mask(int(w.slots[row+l.shift]), w.Area.Mask(left))
		}
	}
}

// count advances the block as Block.Step does, and counts its tiles in each generation.
func (w *worker) count() (last, before *kernel.Cells) {
	count := func(generation int, cells *kernel.Cells) {
		for _, l := range w.layers {
			population, own := 0, span(l.width)
			for row := range rowsIn(l.wanted) {
				population += bits.OnesCount64(cells[w.slots[row+l.shift]] & own)
			}
			l.counts[generation] = uint16(population)
			w.into.populations[generation] += int64(population)
		}
	}
	for done := 0; done < w.length; done += 2 { // which leaves the cells where they began
		n := min(2, w.length-done)
		last, before = w.block.Step(n, w.config.Rule)
		count(done+n-1, last)
		if n == 2 {
			count(done, before)
		}
	}
	return last, before
}

// compare notes how the tiles have changed, in the pass and in its last generation.
func (w *worker) compare(last, before *kernel.Cells) {
	changed, changing := w.block.Differ(last, w.original, before, span(w.layers[0].width))
	for i := range w.layers {
		l := &w.layers[i]
		l.changing |= bits.RotateLeft64(changing, -l.shift) & l.wanted
		w.into.changing += int(ifAny(l.changing))
		if rows := bits.RotateLeft64(changed, -l.shift) & l.wanted; rows != 0 {
			w.note(l, rows, last)
		}
	}
}

// note adds the rows that a layer has changed to the chunk.
func (w *worker) note(l *layer, rows uint64, last *kernel.Cells) {
	from := len(w.into.flips)
	w.into.flips = slices.Grow(w.into.flips, Side)[:from+bits.OnesCount64(rows)]
	w.into.changes = append(w.into.changes, change{l.tile, rows})
	flips, own, original, slots, shift := w.into.flips[from:], span(l.width), w.original, w.slots, l.shift
	for i := range flips {
		slot := slots[bits.TrailingZeros64(rows)+shift] & 63
		flips[i] = (last[slot] ^ original[slot]) & own
		rows &= rows - 1
	}
}
