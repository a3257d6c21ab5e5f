package bitgrid

import "lifeboard/bitgrid/internal/plane"

// A Rect is a rectangle of cells.
type Rect struct {
	Top, Left     int
	Rows, Columns int
}

// Bottom returns the first row below the rectangle.
func (r Rect) Bottom() int { return plane.Rect(r).Bottom() }

// Right returns the first column right of the rectangle.
func (r Rect) Right() int { return plane.Rect(r).Right() }

// Empty reports whether the rectangle has no cells.
func (r Rect) Empty() bool { return plane.Rect(r).Empty() }

// Contains reports whether every cell of inner is in r.
func (r Rect) Contains(inner Rect) bool { return plane.Rect(r).Contains(plane.Rect(inner)) }

// Union returns the smallest rectangle that holds both.
func (r Rect) Union(other Rect) Rect { return Rect(plane.Rect(r).Union(plane.Rect(other))) }

// Intersect returns the cells that are in both.
func (r Rect) Intersect(other Rect) Rect { return Rect(plane.Rect(r).Intersect(plane.Rect(other))) }
