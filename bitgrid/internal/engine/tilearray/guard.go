package tilearray

import (
	"math/bits"

	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
)

// border has the tiles that are always guarded.
var border = func() (rows tileRows) {
	for row := range side {
		rows[row] = 1<<side - 1
		if row >= 2 && row < side-2 {
			rows[row] = 3 | 3<<(side-2)
		}
	}
	return rows
}()

// Outgrown reports whether the cells have come too near the border to go on.
func (a *Array) Outgrown() bool {
	for rows := a.awake.rows; rows != 0; rows &= rows - 1 {
		if row := bits.TrailingZeros64(rows); a.awake.columns[row]&border[row] != 0 {
			return true
		}
	}
	return false
}

// Guard keeps live cells out of an area until [Array.Unguard]. It reports false if some are too near for that, and may then have guarded a part.
func (a *Array) Guard(area space.Rect) bool {
	if area = area.Intersect(Area.Grown(2 * tileSide)); area.Empty() {
		return true
	}
	top, bottom := area.Top/tileSide, (area.Bottom()-1)/tileSide
	columns := uint64(2)<<((area.Right()-1)/tileSide) - 1<<(area.Left/tileSide)
	for row := top; row <= bottom; row++ {
		for used := (a.used.columns[row] | a.awake.columns[row]) & columns; used != 0; used &= used - 1 {
			t := &a.tiles[row][bits.TrailingZeros64(used)]
			if t.isReached() {
				return false
			}
			a.used.remove(t)
			a.awake.remove(t)
		}
		a.guarded[row] |= columns
	}
	return true
}

// Unguard takes away the caller's guards.
func (a *Array) Unguard() { a.guarded = border }

// isReached reports whether a tile or its halo has a live cell, in either phase.
func (t *tile) isReached() bool {
	for direction, other := range t.Near[:kernel.Itself] {
		if !tileOf(other).isDead() && tileOf(other).reached()>>(kernel.SouthEast-direction)&1 != 0 {
			return true
		}
	}
	return !t.isDead()
}
