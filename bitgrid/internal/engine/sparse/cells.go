package sparse

import (
	"context"
	"iter"
	"slices"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
)

// Alive implements [store.Store].
func (s *Store) Alive(row, column int) bool {
	t := s.find(s.PlaceOf(row, column))
	if t == nil {
		return false
	}
	top, left := s.corner(t)
	return t.Cells[s.phase][row-top]>>(column-left)&1 != 0
}

func (s *Store) find(at space.Place) *tile { return s.shardOf(at).find(at) }

// liveIn yields the tiles with live cells that an area touches.
func (s *Store) liveIn(area space.Rect) iter.Seq[*tile] {
	const lookUpTiles = 4 // that can be passed over in the time of a look-up
	return func(yield func(*tile) bool) {
		if area = area.Intersect(s.Area); s.BytesOf(area, lookUpTiles) < s.tileCount() {
			for at := range s.PlacesIn(area) {
				if t := s.find(at); t != nil && !t.isDead(s.phase) && !yield(t) {
					return
				}
			}
			return
		}
		places := s.Under(area)
		for _, h := range s.shards {
			if !s.eachFetched(h.all, func(t *tile) bool { return !places.Holds(t.Row, t.Column) || t.isDead(s.phase) || yield(t) }) {
				return
			}
		}
	}
}

// eachLive gives a function the rows that an area has of each tile with live cells, and the cell that their first bit stands for.
func (s *Store) eachLive(area space.Rect, do func(top, left int, rows []uint32)) {
	for t := range s.liveIn(area) {
		top, left := s.corner(t)
		from, to := max(area.Top-top, passLength), min(area.Bottom()-top, passLength+Side)
		do(top+from, left, t.Cells[s.phase][from:to])
	}
}

// Read implements [store.Store].
func (s *Store) Read(into space.Bitmap) { s.eachLive(into.Rect, into.AddColumn) }

// Count implements [store.Store].
func (s *Store) Count(area space.Rect, side int, into space.Counts) {
	s.eachLive(area, func(top, left int, rows []uint32) {
		for row, cells := range rows {
			if cells != 0 {
				into.AddRun(area, side, top+row, left, uint64(cells))
			}
		}
	})
}

// Patches implements [store.Store].
func (s *Store) Patches(area space.Rect) (patches []store.Patch) {
	for t := range s.liveIn(area) {
		patches = append(patches, store.Patch{Rect: s.liveBounds(t), TileRow: t.Row})
	}
	slices.SortFunc(patches, store.Patch.Compare)
	return patches
}

// Population implements [store.Store].
func (s *Store) Population() (population int64) {
	for _, h := range s.shards {
		s.eachFetched(h.all, func(t *tile) bool {
			population += int64(t.Population(s.phase))
			return true
		})
	}
	return population
}

// LiveBounds implements [store.Store].
func (s *Store) LiveBounds() (box space.Rect) {
	for t := range s.all {
		if !box.Contains(s.RectOf(t.Place)) {
			box = box.Union(s.liveBounds(t))
		}
	}
	return box
}

func (s *Store) liveBounds(t *tile) space.Rect {
	top, left := s.corner(t)
	rows, columns := t.live(s.phase)
	return space.Around(top, left, rows, columns)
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
	inUse := s.places()
	for at := range s.PlacesIn(area) {
		part := s.RectOf(at).Intersect(area)
		if !from.MayHaveLive(part) && (!inUse.Holds(at.Row, at.Column) || s.find(at) == nil) {
			continue
		}
		if err := s.writeTile(at, part, from); err != nil {
			return err
		}
	}
	return nil
}

// Fill implements [store.Store].
func (s *Store) Fill(ctx context.Context, area space.Rect, soup store.Soup) error {
	const drawnSide = 20 * Side // of the part that is drawn at once
	return soup.Write(ctx, area, new(space.NewTiling(s.Universe, drawnSide, 1, drawnSide, 0)), s.Write)
}

// writeTile replaces a part of the tile at a place with the cells of a bitmap.
func (s *Store) writeTile(at space.Place, part space.Rect, from space.Bitmap) error {
	corner := s.CornerOf(at)
	top, left := corner.Row-passLength, corner.Column-passLength
	var flips kernel.Rows
	var live uint32
	var runs [Side]uint64
	for row, cells := range from.Runs(part, runs[:0]) {
		flips[part.Top-top+row] = uint32(cells) << (part.Left - left)
		live |= uint32(cells)
	}
	if live == 0 && s.find(at) == nil {
		return nil
	}
	t, err := s.shardOf(at).tileAt(at)
	if err != nil {
		return err
	}
	cells, columns := &t.Cells[s.phase], uint32(part.Mask(left))
	for row := part.Top - top; row < part.Bottom()-top; row++ {
		flips[row] ^= cells[row] & columns
		cells[row] ^= flips[row]
	}
	s.noteEdit(t, &flips)
	return nil
}

// noteEdit wakes what some changed cells of a tile reach. Before the first pass, which wakes all, that is only the tile.
func (s *Store) noteEdit(t *tile, changed *kernel.Rows) {
	if s.length == 0 {
		s.shards[t.shard].wake(t)
	} else if reached := t.Reached(changed); reached != 0 {
		s.wakeAround(t, reached)
		s.wakeTwice(t) // since its cells no longer follow from the other phase
	}
}
