// Package tiled is the engine that cuts a universe into tiles, and advances those
// that are awake by a pass of several generations at a time. docs/design.md
// explains the terms.
//
// It has three parts. The storage holds the tiles, and reads and edits them. The
// schedule decides which rows a pass must compute. A worker computes them. Only
// the [Store] knows all three.
package tiled

import (
	"cmp"
	"context"

	"lifeboard/bitgrid/internal/plane"
	"lifeboard/bitgrid/internal/store"
)

// A Store is a [store.Store] of tiles.
type Store struct {
	*storage
	config   store.Config
	schedule schedule
	courier  courier
	hands    []*hand
}

// New returns a store of dead cells.
func New(config store.Config) *Store {
	l := newLayout(config.Universe, config.Band.Joined())
	cells := &storage{
		layout: l, band: config.Band.Rect, kernel: config.Kernel, shuffle: shuffles()[l.words], workers: config.Workers,
		pool: &pool{blockWords: l.blockWords(), budget: config.Budget}, tiles: map[plane.Place]*tile{},
	}
	return &Store{storage: cells, config: config, schedule: schedule{cells: cells}, courier: courier{band: config.Band}}
}

// Leap implements [store.Store].
func (s *Store) Leap(_ context.Context, n int64, watch store.Watch) (advanced int64, static bool, err error) {
	all, length := s.config.Band.Group, int(min(n, int64(s.reach)))
	if err := s.courier.exchange(s.storage); err != nil {
		return 0, false, err
	}
	if s.schedule.plan(length, watch.Census != nil) {
		if err := cmp.Or(s.config.CheckSpread(s.extent), s.reserve()); err != nil {
			return 0, false, err
		}
	}
	if n >= int64(s.deepest) && s.deepest > passLength && watch.Census == nil {
		length = s.schedule.lengthen()
	}
	s.hire(1)
	defer s.dismiss()

	// A universe that turns static stays so, and the whole pass does no harm.
	advanced = int64(length)
	if !watch.Static {
		s.schedule.witness = witness{} // nothing keeps it true through this pass
	} else if first := s.schedule.firstStatic(s.hands[0].worker, all); first > 0 {
		advanced, static = int64(first), true
	}
	if !static && watch.Census == nil && !all.Any(len(s.schedule.awake) > 0) {
		advanced = n - n%advanced // every further pass would end as the last did
	}
	s.pass()
	if watch.Census != nil {
		s.schedule.census.report(int(advanced), all, watch.Census)
	}
	return advanced, static, nil
}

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
