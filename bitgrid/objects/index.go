package objects

import (
	"cmp"
	"iter"
	"slices"

	"lifeboard/bitgrid/internal/space"
)

// An index finds groups by their places, once it has been sorted.
type index struct {
	groups  []*group
	tallest int
}

func (x *index) sort(s geometry) {
	x.tallest = 0
	for _, g := range x.groups {
		g.top, x.tallest = s.wrap(g.box.Corner()).Row, max(x.tallest, g.box.Rows)
	}
	slices.SortFunc(x.groups, func(a, b *group) int { return cmp.Compare(a.top, b.top) })
}

// near yields the groups whose boxes lie within reach of a box.
func (x *index) near(s geometry, box space.Rect) iter.Seq[*group] {
	return func(yield func(*group) bool) {
		box = box.Grown(reach)
		from, rows := s.wrap(space.Point{Row: box.Top - x.tallest}).Row, box.Rows+x.tallest
		first, _ := slices.BinarySearchFunc(x.groups, from, func(g *group, top int) int { return cmp.Compare(g.top, top) })
		for i := range x.groups {
			g := x.groups[(first+i)%len(x.groups)]
			if down := s.wrap(space.Point{Row: g.top - from}).Row; down < 0 || down >= rows || s.overlap(box, g.box) && !yield(g) {
				return
			}
		}
	}
}
