package enginetest

import "lifeboard/bitgrid/internal/space"

// seamEdges are the finite grids of an engine that declares seams.
var seamEdges = []space.Edges{
	space.Klein, space.Torus.Shifted(5), space.Sphere, space.CrossSurface, space.Klein.Sideways(), space.Torus.Shifted(-7).Sideways(), space.Klein.Shifted(1), space.Klein.Shifted(1).Sideways(),
}

// beyond returns what the reference needs for such a grid, cell by cell as Golly's manual draws it.
func beyond(edges space.Edges, rows, columns int) func(row, column int) (int, int) {
	if edges.IsSideways() {
		upright := beyond(edges.Sideways(), columns, rows)
		return func(row, column int) (int, int) {
			column, row = upright(column, row)
			return row, column
		}
	}
	wrapped := func(at, length int) int { return (at%length + length) % length }
	return func(row, column int) (int, int) {
		nearRow, nearColumn := min(max(row, 0), rows-1), min(max(column, 0), columns-1)
		overEnd, overSide := row != nearRow, column != nearColumn
		switch {
		case overEnd && overSide && (edges == space.Sphere || edges == space.CrossSurface):
			return nearRow, nearColumn
		case edges == space.Sphere:
			return nearColumn, nearRow
		case overSide && edges == space.CrossSurface:
			row = rows - 1 - row
		case overEnd && edges.Kind() == space.Torus:
			column += edges.Shift() * (row - nearRow)
		case overEnd:
			column = columns - 1 - column - edges.Shift()
		}
		return wrapped(row, rows), wrapped(column, columns)
	}
}
