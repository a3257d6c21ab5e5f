package space

import "math/bits"

// A Rect is a rectangle of cells.
type Rect struct {
	Top, Left     int
	Rows, Columns int
}

// Bottom returns the first row below the rectangle.
func (r Rect) Bottom() int { return r.Top + r.Rows }

// Right returns the first column right of the rectangle.
func (r Rect) Right() int { return r.Left + r.Columns }

// Empty reports whether the rectangle has no cells.
func (r Rect) Empty() bool { return r.Rows <= 0 || r.Columns <= 0 }

// Contains reports whether every cell of inner is in r.
func (r Rect) Contains(inner Rect) bool {
	return inner.Empty() || inner.Top >= r.Top && inner.Left >= r.Left &&
		inner.Top <= r.Bottom() && inner.Rows <= r.Bottom()-inner.Top &&
		inner.Left <= r.Right() && inner.Columns <= r.Right()-inner.Left
}

// Union returns the smallest rectangle that holds both.
func (r Rect) Union(other Rect) Rect {
	switch {
	case other.Empty():
		return r
	case r.Empty():
		return other
	}
	top, left := min(r.Top, other.Top), min(r.Left, other.Left)
	return Rect{top, left, max(r.Bottom(), other.Bottom()) - top, max(r.Right(), other.Right()) - left}
}

// Intersect returns the cells that are in both.
func (r Rect) Intersect(other Rect) Rect {
	top, left := max(r.Top, other.Top), max(r.Left, other.Left)
	common := Rect{top, left, min(r.Bottom(), other.Bottom()) - top, min(r.Right(), other.Right()) - left}
	if common.Empty() {
		return Rect{}
	}
	return common
}

// AlignedTo widens r to begin a multiple of 64 columns from the left of outer.
func (r Rect) AlignedTo(outer Rect) Rect {
	extra := (r.Left - outer.Left) % 64
	return Rect{r.Top, r.Left - extra, r.Rows, r.Columns + extra}
}

// FloorDiv divides by a positive number, rounding down.
func FloorDiv(a, b int) int {
	if a < 0 {
		return (a+1)/b - 1
	}
	return a / b
}

// CeilDiv divides by a positive number, rounding up.
func CeilDiv(a, b int) int { return FloorDiv(a+b-1, b) }

// Holds reports whether a cell is in r.
func (r Rect) Holds(row, column int) bool {
	return row >= r.Top && column >= r.Left && row < r.Bottom() && column < r.Right()
}

// Mask returns which of 64 columns, from one on, lie in r.
func (r Rect) Mask(column int) uint64 {
	return (1<<max(r.Right()-column, 0) - 1) &^ (1<<max(r.Left-column, 0) - 1)
}

// Around returns the smallest rectangle that holds some of 64 rows from top on, and
// some of 64 columns from left on.
func Around(top, left int, rows, columns uint64) Rect {
	if rows == 0 {
		return Rect{}
	}
	down, across := bits.TrailingZeros64(rows), bits.TrailingZeros64(columns)
	return Rect{top + down, left + across, bits.Len64(rows) - down, bits.Len64(columns) - across}
}
