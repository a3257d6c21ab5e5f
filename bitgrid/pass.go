package bitgrid

import "lifeboard/bitgrid/internal/kernel"

// wakingWork is about the number of vectors in a pass that repay waking one
// more worker.
const wakingWork = 3000

// pass computes the awake rows for the planned number of generations.
//
// Tiles are updated in place, yet each must be read as it was by all of its
// neighbours. So a tile counts the readers that it still has, and whoever is the
// last puts its result in. Bands go in reading order, which keeps about one row
// of tiles waiting in each lane, whatever the number of workers.
func (g *Grid) pass() {
	work := 0
	g.upcoming = g.upcoming[:0]
	for _, t := range g.awake {
		if g.upcoming = append(g.upcoming, nil); t.awake == t.groups {
			g.upcoming[len(g.upcoming)-1] = t.cells
		}
		readers := int32(0)
		for other := range t.neighbours {
			if other.awake != 0 {
				readers++
			}
		}
		t.readers.Store(readers)
		work += t.awake.count() * g.words
	}

	crew := g.crew(len(g.awake), work/wakingWork)
	if g.hire(crew); crew == 1 {
		g.workers[0].advanceBand(0, len(g.awake))
	} else {
		length := g.bandLength(len(g.awake))
		g.share(ceilDiv(len(g.awake), length), crew, g.lanes(), func(worker, band int) {
			g.workers[worker].advanceBand(band*length, min((band+1)*length, len(g.awake)))
		})
	}

	for _, w := range g.workers {
		for i, growth := range w.growth {
			g.census[i] += growth
		}
		w.growth = [PassLength]int64{}
		w.spares.flush(g.pool)
	}
	for _, t := range g.awake {
		t.awake = 0
		if t.changed.rows != 0 {
			g.stirred = append(g.stirred, t)
		}
	}
	g.awake = g.awake[:0]
}

// advanceBand advances some of the awake tiles. Most often the worker goes on
// with those that follow them.
func (w *worker) advanceBand(first, end int) {
	for i := first; i < end; i++ {
		t := w.awake[i]
		// The next tile is read as this one's halo; the one after is still in
		// main memory, and can travel while the adders are busy.
		w.hints = kernel.Hints{}
		if i+2 < len(w.awake) {
			w.hints[0] = w.upcoming[i+2]
		}
		w.advanceTile(t)
		for other := range t.neighbours {
			if other.awake != 0 && other.readers.Add(-1) == 0 {
				w.commit(other)
			}
		}
	}
}

// advanceTile computes a tile's awake rows into its next block.
func (w *worker) advanceTile(t *tile) {
	length := w.kind.length
	t.next, t.nextLive = w.spares.get(w.pool), t.live.without(t.awake)
	if t.awake == t.groups {
		w.hints[1] = t.next
	}
	for s := range t.awake.spans() {
		w.gather(t, s, length)
		for generation := 1; generation <= length; generation++ {
			w.step(generation)
			if w.kind.census {
				w.count(generation)
			}
		}
		live, changed := w.scatter(length, t.next, w.cellsOf(t))
		t.nextLive, t.changed = t.nextLive.or(live), t.changed.or(changed)
	}
}

// commit replaces a tile's cells with the result of the pass.
func (w *worker) commit(t *tile) {
	switch {
	case t.nextLive.rows == 0:
		w.spares.put(w.pool, t.cells)
		t.cells = nil
	case t.awake == t.groups:
		t.cells, t.next = t.next, t.cells
	default:
		if t.cells == nil {
			t.cells = w.pool.getDead()
		}
		for s := range t.changed.rows.spans() {
			for word := range w.words {
				copy(t.cells[word*w.pitch:][s.top:s.bottom], t.next[word*w.pitch+s.top:])
			}
		}
	}
	w.spares.put(w.pool, t.next)
	t.next, t.live = nil, t.nextLive
}
