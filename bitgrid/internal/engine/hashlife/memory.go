package hashlife

import (
	"errors"
	"math/bits"
	"slices"

	"lifeboard/bitgrid/internal/sys/memory"
)

// errFull says that the table should be collected. It reaches a caller only if the table
// cannot grow because it has no more node numbers, as the budget has an error of its own.
var errFull = errors.New("the tree has more nodes than it can number")

const leastIndex = 64

func newTable(budget *memory.Budget) table {
	return table{budget: budget, most: budget.Limit() / 4 * 3, index: make([]uint64, leastIndex), shift: 32 - uint8(bits.Len(leastIndex-1))}
}

// room returns how many squares the index may hold.
func (t *table) room() int { return len(t.index) / 4 * 3 }

// makeRoom makes sure of one more item in an arena, or halts.
func makeRoom[T any](t *table, a *arena[T]) bool {
	if t.nodes.used+t.leaves.used >= t.room() && t.reserve(16*len(t.index)) {
		old := t.index
		t.index, t.shift = memory.Words(2*len(old)), t.shift-1
		for _, entry := range old {
			if entry != 0 {
				t.enter(entry>>32, ref(entry))
			}
		}
		t.release(int64(8 * len(old)))
	}
	if a.full() && a.size() > int(indexBits)-a.growth() {
		t.halt = errFull
	}
	if a.full() && t.halt == nil && t.reserve(a.growth()*a.itemBytes()) {
		a.grow()
	}
	return t.halt == nil
}

func (t *table) reserve(bytes int) bool {
	if t.reserved+int64(bytes) > t.most {
		t.halt = errFull
	} else if t.halt = t.budget.Take(int64(bytes)); t.halt == nil {
		t.reserved += int64(bytes)
	}
	return t.halt == nil
}

func (t *table) release(bytes int64) {
	bytes = min(bytes, t.reserved)
	t.budget.Release(bytes)
	t.reserved -= bytes
}

// fullness returns, in percent, that of whichever part is fullest.
func (t *table) fullness() int {
	percent := func(used, size int) int { return int(100 * int64(used) / int64(max(size, 1))) }
	return max(percent(t.nodes.used, t.nodes.size()), percent(t.leaves.used, t.leaves.size()), percent(t.nodes.used+t.leaves.used, t.room()))
}

// collect frees every square that some others do not need. It keeps their results, and
// unless it is to be thorough those of all their parts.
func (t *table) collect(roots []ref, thorough bool) {
	t.nodes.unmark()
	t.leaves.unmark()
	for _, r := range roots {
		t.mark(r, !thorough)
		if r != 0 && r&isLeaf == 0 {
			t.mark(t.nodes.at(r.index()).result, !thorough)
		}
	}

	// From a gap on, no entry comes before the place that its hash gives.
	gap := slices.Index(t.index, 0)
	for i := range t.index {
		at := (gap + i) & (len(t.index) - 1)
		entry := t.index[at]
		t.index[at] = 0
		if r := ref(entry); r != 0 && t.marked(r) {
			t.enter(entry>>32, r)
			t.forgetFreed(r)
		}
	}
}

func (t *table) marked(r ref) bool {
	if r&isLeaf != 0 {
		return t.leaves.has(r.index())
	}
	return r == 0 || t.nodes.has(r.index())
}

func (t *table) mark(r ref, results bool) {
	switch {
	case t.marked(r):
	case r&isLeaf != 0:
		t.leaves.mark(r.index())
	default:
		t.nodes.mark(r.index())
		n := t.nodes.at(r.index())
		for _, part := range n.quarters {
			t.mark(part, results)
		}
		if results {
			t.mark(n.result, results)
		}
	}
}

func (t *table) forgetFreed(r ref) {
	if r&isLeaf != 0 {
		return
	}
	if n := t.nodes.at(r.index()); !t.marked(n.result) {
		n.result, n.step = 0, 0
	}
}
