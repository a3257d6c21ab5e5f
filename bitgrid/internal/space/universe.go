// Package space has the geometry that a grid and its engines pass to each other:
// rectangles, their cells, and the universe that they lie in.
package space

import (
	"errors"
	"fmt"
	"math"

	"lifeboard/bitgrid/internal/words"
)

// MaxSide is the longest side of a universe that has sides.
const MaxSide = 1_000_000_000

// maxCoordinate bounds the open plane so that no distance overflows.
const maxCoordinate = math.MaxInt/2 - 1<<16

// A Universe is where cells may live.
type Universe struct {
	Area  Rect
	Edges Edges
}

// NewUniverse returns a universe of some size, which an endless direction ignores.
func NewUniverse(rows, columns int, edges Edges) Universe {
	if edges == Open {
		return Universe{Rect{-maxCoordinate, -maxCoordinate, 2 * maxCoordinate, 2 * maxCoordinate}, Open}
	}
	area := Rect{0, 0, rows, columns}
	if down, across := edges.Endless(); down {
		area.Top, area.Rows = -MaxSide/2, MaxSide
	} else if across {
		area.Left, area.Columns = -MaxSide/2, MaxSide
	}
	return Universe{area, edges}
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
	return fmt.Errorf("a crop of %s from row %d, column %d reaches outside the grid of %s", words.Size(area.Rows, area.Columns), area.Top, area.Left, u.Size())
}

// Size says how many rows and columns a universe has.
func (u Universe) Size() string {
	count := func(n int, endless bool, thing string) string {
		if endless {
			return "endless " + thing + "s"
		}
		return words.Counted(n, thing)
	}
	down, across := u.Edges.Endless()
	return count(u.Area.Rows, down, "row") + " and " + count(u.Area.Columns, across, "column")
}
