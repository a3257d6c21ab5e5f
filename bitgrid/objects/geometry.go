package objects

import (
	"slices"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/space"
)

// reach is the greatest distance, in rows or in columns, at which two cells share a neighbour.
const reach = 2

// A geometry is a universe, with the arithmetic that its edges call for.
type geometry struct{ space.Universe }

var openPlane = geometry{space.NewUniverse(0, 0, space.Open)}

// wrap returns the cell of a torus that a point stands for, and elsewhere the point.
func (s geometry) wrap(p space.Point) space.Point {
	if s.Edges != space.Torus {
		return p
	}
	return space.Point{Row: mod(p.Row, s.Area.Rows), Column: mod(p.Column, s.Area.Columns)}
}

// overlap reports whether two boxes share a cell.
func (s geometry) overlap(a, b space.Rect) bool {
	// This is how far a's last cell lies past b's first.
	past := s.wrap(space.Point{Row: a.Bottom() - 1, Column: a.Right() - 1}.Minus(b.Corner()))
	return uint(past.Row) < uint(a.Rows+b.Rows-1) && uint(past.Column) < uint(a.Columns+b.Columns-1)
}

// unwrap puts cells in reading order. On a torus it first moves each by whole sides, so that
// their box is as small as can be.
func (s geometry) unwrap(cells []space.Point) {
	if s.Edges == space.Torus {
		tops, lefts := s.cuts(cells)
		s.cutAt(space.Point{Row: tops[0], Column: lefts[0]}, cells)
	}
	slices.SortFunc(cells, space.Point.Compare)
}

// cutOpen returns the phases of something on a torus in each way that gives one its smallest
// box or, if those are too many, in one way each.
func (s geometry) cutOpen(phases [][]space.Point) (views [][]space.Point) {
	const mostCells = 1 << 21
	for _, phase := range phases {
		tops, lefts := s.cuts(phase)
		if len(tops) > mostCells/len(phases)/len(phase)/len(lefts) {
			tops, lefts = tops[:1], lefts[:1]
		}
		for _, top := range tops {
			for _, left := range lefts {
				views = append(views, s.cutAt(space.Point{Row: top, Column: left}, slices.Clone(phase)))
			}
		}
	}
	return views
}

// cutAt moves cells by whole sides of a torus, so that they lie below and right of a corner.
func (s geometry) cutAt(corner space.Point, cells []space.Point) []space.Point {
	for i, p := range cells {
		cells[i] = s.wrap(p.Minus(corner)).Plus(corner)
	}
	return cells
}

// cuts returns the rows and the columns of a torus that follow the widest gaps between cells.
func (s geometry) cuts(cells []space.Point) (tops, lefts []int) {
	rows, columns := make([]int, len(cells)), make([]int, len(cells))
	for i, p := range cells {
		p = s.wrap(p)
		rows[i], columns[i] = p.Row, p.Column
	}
	return afterWidestGaps(rows, s.Area.Rows), afterWidestGaps(columns, s.Area.Columns)
}

func afterWidestGaps(places []int, ring int) (after []int) {
	slices.Sort(places)
	widest, before := 0, places[len(places)-1]-ring
	for _, place := range places {
		if gap := place - before; gap > widest {
			after, widest = append(after[:0], place), gap
		} else if gap == widest {
			after = append(after, place)
		}
		before = place
	}
	return after
}

// appendLive adds the live cells of a grid to a list, in reading order.
func appendLive(cells []space.Point, grid *bitgrid.Grid) []space.Point {
	for row, column := range grid.LiveCells(grid.Bounds()) {
		cells = append(cells, space.Point{Row: row, Column: column})
	}
	return cells
}

func mod(a, b int) int { return a - space.FloorDiv(a, b)*b }

func abs(a int) int { return max(a, -a) }

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return abs(a)
}

// lcm returns the least common multiple of two positive numbers, or forever if that is less.
func lcm(a, b int) int {
	a /= gcd(a, b)
	if a > forever/b {
		return forever
	}
	return a * b
}
