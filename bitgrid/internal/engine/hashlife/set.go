package hashlife

import (
	"math/bits"
	"slices"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/cpu"

	"lifeboard/bitgrid/internal/sys/memory"
	"lifeboard/bitgrid/internal/sys/workers"
)

// A set holds the nodes or the leaves, and finds one by its hash. They have no pointers, so that Go's collector passes them by.
// Their room grows by doubling up to one chunk, and then by whole chunks.
type set[T any] struct {
	chunks [][]T
	index  []uint64 // a hash above a ref, at or after the place that the hash gives
	shift  uint8

	_      cpu.CacheLinePad
	taken  []uint64 // a bit for each item that is in use, or that a worker has at hand
	cursor int      // no word of those before it has a free item
	used   int
	_      cpu.CacheLinePad
}

// noIndex is that of a set with no items.
var noIndex = make([]uint64, 1)

// chunkBits is the logarithm of the items in a chunk, which has some huge pages.
func chunkBits(itemBytes uintptr) uint {
	if itemBytes > 64 {
		return 15
	}
	return 18
}

func (s *set[T]) at(r ref) *T {
	shift := chunkBits(unsafe.Sizeof(*new(T)))
	return &s.chunks[r.index()>>shift][r.index()&(1<<shift-1)]
}

func (s *set[T]) size() int { return 64 * len(s.taken) }

func (s *set[T]) itemBytes() int { return int(unsafe.Sizeof(*new(T))) }

func (s *set[T]) chunkItems() int { return 1 << chunkBits(uintptr(s.itemBytes())) }

// growth returns how many items the set would grow by.
func (s *set[T]) growth() int { return min(max(s.size(), 64), s.chunkItems()) }

func (s *set[T]) grow() {
	size := min(s.size()+s.growth(), s.chunkItems())
	words := memory.Words(size * s.itemBytes() / 8)
	chunk := unsafe.Slice((*T)(unsafe.Pointer(&words[0])), size)
	if s.size() > 0 && s.size() < s.chunkItems() {
		copy(chunk, s.chunks[0])
		s.chunks = nil
	}
	s.chunks, s.taken = append(s.chunks, chunk), append(s.taken, make([]uint64, s.growth()/64)...)
}

// room returns how many items the index may hold.
func (s *set[T]) room() int { return len(s.index) / 4 * 3 }

// growIndex gives the index a new length. Entries keep their order, so each worker writes to a part of its own, but for a few at its ends.
func (s *set[T]) growIndex(length, mostWorkers int) {
	const partLength = 1 << 17
	old := s.index
	s.index, s.shift = memory.Words(length), uint8(32-bits.TrailingZeros(uint(length)))
	parts := max(len(old)/partLength, 1)
	workers.Share(parts, min(mostWorkers, parts), func(_, part int) {
		for _, entry := range old[part*partLength:][:len(old)/parts] {
			for at := s.place(uint32(entry >> 32)); entry != 0 && !atomic.CompareAndSwapUint64(&s.index[at], 0, entry); {
				at = s.after(at)
			}
		}
	})
}

func (s *set[T]) place(hash uint32) uint64 { return uint64(hash) >> (s.shift & 63) }

func (s *set[T]) entry(at uint64) uint64 { return atomic.LoadUint64(&s.index[at]) }

func (s *set[T]) after(at uint64) uint64 { return (at + 1) & uint64(len(s.index)-1) }

// search returns the first entry from a place on that has a hash or is empty, and its place.
func (s *set[T]) search(hash uint32, from uint64) (r ref, at uint64) {
	for at = from; ; at = s.after(at) {
		if entry := s.entry(at); entry == 0 || uint32(entry>>32) == hash {
			return ref(entry), at
		}
	}
}

// enter adds an entry, while no other worker is at work.
func (s *set[T]) enter(entry uint64) {
	at := s.place(uint32(entry >> 32))
	for s.index[at] != 0 {
		at = s.after(at)
	}
	s.index[at] = entry
}

// A stock is the free items that a worker has taken: some of the 64 from one on.
type stock struct {
	first ref
	free  uint64
}

func (k *stock) next() ref { return k.first + ref(bits.TrailingZeros64(k.free)) }

// takeStock returns some free items, of which there must be one.
func (s *set[T]) takeStock() stock {
	for s.taken[s.cursor] == ^uint64(0) {
		s.cursor++
	}
	k := stock{ref(64 * s.cursor), ^s.taken[s.cursor]}
	s.taken[s.cursor], s.used = ^uint64(0), s.used+bits.OnesCount64(k.free)
	return k
}

func (s *set[T]) has(r ref) bool { return s.taken[r.index()/64]>>(r.index()%64)&1 != 0 }

func (s *set[T]) mark(r ref) {
	s.taken[r.index()/64] |= 1 << (r.index() % 64)
	s.used++
}

// unmark frees every item, and leaves them as they are, to be marked again.
func (s *set[T]) unmark() {
	clear(s.taken)
	s.cursor, s.used = 0, 0
}

// sweep drops the entries of the items that are not marked, and gives keep each other.
func (s *set[T]) sweep(keep func(*T)) {
	// From a gap on, no entry comes before the place that its hash gives.
	gap := slices.Index(s.index, 0)
	for i := range s.index {
		at := (gap + i) & (len(s.index) - 1)
		if entry := s.index[at]; entry != 0 {
			if s.index[at] = 0; s.has(ref(entry)) {
				s.enter(entry)
				keep(s.at(ref(entry)))
			}
		}
	}
}

// capacity returns how many items the set can hold without growing, and how many of those are free.
func (s *set[T]) capacity() (all, free int) {
	all = max(min(s.size(), s.room()-64), 0)
	return all, all - s.used
}
