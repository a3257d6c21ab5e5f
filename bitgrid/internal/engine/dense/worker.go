package dense

import (
	"math"
	"math/bits"

	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/space"
)

// A worker advances one span of one tile at a time, in a window of its own. It
// reads tiles, and changes none.
//
// The window starts out with the span and a halo as deep as the pass is long.
// Each generation leaves one more cell of the halo wrong on every side, so that
// the span ends up exact.
type worker struct {
	*layout
	kernel *kernel.Kernel
	rule   *kernel.Rule

	prefetchList prefetchList
	hints        kernel.Hints

	tile    *tile
	span    span
	depth   int // of the halo
	skip    int // the rows of the window above the span
	vectors int // in a column of the window
	left    int // the generations still to come, for each of which the window moves a column left

	southWall int    // the slot of the row just beyond a hard edge, or -1
	walls     []wall // the columns of the window that lie just beyond a hard edge

	changedParts int // the bits that scatter has found changed, in any word of each group

	room, staging []uint64
	parts         []kernel.Part
	reports       [geometry.WindowRows / quad]kernel.Report
	quadCounts    [geometry.WindowRows / quad]uint64
	counts        [tileGroups]uint16
}

type wall struct {
	word int
	bit  uint64
}

func newWorker() *worker {
	return &worker{room: kernel.Aligned((maxWords + longPass + 2) * stride), staging: kernel.Aligned(stride)}
}

func (w *worker) window() []uint64 { return w.room[w.left*stride:] }

// slot returns where a row of the tile is in a column of the window.
func (w *worker) slot(row int) int {
	return kernel.Slot(row-w.span.top+w.skip, w.vectors, w.kernel.Lanes)
}

// gather fills the window with a span of a tile and its halo.
func (w *worker) gather(t *tile, s span, depth int) {
	w.tile, w.span, w.depth, w.left = t, s, depth, depth
	top, bottom := w.frame(depth)
	w.findWalls()

	// Only the last row and column of tiles are smaller, and only on a torus do
	// they lie above or west of anything.
	seams, aboveRows := t.shape.seams[0], w.Height
	if t.Column == 0 && w.Edges == space.Torus {
		seams = t.shape.seams[1]
	}
	if t.Row == 0 && w.Edges == space.Torus {
		aboveRows = w.Area.Rows - (w.Down-1)*w.Height
	}

	// The rows come from up to three rows of tiles, which begin at these.
	starts := [4]int{-aboveRows, 0, t.rect.Rows, t.rect.Rows + depth}
	w.parts = w.parts[:0]
	for i, near := range &t.near {
		first, end := max(top, starts[i]), min(bottom, starts[i+1])
		if from := first - starts[i]; first < end {
			// The kernel reads whole vectors of every word, and checks no bounds.
			to := from + (w.words-1)*w.pitch + roundUp(end-first, geometry.MaxLanes)
			w.parts = append(w.parts, kernel.Part{
				West: near[0].view()[from:to], Centre: near[1].view()[from:to], East: near[2].view()[from:to],
				Top: first - s.top + w.skip, Rows: end - first,
			})
		}
	}
	w.kernel.Gather(w.window(), w.staging, w.vectors, w.parts, w.pitch, seams)
}

// frame sizes the window, and returns the rows that must be gathered into it. It
// needs no halo beyond a hard edge, since the kernel takes what lies outside it for dead.
func (w *worker) frame(depth int) (top, bottom int) {
	top, bottom = w.span.top-depth, w.span.bottom+depth
	edge := math.MaxInt
	if w.Edges == space.Hard {
		edge = w.Area.Rows - w.tile.rect.Top
		top = max(top, -w.tile.rect.Top)
	}
	w.skip = roundUp(w.span.top-top, quad)
	rows := roundUp(w.skip+max(min(bottom, edge), w.span.bottom)-w.span.top, quad*w.kernel.Lanes)
	w.vectors, w.southWall = rows/w.kernel.Lanes, -1
	bottom = min(bottom, w.span.top-w.skip+rows)
	if edge < bottom {
		w.southWall = w.slot(edge)
	}
	return top, bottom
}

func (w *worker) findWalls() {
	w.walls = w.walls[:0]
	add := func(column int) {
		if at := column + w.margin; w.Edges == space.Hard && at >= 0 && at < 64*w.words {
			word, bit := w.locate(column)
			w.walls = append(w.walls, wall{word, bit})
		}
	}
	if w.tile.Column == 0 {
		add(-1)
	}
	if w.tile.Column == w.Across-1 {
		add(w.tile.rect.Columns)
	}
}

// step computes the next generation. Keeping a wall of cells around a grid dead
// keeps whatever is outside it from coming in.
func (w *worker) step() {
	w.left--
	window := w.window()
	w.rule.Step(window, w.vectors, w.words, w.hintsAt(w.depth-1-w.left))
	for word := 0; word < w.words && w.southWall >= 0; word++ {
		window[word*stride+w.southWall] = 0
	}
	for _, wall := range w.walls {
		w.kernel.Keep(window[wall.word*stride:], w.vectors*w.kernel.Lanes, ^wall.bit)
	}
}

// scatter copies the span to the buffer next. It marks the rows that have live cells,
// and those that differ from the buffer old.
func (w *worker) scatter(next, old []uint64) (live, changed marks) {
	s, shape := w.span, w.tile.shape
	reports := w.reports[:s.rows()/quad]
	w.withOwnRows(func() {
		w.kernel.Scatter(next[s.top:], old[s.top:], w.pitch, w.window(), w.vectors, w.skip, shape.masks, reports)
	})
	for here := groups(1) << (s.top / group); len(reports) > 0; here, reports = here<<1, reports[group/quad:] {
		var sum kernel.Report
		for _, report := range reports[:group/quad] {
			sum.Live, sum.Changed = sum.Live|report.Live, sum.Changed|report.Changed
		}
		live, changed = live.with(here, sum.Live, shape), changed.with(here, sum.Changed, shape)
		w.changedParts += bits.OnesCount64(sum.Changed)
	}
	return live, changed
}

// count returns the population of each group of the span.
func (w *worker) count() []uint16 {
	w.withOwnRows(func() { w.kernel.Count(w.window(), w.vectors, w.tile.shape.masks, w.quadCounts[:]) })
	counts, lanes, inLane := w.counts[:w.span.rows()/group], w.kernel.Lanes, w.vectors/quad
	clear(counts)
	for lane := range lanes {
		first := lane*inLane - w.skip/quad
		for i := max(0, -first); i < min(inLane, len(counts)*group/quad-first); i++ {
			counts[uint(first+i)/(group/quad)] += uint16(w.quadCounts[i*lanes+lane])
		}
	}
	return counts
}

// withOwnRows calls use while any rows of the halo in a tile's last group are hidden.
func (w *worker) withOwnRows(use func()) {
	if w.span.bottom <= w.tile.rect.Rows {
		use()
		return
	}
	var hidden [group][maxWords]uint64
	swap := func() {
		for row := w.tile.rect.Rows; row < w.span.bottom; row++ {
			cells, kept := w.window()[w.slot(row):], &hidden[row%group]
			for word := range w.words {
				cells[word*stride], kept[word] = kept[word], cells[word*stride]
			}
		}
	}
	swap()
	use()
	swap()
}
