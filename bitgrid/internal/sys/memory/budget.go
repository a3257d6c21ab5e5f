package memory

import (
	"runtime"
	"sync/atomic"
)

// A Budget is the memory that some grids may take between them. Any number of
// goroutines may use it.
type Budget struct {
	limit   int64
	refuse  func(need, limit int64) error
	used    atomic.Int64
	garbage atomic.Int64 // handed back, and perhaps not yet collected
}

// NewBudget returns a budget of limit bytes, whose errors refuse makes.
func NewBudget(limit int64, refuse func(need, limit int64) error) *Budget {
	return &Budget{limit: limit, refuse: refuse}
}

// Limit returns the size of the budget.
func (b *Budget) Limit() int64 { return b.limit }

// Check returns an error if some bytes are more than the whole budget.
func (b *Budget) Check(bytes int64) error {
	if bytes > b.limit {
		return b.refuse(bytes, b.limit)
	}
	return nil
}

// Take takes bytes from the budget, or returns an error if they are not left.
func (b *Budget) Take(bytes int64) error {
	for {
		used := b.used.Load()
		if used+bytes > b.limit {
			return b.refuse(used+bytes, b.limit)
		}
		if b.used.CompareAndSwap(used, used+bytes) {
			b.reuseGarbage()
			return nil
		}
	}
}

// Overdraw takes a few bytes that cannot be done without. The next Take notices.
func (b *Budget) Overdraw(bytes int64) { b.used.Add(bytes) }

// Release gives back bytes that nothing refers to any more.
func (b *Budget) Release(bytes int64) {
	b.used.Add(-bytes)
	if bytes >= muchGarbage {
		b.garbage.Add(bytes)
	}
}

// muchGarbage is worth a collection, which Go would put off until the heap has doubled.
const muchGarbage = 8 << 20

func (b *Budget) reuseGarbage() {
	if b.garbage.Load() > 0 && b.garbage.Swap(0) > 0 {
		runtime.GC()
	}
}
