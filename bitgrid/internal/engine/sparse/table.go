package sparse

import (
	"math/bits"
	"unsafe"

	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
)

// A table is a list of tiles, in which it finds one by its place.
type table struct {
	all     []*tile
	entries []entry // each at the index that its hash gives, or else at the next that was free; at most half are used
}

type entry struct {
	hash uint64
	tile *tile
}

func hashOf(at space.Place) uint64 {
	high, low := bits.Mul64(uint64(at.Row)^0x9e3779b97f4a7c15, uint64(at.Column)^0xbf58476d1ce4e5b9)
	return bits.RotateLeft64((high^low)*0x94d049bb133111eb, 32)
}

func (b *table) wrap(i uint64) uint64 { return i & uint64(len(b.entries)-1) }

// search returns the index of the entry that has the tile at a place, or is free for it, and the hash.
func (b *table) search(at space.Place) (i, hash uint64) {
	hash = hashOf(at)
	for i = b.wrap(hash); ; i = b.wrap(i + 1) {
		if e := b.entries[i]; e.tile == nil || e.hash == hash && e.tile.Place == at {
			return i, hash
		}
	}
}

// prefetch asks the cache for the entry of a place.
func (b *table) prefetch(at space.Place) {
	kernel.Prefetch(unsafe.Pointer(&b.entries[b.wrap(hashOf(at))]))
}

// find returns the tile at a place, or nil.
func (b *table) find(at space.Place) *tile {
	if len(b.all) == 0 {
		return nil
	}
	i, _ := b.search(at)
	return b.entries[i].tile
}

func (b *table) insert(t *tile) {
	if 2*len(b.all) >= len(b.entries) {
		b.resize(max(2*len(b.entries), 8*fewTiles))
		for _, t := range b.all {
			b.enter(t)
		}
	}
	t.index, b.all = int32(len(b.all)), append(b.all, t)
	b.enter(t)
}

func (b *table) enter(t *tile) {
	i, hash := b.search(t.Place)
	b.entries[i] = entry{hash, t}
}

// resize gives it so many entries, all free.
func (b *table) resize(size int) {
	if size > cap(b.entries) {
		b.entries = inWords[entry](size)
	} else {
		b.entries = b.entries[:size]
		clear(b.entries)
	}
}

func (b *table) delete(t *tile) {
	last := b.all[len(b.all)-1]
	b.all[t.index], last.index, b.all = last, t.index, b.all[:len(b.all)-1]
	// A later entry moves into the gap, if a search for it would have to pass there.
	gap, _ := b.search(t.Place)
	for i := b.wrap(gap + 1); b.entries[i].tile != nil; i = b.wrap(i + 1) {
		if b.wrap(i-b.entries[i].hash) >= b.wrap(i-gap) {
			b.entries[gap], gap = b.entries[i], i
		}
	}
	b.entries[gap] = entry{}
}
