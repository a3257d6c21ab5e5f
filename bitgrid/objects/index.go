package objects

import (
	"iter"

	"lifeboard/bitgrid/internal/space"
)

// An index finds groups by their places, once it has been built.
type index struct {
	groups  []*group
	squares map[space.Point][]*group // of squareSide, each with the small groups whose boxes begin in it
	others  []*group
}

// Up to fewGroups are searched one by one.
const squareSide, fewGroups = 64, 64

func (x *index) build(s geometry) {
	if len(x.groups) <= fewGroups {
		x.squares, x.others = nil, x.groups
		return
	}
	x.squares, x.others = make(map[space.Point][]*group, len(x.groups)/4), nil
	for _, g := range x.groups {
		if max(g.box.Rows, g.box.Columns) > squareSide {
			x.others = append(x.others, g)
			continue
		}
		corner := s.wrap(g.box.Corner())
		at := space.Point{Row: space.FloorDiv(corner.Row, squareSide), Column: space.FloorDiv(corner.Column, squareSide)}
		x.squares[at] = append(x.squares[at], g)
	}
}

// near yields the groups whose boxes lie within reach of a box.
func (x *index) near(s geometry, box space.Rect) iter.Seq[*group] {
	return func(yield func(*group) bool) {
		box = box.Grown(reach)
		each := func(groups []*group) bool {
			for _, g := range groups {
				if s.overlap(box, g.box) && !yield(g) {
					return false
				}
			}
			return true
		}
		corners := box.Union(box.Moved(space.Point{Row: -squareSide, Column: -squareSide}))
		crowded := s.Edges == space.Torus && (corners.Rows+squareSide > s.Area.Rows || corners.Columns+squareSide > s.Area.Columns)
		if x.squares == nil || crowded || corners.Rows/squareSide > len(x.groups)/(corners.Columns/squareSide) {
			each(x.groups)
			return
		}
		for row := range s.squaresAlong(corners.Top, corners.Bottom(), s.Area.Rows) {
			for column := range s.squaresAlong(corners.Left, corners.Right(), s.Area.Columns) {
				if !each(x.squares[space.Point{Row: row, Column: column}]) {
					return
				}
			}
		}
		each(x.others)
	}
}

// squaresAlong yields the numbers of the squares that some rows or columns lie in, along a side.
func (s geometry) squaresAlong(from, end, side int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from < end {
			at, left := from, squareSide
			if s.Edges == space.Torus {
				at = mod(from, side)
				left = side - at
			}
			if !yield(space.FloorDiv(at, squareSide)) {
				return
			}
			from += min(squareSide-mod(at, squareSide), left)
		}
	}
}
