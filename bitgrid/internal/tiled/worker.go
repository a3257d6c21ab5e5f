package tiled

import (
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/plane"
)

// A worker advances one span of one tile at a time, in a window of its own. It
// reads tiles, and changes none.
//
// The window starts out with the span and a halo as deep as the pass is long.
// Each generation leaves one more cell of the halo wrong on every side, and
// moves the rows up by one, so that the span ends up exact and at the top.
type worker struct {
	*layout
	kernel *kernel.Kernel
	rule   *kernel.Rule
	window []uint64

	tile  *tile
	span  span
	depth int // of the halo
	hints kernel.Hints

	liveTop, liveBottom int    // the rows of the window that may start out with life
	walls               []wall // the columns of the window that lie just beyond a hard edge

	reports [tileGroups]kernel.Report
	counts  [tileGroups]uint16
}

type wall struct {
	word int
	bit  uint64
}

func newWorker(l *layout, k *kernel.Kernel, rule *kernel.Rule) *worker {
	return &worker{layout: l, kernel: k, rule: rule, window: make([]uint64, l.words*stride)}
}

// at returns where a row of the tile is in the window at some generation.
func (w *worker) at(row, generation int) int { return row - w.span.top + w.depth - generation }

// gather fills the window with a span of a tile and its halo.
func (w *worker) gather(t *tile, s span, depth int) {
	w.tile, w.span, w.depth = t, s, depth
	w.liveTop, w.liveBottom = stride, 0
	w.findWalls()
	// Only the last column of tiles is narrower, and only on a torus does it lie
	// to the west of anything.
	seams := t.shape.seams[0]
	if t.column == 0 && w.edges == plane.Torus {
		seams = t.shape.seams[1]
	}
	// Every row of the window must be filled, if only with dead cells, since step
	// passes over those that it knows to be dead. So what lies above a grid that
	// is thinner than the halo is still as deep as the halo.
	aboveRows := max(w.height, depth)
	if t.row == 0 && w.edges == plane.Torus {
		aboveRows = w.area.Rows - (w.down-1)*w.height
	}

	// The rows come from up to three rows of tiles, which begin at these.
	starts := [4]int{-aboveRows, 0, t.rect.Rows, t.rect.Rows + depth}
	for i, near := range &t.near {
		top, bottom := max(s.top-depth, starts[i]), min(s.bottom+depth, starts[i+1])
		if top >= bottom {
			continue
		}
		from := top - starts[i]
		w.kernel.Gather(w.window[w.at(top, 0):],
			near[0].view()[from:], near[1].view()[from:], near[2].view()[from:],
			w.pitch, wholeGroups(bottom-top), seams)

		live := liveOf(near[0]).east | liveOf(near[1]).rows | liveOf(near[2]).west
		live &= groupsOf(from, bottom-starts[i])
		if live != 0 {
			w.liveTop = min(w.liveTop, w.at(starts[i]+live.top(), 0))
			w.liveBottom = w.at(starts[i]+live.bottom(), 0)
		}
	}
}

func liveOf(t *tile) marks {
	if t == nil {
		return marks{}
	}
	return t.live
}

// step computes a generation of the pass, counted from 1.
func (w *worker) step(generation int) {
	t := w.tile
	// Rows that life cannot have reached are dead already, wherever they move to.
	top := max(0, w.liveTop-2*generation)
	bottom := min(w.liveBottom, w.span.rows()+2*(w.depth-generation))

	// Beyond a hard edge there is nothing to compute, and keeping a wall of
	// cells around the grid dead keeps everything outside it dead.
	var southWall int
	if w.edges == plane.Hard {
		southWall = w.at(w.area.Rows-t.rect.Top, generation)
		top, bottom = max(top, w.at(-t.rect.Top, generation)), min(bottom, southWall)
	}
	if top >= bottom {
		return
	}
	bottom = top + wholeGroups(bottom-top)
	w.kernel.Step(w.window[top:], w.words, bottom-top, w.rule, &w.hints)
	if w.edges != plane.Hard {
		return
	}
	if southWall < stride {
		w.clearRow(southWall)
	}
	for _, wall := range w.walls {
		w.kernel.Keep(w.window[wall.word*stride+top:], bottom-top, ^wall.bit)
	}
}

func (w *worker) clearRow(at int) {
	for ; at < len(w.window); at += stride {
		w.window[at] = 0
	}
}

func (w *worker) findWalls() {
	w.walls = w.walls[:0]
	add := func(column int) {
		if at := column + w.margin; w.edges == plane.Hard && at >= 0 && at < 64*w.words {
			word, bit := w.locate(column)
			w.walls = append(w.walls, wall{word, bit})
		}
	}
	if w.tile.column == 0 {
		add(-1)
	}
	if w.tile.column == w.across-1 {
		add(w.tile.rect.Columns)
	}
}

// scatter copies the span, at some generation, to the block next. It marks the
// rows that have life, and those that differ from the block old.
func (w *worker) scatter(generation int, next, old []uint64) (live, changed marks) {
	s := w.span
	reports := w.reports[:s.rows()/group]
	w.ownRows(generation, func(rows []uint64) {
		w.kernel.Scatter(next[s.top:], old[s.top:], rows, w.pitch, w.tile.shape.masks, reports)
	})
	for i, report := range reports {
		here := groups(1) << (uint(s.top/group+i) % tileGroups)
		live, changed = live.with(here, report.Live, w.tile.shape), changed.with(here, report.Changed, w.tile.shape)
	}
	return live, changed
}

// count returns the population of each group of the span, at some generation.
func (w *worker) count(generation int) []uint16 {
	counts := w.counts[:w.span.rows()/group]
	w.ownRows(generation, func(rows []uint64) { w.kernel.Count(rows, w.tile.shape.masks, counts) })
	return counts
}

// ownRows calls use with the span at some generation. A tile's last group can
// hold rows of the halo, which it hides meanwhile.
func (w *worker) ownRows(generation int, use func(rows []uint64)) {
	if w.span.bottom <= w.tile.rect.Rows {
		use(w.window[w.at(w.span.top, generation):])
		return
	}
	var hidden [maxWords][group]uint64
	from, to := w.at(w.tile.rect.Rows, generation), w.at(w.span.bottom, generation)
	for word := range w.words {
		halo := w.window[word*stride:][from:to]
		copy(hidden[word][:], halo)
		clear(halo)
	}
	use(w.window[w.at(w.span.top, generation):])
	for word := range w.words {
		copy(w.window[word*stride:][from:to], hidden[word][:])
	}
}
