package tiled

import (
	"lifeboard/bitgrid/internal/crew"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/plane"
)

// wakingWork is about the number of vectors in a pass that repay waking one
// more worker.
const wakingWork = 3000

// A hand is a worker, with what it keeps to itself during a pass.
type hand struct {
	*worker
	spares spares
	growth census
}

// pass computes the awake rows for the planned number of generations.
//
// Tiles are updated in place, yet each must be read as it was by all of its
// neighbours. So a tile counts the readers that it still has, and whoever is the
// last puts its result in. Stints go in reading order, which keeps about one row
// of tiles waiting in each queue, whatever the number of workers.
func (s *Store) pass() {
	awake, work := s.schedule.awake, 0
	s.upcoming = s.upcoming[:0]
	for _, t := range awake {
		var cells []uint64
		if t.awake == t.groups {
			cells = t.cells
		}
		s.upcoming = append(s.upcoming, cells)
		readers := int32(0)
		for other := range t.neighbours {
			if other.awake != 0 {
				readers++
			}
		}
		t.readers.Store(readers)
		work += t.awake.count() * s.words
	}

	hands := s.hire(crew.Size(s.workers, len(awake), work/wakingWork))
	if len(hands) == 1 {
		s.advanceStint(hands[0], 0, len(awake))
	} else {
		length := stintLength(len(awake), s.workers)
		crew.Share(plane.CeilDiv(len(awake), length), len(hands), s.queues(), func(worker, stint int) {
			s.advanceStint(hands[worker], stint*length, min((stint+1)*length, len(awake)))
		})
	}

	for _, h := range hands {
		for i, growth := range h.growth {
			s.schedule.census[i] += growth
		}
		h.growth = census{}
		h.spares.flush(s.pool)
	}
	for _, t := range awake {
		t.awake = 0
		if t.changed.rows != 0 {
			s.stirred = append(s.stirred, t)
		}
	}
	s.schedule.awake = awake[:0]
}

// hire returns n hands.
func (s *Store) hire(n int) []*hand {
	for len(s.hands) < n {
		s.hands = append(s.hands, &hand{worker: newWorker(s.layout, s.kernel, s.config.Rule)})
	}
	return s.hands[:n]
}

// queues returns how many queues a pass may have. Up to three rows of results wait
// for each, so a queue must be many rows of tiles deep, unless there are few tiles.
func (s *Store) queues() int {
	const fewTiles, leastRows = 512, 32
	awake := s.schedule.awake
	if len(awake) <= fewTiles {
		return s.workers
	}
	return max(1, (awake[len(awake)-1].row-awake[0].row+1)/leastRows)
}

// reserve makes sure that the planned pass has the memory to finish.
//
// A result waits until the tiles below it are done, so the results of two
// rows of tiles can be waiting, and of three more for each further queue,
// besides those around each worker's stint.
func (s *Store) reserve() error {
	awake := s.schedule.awake
	var empty, uncounted, inRow, waiting, above int
	for i, t := range awake {
		if t.cells == nil {
			empty++
		}
		if s.schedule.kind.census && t.counts == nil {
			uncounted++
		}
		if i > 0 && t.row != awake[i-1].row {
			above, inRow = inRow, 0
		}
		inRow++
		waiting = max(waiting, 2*min(above, inRow))
	}
	hands := crew.Size(s.workers, len(awake), len(awake))
	waiting = min(waiting*(min(s.queues(), hands)*3-1)/2+3*longestStint(s.workers)*hands, len(awake)-empty)
	return s.pool.reserve(empty+waiting, uncounted*countsBytes)
}

// advanceStint advances some of the awake tiles. Most often the hand goes on
// with those that follow them.
func (s *Store) advanceStint(h *hand, first, end int) {
	for i := first; i < end; i++ {
		t := s.schedule.awake[i]
		// The next tile is read as this one's halo; the one after is still in
		// main memory, and can travel while the adders are busy.
		h.hints = kernel.Hints{}
		if i+2 < len(s.upcoming) {
			h.hints[0] = s.upcoming[i+2]
		}
		s.advanceTile(h, t)
		for other := range t.neighbours {
			if other.awake != 0 && other.readers.Add(-1) == 0 {
				s.commit(other, other.awake, other.next, other.nextLive, &h.spares)
				other.next = nil
			}
		}
	}
}

// advanceTile computes a tile's awake rows into its next block.
func (s *Store) advanceTile(h *hand, t *tile) {
	kind := s.schedule.kind
	t.next, t.nextLive = h.spares.get(s.pool), t.live.without(t.awake)
	if t.awake == t.groups {
		h.hints[1] = t.next
	}
	if kind.census && t.counts == nil {
		t.counts = new(tileCounts)
		s.pool.budget.Overdraw(countsBytes)
	}
	for rows := range t.awake.spans() {
		h.gather(t, rows, kind.length)
		for generation := 1; generation <= kind.length; generation++ {
			h.step(generation)
			if kind.census {
				h.growth.update(t, rows, generation, h.count(generation))
			}
		}
		live, changed := h.scatter(kind.length, t.next, t.view())
		t.nextLive, t.changed = t.nextLive.or(live), t.changed.or(changed)
	}
}
