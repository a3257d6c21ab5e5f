package dense

import "lifeboard/bitgrid/internal/sys/memory"

// A pool hands out the buffers that the tiles of a grid keep their cells in.
// It holds on to its part of the budget until none is in use.
type pool struct {
	bufferWords int
	budget      *memory.Budget

	inUse    int64
	reserved int64 // the buffers that the budget has been charged for
	free     [][]uint64
	slab     []uint64 // the part of the last allocation that is still untouched
}

// Buffers come in slabs that double up to this size, which suits huge pages.
const maxSlabBytes = 32 << 20

func (p *pool) bufferBytes() int64 { return 8 * int64(p.bufferWords) }

// reserve makes sure of more buffers, and that some other bytes are left too.
// Callers reserve before they begin, so that no change is left half done.
func (p *pool) reserve(buffers, bytes int) error {
	more := max(p.inUse+int64(buffers)-p.reserved, 0)
	if more == 0 && bytes == 0 {
		return nil // without touching the budget, which other cores share
	}
	if err := p.budget.Take(more*p.bufferBytes() + int64(bytes)); err != nil {
		return err
	}
	p.budget.Overdraw(-int64(bytes))
	p.reserved += more
	return nil
}

// drain hands everything back to the budget, unless a buffer is in use.
func (p *pool) drain() {
	if p.inUse == 0 {
		p.free, p.slab = nil, nil
		p.budget.Release(p.reserved * p.bufferBytes())
		p.reserved = 0
	}
}

// get returns a buffer that has been reserved. Its cells are dead if that is asked for, and otherwise undefined.
func (p *pool) get(dead bool) (buffer []uint64) {
	p.inUse++
	if last := len(p.free) - 1; last >= 0 {
		buffer, p.free = p.free[last], p.free[:last]
		if dead {
			clear(buffer)
		}
		return buffer
	}
	if len(p.slab) == 0 {
		buffers := min(p.inUse, maxSlabBytes/p.bufferBytes(), p.budget.Limit()/p.bufferBytes()-p.inUse+1)
		p.slab = memory.Words(int(max(buffers, 1)) * p.bufferWords)
	}
	buffer, p.slab = p.slab[:p.bufferWords:p.bufferWords], p.slab[p.bufferWords:]
	return buffer
}

// put takes back a buffer, which may be nil.
func (p *pool) put(buffer []uint64) {
	if buffer == nil {
		return
	}
	p.inUse--
	p.free = append(p.free, buffer)
}
