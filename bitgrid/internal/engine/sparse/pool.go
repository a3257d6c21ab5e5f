package sparse

import (
	"sync"
	"unsafe"

	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/memory"
)

// A pool hands out tiles. They lie in slabs of plain words, since the collector would
// spend most of a run in following the links of millions of them. That is safe because
// tiles link only to each other and to noTile, and the pool keeps every slab.
type pool struct {
	mu             sync.Mutex
	slabs          [][]tile
	unused         []tile // of the last slab
	free           []*tile
	made, expected int // tiles; the second are about to be wanted

	budget       *memory.Budget
	out, charged int // the tiles that it has handed out, and the most that those have been
}

// Slabs grow with the pool, up to a size that suits huge pages. A shard takes a few tiles at a time.
const fewTiles, mostSlab = 16, 1 << 15

// inWords allocates n zero values as plain words.
func inWords[T any](n int) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(&memory.Words(n * space.CeilDiv(int(unsafe.Sizeof(*new(T))), 8))[0])), n)
}

// take appends some tiles to a list, if the budget allows.
func (p *pool) take(tiles []*tile) ([]*tile, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if more := p.out + fewTiles - p.charged; more > 0 {
		if err := p.budget.Take(int64(more) * tileBytes); err != nil {
			return tiles, err
		}
		p.charged += more
	}
	if left := max(len(p.free)-fewTiles, 0); len(p.free) > 0 {
		tiles, p.out, p.free = append(tiles, p.free[left:]...), p.out+len(p.free)-left, p.free[:left]
		return tiles, nil
	}
	if len(p.unused) == 0 {
		p.unused = inWords[tile](min(max(p.made/2, p.expected-p.made)/fewTiles*fewTiles+fewTiles, mostSlab))
		p.slabs = append(p.slabs, p.unused)
	}
	for i := range fewTiles {
		tiles = append(tiles, &p.unused[fewTiles-1-i])
	}
	p.unused, p.made, p.out = p.unused[fewTiles:], p.made+fewTiles, p.out+fewTiles
	return tiles, nil
}

func (p *pool) put(tiles []*tile) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.free, p.out = append(p.free, tiles...), p.out-len(tiles)
}
