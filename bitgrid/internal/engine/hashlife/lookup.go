package hashlife

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"lifeboard/bitgrid/internal/engine/splitmix"
	"lifeboard/bitgrid/internal/kernel"
)

// A look-up reads an entry of the index and then the item that it names, and in a large table both miss the cache. So
// several are made together: all their entries are read first, and then all their nodes, and the misses overlap.
//
// A worker adds an item by writing it to a free place of its own, and then setting an empty entry. If another
// has set that entry meanwhile, it goes on with the search.

func (q *quarters) all() ref { return q[0] | q[1] | q[2] | q[3] }

func (q *quarters) hash() uint32 {
	high, low := bits.Mul64(uint64(q[0])<<32^uint64(q[1])^splitmix.Gamma, uint64(q[2])<<32^uint64(q[3])^0xbf58476d1ce4e5b9)
	return uint32((high ^ low) * splitmix.Gamma >> 32)
}

// join returns the node of four squares.
func (w *worker) join(nw, ne, sw, se ref) ref {
	q := quarters{nw, ne, sw, se}
	if q.all() == 0 {
		return 0
	}
	return w.findNode(&q, q.hash())
}

// joinAll finds the nodes of several fours of squares.
func (w *worker) joinAll(fours []quarters, into []ref) {
	hashes, into := w.hashes[:len(fours)], into[:len(fours)]
	nodes := &w.nodes
	for i := range fours {
		hashes[i] = fours[i].hash()
		kernel.Prefetch(unsafe.Pointer(&nodes.index[nodes.place(hashes[i])]))
	}
	for i := range fours {
		if into[i], _ = nodes.search(hashes[i], nodes.place(hashes[i])); into[i] != 0 {
			kernel.Prefetch(unsafe.Pointer(nodes.at(into[i])))
		}
	}
	for i := range fours {
		if q := &fours[i]; q.all() == 0 {
			into[i] = 0
		} else if into[i] == 0 || nodes.at(into[i]).quarters != *q {
			into[i] = w.findNode(q, hashes[i])
		}
	}
}

func (w *worker) findNode(q *quarters, hash uint32) ref {
	nodes := &w.nodes
	if w.freeNodes.free == 0 && !restock(w.table, nodes, &w.freeNodes) {
		return 0
	}
	for r, at := nodes.search(hash, nodes.place(hash)); ; r, at = nodes.search(hash, at) {
		switch {
		case r == 0:
			r = w.freeNodes.next() | q.all()&hasLive | notEmpty
			if *nodes.at(r) = (node{quarters: *q}); w.publish(&nodes.index[at], hash, r, &w.freeNodes) {
				return r
			}
		case nodes.at(r).quarters == *q:
			return r
		default:
			at = nodes.after(at)
		}
	}
}

func (l *leaf) hash() uint32 {
	sum := splitmix.Mix(uint64(l.wallRows)<<32 | uint64(l.wallColumns))
	for row := 0; row < leafSide; row += 4 {
		high, low := bits.Mul64(uint64(l.rows[row])|uint64(l.rows[row+1])<<32^splitmix.Gamma, uint64(l.rows[row+2])|uint64(l.rows[row+3])<<32^0xbf58476d1ce4e5b9)
		sum = bits.RotateLeft64(sum, 7) + (high ^ low)
	}
	return uint32(splitmix.Mix(sum) >> 32)
}

// intern returns the ref of a leaf.
func (w *worker) intern(l *leaf) ref { return w.findLeaf(l, l.hash()) }

func (w *worker) findLeaf(l *leaf, hash uint32) ref {
	leaves, live := &w.leaves, ref(0)
	if l.rows != emptyLeaf.rows {
		live = hasLive
	}
	if uint32(live)|l.wallRows|l.wallColumns == 0 || w.freeLeaves.free == 0 && !restock(w.table, leaves, &w.freeLeaves) {
		return 0
	}
	for r, at := leaves.search(hash, leaves.place(hash)); ; r, at = leaves.search(hash, at) {
		switch {
		case r == 0:
			r = w.freeLeaves.next() | live | isLeaf | notEmpty
			if *leaves.at(r) = *l; w.publish(&leaves.index[at], hash, r, &w.freeLeaves) {
				return r
			}
		case *leaves.at(r) == *l:
			return r
		default:
			at = leaves.after(at)
		}
	}
}

// publish sets an empty entry to the next item of a stock, and reports whether it was still empty.
func (w *worker) publish(entry *uint64, hash uint32, r ref, from *stock) bool {
	if value := uint64(hash)<<32 | uint64(r); !w.shared {
		*entry = value
	} else if !atomic.CompareAndSwapUint64(entry, 0, value) {
		return false
	}
	from.free &= from.free - 1
	return true
}
