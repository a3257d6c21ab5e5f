package hashlife

import (
	"math/bits"
	"unsafe"

	"lifeboard/bitgrid/internal/sys/memory"
)

// An arena holds items that have no pointers, so that Go's collector passes it by. It grows
// by doubling up to one chunk, and then by whole chunks.
type arena[T any] struct {
	chunks [][]T
	taken  []uint64 // a bit for each item
	cursor int      // no word of those before it has a free item
	used   int
}

const chunkBits = 15

func (a *arena[T]) at(index uint32) *T { return &a.chunks[index>>chunkBits][index&(1<<chunkBits-1)] }

func (a *arena[T]) size() int { return 64 * len(a.taken) }

func (a *arena[T]) itemBytes() int { return int(unsafe.Sizeof(*new(T))) }

func (a *arena[T]) full() bool { return a.used == a.size() }

// growth returns how many items the arena would grow by.
func (a *arena[T]) growth() int { return min(max(a.size(), 64), 1<<chunkBits) }

func (a *arena[T]) grow() {
	size := min(a.size()+a.growth(), 1<<chunkBits)
	words := memory.Words(size * a.itemBytes() / 8)
	chunk := unsafe.Slice((*T)(unsafe.Pointer(&words[0])), size)
	if a.size() > 0 && a.size() < 1<<chunkBits {
		copy(chunk, a.chunks[0])
		a.chunks = nil
	}
	a.chunks, a.taken = append(a.chunks, chunk), append(a.taken, make([]uint64, a.growth()/64)...)
}

// take returns the index of a free item, of which there must be one.
func (a *arena[T]) take() uint32 {
	for a.taken[a.cursor] == ^uint64(0) {
		a.cursor++
	}
	index := uint32(64*a.cursor + bits.TrailingZeros64(^a.taken[a.cursor]))
	a.mark(index)
	return index
}

func (a *arena[T]) has(index uint32) bool { return a.taken[index/64]>>(index%64)&1 != 0 }

func (a *arena[T]) mark(index uint32) {
	a.taken[index/64] |= 1 << (index % 64)
	a.used++
}

// unmark frees every item, and leaves them as they are, to be marked again.
func (a *arena[T]) unmark() {
	clear(a.taken)
	a.cursor, a.used = 0, 0
}
