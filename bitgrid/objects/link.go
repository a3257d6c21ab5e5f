package objects

import (
	"slices"

	"lifeboard/bitgrid/internal/space"
)

// link calls join with the places of each two cells, in a list in reading order, that are
// within a distance of each other. Unless apart is 0, it leaves out the cell that is one row up
// and so many columns right.
func (s geometry) link(cells []space.Point, distance, apart int, join func(i, j int)) {
	var cursors [reach + 1]int // for each row up, the first cell that may be near
	for i, p := range cells {
		for up := range distance + 1 {
			j, row := cursors[up], p.Row-up
			for j < i && (cells[j].Row < row || cells[j].Row == row && cells[j].Column < p.Column-distance) {
				j++
			}
			cursors[up] = j
			for ; j < i && cells[j].Row == row && cells[j].Column <= p.Column+distance; j++ {
				if apart == 0 || up != 1 || cells[j].Column != p.Column+apart {
					join(i, j)
				}
			}
		}
	}
	if s.Edges == space.Torus {
		openPlane.linkNumbered(nearSidesOf(cells, distance, s.Area), distance, apart, join)
	}
}

// nearSidesOf returns the cells near the sides of a torus, and their images beyond the opposite ones.
func nearSidesOf(cells []space.Point, distance int, torus space.Rect) (nearSides []numbered) {
	inner, outer := torus.Grown(-distance), torus.Grown(distance)
	for i, p := range cells {
		if inner.Holds(p.Row, p.Column) {
			continue
		}
		for _, offset := range space.Block {
			if image := p.Plus(space.Point{Row: offset.Row * torus.Rows, Column: offset.Column * torus.Columns}); outer.Holds(image.Row, image.Column) {
				nearSides = append(nearSides, numbered{image, i})
			}
		}
	}
	return nearSides
}

// A numbered is a cell that goes by a number.
type numbered struct {
	space.Point
	number int
}

func appendNumbered(list []numbered, cells []space.Point, first int) []numbered {
	for i, p := range cells {
		list = append(list, numbered{p, first + i})
	}
	return list
}

// linkNumbered is link for cells in any order, whose numbers join is called with.
func (s geometry) linkNumbered(list []numbered, distance, apart int, join func(i, j int)) {
	slices.SortFunc(list, func(a, b numbered) int { return a.Compare(b.Point) })
	cells := make([]space.Point, len(list))
	for i := range cells {
		cells[i] = list[i].Point
	}
	s.link(cells, distance, apart, func(i, j int) { join(list[i].number, list[j].number) })
}

// sets are disjoint sets of numbers. Each number leads to a lower one of its set, or to itself.
type sets []int

// reset returns n sets of one number each.
func (s sets) reset(n int) sets {
	s = slices.Grow(s[:0], n)[:n]
	for i := range s {
		s[i] = i
	}
	return s
}

// lowest returns the lowest number in the set of one.
func (s sets) lowest(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s sets) join(i, j int) {
	i, j = s.lowest(i), s.lowest(j)
	s[max(i, j)] = min(i, j)
}

// number counts the sets, and makes each number lead to the place of its set among them.
// They cannot be joined after that.
func (s sets) number() (count int) {
	for i, lower := range s {
		s[i] = s[lower]
		if lower == i {
			s[i], count = count, count+1
		}
	}
	return count
}
