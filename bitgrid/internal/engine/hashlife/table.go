package hashlife

import (
	"math/bits"

	"lifeboard/bitgrid/internal/engine/splitmix"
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
	result ref
	step   uint8 // one more than the logarithm of the generations to the result, or 0
	still  bool  // whether no cell that it determines changes in the next generation
}

// A table holds each square once.
type table struct {
	budget   *memory.Budget
	reserved int64
	most     int64 // bytes, past which it would sooner collect its garbage than grow

	nodes  arena[node]
	leaves arena[leaf]
	index  []uint64 // a hash above a ref, at or after the place that the hash gives
	shift  uint8

	// halt is why work has stopped, if it has. Until it is cleared, every new square is 0.
	halt error
}

func (t *table) quartersOf(r ref) quarters {
	if r == 0 {
		return quarters{}
	}
	return t.nodes.at(r.index()).quarters
}

var emptyLeaf leaf

func (t *table) leafOf(r ref) *leaf {
	if r == 0 {
		return &emptyLeaf
	}
	return t.leaves.at(r.index())
}

// join returns the node of four squares.
func (t *table) join(nw, ne, sw, se ref) ref {
	all, q := nw|ne|sw|se, quarters{nw, ne, sw, se}
	if all == 0 || t.halt != nil {
		return 0
	}
	high, low := bits.Mul64(uint64(nw)<<32^uint64(ne)^splitmix.Gamma, uint64(sw)<<32^uint64(se)^0xbf58476d1ce4e5b9)
	hash := (high ^ low) * splitmix.Gamma >> 32
	for at := hash >> t.shift; t.index[at] != 0; at = (at + 1) & uint64(len(t.index)-1) {
		if r := ref(t.index[at]); t.index[at]>>32 == hash && r&isLeaf == 0 && t.nodes.at(r.index()).quarters == q {
			return r
		}
	}
	if !makeRoom(t, &t.nodes) {
		return 0
	}
	index := t.nodes.take()
	*t.nodes.at(index) = node{quarters: q}
	return t.enter(hash, ref(index)|all&hasLive|notEmpty)
}

// intern returns the ref of a leaf.
func (t *table) intern(l *leaf) ref {
	var live uint32
	hash := splitmix.Mix(uint64(l.wallRows)<<32 | uint64(l.wallColumns))
	for row := 0; row < leafSide; row += 4 {
		a, b, c, d := l.rows[row], l.rows[row+1], l.rows[row+2], l.rows[row+3]
		high, low := bits.Mul64(uint64(a)<<32^uint64(b)^splitmix.Gamma, uint64(c)<<32^uint64(d)^0xbf58476d1ce4e5b9)
		hash, live = bits.RotateLeft64(hash, 7)+(high^low), live|a|b|c|d
	}
	if live|l.wallRows|l.wallColumns == 0 || t.halt != nil {
		return 0
	}
	hash = splitmix.Mix(hash) >> 32
	for at := hash >> t.shift; t.index[at] != 0; at = (at + 1) & uint64(len(t.index)-1) {
		if r := ref(t.index[at]); t.index[at]>>32 == hash && r&isLeaf != 0 && *t.leaves.at(r.index()) == *l {
			return r
		}
	}
	if !makeRoom(t, &t.leaves) {
		return 0
	}
	index := t.leaves.take()
	*t.leaves.at(index) = *l
	return t.enter(hash, ref(index)|ref(min(live, 1))*hasLive|isLeaf|notEmpty)
}

func (t *table) enter(hash uint64, r ref) ref {
	at := hash >> t.shift
	for t.index[at] != 0 {
		at = (at + 1) & uint64(len(t.index)-1)
	}
	t.index[at] = hash<<32 | uint64(r)
	return r
}
