// Package dense is the engine for dense patterns and for several processes. It cuts a universe
// into tiles of about 480 × 1,000 cells, and advances them a pass of 12 or 24 generations at a time.
//
//  1. The schedule wakes the rows near any cell that the last pass, or an edit, has changed.
//     All other rows sleep: they are not computed, because this pass would leave them as they are.
//  2. A worker copies the awake rows of a tile, with a halo as deep as the pass is long, into
//     a window. It advances the window, and copies the rows to a new buffer.
//  3. A tile takes that buffer once all of its neighbours have read its old cells.
//
// It has three parts. The storage holds the tiles, and reads and edits them. The
// schedule decides which rows a pass must compute. A worker computes them. Only
// the [Store] knows all three.
package dense

import (
	"cmp"
	"context"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
)

// A Store is a [store.Store] of tiles.
type Store struct {
	*storage
	config       store.Config
	schedule     schedule
	haloExchange haloExchange
	passWorkers  []*passWorker
}

// Engine declares what the engine can do.
var Engine = store.Engine{
	New:   func(config store.Config) store.Store { return New(config) },
	Edges: []space.Edges{space.Hard, space.Torus, space.Open}, Rules: store.WithoutB0, Ranks: true, FingerprintStride: store.TileStride,
}

// New returns a store of dead cells.
func New(config store.Config) *Store {
	l := newLayout(config.Universe, config.Band.Size())
	cells := &storage{
		layout: l, band: config.Band.Rect, kernel: config.Kernel, shuffle: shuffles()[l.words], workers: config.Workers,
		pool: &pool{bufferWords: l.bufferWords(), budget: config.Budget}, tiles: map[space.Place]*tile{},
	}
	return &Store{storage: cells, config: config, schedule: schedule{cells: cells}, haloExchange: haloExchange{band: config.Band}}
}

// Advance implements [store.Store].
func (s *Store) Advance(_ context.Context, n int64, watch store.Watch) (advanced int64, static bool, err error) {
	all, length := s.config.Band.Group, int(min(n, int64(s.reach)))
	if err := s.haloExchange.exchange(s.storage); err != nil {
		return 0, false, err
	}
	if s.schedule.plan(length, watch.Populations != nil) {
		if err := cmp.Or(s.config.CheckSpread(s.extent), s.reserve()); err != nil {
			return 0, false, err
		}
	}
	if n >= int64(s.deepest) && s.deepest > passLength && watch.Populations == nil {
		length = s.schedule.lengthen(all)
	}
	s.takeWorkers(1)
	defer s.returnWorkers()

	// A universe that turns static stays so, and the whole pass does no harm.
	advanced = int64(length)
	if !watch.Static {
		s.schedule.knownChange = knownChange{} // nothing keeps it true through this pass
	} else if first := s.schedule.firstStatic(s.passWorkers[0].worker, all); first > 0 {
		advanced, static = int64(first), true
	}
	if !static && watch.Populations == nil && !all.Any(len(s.schedule.awake) > 0) {
		advanced = n - n%advanced // every further pass would end as the last did
	}
	s.pass()
	if watch.Populations != nil {
		s.schedule.populations.report(int(advanced), all, watch.Populations)
	}
	return advanced, static, nil
}

// Fingerprint implements [store.Store].
func (s *Store) Fingerprint() uint64 { return uint64(store.SumOfPatches(s, s.config)) }

// Equal implements [store.Store].
func (s *Store) Equal(other store.Store) bool { return store.SameCells(s, other, s.Area) }

// Copy implements [store.Store].
func (s *Store) Copy(from store.Store) error {
	s.empty()
	return s.copy(from.(*Store).storage)
}

// Clear implements [store.Store].
func (s *Store) Clear() {
	s.empty()
	s.pool.drain()
}

func (s *Store) empty() {
	for _, t := range s.tiles {
		s.schedule.dropCounts(t)
	}
	s.schedule = schedule{cells: s.storage}
	s.clear()
}
