package lanes

import (
	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/space"
)

// A layout says where universes lie in a block. Vector r has row r of them all. A lane has as many side by side as fit.
type layout struct {
	rows, lanes, vectors int
	ring                 bool
	row                  uint64 // the bits of a row that begins at bit 0
	places               []place
}

// A place is a lane, and the first bit in it.
type place struct{ lane, shift uint8 }

func isRing(config store.Config) bool { return config.Sides().North == space.Opposite }

// vectorsFor returns an even number. Walls are a dead row below the last, and a torus of an odd height lies there twice.
func vectorsFor(config store.Config) int {
	if rows := config.Area.Rows; isRing(config) {
		return rows * (1 + rows%2)
	}
	return config.Area.Rows&^1 + 2
}

func newLayout(config store.Config) *layout {
	l := &layout{rows: config.Area.Rows, lanes: config.Kernel.Lanes, vectors: vectorsFor(config), ring: isRing(config), row: config.Area.Mask(0)}
	columns, wall := config.Area.Columns, 1
	if l.ring {
		wall = 0
	}
	for shift := 0; shift+columns <= 64; shift += columns + wall {
		for lane := range l.lanes {
			l.places = append(l.places, place{uint8(lane), uint8(shift)})
		}
	}
	return l
}

// write sets the rows at a place of some cells.
func (l *layout) write(cells *kernel.Cells, at place, rows []uint64) {
	mask, word := l.row<<(at.shift&63), int(at.lane)
	for {
		for _, row := range rows {
			cells[word] ^= (cells[word] ^ row<<(at.shift&63)) & mask
			word += l.lanes
		}
		if !l.ring || word >= l.vectors*l.lanes {
			return
		}
	}
}

// read sets some rows to those at a place of some cells, and returns them.
func (l *layout) read(rows []uint64, cells *kernel.Cells, at place) []uint64 {
	for i := range rows {
		rows[i] = cells[int(at.lane)+i*l.lanes] >> (at.shift & 63) & l.row
	}
	return rows
}

func (l *layout) copy(to, from *kernel.Cells) { copy(to[:l.vectors*l.lanes], from[:]) }

// A block is one of the kernel's, and the universes in it.
type block struct {
	*layout
	*kernel.Block
	kernel    *kernel.Kernel
	cells     *kernel.Cells
	universes []universe // by place
	free      []int      // the places that have none
	quads     [geometry.BlockWords / geometry.Quad]uint64
}

// A universe is the caller's number for it, or none, and the generation that it is at.
type universe struct {
	number     int
	generation int64
	since      int64 // the generation that it came into the block at
}

const none = -1

func newBlock(l *layout, config store.Config) *block {
	b := &block{layout: l, kernel: config.Kernel, universes: make([]universe, len(l.places))}
	b.Block, b.cells = config.Kernel.NewLanes(l.vectors, config.Area.Columns, l.ring)
	var mask uint64 // of the first column of each ring, or else of all cells within walls
	for _, at := range l.places {
		if mask |= 1 << at.shift; !l.ring {
			mask |= l.row << at.shift
		}
	}
	for word := range l.vectors * l.lanes {
		if b.Mask(word, mask); !l.ring && word >= l.rows*l.lanes {
			b.Mask(word, 0)
		}
	}
	return b
}

// empty forgets the universes. Their cells stay, and harm no others.
func (b *block) empty() {
	b.free = b.free[:0]
	for i := range b.universes {
		b.remove(i)
	}
}

func (b *block) isEmpty() bool { return len(b.free) == len(b.universes) }

// add puts a universe in a free place, and returns that.
func (b *block) add(number int, generation int64, rows []uint64) place {
	i := b.free[len(b.free)-1]
	b.free, b.universes[i] = b.free[:len(b.free)-1], universe{number, generation, generation}
	b.write(b.cells, b.places[i], rows)
	return b.places[i]
}

func (b *block) remove(i int) { b.universes[i].number, b.free = none, append(b.free, i) }

// differences has, for each lane, the bits in which any of its rows differ.
type differences [geometry.MaxLanes]uint64

var allBits = []uint64{^uint64(0)}

func (b *block) compare(one, other *kernel.Cells) (d differences) {
	quads := space.CeilDiv(b.vectors, geometry.Quad)
	b.kernel.Compare(one[:], quads*geometry.Quad, allBits, b.quads[:], other[:], 0)
	for i, bits := range b.quads[:quads*b.lanes] {
		d[i&(b.lanes-1)&(len(d)-1)] |= bits
	}
	return d
}

// same reports whether the universe at a place has no differences.
func (b *block) same(d *differences, i int) bool {
	at := b.places[i]
	return d[int(at.lane)%len(d)]>>(at.shift&63)&b.row == 0
}
