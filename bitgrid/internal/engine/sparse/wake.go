package sparse

import (
	"math/bits"
	"slices"

	"lifeboard/bitgrid/internal/kernel"
)

// changeBits is the number of bits in the changes to a chunk.
const changeBits = 16 * chunkTiles

// leftOver is the work after a chunk that needs the shard's table. It is done after the next
// chunk, so that there is time to prefetch the entries.
type leftOver struct {
	tiles []*kernel.Tile
	links []uint16 // the numbers of the bits, among the changes
	dead  uint32   // a bit for each tile that was dead with its halo
	room  [changeBits]uint16
}

// wakeChanged wakes all that the changes to a chunk of tiles reach, or leaves it over.
func (w *worker) wakeChanged(h *shard, tiles []*kernel.Tile) {
	h.awake = slices.Grow(h.awake, changeBits)
	woken, left := w.wakeLinked((*[changeBits]*kernel.Tile)(h.awake[len(h.awake):cap(h.awake)]), tiles, h.id, w.next)
	h.awake, w.tiles, w.links = h.awake[:len(h.awake)+int(woken)], tiles, w.room[:left]
	var dead uint32
	for i, live := range w.chunk.Live[:len(tiles)] {
		dead |= uint32((uint64(live)-1)>>63) << (i & 31)
	}
	if w.dead = dead; !w.prefetches {
		return
	}
	for _, bit := range w.links {
		at, _ := w.link(bit).end(w.Store)
		h.prefetch(at)
	}
	for ; dead != 0; dead &= dead - 1 {
		h.prefetch(tileOf(tiles[bits.TrailingZeros32(dead)]).Place)
	}
}

// wakeLinked lists the tiles that are linked and in one shard, and puts the bits of the others in w.room. Branches
// here would be mispredicted, so one loop takes the bits of four tiles, and a tile is stored even if it is then not counted.
func (w *worker) wakeLinked(awake *[changeBits]*kernel.Tile, tiles []*kernel.Tile, shard int16, pass int64) (woken, left uint) {
	chunk := (*[chunkTiles]*kernel.Tile)(tiles[:chunkTiles])
	for first := uint(0); first < uint(len(tiles)); first += 4 {
		c := (*[4]kernel.Directions)(w.changed[first:])
		set := uint64(c[0]) | uint64(c[1])<<16 | uint64(c[2])<<32 | uint64(c[3])<<48
		set &= ^uint64(0) >> (64 - 16*min(uint(len(tiles))-first, 4)) // the list may end within these four
		for ; set != 0; set &= set - 1 {
			bit := 16*first + uint(bits.TrailingZeros64(set))
			to := tileOf(chunk[bit/16%chunkTiles].Near[bit%16])
			if to.shard != shard {
				w.room[left%changeBits] = uint16(bit)
				left++
				continue
			}
			awake[woken%changeBits] = &to.Tile
			woken, to.woken = woken+uint(uint64(to.woken-pass)>>63), pass
		}
	}
	return woken, left
}

func (l *leftOver) link(bit uint16) link { return link{tileOf(l.tiles[bit/16]), int(bit % 16)} }

// finishChunk does what is left over.
func (w *worker) finishChunk(h *shard) {
	for _, bit := range w.links {
		w.follow(w.link(bit), h)
	}
	for w.links = nil; w.dead != 0; w.dead &= w.dead - 1 {
		if t := w.tiles[bits.TrailingZeros32(w.dead)]; t != w.filler {
			h.removeIfDead(tileOf(t), len(w.shards) > 1)
		}
	}
}
