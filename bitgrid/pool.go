package bitgrid

import (
	"fmt"
	"math"
	"sync"
	"sync/atomic"

	"lifeboard/bitgrid/internal/memory"
)

// AvailableMemory returns how many bytes grids could take when it was first
// called: what the machine had free, within the limits set on this process and
// its control group, less a little for the rest of the program.
func AvailableMemory() int64 { return availableMemory() }

var availableMemory = sync.OnceValue(memory.Available)

// A MemoryError says that a job needs more memory than it may use.
type MemoryError struct {
	Need, Limit int64 // in bytes
}

func (e *MemoryError) Error() string {
	need, limit := "at least "+memory.Format(e.Need), memory.Format(e.Limit)
	if memory.Format(e.Need) == limit {
		need = "more than " + limit
	}
	return fmt.Sprintf("not enough memory: this needs %s, and %s is available", need, limit)
}

// CheckMemory returns a [*MemoryError] if life in every part of area would not
// fit in the grid's memory. It lets a caller refuse a job before it begins.
func (g *Grid) CheckMemory(area Rect) error {
	if g.config.Cluster != nil {
		area = area.Intersect(g.band.rect)
	}
	if area.Empty() {
		return nil
	}
	first, last := g.placeOf(area.Top, area.Left), g.placeOf(area.Bottom()-1, area.Right()-1)
	tiles := float64(last.row-first.row+1) * float64(last.column-first.column+1)
	need := int64(min(tiles*float64(g.pool.blockBytes()+tileOverhead), math.MaxInt64/2))
	if need > g.pool.limit {
		return &MemoryError{need, g.pool.limit}
	}
	return nil
}

// A pool hands out the blocks that tiles keep their cells in, and accounts for
// the memory of a grid and its clones.
type pool struct {
	blockWords int
	limit      int64
	extra      atomic.Int64 // bytes in use besides the blocks

	mu    sync.Mutex
	inUse int64
	free  [][]uint64
	slab  []uint64 // the part of the last allocation that is still untouched
}

// Blocks come in slabs that double up to this size, which suits huge pages.
const maxSlabBytes = 32 << 20

func (p *pool) blockBytes() int64 { return 8 * int64(p.blockWords) }

// check reports whether there is room for more blocks and more other bytes.
// Callers check before they begin, so that no change is left half done.
func (p *pool) check(blocks, bytes int64) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if need := (p.inUse+blocks)*p.blockBytes() + p.extra.Load() + bytes; need > p.limit {
		return &MemoryError{need, p.limit}
	}
	return nil
}

// take returns a block, and whether it is new and therefore all zeros.
func (p *pool) take() (block []uint64, fresh bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.inUse++
	if last := len(p.free) - 1; last >= 0 {
		block, p.free = p.free[last], p.free[:last]
		return block, false
	}
	if len(p.slab) == 0 {
		blocks := min(p.inUse, maxSlabBytes/p.blockBytes(), p.limit/p.blockBytes()-p.inUse+1)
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

// spares are blocks that one worker has freed during a pass. They are still in
// its caches, where another worker would have to fetch them from.
type spares [][]uint64

func (s *spares) get(p *pool) []uint64 {
	last := len(*s) - 1
	if last < 0 {
		return p.get()
	}
	block := (*s)[last]
	*s = (*s)[:last]
	return block
}

// put takes a block, which may be nil.
func (s *spares) put(p *pool, block []uint64) {
	if block != nil && len(*s) < 4 {
		*s = append(*s, block)
	} else {
		p.put(block)
	}
}

func (s *spares) flush(p *pool) {
	for len(*s) > 0 {
		p.put(s.get(p))
	}
}
