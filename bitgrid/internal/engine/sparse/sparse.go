// Package sparse is the engine for sparse patterns. Like package dense it
// advances the tiles that are awake, a pass at a time, but its tiles are small: each
// fits with its halo in one block of the kernel. docs/design.md explains the terms.
package sparse

import (
	"cmp"
	"iter"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
)

// A Store is a [store.Store] of sparse tiles, for one process.
type Store struct {
	space.Tiling
	config store.Config

	tiles    map[space.Place]*tile
	all      []*tile // each at its index
	pool     pool
	recent   *tile      // the last that an edit touched
	extent   space.Rect // holds every tile
	grown    bool       // whether a tile has been added since the last check
	reserved int64      // of the budget

	schedule
	workers []*worker
}

// Engine declares what the engine can do.
var Engine = store.Engine{
	New:   func(config store.Config) store.Store { return New(config) },
	Edges: []space.Edges{space.Hard, space.Torus, space.Open}, LeastRows: 64, LeastColumns: 64,
	Rules: store.WithoutB0, FingerprintStride: store.TileStride,
}

// New returns a store of dead cells.
func New(config store.Config) *Store {
	return &Store{Tiling: space.NewTiling(config.Universe, Side, 1, Side, passLength), config: config, tiles: map[space.Place]*tile{}}
}

func (s *Store) add(at space.Place) *tile {
	t := s.pool.get()
	rect := s.RectOf(at)
	*t = tile{Place: at, height: uint8(rect.Rows), width: uint8(rect.Columns), index: int32(len(s.all))}
	s.tiles[at], s.all, s.extent = t, append(s.all, t), s.extent.Union(rect)
	s.grown = true
	for i := range 3 {
		for j := range 3 {
			t.near[i][j] = noTile
		}
	}
	t.near[1][1] = t
	for _, way := range [...][2]int{{0, 1}, {1, 0}, {1, 2}, {2, 1}, {0, 0}, {0, 2}, {2, 0}, {2, 2}} {
		i, j := way[0], way[1]
		if other := s.find(t, i, j); other != noTile {
			t.near[i][j], other.near[2-i][2-j] = other, t
		}
	}
	return t
}

// find returns the tile in direction [i][j] from a new one. At a corner, it first follows the links of the tiles at the sides.
func (s *Store) find(t *tile, i, j int) *tile {
	switch {
	case i != 1 && t.near[i][1] != noTile:
		return t.near[i][1].near[1][j]
	case j != 1 && t.near[1][j] != noTile:
		return t.near[1][j].near[i][1]
	}
	at, inside := s.Beside(t.Place, i, j)
	if !inside {
		t.walled = true
		return noTile
	}
	return cmp.Or(s.tiles[at], noTile)
}

func (s *Store) remove(t *tile) {
	for i, row := range t.near {
		for j, other := range row {
			if other != noTile {
				other.near[2-i][2-j] = noTile
			}
		}
	}
	last := s.all[len(s.all)-1]
	s.all[t.index], last.index = last, t.index
	s.all[len(s.all)-1], s.all, s.recent = nil, s.all[:len(s.all)-1], nil
	delete(s.tiles, t.Place)
	s.pool.put(t)
}

// Bytes implements [store.Store].
func (s *Store) Bytes() int64 {
	return int64(len(s.all))*tileBytes + int64(len(s.awake))*changeBytes
}

// reserve makes sure of the memory for the tiles that there are, and for some more. Waking
// makes tiles without asking, and the next edit or pass reserves their memory.
func (s *Store) reserve(more int) error {
	need := s.Bytes() + int64(more)*tileBytes
	if need <= s.reserved {
		return nil
	}
	if err := s.config.Budget.Take(need - s.reserved); err != nil {
		return err
	}
	s.reserved = need
	return nil
}

// Need implements [store.Store].
func (s *Store) Need(area space.Rect) int64 { return s.BytesOf(area, tileBytes+changeBytes) }

// Fingerprint implements [store.Store].
func (s *Store) Fingerprint() uint64 { return uint64(store.SumOfPatches(s, s.config)) }

// Equal implements [store.Store].
func (s *Store) Equal(other store.Store) bool { return store.SameCells(s, other, s.Area) }

// Copy implements [store.Store].
func (s *Store) Copy(from store.Store) error {
	s.empty()
	tiles := from.(*Store).all
	if err := s.reserve(len(tiles)); err != nil {
		return err
	}
	for _, t := range tiles {
		copied := s.add(t.Place)
		copied.cells, copied.live = t.cells, t.live
	}
	return nil
}

// Clear implements [store.Store].
func (s *Store) Clear() {
	const few = 256 // tiles, whose room is kept for the next small universe
	if s.pool.made > few {
		s.tiles, s.all, s.pool, s.schedule, s.workers = map[space.Place]*tile{}, nil, pool{}, schedule{}, nil
	}
	s.empty()
	s.config.Budget.Release(s.reserved)
	s.reserved = 0
}

func (s *Store) empty() {
	s.pool.put(s.all...)
	clear(s.tiles)
	s.all, s.recent, s.extent = s.all[:0], nil, space.Rect{}
	s.reset()
}

// Parts yields the cells of each tile with live cells, and those of its rows that are awake.
func (s *Store) Parts() iter.Seq2[space.Rect, space.Rect] {
	return func(yield func(live, awake space.Rect) bool) {
		for _, t := range s.all {
			if !yield(s.around(t, t.live.rows, span(t.width)), s.around(t, t.awake, span(t.width))) {
				return
			}
		}
	}
}

// Awake returns how many tiles the next pass must compute.
func (s *Store) Awake() int { return len(s.awake) }

// corner returns the row and column that bit 0 stands for in a tile.
func (s *Store) corner(t *tile) (top, left int) {
	return s.Top + t.Row*s.Height - passLength, s.Left + t.Column*s.Width - passLength
}

func (s *Store) around(t *tile, rows, columns uint64) space.Rect {
	top, left := s.corner(t)
	return space.Around(top, left, rows, columns)
}
