package raster

import (
	"cmp"
	"encoding/binary"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"

	"lifeboard/bitgrid/internal/space"
)

// Bits writes cells as a raw PBM has them: a bit each, the leftmost the highest, and
// whole bytes for a row. One chunk is written in the background while the next is read.
type Bits struct {
	To io.Writer

	cells, writing []uint64
	raw            []byte
	background     errgroup.Group
}

// RowBytes returns what a row takes as bits.
func RowBytes(columns int) int64 { return (int64(columns) + 7) / 8 }

// Begin writes a header and the cells of a box. It is done with the grid when it returns,
// but with the writer only after [Bits.Wait].
func (b *Bits) Begin(header string, grid Grid, box space.Rect) (err error) {
	for chunk := range chunks(box, 1<<22, 1<<12) {
		b.cells, err = grid.ReadRows(chunk, b.cells)
		if err := cmp.Or(err, b.Wait()); err != nil {
			return err
		}
		b.cells, b.writing = b.writing, b.cells
		first := header
		b.background.Go(func() error { return b.write(first, chunk) })
		header = ""
	}
	return nil
}

// WriteBits writes the cells of one box.
func WriteBits(w io.Writer, grid Grid, box space.Rect) error {
	b := Bits{To: w}
	return cmp.Or(b.Begin("", grid, box), b.Wait())
}

// Wait waits until all is written.
func (b *Bits) Wait() error { return b.background.Wait() }

func (b *Bits) write(header string, chunk space.Rect) error {
	b.raw = slices.Grow(append(b.raw[:0], header...), 8*len(b.writing))
	stride, length := len(b.writing)/chunk.Rows, int(RowBytes(chunk.Columns))
	for row := range chunk.Rows {
		flipInto(b.raw[len(header)+row*length:cap(b.raw)], b.writing[row*stride:][:stride])
	}
	_, err := b.To.Write(b.raw[:len(header)+chunk.Rows*length])
	return err
}

// flipInto is not inlined, so that its loop has all the registers.
//
//go:noinline
func flipInto(raw []byte, row []uint64) {
	for _, cells := range row {
		binary.LittleEndian.PutUint64(raw, Flip(cells))
		raw = raw[8:]
	}
}

// Flip turns eight bytes of such bits into a word of cells, or back.
func Flip(word uint64) uint64 {
	const ones, twos, fours = 0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f
	word = word>>1&ones | word&ones<<1
	word = word>>2&twos | word&twos<<2
	return word>>4&fours | word&fours<<4
}
