// Package sparse is the engine for sparse patterns. Its tiles have 26 × 26 cells, and a pass is three generations.
//
//  1. A tile holds two generations, its phases. A pass reads one phase and overwrites the other.
//  2. The kernel packs four awake tiles into a block, with halos from the tiles that they are linked to. It advances the
//     block and unpacks it, and compares each tile with what it overwrites: that tile six generations before.
//  3. A changed cell wakes the tiles that have it in them or in their halo, which are made if need be. The others
//     sleep, because the next pass would read what the pass before this one did, and write what is already there.
//
// So still lifes and oscillators of period 2, 3 and 6 cost nothing. docs/design.md explains the terms.
package sparse

import (
	"iter"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/workers"
)

// A Store is a [store.Store] of sparse tiles, for one process.
type Store struct {
	space.Tiling
	scale
	config store.Config

	shards  []*shard
	pool    *pool
	checked space.Rect // places that are known to lie within the open plane

	schedule
	workerCount int // that share the shards
	workers     []*worker
	team        workers.Team
}

// Engine declares what the engine can do.
var Engine = store.Engine{
	New:   func(config store.Config) store.Store { return New(config) },
	Edges: []space.Edges{space.Hard, space.Torus, space.Open}, LeastRows: 64, LeastColumns: 64,
	FingerprintStride: store.TileStride,
}

// New returns a store of dead cells.
func New(config store.Config) *Store {
	s := &Store{Tiling: space.NewTiling(config.Universe, Side, 1, Side, 0), scale: fullScale, config: config, pool: &pool{budget: config.Budget}}
	if config.Edges == space.Torus {
		s.Thinnest = passLength
	}
	s.empty()
	return s
}

// fit gives a new tile of a grid its size, and finds whether it is at a side. Tiles keep their full size at
// a wall, where the cells beyond are masked. On a torus the last of a row or a column are smaller.
func (s *Store) fit(t *tile) {
	rect := s.RectOf(t.Place)
	t.atSide = !s.Area.Contains(rect.Grown(passLength))
	if s.Edges == space.Torus {
		t.Height, t.Width = uint8(rect.Rows), uint8(rect.Columns)
		t.atSide = t.atSide || t.Height < Side || t.Width < Side
	}
}

// all yields every tile.
func (s *Store) all(yield func(*tile) bool) {
	for _, h := range s.shards {
		for _, t := range h.all {
			if !yield(t) {
				return
			}
		}
	}
}

func (s *Store) tileCount() (tiles int64) {
	for _, h := range s.shards {
		tiles += int64(len(h.all))
	}
	return tiles
}

// Awake returns how many tiles the next pass must compute.
func (s *Store) Awake() (tiles int) {
	for _, h := range s.shards {
		tiles += len(h.awake)
	}
	return tiles
}

// places returns a rectangle of places that holds every tile.
func (s *Store) places() space.Rect {
	places := s.shards[0].extent
	for _, h := range s.shards[1:] {
		places = places.Union(h.extent)
	}
	return places
}

// cellsOf returns the cells of a rectangle of places.
func (s *Store) cellsOf(places space.Rect) space.Rect {
	if places.Empty() {
		return places
	}
	return s.RectOf(places.Corner()).Union(s.RectOf(space.Place{Row: places.Bottom() - 1, Column: places.Right() - 1}))
}

// Bytes implements [store.Store].
func (s *Store) Bytes() int64 { return s.tileCount() * tileBytes }

// Need implements [store.Store].
func (s *Store) Need(area space.Rect) int64 { return s.BytesOf(area, tileBytes) }

// Clear implements [store.Store].
func (s *Store) Clear() {
	const few = 1024 // tiles, whose room is kept for the next small universe
	s.config.Budget.Release(int64(s.pool.charged) * tileBytes)
	s.pool.charged = 0
	if s.pool.made > few {
		s.shards, s.pool, s.again, s.workers = nil, &pool{budget: s.config.Budget}, nil, nil
	}
	s.empty()
	s.pool.put(s.shards[0].spare)
	s.shards[0].spare = s.shards[0].spare[:0]
}

func (s *Store) empty() {
	for _, h := range s.shards {
		h.spare = append(h.spare, h.all...)
		h.all, h.entries, h.awake, h.unmade, h.extent = h.all[:0], h.entries[:0], h.awake[:0], nil, space.Rect{}
	}
	s.reshard(1)
	s.schedule, s.workerCount = schedule{next: 1, again: s.again[:0], Computed: s.Computed}, 1
}

// Parts yields the cells of each tile, if it has live ones, and again if it is awake.
func (s *Store) Parts() iter.Seq2[space.Rect, space.Rect] {
	return func(yield func(live, awake space.Rect) bool) {
		for t := range s.all {
			var live, awake space.Rect
			if !t.isDead(s.phase) {
				live = s.RectOf(t.Place)
			}
			if t.woken == s.next {
				awake = s.RectOf(t.Place)
			}
			if !yield(live, awake) {
				return
			}
		}
	}
}

// corner returns the row and column that row 0 and bit 0 stand for in a tile.
func (s *Store) corner(t *tile) (top, left int) {
	corner := s.CornerOf(t.Place)
	return corner.Row - passLength, corner.Column - passLength
}
