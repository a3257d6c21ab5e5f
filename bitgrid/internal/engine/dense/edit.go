package dense

import (
	"context"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/workers"
)

func (s *storage) Set(row, column int, alive bool) error {
	t, err := s.editable(row, column, alive)
	if t == nil {
		return err
	}
	word, bit := s.locate(column - t.rect.Left)
	row -= t.rect.Top
	cells := s.view(t)
	at := cells.at(row, word)
	if (*at&bit != 0) != alive {
		*at ^= bit
		s.noteEdit(t, row, bit, *at&bit)
	}
	return nil
}

// editable returns the tile that holds a cell, with storage. If it has none and
// the edit adds no live cells, there is nothing to do, and the result is nil.
func (s *storage) editable(row, column int, addsLive bool) (*tile, error) {
	t := s.recent
	if t == nil || !t.rect.Holds(row, column) {
		t = s.tiles[s.PlaceOf(row, column)]
	}
	if t == nil || t.cells == nil {
		if !addsLive {
			return nil, nil
		}
		if err := s.pool.reserve(1, 0); err != nil {
			return nil, err
		}
		t = s.tileAt(s.PlaceOf(row, column))
		t.cells = s.pool.get(true)
	}
	s.recent, s.marginsFilled = t, false
	return t, nil
}

// noteEdit records which bits changed and which are alive in any word of a row.
func (s *storage) noteEdit(t *tile, row int, changed, live uint64) {
	here := groups(1) << (uint(row) / group % 64)
	s.markChanged(t, marks{}.with(here, changed, t.shape))
	t.live = t.live.with(here, live, t.shape)
}

func (s *storage) Write(area space.Rect, from space.Bitmap) error {
	for at := range s.PlacesIn(area) {
		part := s.RectOf(at).Intersect(area)
		t, err := s.editable(part.Top, part.Left, from.MayHaveLive(part))
		if err != nil {
			return err
		}
		if t != nil {
			s.writeTile(t, part, from)
		}
	}
	return nil
}

func (s *storage) Fill(ctx context.Context, area space.Rect, soup store.Soup) error {
	tiles, err := s.cover(area)
	if err != nil {
		return err
	}
	buffers := make([][]uint64, workers.Count(s.workers, len(tiles), len(tiles)))
	s.eachIndex(len(tiles), len(buffers), func(worker, i int) {
		if ctx.Err() == nil {
			part := tiles[i].rect.Intersect(area)
			b := soup.Draw(part, buffers[worker])
			s.writeTile(tiles[i], part, b)
			buffers[worker] = b.Cells
		}
	})
	return ctx.Err()
}

// cover returns the tiles of an area, all with storage and all marked as changed, since
// workers must not change the list.
func (s *storage) cover(area space.Rect) (tiles []*tile, err error) {
	empty := 0
	for at := range s.PlacesIn(area) {
		if t := s.tiles[at]; t == nil || t.cells == nil {
			empty++
		}
	}
	if err := s.pool.reserve(empty, 0); err != nil {
		return nil, err
	}
	for at := range s.PlacesIn(area) {
		t, err := s.editable(s.RectOf(at).Top, s.RectOf(at).Left, true)
		if err != nil {
			return nil, err
		}
		s.noteEdit(t, max(area.Top-t.rect.Top, 0), 1, 0)
		tiles = append(tiles, t)
	}
	return tiles, nil
}

func (s *storage) Need(area space.Rect) int64 {
	return s.BytesOf(area, s.pool.bufferBytes()+tileOverhead)
}
