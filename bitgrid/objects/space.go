package objects

import (
	"math/bits"
	"slices"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/plane"
)

// reach is the greatest distance, in rows or in columns, at which two cells share a neighbour.
const reach = 2

// A space is a universe, with the geometry of its edges.
type space struct{ plane.Universe }

// wrap returns the cell of a torus that a point stands for, and elsewhere the point.
func (s space) wrap(p plane.Point) plane.Point {
	if s.Edges != plane.Torus {
		return p
	}
	return plane.Point{Row: mod(p.Row, s.Area.Rows), Column: mod(p.Column, s.Area.Columns)}
}

// overlap reports whether two boxes share a cell.
func (s space) overlap(a, b plane.Rect) bool {
	// This is how far a's last cell lies past b's first.
	past := s.wrap(plane.Point{Row: a.Bottom() - 1, Column: a.Right() - 1}.Minus(b.Corner()))
	return uint(past.Row) < uint(a.Rows+b.Rows-1) && uint(past.Column) < uint(a.Columns+b.Columns-1)
}

// unwrap puts cells in reading order. On a torus it first moves each by whole sides, so that
// their box is as small as can be.
func (s space) unwrap(cells []plane.Point) {
	if s.Edges == plane.Torus {
		unwrapAxis(cells, s.Area.Rows, func(p *plane.Point) *int { return &p.Row })
		unwrapAxis(cells, s.Area.Columns, func(p *plane.Point) *int { return &p.Column })
	}
	slices.SortFunc(cells, plane.Point.Compare)
}

// unwrapAxis cuts a ring open at its widest gap.
func unwrapAxis(cells []plane.Point, side int, of func(*plane.Point) *int) {
	places := make([]int, len(cells))
	for i := range cells {
		places[i] = mod(*of(&cells[i]), side)
	}
	slices.Sort(places)
	first, widest, before := 0, 0, places[len(places)-1]-side
	for _, place := range places {
		if place-before > widest {
			first, widest = place, place-before
		}
		before = place
	}
	for i := range cells {
		*of(&cells[i]) = first + mod(*of(&cells[i])-first, side)
	}
}

// appendLive adds the live cells of a grid to a list, in reading order.
func appendLive(cells []plane.Point, grid *bitgrid.Grid) []plane.Point {
	for strip := range grid.Strips(grid.Bounds()) {
		for i, word := range strip.Cells {
			for ; word != 0; word &= word - 1 {
				cells = append(cells, plane.Point{Row: strip.Row, Column: strip.Left + 64*i + bits.TrailingZeros64(word)})
			}
		}
	}
	return cells
}

func mod(a, b int) int { return a - plane.FloorDiv(a, b)*b }

func abs(a int) int { return max(a, -a) }

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return abs(a)
}

// lcm returns the least common multiple of two positive numbers, or forever if that is less.
func lcm(a, b int) int {
	if a /= gcd(a, b); a > forever/b {
		return forever
	}
	return a * b
}
