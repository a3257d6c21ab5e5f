package sparse

import (
	"context"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/space"
)

// A schedule is what is known about the next pass, besides the lists of awake tiles.
type schedule struct {
	phase int   // that holds the cells
	next  int64 // the number of the next pass

	// What is known of sleeping tiles holds only for passes like the last two.
	length         int
	odd            bool // whether the last began at an odd generation
	counting       bool
	changes        bool                        // whether the last that counted did so for changes too
	fullPasses     int                         // that have yet to compute every tile
	again          []*tile                     // that the pass after the next must compute, whatever the next changes
	totals         [2][passLength]store.Counts // the sums of the counts, while passes count
	lostToSingles  int64                       // the tiles that passes of one generation have computed, since the last call that needed those
	firstUncounted int64                       // the first pass that has computed tiles since the last that counted, or 0

	witness    space.Place // of the last tile that was found to be changing
	prefetches bool
	nextReview int64 // of the workers, as a value of Computed

	// Computed counts the tiles of all passes so far.
	Computed int64
}

// tilesInCall is about how many tiles are computed in a call of Advance, if its passes are small.
// Each further worker adds tilesForHelper, since it is slow to start.
const tilesInCall, tilesForHelper = 1 << 12, 1 << 18

// Advance implements [store.Store].
func (s *Store) Advance(_ context.Context, n int64, watch store.Watch) (advanced int64, static bool, err error) {
	defer s.team.Stop()
	if n%passLength != 0 {
		s.lostToSingles = 0
	}
	enough := s.Computed + tilesInCall + int64(s.workerCount-1)*tilesForHelper
	for advanced < n && !static && (s.Computed < enough || advanced%geometry.PassLength != 0) {
		if err := s.prepare(); err != nil {
			if advanced > 0 {
				break // the next call will say so
			}
			return 0, false, err
		}
		from, length := s.phase, s.lengthFor(n-advanced)
		s.plan(length, watch.After(advanced))
		if s.pass(); watch.Static && !s.witnessOscillates() {
			// A universe that turns static stays so, and the whole pass has done no harm.
			for generation := length; generation > 0 && !s.anyChanges(from, generation); generation-- {
				length, static = generation, true
			}
		}
		advanced += int64(length)
		if s.counting {
			for _, counts := range s.totals[from][:length] {
				watch.Counts(counts)
			}
			s.Computed++ // so that the call ends, though all may sleep
		} else if left := n - advanced; !static && s.fullPasses == 0 && s.Awake() == 0 {
			advanced += left - left%(2*passLength) // every two further passes would change nothing
		}
	}
	return advanced, static, nil
}

// lengthFor returns the length of the next pass, given the generations that are left: 3 or 1. Blinkers sleep under both, but a
// change from one to the other computes every tile twice. So passes of 1 go on until they have cost, or would cost, as much as that.
func (s *Store) lengthFor(left int64) int {
	const passTiles = 8 // that take as long as a pass of none
	each := int64(s.Awake() + passTiles)
	if left >= passLength && (s.length != 1 || left > (2*passLength*s.tileCount()-s.lostToSingles)/each) {
		return passLength
	}
	s.lostToSingles += each
	return 1
}

// prepare links the tiles of a new universe. It makes sure that the pattern has not outgrown the memory or the open plane.
func (s *Store) prepare() error {
	if s.length == 0 {
		for t := range s.all {
			s.wakeAround(t, t.Reached(&t.Cells[s.phase]))
		}
	}
	for _, h := range s.shards {
		if unmade := h.unmade; unmade != nil {
			h.unmade = nil
			for _, l := range unmade {
				s.follow(l, nil)
			}
			if h.unmade != nil {
				return h.shortage
			}
		}
	}
	if places := s.places(); places != s.checked {
		if err := s.CheckSpread(s.cellsOf(places)); err != nil {
			return err
		}
		s.checked = places
	}
	return nil
}

// plan readies a pass. It wakes every tile, for this pass and the next, if it is not like the last.
func (s *Store) plan(length int, watch store.Watch) {
	counting, follows := watch.Counts != nil, s.config.Rule.From(watch.Odd) == s.config.Rule.From(s.odd != (s.length%2 != 0))
	s.odd = watch.Odd
	if s.Computed >= s.nextReview {
		s.chooseWorkers()
	}
	lacksChanges := counting && watch.Changes && !s.changes
	if counting {
		s.changes = watch.Changes
	}
	if length != s.length || !follows || lacksChanges {
		s.fullPasses, s.totals = 2, [2][passLength]store.Counts{}
		for t := range s.all {
			t.counts = blank.counts
		}
	} else if counting && s.firstUncounted != 0 {
		s.recount()
	}
	s.length, s.counting = length, counting
	if s.fullPasses > 0 {
		s.fullPasses--
		for t := range s.all {
			s.shards[t.shard].wake(t)
		}
	}
}

// recount adds up the tiles' counts, and has the next two passes bring up to date those that have been computed without counting.
func (s *Store) recount() {
	s.totals = [2][passLength]store.Counts{}
	for t := range s.all {
		for phase, counts := range t.counts {
			for generation := range s.length {
				s.totals[phase][generation].Add(counts.of(generation))
			}
		}
		if t.woken >= s.firstUncounted {
			s.wakeTwice(t)
		}
	}
}

// wakeTwice wakes a tile for the next two passes.
func (s *Store) wakeTwice(t *tile) {
	if s.shards[t.shard].wake(t); t.lists&inAgain == 0 {
		t.lists, s.again = t.lists|inAgain, append(s.again, t)
	}
}

// pass computes the other phase of the awake tiles, and wakes those of the next pass.
func (s *Store) pass() {
	awake := s.Awake()
	s.Computed, s.prefetches = s.Computed+int64(awake), awake > s.cachedTiles
	if s.counting {
		s.firstUncounted = 0
	} else if s.firstUncounted == 0 && awake > 0 {
		s.firstUncounted = s.next
	}
	s.next++
	for len(s.workers) < s.workerCount {
		s.workers = append(s.workers, s.newWorker())
	}
	if len(s.shards) == 1 {
		s.workers[0].advance(s.shards[0])
	} else {
		s.team.Share(len(s.shards), s.workerCount, func(worker, i int) { s.workers[worker].advance(s.shards[i]) })
	}
	for _, h := range s.shards {
		for _, l := range h.foreign {
			s.follow(l, nil)
		}
		for generation, growth := range h.growth {
			s.totals[s.phase][generation].Add(growth)
		}
		h.foreign = h.foreign[:0]
	}
	for _, h := range s.shards {
		for _, t := range h.emptied {
			h.removeIfDead(t, false)
		}
		h.emptied = h.emptied[:0]
	}
	for _, t := range s.again {
		t.lists &^= inAgain
		s.shards[t.shard].wake(t)
	}
	s.again, s.phase = s.again[:0], 1-s.phase
}
