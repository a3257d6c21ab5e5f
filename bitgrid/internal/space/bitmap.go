package space

import (
	"math/bits"
	"slices"
)

// A Bitmap is a rectangle of cells in reading order.
type Bitmap struct {
	Rect
	Stride int // words a row
	Cells  []uint64
}

// WordsFor returns how many words hold a row of so many cells.
func WordsFor(columns int) int { return CeilDiv(columns, 64) }

// A Cursor is a cell in a row whose words lie Step apart.
type Cursor struct {
	Words     []uint64
	Step, Bit uint
}

// Read returns the next n cells, from 1 to 64.
func (c Cursor) Read(n uint) uint64 {
	at, shift := c.Bit/64*c.Step, c.Bit%64
	cells := c.Words[at] >> shift
	if shift+n > 64 {
		cells |= c.Words[at+c.Step] << (-shift % 64)
	}
	return cells & (^uint64(0) >> (-n % 64))
}

// AddCells copies n cells, at least one, over dead ones.
func AddCells(to, from Cursor, n uint) {
	head := min(n, 64-to.Bit%64)
	at := to.Bit / 64 * to.Step
	to.Words[at] |= from.Read(head) << (to.Bit % 64)
	from.Bit, n = from.Bit+head, n-head

	source, shift := from.Bit/64*from.Step, from.Bit%64
	if whole := (max(n, 1) - 1) / 64; whole > 0 {
		shiftWords(to.Words[at+to.Step:], to.Step, from.Words[source:], from.Step, shift, whole)
		at += whole * to.Step
	}
	if n > 0 {
		from.Bit += (n - 1) &^ 63
		to.Words[at+to.Step] |= from.Read((n-1)%64 + 1)
	}
}

// shiftWords sets n words to the cells that begin partway into n+1 others.
func shiftWords(to []uint64, toStep uint, from []uint64, fromStep, shift, n uint) {
	scale := uint64(1) << (-shift % 64) // multiplying by it splits a word in one step
	carried, _ := bits.Mul64(from[0], scale)
	if shift == 0 {
		for at, source := uint(0), uint(0); n > 0; at, source, n = at+toStep, source+fromStep, n-1 {
			to[at] = from[source]
		}
		return
	}
	for at, source := uint(0), fromStep; n > 0; at, source, n = at+toStep, source+fromStep, n-1 {
		high, low := bits.Mul64(from[source], scale)
		to[at], carried = carried|low, high
	}
}

// At returns the cursor of a cell of the grid.
func (b *Bitmap) At(row, column int) Cursor {
	return Cursor{b.Cells[(row-b.Top)*b.Stride:], 1, uint(column - b.Left)}
}

// NewBitmap returns a bitmap of dead cells, in buffer if it fits.
func NewBitmap(area Rect, buffer []uint64) Bitmap {
	stride := max(WordsFor(area.Columns), 0)
	words := stride * max(area.Rows, 0)
	cells := slices.Grow(buffer[:0], words)[:words]
	clear(cells)
	return Bitmap{area, stride, cells}
}

// MayHaveLive reports whether there are live cells in the words that hold an area.
func (b Bitmap) MayHaveLive(area Rect) bool {
	from, to := (area.Left-b.Left)/64, WordsFor(area.Right()-b.Left)
	for row := area.Top - b.Top; row < area.Bottom()-b.Top; row++ {
		if HasLive(b.Cells[row*b.Stride:][from:to]) {
			return true
		}
	}
	return false
}

// Row returns the words of a row of the grid.
func (b *Bitmap) Row(row int) []uint64 { return b.Cells[(row-b.Top)*b.Stride:][:b.Stride] }

// HasLive reports whether any of some words has a live cell.
func HasLive(words []uint64) bool {
	return slices.ContainsFunc(words, func(cells uint64) bool { return cells != 0 })
}

// Run returns the cells of a row in some columns, from 1 to 64, that the bitmap holds.
func (b *Bitmap) Run(row, column, n int) uint64 { return b.At(row, column).Read(uint(n)) }

// Runs appends the [Bitmap.Run] of each row of an area.
func (b *Bitmap) Runs(area Rect, runs []uint64) []uint64 {
	column := uint(area.Left - b.Left)
	first, shift, mask := uint((area.Top-b.Top)*b.Stride)+column/64, column%64, ^uint64(0)>>(uint(-area.Columns)%64)
	further := (shift + uint(area.Columns) - 1) / 64 // 1 if they end in the next word
	for range area.Rows {
		runs = append(runs, (b.Cells[first]>>shift|b.Cells[first+further]<<1<<(63-shift))&mask)
		first += uint(b.Stride)
	}
	return runs
}

// AddRun adds those of 64 cells that the bitmap holds. It must hold their row.
func (b *Bitmap) AddRun(row, column int, cells uint64) {
	cells &= b.Mask(column)
	if column < b.Left {
		cells, column = cells>>(b.Left-column), b.Left
	}
	if cells == 0 {
		return
	}
	words, shift := b.Row(row)[(column-b.Left)/64:], uint(column-b.Left)%64
	words[0] |= cells << shift
	if rest := cells >> 1 >> (63 - shift); rest != 0 {
		words[1] |= rest
	}
}

// AddColumn is [Bitmap.AddRun] for 32 cells in each of some rows.
func (b *Bitmap) AddColumn(top, column int, rows []uint32) {
	mask, at := b.Mask(column), column-b.Left
	word, shift := (top-b.Top)*b.Stride+at>>6, uint(at)&63
	if uint32(mask) != 1<<32-1 {
		for i, cells := range rows {
			b.AddRun(top+i, column, uint64(cells))
		}
		return
	}
	words, stride, scale, further := b.Cells, b.Stride, uint64(1)<<shift, int(shift+31)/64
	for _, cells := range rows {
		high, low := bits.Mul64(uint64(cells), scale)
		words[word] |= low
		if further != 0 {
			words[word+1] |= high
		}
		word += stride
	}
}
