package hashlife

import (
	"errors"

	"lifeboard/bitgrid/internal/sys/memory"
)

// errFull says that the table should be collected. It reaches a caller only if the table
// cannot grow because it has no more node numbers, as the budget has an error of its own.
var errFull = errors.New("the tree has more nodes than it can number")

// errGrow says that the table must grow, which it can do only while one worker is at work.
var errGrow = errors.New("the table must grow")

const leastIndex = 128

func newTable(budget *memory.Budget, workers int) *table {
	t := &table{budget: budget, workers: workers, most: budget.Limit() / 4 * 3}
	t.nodes.index, t.nodes.shift, t.leaves.index, t.leaves.shift = noIndex, 32, noIndex, 32
	return t
}

// restock gives a worker some free items, or halts. It reports whether it could.
func restock[T any](t *table, s *set[T], k *stock) bool {
	if t.shared {
		t.mu.Lock()
		defer t.mu.Unlock()
	}
	if makeRoom(t, s); !t.halted() {
		*k = s.takeStock()
	}
	return k.free != 0
}

// makeRoom makes sure that a set has free items, and room in its index for a stock of them, or halts.
func makeRoom[T any](t *table, s *set[T]) {
	indexFull, full := s.used+64 > s.room(), s.used == s.size()
	if !indexFull && !full || t.halted() {
		return
	}
	t.short = s
	if t.shared {
		t.stop(errGrow)
	}
	if old, length := len(s.index), max(2*len(s.index), leastIndex); indexFull && t.reserve(8*length) {
		s.growIndex(length, t.workers)
		t.release(int64(8 * (old &^ len(noIndex))))
	}
	if full && s.size() > int(indexBits)-s.growth() {
		t.stop(errFull)
	}
	if full && t.reserve(s.growth()*s.itemBytes()) {
		s.grow()
	}
}

// reserve takes some bytes unless work has halted, and halts it if there are none.
func (t *table) reserve(bytes int) bool {
	if t.halted() {
		return false
	}
	err := errFull
	if t.reserved+int64(bytes) <= t.most {
		err = t.budget.Take(int64(bytes))
	}
	if err != nil {
		t.stop(err)
		return false
	}
	t.reserved += int64(bytes)
	return true
}

func (t *table) release(bytes int64) {
	bytes = min(bytes, t.reserved)
	t.budget.Release(bytes)
	t.reserved -= bytes
}

// collect frees every square that some others do not need. It keeps their results, and
// unless it is to be thorough those of all their parts.
func (t *table) collect(roots []ref, thorough bool) {
	t.nodes.unmark()
	t.leaves.unmark()
	for _, r := range roots {
		t.mark(r, !thorough)
		if r != 0 && r&isLeaf == 0 {
			t.mark(ref(t.nodes.at(r).memo), !thorough)
		}
	}
	t.leaves.sweep(func(*leaf) {})
	t.nodes.sweep(func(n *node) {
		if !t.marked(ref(n.memo)) {
			n.memo &= facts
		}
	})
}

func (t *table) marked(r ref) bool {
	if r&isLeaf != 0 {
		return t.leaves.has(r)
	}
	return r&notEmpty == 0 || t.nodes.has(r)
}

func (t *table) mark(r ref, results bool) {
	switch {
	case t.marked(r):
	case r&isLeaf != 0:
		t.leaves.mark(r)
	default:
		t.nodes.mark(r)
		n := t.nodes.at(r)
		for _, part := range n.quarters {
			t.mark(part, results)
		}
		if results {
			t.mark(ref(n.memo), results)
		}
	}
}
