package hashlife

import (
	"context"
	"errors"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
)

// Set implements [store.Store].
func (s *Store) Set(row, column int, alive bool) error {
	cell := space.NewBitmap(space.Rect{Top: row, Left: column, Rows: 1, Columns: 1}, nil)
	if alive {
		cell.Cells[0] = 1
	}
	return s.Write(cell.Rect, cell)
}

// Write implements [store.Store].
func (s *Store) Write(area space.Rect, from space.Bitmap) error {
	level := s.level
	for !s.rect(level).Contains(area) {
		if level == maxLevel {
			return errors.New("a cell is too far from the origin")
		}
		level++
	}
	return s.replace(func() tree {
		return tree{s.write(s.padded(s.tree, level).root, s.rect(level), area, &from), level}
	})
}

// replace takes the tree that some work makes.
func (s *Store) replace(work func() tree) error {
	var made tree
	err := s.try(func() { made = s.trimmed(work()) })
	if err == nil {
		s.set(made)
	}
	return err
}

func (w *worker) write(r ref, square, area space.Rect, from *space.Bitmap) ref {
	common := square.Intersect(area)
	if common.Empty() || w.halted() {
		return r
	}
	if square.Rows > leafSide {
		q := w.quartersOf(r)
		for i := range q {
			q[i] = w.write(q[i], quarterOf(square, i), area, from)
		}
		return w.join(q[0], q[1], q[2], q[3])
	}
	l, kept := *w.leafOf(r), ^uint32(common.Mask(square.Left))
	for row := common.Top; row < common.Bottom(); row++ {
		cells := &l.rows[row-square.Top]
		*cells = *cells&kept | uint32(from.Run(row, common.Left, common.Columns))<<(common.Left-square.Left)
	}
	return w.intern(&l)
}

// Fill implements [store.Store].
func (s *Store) Fill(ctx context.Context, area space.Rect, soup store.Soup) error {
	const side = 512
	parts := space.Tiling{Universe: space.Universe{Edges: space.Open}, Height: side, Width: side, Top: s.middleRow, Left: s.middleColumn}
	return soup.Write(ctx, area, &parts, s.Write)
}

// Copy implements [store.Store]. It keeps what this table has computed.
func (s *Store) Copy(from store.Store) error {
	original := from.(*Store)
	s.set(tree{0, s.leastLevel()})
	s.walled, s.jumpLength = false, jumpLength{}
	err := s.replace(func() tree { return tree{s.copySquare(original.table, original.root, map[ref]ref{}), original.level} })
	s.walled = err == nil && original.walled
	return err
}

// Compact frees all results that the tree has computed, if there is room to copy its cells.
func (s *Store) Compact() {
	fresh := worker{table: newTable(s.budget, s.workers)}
	root := fresh.copySquare(s.table, s.root, map[ref]ref{})
	if fresh.halted() {
		fresh.release(fresh.reserved)
		return
	}
	s.useTable(fresh)
	s.set(tree{root, s.level})
}

// copySquare returns the ref of a square of another table.
func (w *worker) copySquare(from *table, r ref, done map[ref]ref) ref {
	switch {
	case r == 0 || done[r] != 0 || w.halted():
	case r&isLeaf != 0:
		done[r] = w.intern(from.leafOf(r))
	default:
		q := from.quartersOf(r)
		done[r] = w.join(w.copySquare(from, q[0], done), w.copySquare(from, q[1], done), w.copySquare(from, q[2], done), w.copySquare(from, q[3], done))
	}
	return done[r]
}
