// Package plane has the shapes that a grid and its engines pass to each other:
// rectangles, their cells, and the universe that they lie in.
package plane

import (
	"fmt"
	"math"
)

// MaxSide is the longest side of a universe that has sides.
const MaxSide = 1_000_000_000

// maxCoordinate bounds the open plane so that no distance overflows.
const maxCoordinate = math.MaxInt/2 - 1<<16

// Edges says what lies beyond the sides of a universe.
type Edges uint8

// The kinds of edges, as bitgrid numbers them.
const (
	Hard Edges = iota
	Torus
	Open
)

// A Universe is where cells may live.
type Universe struct {
	Area  Rect
	Edges Edges
}

// NewUniverse returns a universe of some size, which open edges ignore.
func NewUniverse(rows, columns int, edges Edges) Universe {
	if edges == Open {
		return Universe{Rect{-maxCoordinate, -maxCoordinate, 2 * maxCoordinate, 2 * maxCoordinate}, Open}
	}
	return Universe{Rect{0, 0, rows, columns}, edges}
}

// CheckSpread makes sure that life has not outgrown the open plane. It takes a
// rectangle with room for a leap around the life.
func (u Universe) CheckSpread(extent Rect) error {
	if u.Edges == Open && !u.Area.Contains(extent) {
		return fmt.Errorf("the pattern has moved more than %d cells from the origin", maxCoordinate)
	}
	return nil
}
