package dense

import (
	"cmp"
	"sync"

	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/workers"
)

const (
	// workForWorker is about the number of groups of words in a pass that justify starting one
	// more worker.
	workForWorker = 750
	// While tiles are interleaved, a pass finds out which rows it has changed once in so many generations.
	generationsForCheck = 192
)

// A passWorker is a worker, with what it has of its own during a pass.
type passWorker struct {
	*worker
	growth totals
}

// Workers are large, and a small grid may need one only for microseconds.
var idleWorkers = sync.Pool{New: func() any { return &passWorker{worker: newWorker()} }}

// reserve gives each awake tile a buffer, and makes sure that the planned pass has the memory to finish.
func (s *Store) reserve() error {
	var empty, uncounted int
	for _, t := range s.schedule.awake {
		if t.cells == nil {
			empty++
		}
		if s.schedule.counting && t.counts == nil {
			uncounted++
		}
	}
	if err := s.pool.reserve(empty, uncounted*countsBytes); err != nil || empty == 0 {
		return err
	}
	for _, t := range s.schedule.awake {
		if t.cells == nil {
			t.cells = s.pool.get(true)
		}
	}
	return nil
}

// reorder puts the rows of every tile in the other order.
func (s *Store) reorder() {
	tiles := s.tilesWith(s.Area, func(t *tile) bool { return t.cells != nil })
	s.eachTile(tiles, len(tiles)*s.words*space.CeilDiv(s.Height, group), func(w *passWorker, i int) {
		t := tiles[i]
		if w.begin(t, t.whole(), s.deepest, w.room); s.interleaved {
			w.copyWindow(w.room, s.columnsOf(t))
			t.live, _ = w.scatter()
		} else {
			w.gather()
			w.copyWindow(s.columnsOf(t), w.room)
		}
	})
	for _, t := range tiles {
		s.dropIfDead(t)
	}
	s.interleaved, s.unchecked, s.marginsFilled = !s.interleaved, 0, false
}

// pass computes the awake rows for the planned number of generations.
func (s *Store) pass() {
	awake := s.schedule.awake
	s.countReaders(awake, s.schedule.length)
	if s.unchecked += max(s.schedule.length, passLength); !s.interleaved || s.unchecked >= s.generationsForCheck {
		s.unchecked = 0
	}
	for _, w := range s.passWorkers {
		w.changedParts = 0
	}
	s.eachTile(awake, s.schedule.work, func(w *passWorker, i int) {
		// Most often a worker goes on with the next tile.
		if i+1 < len(awake) && awake[i+1].awake == awake[i+1].groups && awake[i].awake == awake[i].groups {
			w.window.Prefetch, w.window.Lines = kernel.AddressOf(awake[i+1].cells), space.CeilDiv(s.pitch, lineWords*max(s.schedule.length, passLength))
		}
		s.advanceTile(w, awake[i])
		w.window.Lines = 0
	})

	s.marginsFilled = s.interleaved
	changedParts := 0
	for _, w := range s.passWorkers {
		for i, growth := range w.growth {
			s.schedule.totals[i].Add(growth)
		}
		changedParts, w.growth = changedParts+w.changedParts, totals{}
	}
	if s.unchecked > 0 { // the last figure stands, or else all are taken to have changed
		changedParts = cmp.Or(s.schedule.changedParts, 64*s.schedule.work/s.words)
	}
	s.schedule.close(changedParts)
}

// eachTile shares some tiles among as many workers as their work is worth.
func (s *Store) eachTile(tiles []*tile, work int, do func(w *passWorker, i int)) {
	count := workers.Count(s.workers, len(tiles), work/workForWorker)
	s.takeWorkers(count)
	s.eachIndex(len(tiles), count, func(worker, i int) { do(s.passWorkers[worker], i) })
}

// takeWorkers makes sure of n workers, until they are returned.
func (s *Store) takeWorkers(n int) {
	for len(s.passWorkers) < n {
		w := idleWorkers.Get().(*passWorker)
		w.storage, w.rule, w.changedParts = s.storage, s.schedule.rule, 0
		s.passWorkers = append(s.passWorkers, w)
	}
}

func (s *Store) returnWorkers() {
	for i, w := range s.passWorkers {
		// These would keep the cells from the collector.
		w.storage, w.tile, w.cells, s.passWorkers[i] = nil, nil, view{}, nil
		w.window.Place(kernel.Columns{}, 0, 0)
		idleWorkers.Put(w)
	}
	s.passWorkers = s.passWorkers[:0]
}

// advanceTile computes a tile's awake rows.
func (s *Store) advanceTile(w *passWorker, t *tile) {
	length := s.schedule.length
	t.still &^= t.awake
	if s.schedule.counting {
		t.uncounted &^= t.awake
		if t.counts == nil {
			t.counts = new(tileCounts)
			s.pool.budget.Overdraw(countsBytes)
		}
	} else {
		t.uncounted |= t.awake
	}
	s.release(t, length)
	if s.interleaved {
		s.advanceWhole(w, t)
		return
	}
	t.live, t.changed = t.live.without(t.awake), marks{}
	for rows := range t.awake.spans() {
		w.begin(t, rows, length, w.room)
		w.gather()
		s.advanceWindow(w)
		live, changed := w.scatter()
		t.live, t.changed = t.live.or(live), t.changed.or(changed)
	}
}

// advanceWhole advances an interleaved tile where it lies.
func (s *Store) advanceWhole(w *passWorker, t *tile) {
	cells, check := s.columnsOf(t), s.unchecked == 0
	if w.begin(t, t.whole(), s.deepest, cells); check {
		w.copyWindow(w.room, cells)
	}
	s.advanceWindow(w)
	t.live, t.changed = everywhere(t.groups), everywhere(t.groups)
	if check {
		changed, parts := w.compare(cells)
		t.changed, w.changedParts = changed, w.changedParts+parts
	}
	s.fillMarginsAhead(t)
}

// advanceWindow completes the halo and computes the generations of a pass. It counts them if that is asked for.
func (s *Store) advanceWindow(w *passWorker) {
	if w.fetchHalo(s.schedule.length, true); s.schedule.counting && s.schedule.changes {
		w.count(true) // which keeps the cells to compare with
	}
	for generation := 1; generation <= s.schedule.length; generation++ {
		w.step()
		if s.schedule.counting {
			w.growth.update(w.tile, w.span, generation, w.count(s.schedule.changes))
		}
	}
	w.window.MoveBack(s.kernel)
}
