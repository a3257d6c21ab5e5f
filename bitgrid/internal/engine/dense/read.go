package dense

import (
	"math/bits"
	"sync/atomic"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/workers"
)

func (s *storage) Alive(row, column int) bool {
	t := s.tiles[s.PlaceOf(row, column)]
	if t == nil {
		return false
	}
	word, bit := s.locate(column - t.rect.Left)
	return s.wordOf(t.view(), word)[row-t.rect.Top]&bit != 0
}

func (s *storage) Read(into space.Bitmap) {
	for at := range s.PlacesIn(into.Intersect(s.Area)) {
		if t := s.tiles[at]; t != nil {
			s.readTile(t, into)
		}
	}
}

func (s *storage) Patches(area space.Rect) (patches []store.Patch) {
	for _, t := range s.liveTiles(area) {
		if live := t.liveRows(); !live.Empty() {
			patches = append(patches, store.Patch{Rect: live, TileRow: t.Row})
		}
	}
	return patches
}

// populationTiles is how many tiles justify a worker to count their cells.
const populationTiles = 32

func (s *storage) Population() int64 {
	var population atomic.Int64
	tiles := s.liveTiles(s.Area)
	s.eachChunk(tiles, workers.Count(s.workers, len(tiles), len(tiles)/populationTiles), 1, func(_ int, chunk []*tile) {
		count := 0
		for _, t := range chunk {
			for rows := range t.ownLive().spans() {
				for word := range s.words {
					for _, cells := range s.wordOf(t.cells, word)[rows.top:rows.bottom] {
						count += bits.OnesCount64(cells)
					}
				}
			}
		}
		population.Add(int64(count))
	})
	return population.Load()
}

func (s *storage) LiveBounds() space.Rect {
	var box space.Rect
	for _, t := range s.tiles {
		if t.cells != nil && !box.Contains(t.rect) {
			box = box.Union(s.liveBoundsOf(t))
		}
	}
	return box
}

func (s *storage) liveBoundsOf(t *tile) (box space.Rect) {
	for word := range s.words {
		var union uint64
		top, bottom := s.Height, 0
		for rows := range t.ownLive().spans() {
			for row, cells := range s.wordOf(t.cells, word)[rows.top:rows.bottom] {
				if cells != 0 {
					union, top, bottom = union|cells, min(top, rows.top+row), rows.top+row+1
				}
			}
		}
		first, last := bits.TrailingZeros64(union), bits.Len64(union)-1
		left := t.rect.Left - s.margin + first*s.words + word
		box = box.Union(space.Rect{Top: t.rect.Top + top, Left: left, Rows: bottom - top, Columns: (last-first)*s.words + 1})
	}
	return box
}
