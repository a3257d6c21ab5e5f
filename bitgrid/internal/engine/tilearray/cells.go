package tilearray

import (
	"math/bits"

	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
)

// Add makes some cells alive, which lie in [Area].
func (a *Array) Add(cells []space.Point) {
	for _, p := range cells {
		a.addRun(p.Row, p.Column, 1)
	}
	a.wakeEdited()
}

// AddBitmap is Add for the live cells of a bitmap.
func (a *Array) AddBitmap(b space.Bitmap) {
	for left := b.Left; left < b.Right(); {
		columns := min(tileSide-left%tileSide, b.Right()-left)
		for row := b.Top; row < b.Bottom(); row++ {
			a.addRun(row, left, uint32(b.Run(row, left, columns)))
		}
		left += columns
	}
	a.wakeEdited()
}

// addRun adds some cells of a row, which lie in one tile.
func (a *Array) addRun(row, left int, cells uint32) {
	t := &a.tiles[uint(row)/tileSide][uint(left)/tileSide]
	if t.Cells[a.phase][length+uint(row)%tileSide] |= cells << (length + uint(left)%tileSide); cells != 0 {
		a.added.add(t)
	}
}

// wakeEdited wakes what the tiles with added cells reach.
func (a *Array) wakeEdited() {
	for _, t := range a.tilesOf(&a.added) {
		a.awake.addAround([]*kernel.Tile{t}, []kernel.Directions{tileOf(t).reached()})
		a.added.remove(tileOf(t))
		a.used.add(tileOf(t))
	}
	a.edited = true
}

// appendRow adds to a list the cells that some bits stand for in a row of a tile.
func (t *tile) appendRow(cells []space.Point, row int, live uint32) []space.Point {
	for ; live != 0; live &= live - 1 {
		cells = append(cells, space.Point{Row: int(t.row)*tileSide + row - length, Column: int(t.column)*tileSide + bits.TrailingZeros32(live) - length})
	}
	return cells
}

// TakeOut offers the live cells of each awake tile that has only dead ones around it, in reading order. It kills those that are taken.
func (a *Array) TakeOut(take func(cells []space.Point) bool) {
	for _, t := range a.tilesOf(&a.awake) {
		if t := tileOf(t); a.isAlone(t) {
			a.offered = a.offered[:0]
			for row, live := range &t.Cells[a.phase] {
				a.offered = t.appendRow(a.offered, row, live)
			}
			if len(a.offered) > 0 && take(a.offered) {
				t.Cells = [2]kernel.Rows{} // which changes nothing for the dead tiles around it, and no others read it
			}
		}
	}
}

func (a *Array) isAlone(t *tile) bool {
	if a.awake.countAround(t) > 2 || t.isDead() { // the first is a quick way to rule out most
		return false
	}
	for _, other := range t.Near[:kernel.Itself] {
		if other := tileOf(other); a.used.has(other) && !other.isDead() {
			return false
		}
	}
	return true
}
