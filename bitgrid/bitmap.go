package bitgrid

import "slices"

// A bitmap is a rectangle of cells in reading order.
type bitmap struct {
	Rect
	stride int // words a row
	cells  []uint64
}

// wordsFor returns how many words hold a row of so many cells.
func wordsFor(columns int) int { return ceilDiv(columns, 64) }

// A cursor is a cell in a row whose words lie step apart.
type cursor struct {
	words     []uint64
	step, bit uint
}

// read returns the next n cells, from 1 to 64.
func (c cursor) read(n uint) uint64 {
	at, shift := c.bit/64*c.step, c.bit%64
	cells := c.words[at] >> shift
	if shift+n > 64 {
		cells |= c.words[at+c.step] << (-shift % 64)
	}
	return cells & (^uint64(0) >> (-n % 64))
}

// addCells copies n cells, at least one, over dead ones.
func addCells(to, from cursor, n uint) {
	head := min(n, 64-to.bit%64)
	at := to.bit / 64 * to.step
	to.words[at] |= from.read(head) << (to.bit % 64)
	from.bit, n = from.bit+head, n-head

	source, shift := from.bit/64*from.step, from.bit%64
	for range (max(n, 1) - 1) / 64 {
		at += to.step
		to.words[at] = from.words[source]>>shift | from.words[source+from.step]<<1<<(^shift%64)
		source += from.step
	}
	if n > 0 {
		from.bit += (n - 1) &^ 63
		to.words[at+to.step] |= from.read((n-1)%64 + 1)
	}
}

// at returns the cursor of a cell of the grid.
func (b *bitmap) at(row, column int) cursor {
	return cursor{b.cells[(row-b.Top)*b.stride:], 1, uint(column - b.Left)}
}

// newBitmap returns a bitmap of dead cells, in buffer if it fits.
func newBitmap(area Rect, buffer []uint64) bitmap {
	stride := max(wordsFor(area.Columns), 0)
	return bitmap{area, stride, append(buffer[:0], make([]uint64, stride*max(area.Rows, 0))...)}
}

// mayHaveLife reports whether there is life in the words that hold an area.
func (b bitmap) mayHaveLife(area Rect) bool {
	from, to := (area.Left-b.Left)/64, wordsFor(area.Right()-b.Left)
	for row := area.Top - b.Top; row < area.Bottom()-b.Top; row++ {
		if slices.Max(b.cells[row*b.stride:][from:to]) != 0 {
			return true
		}
	}
	return false
}
