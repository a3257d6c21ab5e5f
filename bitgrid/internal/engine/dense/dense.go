// Package dense is the engine for dense patterns and for several processes. It cuts a universe
// into tiles of up to 1,024 × 2,048 cells, and advances them in place, a pass of 12 to 96 generations at a time.
//
//  1. The schedule wakes the rows near any cell that the last pass, or an edit, has changed.
//     All other rows sleep: they are not computed, because this pass would leave them as they are.
//  2. A tile with awake rows gets a halo from its neighbours, as deep as the pass is long. See halo.go.
//  3. While nearly all of a grid is awake, each tile is stored as a window of the kernel, which
//     advances it where it lies. Otherwise, or if the tiles have too few rows for that, a worker copies each span of awake rows to a window and back.
//
// It has three parts. The storage holds the tiles, and reads and edits them. The
// schedule decides which rows a pass must compute. A worker computes them.
package dense

import (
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
	unchecked    int // the generations since the last pass that found out which rows it changed
}

// Engine declares what the engine can do.
var Engine = store.Engine{
	New: func(config store.Config) store.Store {
		if isNarrow(config) {
			return newTransposed(config)
		}
		return New(config)
	},

	Edges: []space.Edges{space.Hard, space.Torus, space.Open}, Ranks: true, FingerprintStride: store.TileStride,
}

// New returns a store of dead cells.
func New(config store.Config) *Store { return newAtScale(config, fullScale) }

func newAtScale(config store.Config, scale scale) *Store {
	l := newLayout(config, scale)
	cells := &storage{
		layout: l, kernel: config.Kernel, shuffle: shuffles()[l.words], workers: config.Workers,
		pool: &pool{bufferWords: l.bufferWords(), budget: config.Budget}, tiles: map[space.Place]*tile{},
	}
	return &Store{storage: cells, config: config, schedule: schedule{cells: cells}, haloExchange: haloExchange{band: config.Band}}
}

// Advance implements [store.Store].
func (s *Store) Advance(_ context.Context, n int64, watch store.Watch) (advanced int64, static bool, err error) {
	all, length := s.config.Band.Group, int(min(n, int64(s.usual)))
	s.haloExchange.exchange(s.storage)
	active := s.schedule.isActive()
	if s.longest > passLength && n > passLength && watch.Counts == nil && !all.Any(!active) {
		length = int(min(n, int64(s.longest)))
	}
	s.schedule.plan(s.config.Rule.From(watch.Odd), length, watch, active)
	if err := s.config.CheckSpread(s.extent); err != nil {
		return 0, false, err
	}
	if err := s.reserve(); err != nil {
		return 0, false, err
	}
	s.takeWorkers(1)
	defer s.returnWorkers()
	if s.interleaved != (active && s.holdsWindow) {
		s.reorder()
	}

	// A universe that turns static stays so, and the whole pass does no harm.
	advanced = int64(length)
	if watch.Static && s.passIfChanging() {
		return advanced, false, nil
	}
	if !watch.Static {
		s.schedule.witness = witness{} // nothing keeps it true through this pass
	} else if first := s.schedule.firstStatic(s.passWorkers[0].worker, all); first > 0 {
		advanced, static = int64(first), true
	}
	if !static && watch.Counts == nil && !all.Any(len(s.schedule.awake) > 0) {
		advanced = n - n%advanced // every further pass would end as the last did
	}
	s.pass()
	if watch.Counts != nil {
		s.schedule.totals.report(int(advanced), all, watch.Counts)
	}
	return advanced, static, nil
}

// Equal implements [store.Store].
func (s *Store) Equal(other store.Store) bool {
	if o, ok := other.(*Store); ok && o.Tiling == s.Tiling && o.margin == s.margin && o.words == s.words {
		return s.within(o.storage) && o.within(s.storage)
	}
	return store.SameCells(s, other, s.Area)
}

// Distance implements [store.Store].
func (s *Store) Distance(other store.Store) int64 { return store.Distance(s, other, s.Area) }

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
	s.schedule, s.unchecked = schedule{cells: s.storage}, 0
	s.clear()
}
