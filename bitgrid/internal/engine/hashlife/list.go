package hashlife

import (
	"errors"
	"math"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/memory"
)

// List gives the cells of a store of any engine as the nodes of a tree, each after its quarters. Unless it may repeat
// nodes, it gives each once, and the same cells in the same universe always give the same nodes. If it may,
// it remembers only as many as take little memory.
func List(cells store.Store, config store.Config, mayRepeat bool, give func(space.Node) error) error {
	const leastBytes = 32 << 20
	l := &lister{give: give, budget: config.Budget, numbers: map[[2]uint64]int32{}, mostBytes: math.MaxInt64, mayRepeat: mayRepeat}
	defer func() { l.budget.Release(l.reserved) }()
	if mayRepeat {
		l.mostBytes = max(leastBytes, cells.Bytes())
	}
	if s, ok := cells.(*Store); ok {
		if l.err = l.reserve(4 * (s.nodes.size() + s.leaves.size())); l.err == nil {
			l.listTree(s.table, s.root, s.level, [2][]int32{make([]int32, s.nodes.size()), make([]int32, s.leaves.size())})
		}
		return l.err
	}
	empty := New(config)
	level, box := empty.level, cells.LiveBounds()
	for ; !box.Empty() && !empty.rect(level).Contains(box); level++ {
		if level == maxLevel {
			return errTooFar
		}
	}
	l.listPatches(cells, cells.Patches(config.Area), empty.rect(level), level)
	return l.err
}

type lister struct {
	give    func(space.Node) error
	given   int32
	numbers map[[2]uint64]int32 // of the nodes that it remembers, by their cells or quarters
	err     error

	budget              *memory.Budget
	reserved, mostBytes int64
	room                int // for more numbers
	mayRepeat           bool

	buffer []uint64
}

func (l *lister) reserve(bytes int) error {
	err := l.budget.Take(int64(bytes))
	if err == nil {
		l.reserved += int64(bytes)
	}
	return err
}

// listTree returns the number of a square of a table. It keeps those of the nodes and of the leaves.
func (l *lister) listTree(t *table, r ref, level int, numbers [2][]int32) int32 {
	if r&hasLive == 0 || l.err != nil {
		return 0
	}
	number := &numbers[r/isLeaf][r.index()]
	switch {
	case *number != 0:
	case level == leafLevel:
		var rows [leafSide]uint64
		for row, cells := range &t.leafOf(r).rows {
			rows[row] = uint64(cells)
		}
		b := space.Bitmap{Rect: space.Rect{Rows: leafSide, Columns: leafSide}, Stride: 1, Cells: rows[:]}
		*number = l.listCells(&b, b.Rect, level)
	default:
		n := space.Node{Level: level}
		for i, quarter := range t.quartersOf(r) {
			n.Quarters[i] = l.listTree(t, quarter, level-1, numbers)
		}
		*number = l.number(n)
	}
	return *number
}

// listPatches returns the number of a square of a store, given the patches that touch it. It reads a square at once if that is small, or not too large and well filled.
func (l *lister) listPatches(cells store.Store, patches []store.Patch, square space.Rect, level int) int32 {
	const mostLevel, wellFilled = 10, 8
	if len(patches) == 0 || l.err != nil {
		return 0
	}
	if first := patches[0].Intersect(square); level == baseLevel || level <= mostLevel && wellFilled*first.Rows*first.Columns*len(patches) >= square.Rows*square.Columns {
		b := space.NewBitmap(square, l.buffer)
		cells.Read(b)
		l.buffer = b.Cells
		return l.listCells(&b, square, level)
	}
	n := space.Node{Level: level}
	for i := range n.Quarters {
		quarter, touching := quarterOf(square, i), 0
		for j, patch := range patches { // those come first
			if !patch.Intersect(quarter).Empty() {
				patches[touching], patches[j] = patch, patches[touching]
				touching++
			}
		}
		n.Quarters[i] = l.listPatches(cells, patches[:touching], quarter, level-1)
	}
	return l.number(n)
}

// listCells returns the number of a square of a bitmap.
func (l *lister) listCells(b *space.Bitmap, square space.Rect, level int) int32 {
	n := space.Node{Level: level}
	for row := 0; level == cellsLevel && row < 8; row++ {
		column := square.Left - b.Left
		n.Cells |= b.Row(square.Top + row)[column/64] >> (column % 64) & 0xff << (8 * row)
	}
	for i := 0; level > cellsLevel && i < 4; i++ {
		n.Quarters[i] = l.listCells(b, quarterOf(square, i), level-1)
	}
	return l.number(n)
}

var errManyNodes = errors.New("the tree has too many nodes")

// number gives a node, unless it is empty or is remembered to have been given, and returns its number.
func (l *lister) number(n space.Node) int32 {
	const numberBytes, atOnce = 64, 64
	key := [2]uint64{uint64(n.Quarters[0])<<32 | uint64(n.Quarters[1]), uint64(n.Quarters[2])<<32 | uint64(n.Quarters[3])}
	if n.Cells != 0 {
		key = [2]uint64{n.Cells, math.MaxUint64}
	}
	if number := l.numbers[key]; number != 0 || key == [2]uint64{} || l.err != nil {
		return number
	}
	if l.given++; l.given == math.MaxInt32 {
		l.err = errManyNodes
		return 0
	}
	l.err = l.give(n)
	if l.room == 0 && l.reserved < l.mostBytes {
		if err := l.reserve(numberBytes * atOnce); err == nil {
			l.room = atOnce
		} else if l.mostBytes = 0; !l.mayRepeat {
			l.err = err
		}
	}
	if l.room > 0 {
		l.numbers[key], l.room = l.given, l.room-1
	}
	return l.given
}
