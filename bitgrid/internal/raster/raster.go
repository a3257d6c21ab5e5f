// Package raster walks over every cell of a grid in constant memory, for the
// formats that spell out dead cells too.
package raster

import (
	"encoding/binary"
	"io"
	"iter"
	"slices"

	"lifeboard/bitgrid"
)

// Chunks cuts a box into rectangles of a bounded size whose rows, one after the
// other, are the box in reading order: several whole rows, or part of one.
func Chunks(box bitgrid.Rect) iter.Seq[bitgrid.Rect] {
	const mostCells, mostRows = 1 << 23, 64
	return func(yield func(bitgrid.Rect) bool) {
		rows := max(1, min(mostRows, mostCells/max(box.Columns, 1)))
		for top := box.Top; top < box.Bottom(); top += rows {
			for left := box.Left; left < box.Right(); left += mostCells {
				if !yield(bitgrid.Rect{Top: top, Left: left, Rows: rows, Columns: mostCells}.Intersect(box)) {
					return
				}
			}
		}
	}
}

// Text writes cells as a character each, and a line a row.
type Text struct {
	spelling [256]uint64 // of each eight cells
	cells    []uint64
	text     []byte
}

// NewText returns a Text that uses two characters.
func NewText(dead, alive byte) *Text {
	t := new(Text)
	for cells := range t.spelling {
		for i := range 8 {
			t.spelling[cells] |= uint64([2]byte{dead, alive}[cells>>i&1]) << (8 * i)
		}
	}
	return t
}

// Write writes the cells of a box.
func (t *Text) Write(w io.Writer, grid *bitgrid.Grid, box bitgrid.Rect) error {
	for chunk := range Chunks(box) {
		var err error
		if t.cells, err = grid.ReadRows(chunk, t.cells); err != nil {
			return err
		}
		text := slices.Grow(t.text[:0], chunk.Rows*(chunk.Columns+1)+64)
		for row := range slices.Chunk(t.cells, len(t.cells)/chunk.Rows) {
			t.spell(text[len(text):cap(text)], row)
			text = text[:len(text)+chunk.Columns]
			if chunk.Right() == box.Right() {
				text = append(text, '\n')
			}
		}
		t.text = text
		if _, err := w.Write(text); err != nil {
			return err
		}
	}
	return nil
}

func (t *Text) spell(text []byte, row []uint64) {
	for i, cells := range row {
		to := (*[64]byte)(text[64*i:])
		for at := 0; at < 64; at, cells = at+8, cells>>8 {
			binary.LittleEndian.PutUint64(to[at:at+8], t.spelling[byte(cells)])
		}
	}
}
