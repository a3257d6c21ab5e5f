package dense

import (
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/workers"
)

func (s *storage) Alive(row, column int) bool {
	t := s.tiles[s.PlaceOf(row, column)]
	if t == nil {
		return false
	}
	word, bit := s.locate(column - t.rect.Left)
	cells := s.view(t)
	return *cells.at(row-t.rect.Top, word)&bit != 0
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
const populationTiles = 12

func (s *storage) Population() int64 {
	var population atomic.Int64
	tiles := s.liveTiles(s.Area)
	s.eachIndex(len(tiles), workers.Count(s.workers, len(tiles), len(tiles)/populationTiles), func(_, i int) {
		count := 0
		s.eachLiveColumn(tiles[i], func(_, _ int, column []uint64) {
			for _, cells := range column {
				count += bits.OnesCount64(cells)
			}
		})
		population.Add(int64(count))
	})
	return population.Load()
}

// spacings has the [store.Spacing] for each width of tile.
var spacings = func() (all [maxWords + 1]func() *store.Spacing) {
	for words := range all {
		all[words] = sync.OnceValue(func() *store.Spacing { return store.NewSpacing(words) })
	}
	return all
}()

func (s *storage) Fingerprint() store.Fingerprint {
	tiles, spacing := s.liveTiles(s.Area), spacings[s.words]()
	return store.FingerprintOf(len(tiles), workers.Count(s.workers, len(tiles), len(tiles)), func(_, i int, to *store.Fingerprint) {
		corner := store.Sum(1).Moved(space.Point{Row: tiles[i].rect.Top, Column: tiles[i].rect.Left - s.margin})
		s.eachLiveColumn(tiles[i], func(top, word int, column []uint64) {
			population, sum := spacing.SumOf(column)
			to.Add(population, sum.Times(corner).Moved(space.Point{Row: top, Column: word}))
		})
	})
}

// eachLiveColumn gives use each word of each span of a tile's rows that may have live cells.
func (s *storage) eachLiveColumn(t *tile, use func(top, word int, column []uint64)) {
	scratch := scratchPool.Get().(*kernel.Scratch)
	defer scratchPool.Put(scratch)
	cells := s.view(t)
	for rows := range (t.live.rows & t.groups).spans() {
		for word, mask := range t.shape.masks {
			use(rows.top, word, cells.read(scratch[:min(rows.bottom, t.rect.Rows)-rows.top], rows.top, word, mask))
		}
	}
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
	s.eachLiveColumn(t, func(from, word int, column []uint64) {
		var union uint64
		top, bottom := s.Height, 0
		for row, cells := range column {
			if cells != 0 {
				union, top, bottom = union|cells, min(top, from+row), from+row+1
			}
		}
		first, last := bits.TrailingZeros64(union), bits.Len64(union)-1
		left := t.rect.Left - s.margin + first*s.words + word
		box = box.Union(space.Rect{Top: t.rect.Top + top, Left: left, Rows: bottom - top, Columns: (last-first)*s.words + 1})
	})
	return box
}

// within reports whether the rows that may have live cells are the same in another storage of the same tiles.
func (s *storage) within(other *storage) bool {
	var ours, theirs [group]uint64
	for at, t := range s.tiles {
		cells, otherCells := s.view(t), other.view(other.tiles[at])
		for rows := t.live.rows & t.groups; rows != 0; rows &= rows - 1 {
			n := min(group, t.rect.Rows-rows.top())
			for word, mask := range t.shape.masks {
				if !slices.Equal(cells.read(ours[:n], rows.top(), word, mask), otherCells.read(theirs[:n], rows.top(), word, mask)) {
					return false
				}
			}
		}
	}
	return true
}
