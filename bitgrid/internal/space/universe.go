// Package space has the geometry that a grid and its engines pass to each other:
// rectangles, their cells, and the universe that they lie in.
package space

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// MaxSide is the longest side of a universe that has sides.
const MaxSide = 1_000_000_000

// maxCoordinate bounds the open plane so that no distance overflows.
const maxCoordinate = math.MaxInt/2 - 1<<16

// Edges says what lies beyond the sides of a universe.
type Edges uint8

// The kinds of edges.
const (
	Hard Edges = iota
	Torus
	Open
)

var edgeNames = []string{Hard: "hard", Torus: "torus", Open: "open"}

// String returns "hard", "torus" or "open".
func (e Edges) String() string {
	if int(e) >= len(edgeNames) {
		return fmt.Sprintf("Edges(%d)", e)
	}
	return edgeNames[e]
}

// MarshalText returns the same as String.
func (e Edges) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads what String returns, in any letter case.
func (e *Edges) UnmarshalText(text []byte) error {
	i := slices.Index(edgeNames, strings.ToLower(string(text)))
	if i < 0 {
		return errors.New("use hard, torus or open")
	}
	*e = Edges(i)
	return nil
}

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

// CheckSpread makes sure that the pattern has not outgrown the open plane. It takes a
// rectangle with room for a pass around the live cells.
func (u Universe) CheckSpread(extent Rect) error {
	if u.Edges == Open && !u.Area.Contains(extent) {
		return fmt.Errorf("the pattern has moved more than %d cells from the origin", maxCoordinate)
	}
	return nil
}

// CheckCrop returns an error unless an area is a part of the universe that can be a grid.
func (u Universe) CheckCrop(area Rect) error {
	switch {
	case area.Empty() || max(area.Rows, area.Columns) > MaxSide:
		return fmt.Errorf("each side of a crop must be from 1 to %d", MaxSide)
	case u.Area.Contains(area):
		return nil
	case u.Edges == Open:
		return errors.New("the crop is too far from the origin")
	}
	return fmt.Errorf("a crop of %d rows and %d columns from row %d, column %d reaches outside the grid of %d rows and %d columns",
		area.Rows, area.Columns, area.Top, area.Left, u.Area.Rows, u.Area.Columns)
}
