// Package hashlife is the engine for regular patterns, after Bill Gosper's algorithm. It
// holds a universe as a quadtree in which equal squares are stored once, and remembers what each
// becomes. So it can jump ever further where the same things keep happening.
package hashlife

import (
	"errors"
	"math/bits"
	"sync"
	"time"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
)

// maxLevel is that of the largest tree whose coordinates cannot overflow.
const maxLevel = bits.UintSize - 2

// Engine declares what the engine can do.
var Engine = store.Engine{
	New:   func(config store.Config) store.Store { return New(config) },
	Edges: []space.Edges{space.Hard, space.Torus, space.Open}, PowerOfTwoTorus: leafSide, Jumps: true,
}

// LongestCall is a store's CallTime until it is changed.
const LongestCall = 20 * time.Millisecond

// A Store is a [store.Store] of a tree, for one process.
type Store struct {
	worker            // which does all but help with jumps
	helpers []*worker // made when they are needed

	mostWorkers int // that the table has room for
	space.Universe
	tree
	split                   [2]tree // the same cells as the last jump in pairs has left them, or zero
	middleRow, middleColumn int     // the first of the root's south-east quarter, as in a macrocell file
	walled                  bool

	// CallTime is about the longest that Advance works before it returns, perhaps with no generation done.
	CallTime time.Duration
	jumpLength
	streamChoice

	measuring sync.Mutex
	measured  *measure // of the tree, or nil
}

type tree struct {
	root  ref
	level int
}

// New returns a store of dead cells.
func New(config store.Config) *Store {
	s := &Store{Universe: config.Universe, middleRow: 1, CallTime: LongestCall}
	s.table, s.rule, s.kernel = newTable(config.Budget, config.Workers), config.Rule, config.Kernel
	if s.Edges != space.Open {
		s.middleRow, s.middleColumn = 1+s.Area.Top+s.Area.Rows/2, s.Area.Left+s.Area.Columns/2
	}
	s.mostWorkers = s.workers
	s.Clear()
	return s
}

// Clear implements [store.Store].
func (s *Store) Clear() {
	s.walled = false
	if s.reserved > 0 {
		s.useTable(worker{table: newTable(s.budget, s.workers)})
	}
	s.set(tree{0, s.leastLevel()})
}

// useTable frees the table, and takes that of a worker in its place.
func (s *Store) useTable(from worker) {
	s.release(s.reserved)
	s.table, s.freeNodes, s.freeLeaves = from.table, from.freeNodes, from.freeLeaves
	s.sample, s.streamChoice = 0, streamChoice{}
	s.helpers, s.mostWorkers, s.jumpLength, s.inProgress = nil, s.workers, jumpLength{}, nil
}

// leastLevel returns the level of an empty tree, which has room for any walls.
func (s *Store) leastLevel() int {
	if s.Edges == space.Open {
		return baseLevel
	}
	return max(bits.Len(uint(max(s.Area.Rows, s.Area.Columns)+3)), baseLevel)
}

func (s *Store) set(t tree) { s.tree, s.split, s.measured = t, [2]tree{}, nil }

// Bytes implements [store.Store].
func (s *Store) Bytes() int64 { return s.reserved }

// Need implements [store.Store]. It assumes no two leaves are equal.
func (s *Store) Need(area space.Rect) int64 {
	leaves := space.Tiling{Height: leafSide, Width: leafSide}
	return leaves.BytesOf(area, int64(s.leaves.itemBytes()))
}

// rect returns the cells of a root.
func (s *Store) rect(level int) space.Rect {
	half := 1 << (level - 1)
	return space.Rect{Top: s.middleRow - half, Left: s.middleColumn - half, Rows: 2 * half, Columns: 2 * half}
}

func quarterOf(square space.Rect, i int) space.Rect {
	half := square.Rows / 2
	return space.Rect{Top: square.Top + i/2*half, Left: square.Left + i%2*half, Rows: half, Columns: half}
}

// padded returns a tree of at least some level, with the same middle.
func (s *Store) padded(t tree, level int) tree {
	for ; t.level < level; t.level++ {
		q := s.quartersOf(t.root)
		t.root = s.join(s.join(0, 0, 0, q[0]), s.join(0, 0, q[1], 0), s.join(0, q[2], 0, 0), s.join(q[3], 0, 0, 0))
	}
	return t
}

// trimmed returns the smallest tree that has the same live cells.
func (s *Store) trimmed(t tree) tree {
	for ; t.level > s.leastLevel(); t.level-- {
		q := s.quartersOf(t.root)
		for i, quarter := range q {
			for j, part := range s.quartersOf(quarter) {
				if j != 3-i && part&hasLive != 0 {
					return t
				}
			}
		}
		q = s.inner(q)
		t.root = s.join(q[0], q[1], q[2], q[3])
	}
	return t
}

// try does some work until it has had room to finish. It returns errTime, or an error if
// the memory will not do.
func (s *Store) try(work func()) error {
	for attempt := 0; ; attempt++ {
		halt := s.whileGrowing(work)
		if halt == nil || errors.Is(halt, errTime) {
			return halt
		}
		// Work that keeps nothing would fill the table again, in just the same way.
		if s.collectGarbage() && (attempt == 0 || len(s.inProgress) > 0) {
			continue
		}
		if s.most > s.budget.Limit() {
			return halt
		}
		s.most, s.mostWorkers = 2*s.budget.Limit(), s.workers // so that only the budget limits the table
	}
}

// whileGrowing does some work again as long as it halts for the table to grow. It returns any other reason.
func (s *Store) whileGrowing(work func()) error {
	for {
		s.inProgress = s.inProgress[:0]
		work()
		if halt := s.resume(); !errors.Is(halt, errGrow) {
			return halt
		}
		makeRoom(s.table, &s.nodes)
		makeRoom(s.table, &s.leaves)
		if halt := s.resume(); halt != nil {
			return halt
		}
	}
}

// collectGarbage frees the squares that are not in use, and reports whether that has made enough room.
func (s *Store) collectGarbage() bool {
	const enough, least = 40, 10 // percent that is free
	const forHelper = 256        // free items, of which each worker holds some back
	roots := append([]ref{s.root, s.split[0].root, s.split[1].root}, s.inProgress...)
	s.freeNodes, s.freeLeaves, s.helpers, s.sample = stock{}, stock{}, nil, 0
	hasFree := func(percent int) bool {
		all, free := s.short.capacity()
		s.mostWorkers = 1 + free/forHelper
		return free >= max(all/100*percent, 2*batchSize) // a batch keeps its results only if all have room
	}
	if s.collect(roots, false); !hasFree(enough) {
		s.collect(roots, true)
	}
	return hasFree(least)
}
