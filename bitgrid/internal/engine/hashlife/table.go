package hashlife

import (
	"sync"
	"sync/atomic"

	"golang.org/x/sys/cpu"

	"lifeboard/bitgrid/internal/sys/memory"
)

// A square of level n is 2ⁿ cells a side. A leaf is the smallest, and four leaves fill a
// block of the kernel.
const (
	leafLevel = 5
	leafSide  = 1 << leafLevel
	baseLevel = leafLevel + 1
)

// A ref names a square. Equal squares have equal refs, and 0 is an empty one of any level.
type ref uint32

const (
	isLeaf ref = 1 << (31 - iota)
	hasLive
	notEmpty  // a live cell or a wall, so that no ref but that of empty space is 0
	indexBits = notEmpty - 1
)

func (r ref) index() uint32 { return uint32(r & indexBits) }

type leaf struct {
	rows [leafSide]uint32 // bit j is column j
	// Walls are whole rows and columns that stay dead. They frame a grid with hard edges.
	wallRows, wallColumns uint32
}

// quarters are north-west, north-east, south-west and south-east.
type quarters [4]ref

// A node remembers what its middle half becomes. It determines that for up to a quarter of
// its side in generations.
type node struct {
	quarters
	memo  memo
	lanes uint64 // once its drifts are known
}

// A memo is what is known of a node's future, in one word so that workers can share it. The low half is the result.
type memo uint64

const (
	stepShift        = 32
	stepBits    memo = 0xff << stepShift // one more than the logarithm of the generations to the result, or 0; with fromOdd
	fromOdd     memo = 0x80 << stepShift // the result is from an odd generation, under a rule for which that matters
	still       memo = 1 << 40           // no cell that the node determines changes in the next generation
	claimed     memo = 1 << 41           // a worker is computing its result
	driftsKnown memo = 1 << 42
	driftsShift      = 43
	facts            = ^memo(1<<40-1) &^ claimed // what does not depend on the result
)

func (m *memo) word() *uint64 { return (*uint64)(m) }

func (m *memo) load() memo { return memo(atomic.LoadUint64(m.word())) }

// A table holds each square once. Several workers may look squares up and add them at once, but nothing else.
type table struct {
	budget   *memory.Budget
	workers  int
	reserved int64
	most     int64 // bytes, past which it would sooner collect its garbage than grow

	nodes  set[node]
	leaves set[leaf]
	short  interface{ capacity() (all, free int) } // the one of those that last had no room to grow
	shared bool                                    // whether several workers are at work

	// halt is why work has stopped, if it has. Until it is cleared, any new square may be 0.
	halt atomic.Pointer[error]
	_    cpu.CacheLinePad
	mu   sync.Mutex // for taking free items
}

func (t *table) halted() bool { return t.halt.Load() != nil }

// stop halts all work, unless it has halted already.
func (t *table) stop(reason error) { t.halt.CompareAndSwap(nil, &reason) }

// resume returns why work had halted, if it had.
func (t *table) resume() error {
	if reason := t.halt.Swap(nil); reason != nil {
		return *reason
	}
	return nil
}

func (t *table) quartersOf(r ref) quarters {
	if r == 0 {
		return quarters{}
	}
	return t.nodes.at(r).quarters
}

var emptyLeaf leaf

func (t *table) leafOf(r ref) *leaf {
	if r == 0 {
		return &emptyLeaf
	}
	return t.leaves.at(r)
}
