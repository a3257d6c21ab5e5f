package sparse

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/workers"
)

// A schedule is what is known about the work in the next pass. Rows sleep as they do
// in package dense.
type schedule struct {
	length    int // of the last pass, or 0
	awake     []*tile
	done      []*tile // those that the last pass computed
	uncounted bool    // whether the counts of some tile are out of date
	totals

	// A pass first computes how its tiles change, and then changes them.
	results []chunkResult
	// Computed counts the tiles of all passes so far.
	Computed int64
}

// totals are what all tiles, or the changes to some, add up to.
type totals struct {
	changing    int // tiles
	populations [passLength]int64
}

// A chunkResult is the outcome of a pass over some of the awake tiles.
type chunkResult struct {
	changes []change
	flips   []uint64 // for each row of those, the cells that change
	totals
}

type change struct {
	tile *tile
	rows uint64
}

const (
	// changeBytes is about what an awake tile takes in the results of a pass.
	changeBytes = 250
	// chunkTiles is the tiles in a chunk.
	chunkTiles = 128
	// TilesForWorker is how many awake tiles justify one more worker.
	TilesForWorker = 512
	// tilesInCall is about how many are computed in a call of Advance, if its passes are small.
	tilesInCall = 1024
)

// reset empties the schedule, and keeps its room.
func (p *schedule) reset() {
	*p = schedule{awake: p.awake[:0], done: p.done[:0], results: p.results}
}

// Advance implements [store.Store].
func (s *Store) Advance(_ context.Context, n int64, watch store.Watch) (advanced int64, static bool, err error) {
	longest, enough := int64(passLength), s.Computed+tilesInCall
	for passes := 0; advanced < n && (s.Computed < enough || advanced%geometry.PassLength != 0); passes++ {
		length := min(n-advanced, longest)
		if err := s.check(passes == 0); err != nil {
			if advanced > 0 {
				break // the next call will say so
			}
			return 0, false, err
		}
		s.compute(int(length), watch.Populations != nil)
		static = watch.Static && s.changing == 0
		if static && length > 1 {
			longest = 1 // to find the first static generation, the pass is done again
			continue
		}
		s.commit()
		advanced += length
		if watch.Populations != nil {
			for _, population := range s.populations[:length] {
				watch.Populations(population)
			}
			s.Computed++ // so that the call of Advance ends, though all may sleep
		}
		if static {
			return advanced, true, nil
		}
		if left := n - advanced; len(s.awake) == 0 && watch.Populations == nil && length == passLength {
			advanced += left - left%length // every further pass would change nothing
		}
	}
	return advanced, false, nil
}

// check makes sure that the pattern has not outgrown the memory or the open plane. After the
// first pass of a call of Advance, only new tiles can have changed that.
func (s *Store) check(first bool) error {
	if !first && !s.grown {
		return nil
	}
	s.grown = false
	return cmp.Or(s.reserve(0), s.CheckSpread(s.extent))
}

// compute finds how a pass changes the awake tiles.
func (s *Store) compute(length int, populations bool) {
	if length != s.length || populations && s.uncounted {
		for _, t := range s.all {
			if length != s.length || !t.counted {
				s.wake(t, span(t.height))
			}
		}
	}
	s.length, s.uncounted = length, !populations
	s.Computed += int64(len(s.awake))

	count := space.CeilDiv(len(s.awake), chunkTiles)
	s.results = slices.Grow(s.results[:0], count)[:count]
	workerCount := workers.Count(s.config.Workers, count, len(s.awake)/TilesForWorker)
	for len(s.workers) < workerCount {
		s.workers = append(s.workers, &worker{Store: s, block: s.config.Kernel.NewBlock(64, false), original: kernel.NewCells()})
	}
	if workerCount == 1 {
		for i := range count {
			s.computeChunk(s.workers[0], i, populations)
		}
	} else {
		workers.Share(count, workerCount, workerCount, func(worker, i int) { s.computeChunk(s.workers[worker], i, populations) })
	}
	for i := range s.results {
		s.changing += s.results[i].changing
		for generation := 0; populations && generation < passLength; generation++ {
			s.populations[generation] += s.results[i].populations[generation]
		}
	}
	s.awake, s.done = s.done[:0], s.awake
}

func (s *Store) computeChunk(w *worker, i int, populations bool) {
	into := &s.results[i]
	into.changes, into.flips, into.totals = into.changes[:0], into.flips[:0], totals{}
	w.advance(s.awake[i*chunkTiles:min((i+1)*chunkTiles, len(s.awake))], populations, into)
}

// commit makes the changes that were computed, and removes the tiles that have no live cell left nearby.
func (s *Store) commit() {
	for i := range s.results {
		flips := s.results[i].flips
		for _, c := range s.results[i].changes {
			n := bits.OnesCount64(c.rows)
			s.wakeAround(c.tile, c.rows, c.tile.flip(c.rows, flips[:n]))
			flips = flips[n:]
		}
	}
	for _, t := range s.done {
		if t.live.rows|t.awake == 0 && t.liveAround()&spread(span(t.height)) == 0 {
			for generation, count := range t.counts {
				s.populations[generation] -= int64(count)
			}
			s.remove(t)
		}
	}
}

// wakeAround wakes all that lies within a pass of some rows and columns of a tile.
func (s *Store) wakeAround(t *tile, rows, columns uint64) {
	rows = spread(rows)
	s.wakeColumn(t, 1, rows)
	if columns&westSide != 0 {
		s.wakeColumn(t, 0, rows)
	}
	if columns&t.eastSide() != 0 {
		s.wakeColumn(t, 2, rows)
	}
}

// wakeColumn wakes some rows, counted as in t, in column j of the tiles around it.
func (s *Store) wakeColumn(t *tile, j int, rows uint64) {
	if level := s.neighbour(t, 1, j); level != nil {
		s.wake(level, rows&span(t.height))
	}
	if rows&haloBits != 0 {
		if above := s.neighbour(t, 0, j); above != nil {
			s.wake(above, rows&haloBits<<(above.height&63))
		}
	}
	if beyond := rows >> (t.height & 63) &^ haloBits; beyond != 0 {
		if below := s.neighbour(t, 2, j); below != nil {
			s.wake(below, beyond)
		}
	}
}

// neighbour returns t.near[i][j], which it makes unless an edge is in the way.
func (s *Store) neighbour(t *tile, i, j int) *tile {
	if other := t.near[i][j]; other != noTile {
		return other
	}
	return s.addBeside(t, i, j)
}

func (s *Store) addBeside(t *tile, i, j int) *tile {
	if at, ok := s.Beside(t.Place, i, j); ok {
		return s.add(at)
	}
	return nil
}

func (p *schedule) wake(t *tile, rows uint64) {
	if t.awake == 0 {
		p.awake = append(p.awake, t)
	}
	t.awake |= rows
}
