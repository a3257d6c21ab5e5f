package sparse

import (
	"cmp"
	"math/bits"
	"slices"
	"unsafe"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/workers"
)

// This file has what a search for a cycle does to all the cells at once. Most of its time would go to waiting for tiles to reach the cache.

// prefetchAhead is how many tiles ahead of their use they are prefetched.
const prefetchAhead = 8

// eachFetched gives use each tile of a list, and prefetches its place and its cells.
func (s *Store) eachFetched(tiles []*tile, use func(*tile) bool) bool {
	for i, t := range tiles {
		next := tiles[min(i+prefetchAhead, len(tiles)-1)]
		kernel.Prefetch(unsafe.Pointer(&next.Cells[s.phase][0]))
		kernel.Prefetch(unsafe.Pointer(&next.Cells[s.phase][16]))
		if kernel.Prefetch(unsafe.Pointer(&next.Place)); !use(t) {
			return false
		}
	}
	return true
}

// A factorCache remembers, for the rows or the columns of tiles last seen, what moves a sum there.
type factorCache [256]struct {
	distance int
	factor   store.Sum
}

func (c *factorCache) of(index, distance int, by space.Point) store.Sum {
	known := &c[uint8(index)]
	if known.factor == 0 || known.distance != distance {
		known.distance, known.factor = distance, store.Sum(1).Moved(by)
	}
	return known.factor
}

// Fingerprint implements [store.Store].
func (s *Store) Fingerprint() store.Fingerprint {
	var parts [][]*tile
	for _, h := range s.shards {
		parts = slices.AppendSeq(parts, slices.Chunk(h.all, TilesForWorker))
	}
	caches := make([][2]factorCache, workers.Count(s.config.Workers, len(parts), int(s.tileCount())/(4*TilesForWorker)))
	return store.FingerprintOf(len(parts), len(caches), func(worker, i int, to *store.Fingerprint) {
		s.eachFetched(parts[i], func(t *tile) bool {
			if population := t.Population(s.phase); population > 0 {
				top, left := s.corner(t)
				down, across := caches[worker][0].of(t.Row, top, space.Point{Row: top}), caches[worker][1].of(t.Column, left, space.Point{Column: left})
				to.Add(population, store.SumOfSquare((*[32]uint32)(&t.Cells[s.phase])).Times(down).Times(across))
			}
			return true
		})
	})
}

// Equal implements [store.Store].
func (s *Store) Equal(other store.Store) bool {
	o, ok := other.(*Store)
	if !ok {
		return other.Equal(s) // whose patches may be larger
	}
	var population int64
	same := func(t *tile) bool {
		theirs := o.findLike(t)
		if theirs == nil {
			return t.isDead(s.phase)
		}
		population += int64(t.Population(s.phase))
		return theirs.Cells[o.phase] == t.Cells[s.phase]
	}
	for _, h := range s.shards { // two generations of one run mostly differ where tiles are awake
		if slices.ContainsFunc(h.awake, func(t *kernel.Tile) bool { return !same(tileOf(t)) }) {
			return false
		}
	}
	population = 0
	return !slices.ContainsFunc(s.shards, func(h *shard) bool { return !s.eachFetched(h.all, same) }) && population == o.Population()
}

// Distance implements [store.Store].
func (s *Store) Distance(other store.Store) int64 {
	o, ok := other.(*Store)
	if !ok {
		return other.Distance(s) // whose patches may be larger
	}
	var distance, matched int64
	for _, h := range s.shards {
		s.eachFetched(h.all, func(t *tile) bool {
			theirs := o.findLike(t)
			if theirs != nil {
				matched++
			}
			distance += differences(&t.Cells[s.phase], &cmp.Or(theirs, &blank).Cells[o.phase])
			return true
		})
	}
	if matched < o.tileCount() {
		for t := range o.all {
			if s.findLike(t) == nil {
				distance += int64(t.Population(o.phase))
			}
		}
	}
	return distance
}

func differences(one, other *kernel.Rows) (count int64) {
	if *one == *other {
		return 0
	}
	for i, cells := range one.Pairs() {
		count += int64(bits.OnesCount64(cells ^ other.Pairs()[i]))
	}
	return count
}

// findLike returns the tile at the place of one of another store, or nil. In a copy, most have kept their indices.
func (s *Store) findLike(t *tile) *tile {
	h := s.shardOf(t.Place)
	if int(t.index) < len(h.all) && h.all[t.index].Place == t.Place {
		return h.all[t.index]
	}
	return h.find(t.Place)
}
