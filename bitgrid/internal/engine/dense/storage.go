package dense

import (
	"maps"
	"slices"

	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/workers"
)

// storage is the tiles of a universe. It knows which have changed, and nothing
// of how they are advanced.
type storage struct {
	*layout
	band    space.Rect
	kernel  *kernel.Kernel
	shuffle *shuffle
	workers int
	pool    *pool

	tiles        map[space.Place]*tile
	changedTiles []*tile    // those with changed rows
	recent       *tile      // the last that an edit touched
	extent       space.Rect // holds every tile
}

// tileAt returns the tile at a place, which it makes if need be.
func (s *storage) tileAt(at space.Place) *tile {
	if t := s.tiles[at]; t != nil {
		return t
	}
	t := &tile{Place: at, rect: s.RectOf(at), shape: s.fullShape}
	t.groups, t.own = groupsOf(0, t.rect.Rows), t.rowsOf(s.band.Top, s.band.Bottom())
	if t.rect.Columns < s.Width {
		t.shape = s.lastShape
	}
	s.tiles[at] = t
	s.pool.budget.Overdraw(tileOverhead)
	s.extent = s.extent.Union(t.rect)
	for i := range 3 {
		for j := range 3 {
			if there, ok := s.Beside(at, i, j); ok {
				if other := s.tiles[there]; other != nil {
					t.near[i][j], other.near[2-i][2-j] = other, t
				}
			}
		}
	}
	return t
}

func (s *storage) removeTile(t *tile) {
	for i, row := range t.near {
		for j, other := range row {
			if other != nil {
				other.near[2-i][2-j] = nil
			}
		}
	}
	s.pool.put(t.cells)
	s.pool.budget.Release(tileOverhead)
	delete(s.tiles, t.Place)
	s.recent = nil
}

// neighbour returns t.near[i][j], which it makes unless an edge is in the way.
func (s *storage) neighbour(t *tile, i, j int) *tile {
	if other := t.near[i][j]; other != nil {
		return other
	}
	if at, ok := s.Beside(t.Place, i, j); ok {
		return s.tileAt(at)
	}
	return nil
}

// removeEmpty removes the tiles that have no live cells in or around them, unless keep keeps them.
func (s *storage) removeEmpty(keep func(*tile) bool) {
	s.extent = space.Rect{}
	for _, t := range s.tiles {
		needed := false
		for other := range t.neighbours {
			needed = needed || other.cells != nil
		}
		if needed || keep(t) {
			s.extent = s.extent.Union(t.rect)
		} else {
			s.removeTile(t)
		}
	}
}

// markChanged marks rows of a tile as changed.
func (s *storage) markChanged(t *tile, changed marks) {
	if t.changed.rows == 0 && changed.rows != 0 {
		s.changedTiles = append(s.changedTiles, t)
	}
	t.changed = t.changed.or(changed)
}

// takeChanged returns the tiles with changed rows, whose marks the caller must
// clear. The list is valid until the next is marked.
func (s *storage) takeChanged() []*tile {
	changedTiles := s.changedTiles
	s.changedTiles = changedTiles[:0]
	return changedTiles
}

// liveTiles returns the tiles that have storage and overlap area, in reading order.
func (s *storage) liveTiles(area space.Rect) []*tile {
	var tiles []*tile
	if area = area.Intersect(s.Area); s.BytesOf(area, 1) < int64(len(s.tiles)) {
		for at := range s.PlacesIn(area) {
			tiles = append(tiles, s.tiles[at])
		}
	} else {
		tiles = slices.Collect(maps.Values(s.tiles))
	}
	tiles = slices.DeleteFunc(tiles, func(t *tile) bool { return t == nil || t.cells == nil || t.rect.Intersect(area).Empty() })
	slices.SortFunc(tiles, comparePlaces)
	return tiles
}

// clear removes every tile.
func (s *storage) clear() {
	for _, t := range s.tiles {
		s.removeTile(t)
	}
	s.changedTiles, s.extent = nil, space.Rect{}
}

// copy adds the tiles of another storage to an empty one.
func (s *storage) copy(from *storage) error {
	tiles := from.liveTiles(s.Area)
	if err := s.pool.reserve(len(tiles), len(tiles)*tileOverhead); err != nil {
		return err
	}
	for _, t := range tiles {
		copied := s.tileAt(t.Place)
		copied.cells, copied.live = s.pool.get(false), t.live
		copy(copied.cells, t.cells)
	}
	return nil
}

func (s *storage) Bytes() int64 {
	return s.pool.inUse*s.pool.bufferBytes() + int64(len(s.tiles))*tileOverhead
}

// eachChunk shares tiles among workers, a few at a time.
func (s *storage) eachChunk(tiles []*tile, workerCount, queues int, do func(worker int, chunk []*tile)) {
	length := chunkLength(len(tiles), s.workers)
	workers.Share(space.CeilDiv(len(tiles), length), workerCount, queues, func(worker, i int) {
		do(worker, tiles[i*length:min((i+1)*length, len(tiles))])
	})
}

// chunkLength returns how many of some tiles, which are in reading order, a worker
// takes at a time. There are many chunks for each, so that all finish together. Results
// wait around every chunk that is under way, so more workers get shorter ones.
func chunkLength(tiles, workers int) int {
	const longestChunk, tilesUnderWay, chunksEach = 32, 256, 64
	return max(1, min(longestChunk, max(2, tilesUnderWay/workers), tiles/(chunksEach*workers)))
}
