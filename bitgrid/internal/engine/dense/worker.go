package dense

import (
	"math/bits"
	"slices"

	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/kernel/geometry"
)

// A worker advances one span of one tile at a time.
//
// Its cells start out as the span and a halo as deep as the pass is long. Each
// generation leaves one more cell of the halo wrong on every side, so that the span
// ends up exact. They lie in the worker's room, or else in the tile's own buffer.
type worker struct {
	*storage
	rule   *kernel.Rule
	window *kernel.Window

	tile  *tile
	span  span // as far as the tile's last quad
	cells view // where the window is placed
	walls []wall
	floor int // the slot of the row just beyond a southern wall, or -1

	changedParts int // the bits that have been found changed, in any word of each group

	room    kernel.Columns
	earlier []uint64 // room for another generation, once it is needed
	reports [geometry.TileRows / quad]kernel.Report
	ofQuads [geometry.WindowRows / quad]uint64
	counts  [tileGroups]uint32
}

// A wall is a column of the window that lies just beyond a hard edge.
type wall struct {
	word int
	bit  uint64
}

func newWorker() *worker {
	return &worker{window: kernel.NewWindow(), room: kernel.Columns{Cells: kernel.Aligned(maxWords * stride), Pitch: stride}}
}

// begin places the window, for a span and a halo of some depth.
func (w *worker) begin(t *tile, s span, depth int, at kernel.Columns) {
	w.tile, w.span, w.cells = t, span{s.top, min(s.bottom, roundUp(t.rect.Rows, quad))}, w.windowOf(t, s, depth, at)
	w.window.Place(at, w.words, w.cells.vectors)

	w.floor = -1
	if t.walls[2][1] && t.rect.Rows+w.cells.skip < w.cells.rows() {
		w.floor, _ = w.cells.run(t.rect.Rows)
	}
	w.walls = w.walls[:0]
	for side, column := range [2]int{-1, t.rect.Columns} {
		if at := column + w.margin; t.walls[1][2*side] && at >= 0 && at < 64*w.words {
			word, bit := w.locate(column)
			w.walls = append(w.walls, wall{word, bit})
		}
	}
}

// gather fills the room from the tile, whose rows must be in reading order.
func (w *worker) gather() {
	w.kernel.Gather(w.room.Cells, w.cells.vectors, w.words, w.tile.cells[w.above-w.cells.skip:], w.pitch)
}

// fetchHalo copies in the rows of the halo that other tiles have.
func (w *worker) fetchHalo(depth int, inPass bool) {
	t := w.tile
	top, bottom := t.around(w.span, depth)
	if top < 0 {
		w.copyBeyond(&w.cells, t, upper, top, 0, inPass)
	}
	if bottom > t.rect.Rows {
		w.copyBeyond(&w.cells, t, lower, t.rect.Rows, bottom, inPass)
	}
}

// step computes the next generation. Killing the cells just beyond a hard edge keeps whatever is further out from coming in.
func (w *worker) step() {
	words := w.window.Words()
	for word := 0; word < len(words) && w.floor >= 0; word++ {
		words[word][w.floor] = 0
	}
	for _, wall := range w.walls {
		w.kernel.Keep(words[wall.word], w.cells.rows(), ^wall.bit)
	}
	w.window.Step(w.rule)
}

// scatter copies the span from the room to the tile, in reading order. It marks the rows that have
// live cells, and those that differ from what the tile had.
func (w *worker) scatter() (live, changed marks) {
	s, shape := w.span, w.tile.shape
	reports := w.reports[:s.rows()/quad]
	w.clearLastQuad(w.room)
	w.kernel.Scatter(w.tile.cells[w.above+s.top:], w.pitch, w.room.Cells, w.cells.vectors, s.top+w.cells.skip, shape.masks, reports)
	here := groups(1) << (s.top / group)
	for inGroup := range slices.Chunk(reports, group/quad) {
		var sum kernel.Report
		for _, report := range inGroup {
			sum.Live, sum.Changed = sum.Live|report.Live, sum.Changed|report.Changed
		}
		live, changed, here = live.with(here, sum.Live, shape), changed.with(here, sum.Changed, shape), here<<1
		w.changedParts += bits.OnesCount64(sum.Changed)
	}
	return live, changed
}

// compare marks the rows of the span in which the room differs from other cells that lie in the same way. It counts the parts that differ.
func (w *worker) compare(other kernel.Columns) (changed marks, parts int) {
	w.clearLastQuad(w.room)
	w.clearLastQuad(other)
	w.kernel.Compare(w.room.Cells, w.cells.vectors, w.tile.shape.masks, w.ofQuads[:], other.Cells, other.Pitch)
	var found [tileGroups]uint64
	for i, figure := range w.quads {
		found[i] |= figure
	}
	for i := w.span.top / group; i*group < w.span.bottom; i++ {
		changed, parts = changed.with(1<<i, found[i], w.tile.shape), parts+bits.OnesCount64(found[i])
	}
	return changed, parts
}

// copyWindow copies the cells of a window, as they lie.
func (w *worker) copyWindow(to, from kernel.Columns) {
	for word := range w.words {
		copy(to.Word(word)[:w.cells.rows()], from.Word(word))
	}
}

// clearLastQuad kills any rows of the halo that share the span's last quad.
func (w *worker) clearLastQuad(cells kernel.Columns) {
	for row := w.tile.rect.Rows; row < w.span.bottom; row++ {
		slot, _ := w.cells.run(row)
		for word := range w.words {
			cells.Word(word)[slot] = 0
		}
	}
}

// before returns the room for an earlier generation of the window.
func (w *worker) before() kernel.Columns {
	if len(w.earlier) < w.words*stride {
		w.earlier = kernel.Aligned(w.words * stride)
	}
	return kernel.Columns{Cells: w.earlier, Pitch: stride}
}

// count returns the live cells in each group of the span and, if they are wanted, the changes since the last count of those.
func (w *worker) count(changes bool) []uint32 {
	words, masks := w.window.Words(), w.tile.shape.masks
	clear(w.counts[:])
	for row := w.tile.rect.Rows; row < w.span.bottom; row++ { // of the halo, in the last quad
		slot, _ := w.cells.run(row)
		for word, mask := range masks {
			cells := words[word][slot] & mask
			if w.counts[row/group] -= uint32(bits.OnesCount64(cells)); changes {
				w.before().Word(word)[slot] = cells
			}
		}
	}
	if changes {
		w.kernel.CountChanges(words, w.cells.vectors, masks, w.ofQuads[:], w.before().Cells)
	} else {
		w.kernel.Count(words, w.cells.vectors, masks, w.ofQuads[:])
	}
	for i, figure := range w.quads {
		w.counts[i] += uint32(figure)
	}
	return w.counts[w.span.top/group : (w.span.bottom+group-1)/group]
}

// quads yields the figure that the kernel has found for each quad of the span, with the number of its group.
func (w *worker) quads(yield func(int, uint64) bool) {
	inLane, first := w.cells.vectors/quad, (w.span.top+w.cells.skip)/quad
	lane, i := first/inLane, first%inLane
	for row := w.span.top; row < w.span.bottom && yield(row/group, w.ofQuads[i*w.lanes+lane]); row += quad {
		if i++; i == inLane {
			lane, i = lane+1, 0
		}
	}
}
