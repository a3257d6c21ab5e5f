package sparse

import (
	"slices"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/space"
)

const chunkTiles = geometry.SparseChunk

// A worker advances the tiles of a shard, a chunk at a time.
type worker struct {
	*Store
	chunk            *kernel.Chunk         // that is in use, of the next two
	unmasked, masked *kernel.Chunk         // the second is for tiles at a wall, and is made when it is needed
	filler           *kernel.Tile          // a dead tile, to make a list a multiple of four
	walls            [chunkTiles][2]uint32 // the rows and the columns that are masked out of each tile of that
	atSide           []*kernel.Tile

	changed [chunkTiles]kernel.Directions
	leftOver
}

func (s *Store) newWorker() *worker {
	filler := &inWords[tile](1)[0]
	*filler = blank
	return &worker{Store: s, unmasked: s.config.Kernel.NewChunk(), filler: &filler.Tile}
}

// advance computes a pass of a shard's awake tiles, and wakes those of the next.
func (w *worker) advance(h *shard) {
	tiles := h.awake
	h.awake, h.growth = h.computed[:0], [passLength]store.Counts{}
	if w.Edges != space.Open {
		w.atSide = w.atSide[:0]
		tiles = slices.DeleteFunc(tiles, func(t *kernel.Tile) bool {
			if tileOf(t).atSide {
				w.atSide = append(w.atSide, t)
			}
			return tileOf(t).atSide
		})
		w.atSide = w.advanceTiles(h, w.atSide, true)
	}
	h.computed = w.advanceTiles(h, tiles, false)
}

// padded returns a list that is a multiple of four, with room for a chunk after it.
func (w *worker) padded(tiles []*kernel.Tile) []*kernel.Tile {
	for len(tiles)%4 != 0 {
		tiles = append(tiles, w.filler)
	}
	return slices.Grow(tiles, chunkTiles)
}

// advanceTiles advances tiles that are all at a side, or none. It returns the list, for its room.
func (w *worker) advanceTiles(h *shard, all []*kernel.Tile, atSide bool) []*kernel.Tile {
	if all = slices.Grow(all, chunkTiles); atSide || w.counting {
		all = w.padded(all)
	}
	for first := 0; first < len(all); first += chunkTiles {
		tiles := all[first:min(first+chunkTiles, len(all))]
		var following []*kernel.Tile
		if w.prefetches {
			following = all[first+len(tiles):]
		}
		switch rule := w.config.Rule.From(w.odd); {
		case w.counting:
			w.pack(tiles, w.phase, atSide)
			w.chunk.Unpack(w.stepAndCount(tiles, &h.growth), 1-w.phase, &w.changed)
		case atSide:
			w.pack(tiles, w.phase, atSide)
			last, _ := w.chunk.Step(w.length, rule, following)
			w.chunk.Unpack(last, 1-w.phase, &w.changed)
		default:
			w.chunk = w.unmasked
			w.chunk.Pass(tiles, w.phase, w.length, rule, &w.changed, following)
		}
		w.finishChunk(h)
		w.wakeChanged(h, tiles)
	}
	w.finishChunk(h)
	return all
}

// pack fills the chunk, and keeps the cells in it that lie beyond a wall dead.
func (w *worker) pack(tiles []*kernel.Tile, phase int, atSide bool) {
	w.chunk = w.unmasked
	if !atSide || w.Edges != space.Hard {
		w.chunk.Pack(tiles, phase, !atSide)
		return
	}
	if w.masked == nil {
		w.masked = w.config.Kernel.NewChunk()
	}
	for i, t := range tiles {
		top, left := w.corner(tileOf(t))
		beyond := [2]uint32{^uint32(space.Rect{Left: w.Area.Top, Columns: w.Area.Rows}.Mask(top)), ^uint32(w.Area.Mask(left))}
		if beyond != w.walls[i] && t != w.filler {
			w.walls[i] = beyond
			w.masked.Mask(i, ^beyond[0], ^beyond[1])
		}
	}
	w.chunk = w.masked
	w.chunk.Pack(tiles, phase, true)
}

// stepAndCount advances the chunk as its Step does, and counts its tiles in each generation.
func (w *worker) stepAndCount(tiles []*kernel.Tile, growth *[passLength]store.Counts) (last *kernel.Cells) {
	// A step of one generation leaves the cells where they were, and so may be made again. One of two replaces them.
	for generation, n := range []int{1, 2, 1}[:w.length] {
		var before *kernel.Cells
		last, before = w.chunk.Step(n, w.config.Rule.From(w.odd), nil)
		for i, t := range tiles {
			changes := 0
			if w.changes {
				changes = w.chunk.Changes(last, before, i)
			}
			growth[generation].Add(tileOf(t).counts[w.phase].set(generation, w.chunk.Population(last, i), changes))
		}
	}
	return last
}
