package dense

import (
	"sync"

	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/workers"
)

// workForWorker is about the number of groups of words in a pass that justify starting one
// more worker.
const workForWorker = 1500

// A passWorker is a worker, with what it has of its own during a pass.
type passWorker struct {
	*worker
	freeBuffers  freeBuffers
	growth       populations
	partlyAsleep bool // whether it has met a tile that will not wake all its own rows
}

// Workers are large, and a small grid may need one only for microseconds.
var idleWorkers = sync.Pool{New: func() any { return &passWorker{worker: newWorker()} }}

// pass computes the awake rows for the planned number of generations.
//
// Tiles are updated in place, yet each must be read as it was by all of its
// neighbours. So a tile counts the readers that it still has, and whoever is the
// last puts its result in. Chunks go in reading order, which keeps about one row
// of tiles waiting in each queue, whatever the number of workers.
func (s *Store) pass() {
	awake := s.schedule.awake
	s.passWorkers[0].changedParts = 0
	s.takeWorkers(workers.Count(s.workers, len(awake), s.schedule.work/workForWorker))
	if len(s.passWorkers) == 1 {
		s.advanceChunk(s.passWorkers[0], 0, len(awake))
	} else {
		length := chunkLength(len(awake), s.workers)
		workers.Share(space.CeilDiv(len(awake), length), len(s.passWorkers), s.queues(), func(worker, chunk int) {
			s.advanceChunk(s.passWorkers[worker], chunk*length, min((chunk+1)*length, len(awake)))
		})
	}

	partlyAsleep := false
	s.schedule.changedParts = 0
	for _, w := range s.passWorkers {
		for i, growth := range w.growth {
			s.schedule.populations[i] += growth
		}
		partlyAsleep = partlyAsleep || w.partlyAsleep
		s.schedule.changedParts += w.changedParts
		w.growth, w.partlyAsleep, w.changedParts = populations{}, false, 0
		w.freeBuffers.flush(s.pool)
	}
	s.schedule.close(partlyAsleep, s.config.Band.Joined())
}

// takeWorkers makes sure of n workers, until they are returned.
func (s *Store) takeWorkers(n int) {
	for len(s.passWorkers) < n {
		w := idleWorkers.Get().(*passWorker)
		w.layout, w.kernel, w.rule, w.prefetchList = s.layout, s.kernel, s.config.Rule, prefetchList{}
		s.passWorkers = append(s.passWorkers, w)
	}
}

func (s *Store) returnWorkers() {
	for i, w := range s.passWorkers {
		w.tile, s.passWorkers[i] = nil, nil
		clear(w.parts[:cap(w.parts)]) // which would keep the cells from the collector
		idleWorkers.Put(w)
	}
	s.passWorkers = s.passWorkers[:0]
}

// queues returns how many queues a pass may have. Up to three rows of results wait
// for each, so a queue must be many rows of tiles deep, unless there are few tiles.
func (s *Store) queues() int {
	const fewTiles, leastRows = 512, 32
	awake := s.schedule.awake
	if len(awake) <= fewTiles {
		return s.workers
	}
	return max(1, (awake[len(awake)-1].Row-awake[0].Row+1)/leastRows)
}

// reserve makes sure that the planned pass has the memory to finish.
//
// A result waits until the tiles below it are done, so the results of two
// rows of tiles can be waiting, and of three more for each further queue,
// besides those around each worker's chunk.
func (s *Store) reserve() error {
	awake := s.schedule.awake
	var empty, uncounted, inRow, waiting, above int
	for i, t := range awake {
		if t.cells == nil {
			empty++
		}
		if s.schedule.counting && t.counts == nil {
			uncounted++
		}
		if i > 0 && t.Row != awake[i-1].Row {
			above, inRow = inRow, 0
		}
		inRow++
		waiting = max(waiting, 2*min(above, inRow))
	}
	passWorkers := workers.Count(s.workers, len(awake), len(awake))
	waiting = min(waiting*(min(s.queues(), passWorkers)*3-1)/2+3*chunkLength(len(awake), s.workers)*passWorkers, len(awake)-empty)
	return s.pool.reserve(empty+waiting, uncounted*countsBytes)
}

// advanceChunk advances some of the awake tiles. Most often the worker goes on
// with those that follow them.
func (s *Store) advanceChunk(w *passWorker, first, end int) {
	awake := s.schedule.awake
	for i := first; i < end; i++ {
		w.prefetchList = prefetchList{}
		if i+2 < len(awake) { // the next tile is read as this one's halo
			w.prefetchList = prefetchListOf(awake[i+2])
		}
		s.advanceTile(w, awake[i])
		for t := range awake[i].neighbours {
			if t.awake != 0 && t.unread.Add(-1) == 0 {
				s.commit(t, t.awake, t.next, t.nextLive, &w.freeBuffers)
				t.next = nil
				t.resetReaders()
			}
		}
	}
}

// advanceTile computes a tile's awake rows into its next buffer.
func (s *Store) advanceTile(w *passWorker, t *tile) {
	length, counting := s.schedule.length, s.schedule.counting
	t.next, t.nextLive = w.freeBuffers.get(s.pool), t.live.without(t.awake)
	t.changed, t.still = marks{}, t.still&^t.awake
	if t.awake == t.groups {
		w.prefetchList.target = kernel.AddressOf(t.next)
	}
	if counting {
		t.uncounted &^= t.awake
	} else {
		t.uncounted |= t.awake
	}
	if counting && t.counts == nil {
		t.counts = new(tileCounts)
		s.pool.budget.Overdraw(countsBytes)
	}
	for rows := range t.awake.spans() {
		w.gather(t, rows, length)
		for generation := 1; generation <= length; generation++ {
			w.step()
			if counting {
				w.growth.update(t, rows, generation, w.count())
			}
		}
		live, changed := w.scatter(t.next, t.view())
		t.nextLive, t.changed = t.nextLive.or(live), t.changed.or(changed)
	}
	w.partlyAsleep = w.partlyAsleep || t.changed.rows.spread()&t.own != t.own
}
