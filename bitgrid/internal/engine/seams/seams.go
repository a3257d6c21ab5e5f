// Package seams is the engine for all grids but a plain torus and one with hard edges. It keeps the cells in a plain grid of another engine.
//
//   - A finite grid gets a margin beyond each side that is not joined as on a torus. Before a pass, the margin is
//     filled with copies of the cells that show there, as deep as the pass is long. It is emptied before a call returns.
//     A copy that is mirrored or turned goes on as its original does only if the rule has that symmetry. Otherwise a pass is one generation.
//   - A tube or a strip is a grid of the greatest length. It is an error for the pattern to reach its ends.
package seams

import (
	"context"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/collective"
)

// Over returns the engine, given what makes the plain grids.
func Over(plain func(store.Config) store.Store) store.Engine {
	return store.Engine{New: func(config store.Config) store.Store { return newStore(config, plain) }, Seams: true, FingerprintStride: store.TileStride}
}

// A seamStore is a [store.Store] whose cells are those of a plain grid, moved by an offset. Between calls its margin is empty.
type seamStore struct {
	space.Universe
	cells  store.Store
	offset space.Point // from the universe to the plain grid
	whole  space.Rect  // the plain grid, with the margin, as the universe counts it

	copies     []space.Copy // that fill the margin
	passLength int64
	buffers    [2][]uint64

	newCells func() store.Store
	snapshot store.Store // to find the static generation, or the changes; made when it is needed
	trial    int64       // the generations between two looks for it
	safe     int64       // the generations in which the pattern cannot reach an end
}

// A margin is whole long passes, and about this share of the shorter side. One at the left and right is slower to fill, and so is filled more rarely.
const marginShare, deepestAbove, deepestBeside = 20, 4 * geometry.LongPass, 8 * geometry.LongPass

func newStore(config store.Config, plain func(store.Config) store.Store) *seamStore {
	s := &seamStore{Universe: config.Universe, whole: config.Area}
	edges := space.Torus
	if s.Edges.Kind() == space.Strip || s.Edges == space.Sphere || s.Edges == space.CrossSurface {
		edges = space.Hard
	}
	if s.Edges.IsFinite() {
		s.addMargin(config, edges == space.Hard || !s.Edges.IsSideways(), edges == space.Hard || s.Edges.IsSideways())
	}
	s.offset = s.whole.Corner().Times(-1)
	config.Universe = space.NewUniverse(s.whole.Rows, s.whole.Columns, edges)
	config.Band = collective.Of(nil).Band(config.Universe)
	s.newCells = func() store.Store { return plain(config) }
	s.cells = s.newCells()
	return s
}

func (s *seamStore) addMargin(config store.Config, above, beside bool) {
	shorter, deepest := min(s.Area.Rows, s.Area.Columns), deepestAbove
	if beside {
		deepest = deepestBeside
	}
	depth := min(max(shorter/marginShare/geometry.LongPass*geometry.LongPass, geometry.PassLength), deepest, shorter)
	for _, c := range s.Copies(s.Area.Grown(1)) {
		turned := config.Rule.Table.Mapped(func(down, right int) (int, int) {
			p := c.Turn(space.Point{Row: down, Column: right})
			return p.Row, p.Column
		})
		if turned != config.Rule.Table {
			depth = 1
		}
	}
	s.passLength = int64(depth)
	if above {
		s.whole.Top, s.whole.Rows = -depth, s.Area.Rows+2*depth
	}
	if beside {
		s.whole.Left, s.whole.Columns = -depth, s.Area.Columns+2*depth
	}
	for _, margin := range space.Outside(s.whole, s.Area) {
		s.copies = append(s.copies, s.Copies(margin)...)
	}
}

func (s *seamStore) back() space.Point { return s.offset.Times(-1) }

func (s *seamStore) Alive(row, column int) bool {
	return s.cells.Alive(row+s.offset.Row, column+s.offset.Column)
}

func (s *seamStore) Read(into space.Bitmap) {
	into.Rect = into.Moved(s.offset)
	s.cells.Read(into)
}

func (s *seamStore) Patches(area space.Rect) []store.Patch {
	patches := s.cells.Patches(area.Intersect(s.Area).Moved(s.offset))
	for i := range patches {
		patches[i].Rect = patches[i].Moved(s.back()).Intersect(s.Area)
	}
	return patches
}

func (s *seamStore) Population() int64 { return s.cells.Population() }

func (s *seamStore) LiveBounds() space.Rect {
	return s.cells.LiveBounds().Moved(s.back()).Intersect(s.Area)
}

func (s *seamStore) Count(area space.Rect, side int, into space.Counts) {
	s.cells.Count(area.Moved(s.offset), side, into)
}

func (s *seamStore) Fingerprint() store.Fingerprint {
	f := s.cells.Fingerprint()
	f.Sum = f.Sum.Moved(s.back())
	return f
}

func (s *seamStore) Equal(other store.Store) bool {
	if o, ok := other.(*seamStore); ok && o.whole == s.whole {
		return s.cells.Equal(o.cells)
	}
	return store.SameCells(s, other, s.Area)
}

func (s *seamStore) Distance(other store.Store) int64 {
	if o, ok := other.(*seamStore); ok && o.whole == s.whole {
		return s.cells.Distance(o.cells)
	}
	return store.Distance(s, other, s.Area)
}

// edited returns the plain grid, for an edit.
func (s *seamStore) edited() store.Store {
	s.trial, s.safe = 0, 0
	return s.cells
}

func (s *seamStore) Set(row, column int, alive bool) error {
	return s.edited().Set(row+s.offset.Row, column+s.offset.Column, alive)
}

func (s *seamStore) Write(area space.Rect, from space.Bitmap) error {
	from.Rect = from.Moved(s.offset)
	return s.edited().Write(area.Moved(s.offset), from)
}

func (s *seamStore) Fill(ctx context.Context, area space.Rect, soup store.Soup) error {
	soup.Area = soup.Area.Moved(s.offset)
	return s.edited().Fill(ctx, area.Moved(s.offset), soup)
}

func (s *seamStore) Need(area space.Rect) int64 { return s.cells.Need(area.Moved(s.offset)) }

func (s *seamStore) Bytes() int64 { return s.cells.Bytes() }

func (s *seamStore) Copy(from store.Store) error { return s.edited().Copy(from.(*seamStore).cells) }

func (s *seamStore) Clear() {
	s.edited().Clear()
	if s.snapshot != nil {
		s.snapshot.Clear()
	}
}
