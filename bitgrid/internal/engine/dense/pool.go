package dense

import (
	"sync"

	"lifeboard/bitgrid/internal/sys/memory"
)

// A pool hands out the blocks that the tiles of a grid keep their cells in.
// It holds on to its part of the budget until none is in use.
type pool struct {
	blockWords int
	budget     *memory.Budget

	mu       sync.Mutex
	inUse    int64
	reserved int64 // the blocks that the budget has been charged for
	free     [][]uint64
	slab     []uint64 // the part of the last allocation that is still untouched
}

// Blocks come in slabs that double up to this size, which suits huge pages.
const maxSlabBytes = 32 << 20

func (p *pool) blockBytes() int64 { return 8 * int64(p.blockWords) }

// reserve makes sure of more blocks, and that some other bytes are left too.
// Callers reserve before they begin, so that no change is left half done.
func (p *pool) reserve(blocks, bytes int) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	more := max(p.inUse+int64(blocks)-p.reserved, 0)
	if more == 0 && bytes == 0 {
		return nil // and leave alone what other cores use too
	}
	if err := p.budget.Take(more*p.blockBytes() + int64(bytes)); err != nil {
		return err
	}
	p.budget.Overdraw(-int64(bytes))
	p.reserved += more
	return nil
}

// drain hands everything back to the budget, unless a block is in use.
func (p *pool) drain() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.inUse == 0 {
		p.free, p.slab = nil, nil
		p.budget.Release(p.reserved * p.blockBytes())
		p.reserved = 0
	}
}

// take returns a block, and whether it is new and therefore all zeros.
func (p *pool) take() (block []uint64, fresh bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.inUse++
	if p.inUse > p.reserved {
		p.budget.Overdraw(p.blockBytes())
		p.reserved++
	}
	if last := len(p.free) - 1; last >= 0 {
		block, p.free = p.free[last], p.free[:last]
		return block, false
	}
	if len(p.slab) == 0 {
		blocks := min(p.inUse, maxSlabBytes/p.blockBytes(), p.budget.Limit()/p.blockBytes()-p.inUse+1)
		p.slab = memory.Words(int(max(blocks, 1)) * p.blockWords)
	}
	block, p.slab = p.slab[:p.blockWords:p.blockWords], p.slab[p.blockWords:]
	return block, true
}

// get returns a block with any content.
func (p *pool) get() []uint64 {
	block, _ := p.take()
	return block
}

// getDead returns a block of dead cells.
func (p *pool) getDead() []uint64 {
	block, fresh := p.take()
	if !fresh {
		clear(block)
	}
	return block
}

// put takes back a block, which may be nil.
func (p *pool) put(block []uint64) {
	if block == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.inUse--
	p.free = append(p.free, block)
}

// freeBlocks are blocks that one worker has freed during a pass. They are still in
// its caches, where another worker would have to fetch them from.
type freeBlocks [][]uint64

// mostFreeBlocks is about how many blocks those caches hold.
const mostFreeBlocks = 4

func (s *freeBlocks) get(p *pool) []uint64 {
	last := len(*s) - 1
	if last < 0 {
		return p.get()
	}
	block := (*s)[last]
	*s = (*s)[:last]
	return block
}

// put takes a block, which may be nil.
func (s *freeBlocks) put(p *pool, block []uint64) {
	if block != nil && len(*s) < mostFreeBlocks {
		*s = append(*s, block)
	} else {
		p.put(block)
	}
}

func (s *freeBlocks) flush(p *pool) {
	for len(*s) > 0 {
		p.put(s.get(p))
	}
}
