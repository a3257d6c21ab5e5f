package sparse

import (
	"unsafe"

	"lifeboard/bitgrid/internal/sys/memory"
)

// A pool hands out tiles. They lie in slabs of plain words, since the collector would
// spend most of a run in following the links of millions of them. That is safe because
// tiles link only to each other and to noTile, and the pool keeps every slab.
type pool struct {
	slabs  [][]uint64
	unused []tile // of the last slab
	free   []*tile
	made   int
}

// Slabs grow with the pool, up to a size that suits huge pages.
const leastSlab, mostSlab = 16, 1 << 14

func (p *pool) get() *tile {
	if last := len(p.free) - 1; last >= 0 {
		t := p.free[last]
		p.free = p.free[:last]
		return t
	}
	if len(p.unused) == 0 {
		n := min(max(p.made/8, leastSlab), mostSlab)
		slab := memory.Words(n * int(unsafe.Sizeof(tile{})) / 8)
		p.slabs, p.unused = append(p.slabs, slab), unsafe.Slice((*tile)(unsafe.Pointer(&slab[0])), n)
	}
	t := &p.unused[0]
	p.unused, p.made = p.unused[1:], p.made+1
	return t
}

func (p *pool) put(tiles ...*tile) { p.free = append(p.free, tiles...) }
