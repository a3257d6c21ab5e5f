package tilearray

import (
	"math/bits"
	"slices"

	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
)

// A Cluster is some cells that have been taken out of an array, in their generation and the next.
type Cluster []piece

// A piece is some cells in a row of a tile.
type piece struct {
	*tile
	at        uint8 // the row, with the halo counted
	now, next uint32
}

// AppendCells adds the live cells to a list, in reading order.
func (c Cluster) AppendCells(cells []space.Point) []space.Point {
	first := len(cells)
	for _, p := range c {
		cells = p.appendRow(cells, int(p.at), p.now)
	}
	slices.SortFunc(cells[first:], space.Point.Compare)
	return cells
}

// NextPopulation returns how many live cells it has in the next generation.
func (c Cluster) NextPopulation() (population int64) {
	for _, p := range c {
		population += int64(bits.OnesCount32(p.next))
	}
	return population
}

// A Shape is 16 × 16 cells around the first cell of a cluster. Each row has this generation in its low half, and the next in its high half.
type Shape [16]uint32

// Shape finds the cluster's shape, and reports whether that holds all of it.
func (c Cluster) Shape(shape *Shape) bool {
	const above, before = 6, 8 // the first cell
	*shape = Shape{}
	first := c[0]
	top, left := int(first.row)*tileSide+int(first.at)-above, int(first.column)*tileSide+bits.TrailingZeros32(first.now|first.next)-before
	var outside uint64
	for _, p := range c {
		// The shift puts the shape's columns at bits 32 to 47 of a word.
		row, shift := uint(int(p.row)*tileSide+int(p.at)-top), uint(int(p.column)*tileSide-left+32)
		both := uint64(p.now|p.next) << (shift % 64)
		outside |= uint64(row/16|shift/48) | both&^(0xffff<<32)
		shape[row%16] |= uint32(uint64(p.now)<<(shift%64)>>32) | uint32(uint64(p.next)<<(shift%64)>>16)
	}
	return outside == 0
}

// TakeClusters kills every cell, and returns the clusters that they were. Cells are in one if they are within a distance of each
// other, 1 or 2, in their generation and the next taken together. It also reports whether it has proved that they repeat every two generations.
func (a *Array) TakeClusters(distance int) (clusters []Cluster, periodTwo bool) {
	// Cells that sleep have period 6, and the other phase has them three generations on. If they are the same one generation on, they have period 2.
	periodTwo, a.guarded = a.Asleep(), tileRows{}
	a.awake.merge(&a.used)
	a.pass(1)
	periodTwo = periodTwo && a.Asleep()
	a.Unguard()
	a.pieces, a.clusters = a.pieces[:0], a.clusters[:0]
	for _, t := range a.tilesOf(&a.used) {
		if tileOf(t).isDead() {
			continue
		}
		for pair := 1; pair < 15; pair++ {
			for t.Cells[0].Pairs()[pair]|t.Cells[1].Pairs()[pair] != 0 {
				row := 2 * pair
				if t.Cells[0][row]|t.Cells[1][row] == 0 {
					row++
				}
				a.clusters = append(a.clusters, a.takeCluster(tileOf(t), row, distance))
			}
		}
	}
	a.used, a.awake = tileSet{}, tileSet{}
	return a.clusters, periodTwo
}

// takeCluster takes the cluster that has the first cell in a row of a tile.
func (a *Array) takeCluster(t *tile, row, distance int) Cluster {
	first, both := len(a.pieces), t.Cells[0][row]|t.Cells[1][row]
	a.take(t, row, row, both&^(both+both&-both)) // that cell, and those that follow it with no gap
	for i := first; i < len(a.pieces); i++ {
		p := a.pieces[i]
		near, from, to := p.now|p.next, int(p.at)-distance, int(p.at)+distance
		for range distance {
			near |= near<<1 | near>>1
		}
		a.take(p.tile, from, to, near)
		if west := near & (1<<length - 1); west != 0 {
			a.take(tileOf(p.Near[kernel.West]), from, to, west<<tileSide)
		}
		if east := near >> (length + tileSide); east != 0 {
			a.take(tileOf(p.Near[kernel.East]), from, to, east<<length)
		}
	}
	return a.pieces[first:]
}

// take moves the cells in some rows and columns of a tile to the pieces. The rows may reach into its halo.
func (a *Array) take(t *tile, from, to int, columns uint32) {
	if from < length {
		a.take(tileOf(t.Near[kernel.North]), from+tileSide, length+tileSide-1, columns)
	} else if to >= length+tileSide {
		a.take(tileOf(t.Near[kernel.South]), length, to-tileSide, columns)
	}
	pieces, count := slices.Grow(a.pieces, to-from+1), len(a.pieces)
	pieces = pieces[:cap(pieces)]
	now, next := &t.Cells[^a.phase&1], &t.Cells[a.phase&1]
	for row := from; row <= to; row++ {
		// A branch here would be mispredicted, so a piece is stored even if it is then not counted.
		p := piece{t, uint8(row), now[row&31] & columns, next[row&31] & columns}
		pieces[count] = p
		count += int((uint64(p.now|p.next) + 1<<32 - 1) >> 32)
		now[row&31] ^= p.now
		next[row&31] ^= p.next
	}
	a.pieces = pieces[:count]
}
