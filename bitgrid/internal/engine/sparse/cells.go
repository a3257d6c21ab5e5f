package sparse

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
)

// Alive implements [store.Store].
func (s *Store) Alive(row, column int) bool {
	t := s.tiles[s.PlaceOf(row, column)]
	if t == nil {
		return false
	}
	top, left := s.corner(t)
	return t.cells[row-top]>>(column-left)&1 != 0
}

// liveIn yields the tiles with live cells in the rows of an area, each with those rows.
func (s *Store) liveIn(area space.Rect) iter.Seq2[*tile, uint64] {
	return func(yield func(*tile, uint64) bool) {
		area = area.Intersect(s.extent)
		places, rows := s.Under(area), space.Rect{Left: area.Top, Columns: area.Rows}
		try := func(t *tile) bool {
			top, _ := s.corner(t)
			live := t.live.rows & rows.Mask(top)
			return live == 0 || yield(t, live)
		}
		if s.BytesOf(area, 1) < int64(len(s.all)) {
			for at := range s.PlacesIn(area) {
				if t := s.tiles[at]; t != nil && !try(t) {
					return
				}
			}
			return
		}
		for _, t := range s.all {
			if places.Holds(t.Row, t.Column) && !try(t) {
				return
			}
		}
	}
}

// Read implements [store.Store].
func (s *Store) Read(into space.Bitmap) {
	for t, rows := range s.liveIn(into.Rect) {
		top, left := s.corner(t)
		for row := range rowsIn(rows) {
			into.AddRun(top+row, left, t.cells[row])
		}
	}
}

// Count implements [store.Store].
func (s *Store) Count(area space.Rect, side int, into space.Counts) {
	for t, rows := range s.liveIn(area) {
		top, left := s.corner(t)
		for row := range rowsIn(rows) {
			into.AddRun(area, side, top+row, left, t.cells[row])
		}
	}
}

// Patches implements [store.Store].
func (s *Store) Patches(area space.Rect) (patches []store.Patch) {
	for t := range s.liveIn(area) {
		patches = append(patches, store.Patch{Rect: s.around(t, t.live.rows, span(t.width)), TileRow: t.Row})
	}
	slices.SortFunc(patches, store.Patch.Compare)
	return patches
}

// Population implements [store.Store].
func (s *Store) Population() (population int64) {
	for _, t := range s.all {
		for row := range rowsIn(t.live.rows) {
			population += int64(bits.OnesCount64(t.cells[row]))
		}
	}
	return population
}

// LiveBounds implements [store.Store].
func (s *Store) LiveBounds() (box space.Rect) {
	for _, t := range s.all {
		var columns uint64
		for row := range rowsIn(t.live.rows) {
			columns |= t.cells[row]
		}
		box = box.Union(s.around(t, t.live.rows, columns))
	}
	return box
}

// Set implements [store.Store].
func (s *Store) Set(row, column int, alive bool) error {
	var cell [1]uint64
	if alive {
		cell[0] = 1
	}
	area := space.Rect{Top: row, Left: column, Rows: 1, Columns: 1}
	return s.writeTile(s.PlaceOf(row, column), area, space.Bitmap{Rect: area, Stride: 1, Cells: cell[:]})
}

// Write implements [store.Store].
func (s *Store) Write(area space.Rect, from space.Bitmap) error {
	for at := range s.PlacesIn(area) {
		if err := s.writeTile(at, s.RectOf(at).Intersect(area), from); err != nil {
			return err
		}
	}
	return nil
}

// Fill implements [store.Store].
func (s *Store) Fill(ctx context.Context, area space.Rect, soup store.Soup) error {
	return soup.Write(ctx, area, &s.Tiling, s.Write)
}

// writeTile replaces a part of the tile at a place with the cells of a bitmap.
func (s *Store) writeTile(at space.Place, part space.Rect, from space.Bitmap) error {
	t := s.recent
	if t == nil || t.Place != at {
		t = s.tiles[at]
	}
	var rows, columns uint64
	for row := part.Top; row < part.Bottom(); row++ {
		cells := from.Run(row, part.Left, part.Columns)
		if t == nil && cells == 0 {
			continue
		}
		if rows == 0 && cells != 0 {
			if err := s.reserve(1); err != nil {
				return err
			}
		}
		if t == nil {
			t = s.add(at)
		}
		top, left := s.corner(t)
		old, here := t.cells[row-top], uint64(1)<<(row-top)
		cells = old&^part.Mask(left) | cells<<(part.Left-left)
		t.cells[row-top], t.live = cells, t.live.without(here).with(here, cells, t.eastSide())
		rows, columns = rows|here*ifAny(cells^old), columns|(cells^old)
	}
	s.recent = t
	if rows != 0 {
		s.wakeAround(t, rows, columns)
	}
	return nil
}
