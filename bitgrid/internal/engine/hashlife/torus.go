package hashlife

import (
	"math/bits"

	"lifeboard/bitgrid/internal/space"
)

// A torus behaves as the plane does if that is covered with copies of it. Where its sides are powers of two, all those
// copies are the same few squares. So a jump makes that plane from the root, advances it, and crops the result to one copy.

// repeated returns a square of some level, above the tree's, that is covered with copies of a torus. One lies in its top left corner as in the tree's root.
func (s *Store) repeated(t tree, level int) tree {
	t.root = s.covered(t.root, t.level, map[[2]ref]ref{})
	for ; t.level < level; t.level++ {
		t.root = s.join(t.root, t.root, t.root, t.root)
	}
	return t
}

// covered returns a square with a copy of each live cell at every multiple of the torus's height and width from it.
func (s *Store) covered(r ref, level int, unions map[[2]ref]ref) ref {
	tall, wide := level >= bits.Len(uint(s.Area.Rows)), level >= bits.Len(uint(s.Area.Columns))
	if r == 0 || !tall && !wide || s.halted() {
		return r
	}
	key := [2]ref{r} // which no union has
	if unions[key] != 0 {
		return unions[key]
	}
	q := s.quartersOf(r)
	if tall {
		west, east := s.union(q[0], q[2], unions), s.union(q[1], q[3], unions)
		q = quarters{west, east, west, east}
	}
	if wide {
		north, south := s.union(q[0], q[1], unions), s.union(q[2], q[3], unions)
		q = quarters{north, north, south, south}
	}
	for i := range q {
		q[i] = s.covered(q[i], level-1, unions)
	}
	unions[key] = s.join(q[0], q[1], q[2], q[3])
	return unions[key]
}

// union returns the square with the live cells of two.
func (w *worker) union(a, b ref, done map[[2]ref]ref) ref {
	key := [2]ref{a, b}
	switch {
	case a == 0 || b == 0 || a == b:
		return a | b
	case a&isLeaf != 0:
		return w.unionOfLeaves(a, b)
	case done[key] != 0 || w.halted():
	default:
		p, q := w.quartersOf(a), w.quartersOf(b)
		done[key] = w.join(w.union(p[0], q[0], done), w.union(p[1], q[1], done), w.union(p[2], q[2], done), w.union(p[3], q[3], done))
	}
	return done[key]
}

func (w *worker) unionOfLeaves(a, b ref) ref {
	if a == 0 || b == 0 {
		return a | b
	}
	l := *w.leafOf(a)
	for row, cells := range &w.leafOf(b).rows {
		l.rows[row] |= cells
	}
	return w.intern(&l)
}

// oneCopy is the inverse of repeated.
func (s *Store) oneCopy(t tree) tree {
	for ; t.level > s.level; t.level-- {
		t.root = s.quartersOf(t.root)[0]
	}
	return tree{s.cropped(t.root, s.rect(t.level), s.Area, map[part]ref{}), t.level}
}

// cropped returns a square with only its cells in an area.
func (w *worker) cropped(r ref, square, area space.Rect, done map[part]ref) ref {
	common := square.Intersect(area)
	key := part{r, common.Moved(square.Corner().Times(-1))}
	result, known := done[key]
	switch {
	case r == 0 || common == square:
		return r
	case common.Empty() || known || w.halted():
		return result
	case r&isLeaf != 0:
		var l leaf
		for row := key.Top; row < key.Bottom(); row++ {
			l.rows[row] = w.leafOf(r).rows[row] & uint32(key.Mask(0))
		}
		result = w.intern(&l)
	default:
		q := w.quartersOf(r)
		for i := range q {
			q[i] = w.cropped(q[i], quarterOf(square, i), area, done)
		}
		result = w.join(q[0], q[1], q[2], q[3])
	}
	done[key] = result
	return result
}
