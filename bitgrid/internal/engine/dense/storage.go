package dense

import (
	"maps"
	"slices"

	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/workers"
)

// storage is the tiles of a universe. It knows which have changed, and gives each its halo.
type storage struct {
	*layout
	kernel  *kernel.Kernel
	shuffle *shuffle
	workers int
	pool    *pool

	// While a grid is active, each tile's buffer is a window of the kernel, with its rows interleaved.
	// Otherwise they are in reading order, so that a few of them can be read quickly.
	interleaved   bool
	marginsFilled bool // whether the last pass has filled those of every tile, and nothing has changed since
	passNumber    int64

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
	if t.groups = groupsOf(0, t.rect.Rows); t.groups == 0 { // beyond the band
		t.rect.Rows = s.deepest
	}
	if at.Column == s.Across-1 && s.Edges != space.Open {
		t.shape = s.lastShape
	}
	s.tiles[at] = t
	s.pool.budget.Overdraw(tileOverhead)
	s.extent = s.extent.Union(t.rect)
	for i := range 3 {
		for j := range 3 {
			there, open := s.Beside(at, i, j)
			if t.walls[i][j] = !open; open && s.tiles[there] != nil {
				other := s.tiles[there]
				t.near[i][j], other.near[2-i][2-j] = other, t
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
	s.dropBuffer(t)
	s.dropSaved(t)
	s.pool.budget.Release(tileOverhead)
	delete(s.tiles, t.Place)
	s.recent = nil
}

// dropIfDead takes the buffer from a tile that has no live cells and no awake rows.
func (s *storage) dropIfDead(t *tile) {
	if t.awake|t.live.rows == 0 {
		s.dropBuffer(t)
	}
}

func (s *storage) dropBuffer(t *tile) {
	s.pool.put(t.cells)
	t.cells = nil
}

// neighbour returns t.near[i][j], which it makes unless a wall is in the way.
func (s *storage) neighbour(t *tile, i, j int) *tile {
	if other := t.near[i][j]; other != nil || t.walls[i][j] {
		return other
	}
	at, _ := s.Beside(t.Place, i, j)
	return s.tileAt(at)
}

// markChanged marks rows of a tile as changed.
func (s *storage) markChanged(t *tile, changed marks) {
	if t.changed.rows == 0 && changed.rows != 0 {
		s.changedTiles = append(s.changedTiles, t)
	}
	t.changed = t.changed.or(changed)
}

// liveTiles returns the tiles of an area that may have live cells, in reading order.
func (s *storage) liveTiles(area space.Rect) []*tile {
	return s.tilesWith(area, func(t *tile) bool { return t.live.rows != 0 })
}

func (s *storage) tilesWith(area space.Rect, wanted func(*tile) bool) []*tile {
	var tiles []*tile
	if area = area.Intersect(s.Area); s.BytesOf(area, 1) < int64(len(s.tiles)) {
		for at := range s.PlacesIn(area) {
			tiles = append(tiles, s.tiles[at])
		}
	} else {
		tiles = slices.Collect(maps.Values(s.tiles))
	}
	tiles = slices.DeleteFunc(tiles, func(t *tile) bool { return t == nil || !wanted(t) || t.rect.Intersect(area).Empty() })
	slices.SortFunc(tiles, comparePlaces)
	return tiles
}

// clear removes every tile.
func (s *storage) clear() {
	for _, t := range s.tiles {
		s.removeTile(t)
	}
	s.changedTiles, s.extent, s.interleaved, s.marginsFilled = nil, space.Rect{}, false, false
}

// copy adds the tiles of another storage to an empty one.
func (s *storage) copy(from *storage) error {
	tiles := from.liveTiles(s.Area)
	if err := s.pool.reserve(len(tiles), len(tiles)*tileOverhead); err != nil {
		return err
	}
	s.interleaved = from.interleaved
	for _, t := range tiles {
		copied := s.tileAt(t.Place)
		s.markChanged(copied, t.live)
		copied.cells, copied.live = s.pool.get(false), t.live
		copy(copied.cells, t.cells)
	}
	return nil
}

func (s *storage) Bytes() int64 {
	return s.pool.inUse*s.pool.bufferBytes() + int64(len(s.tiles))*tileOverhead
}

// eachIndex shares the indices of some tiles, which are in reading order, among workers. Each takes a
// chunk at a time. There are many chunks for each, so that all finish together.
func (s *storage) eachIndex(tiles, workerCount int, do func(worker, i int)) {
	const longestChunk, chunksEach = 32, 64
	if workerCount == 1 {
		for i := range tiles {
			do(0, i)
		}
		return
	}
	length := max(1, min(longestChunk, tiles/(chunksEach*workerCount)))
	workers.Share(space.CeilDiv(tiles, length), workerCount, func(worker, chunk int) {
		for i := chunk * length; i < min((chunk+1)*length, tiles); i++ {
			do(worker, i)
		}
	})
}
