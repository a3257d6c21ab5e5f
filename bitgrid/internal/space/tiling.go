package space

import (
	"iter"
	"math"
)

// A Tiling cuts a universe into tiles. On the open plane, where patterns begin around
// the origin, that is in the middle of one.
type Tiling struct {
	Universe
	Beyond        Sides
	Height, Width int // of a tile; those of the last row and column may have less
	Down, Across  int // how many tiles there are; 0 on the open plane
	Top, Left     int // of the tile at place 0, 0
	Thinnest      int // if set, the last tile along a side takes cells from the one before until it has so many
}

// NewTiling returns tiles of up to some size. It shortens them, by step rows at a
// time, until the last along a side is no thinner than a halo, which then never
// reaches past a neighbour.
func NewTiling(u Universe, height, step, width, halo int) Tiling {
	if u.Edges == Open {
		return Tiling{Universe: u, Beyond: u.Sides(), Height: height, Width: width, Top: -height / 2, Left: -width / 2}
	}
	shorten := func(side, length, step int) int {
		for side > length && side%length != 0 && side%length < halo {
			length -= step
		}
		return length
	}
	height, width = shorten(u.Area.Rows, height, step), shorten(u.Area.Columns, width, 1)
	return Tiling{u, u.Sides(), height, width, CeilDiv(u.Area.Rows, height), CeilDiv(u.Area.Columns, width), u.Area.Top, u.Area.Left, 0}
}

// A Place is a tile's position, counted in tiles.
type Place = Point

// PlaceOf returns the place of the tile that holds a cell.
func (t *Tiling) PlaceOf(row, column int) Place {
	at := Place{FloorDiv(row-t.Top, t.Height), FloorDiv(column-t.Left, t.Width)}
	if t.Thinnest > 0 && row >= t.Area.Bottom()-t.Thinnest {
		at.Row = t.Down - 1
	}
	if t.Thinnest > 0 && column >= t.Area.Right()-t.Thinnest {
		at.Column = t.Across - 1
	}
	return at
}

// CornerOf returns the first cell of the tile at a place.
func (t *Tiling) CornerOf(at Place) Point {
	corner := Point{t.Top + at.Row*t.Height, t.Left + at.Column*t.Width}
	if t.Thinnest > 0 && at.Row < t.Down {
		corner.Row = min(corner.Row, t.Area.Bottom()-t.Thinnest)
	}
	if t.Thinnest > 0 && at.Column < t.Across {
		corner.Column = min(corner.Column, t.Area.Right()-t.Thinnest)
	}
	return corner
}

// Beside returns the place in direction [i][j] from another, unless a wall is in the way.
// Direction [1][1] is the place itself.
func (t *Tiling) Beside(at Place, i, j int) (Place, bool) {
	row, down := cross(at.Row, i-1, t.Down, t.Beyond.North, t.Beyond.South)
	column, across := cross(at.Column, j-1, t.Across, t.Beyond.West, t.Beyond.East)
	return Place{row, column}, down != Wall && across != Wall
}

// Under returns the places that an area touches, as a rectangle of places.
func (t *Tiling) Under(area Rect) Rect {
	if area.Empty() {
		return Rect{}
	}
	first, last := t.PlaceOf(area.Top, area.Left), t.PlaceOf(area.Bottom()-1, area.Right()-1)
	return Rect{first.Row, first.Column, last.Row - first.Row + 1, last.Column - first.Column + 1}
}

// BytesOf returns the bytes of the tiles that an area touches, given those of one.
func (t *Tiling) BytesOf(area Rect, tileBytes int64) int64 {
	places := t.Under(area)
	return int64(min(float64(places.Rows)*float64(places.Columns)*float64(tileBytes), math.MaxInt64/2))
}

// PlacesIn yields, in reading order, the places that an area touches.
func (t *Tiling) PlacesIn(area Rect) iter.Seq[Place] {
	return func(yield func(Place) bool) {
		places := t.Under(area)
		for row := places.Top; row < places.Bottom(); row++ {
			for column := places.Left; column < places.Right(); column++ {
				if !yield(Place{row, column}) {
					return
				}
			}
		}
	}
}

// RectOf returns the cells of the tile at a place.
func (t *Tiling) RectOf(at Place) Rect {
	first, next := t.CornerOf(at), t.CornerOf(Place{at.Row + 1, at.Column + 1})
	whole := Rect{first.Row, first.Column, next.Row - first.Row, next.Column - first.Column}
	if t.Edges == Open {
		return whole
	}
	return whole.Intersect(t.Area)
}
