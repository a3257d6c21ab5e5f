// Package raster walks over every cell of a grid in constant memory, for the
// formats that spell out dead cells too.
package raster

import (
	"encoding/binary"
	"io"
	"iter"
	"slices"

	"lifeboard/bitgrid/internal/space"
)

// A Grid gives rows of cells, as the method of package bitgrid does.
type Grid interface {
	ReadRows(area space.Rect, buffer []uint64) ([]uint64, error)
}

// Chunks cuts a box into rectangles of a bounded size whose rows, one after the
// other, are the box in reading order: several whole rows, or part of one.
func Chunks(box space.Rect) iter.Seq[space.Rect] {
	return chunks(box, 1<<23, max(64, 1<<18/max(box.Columns, 1)))
}

// DeepChunks is [Chunks] for a box that is to be transposed, whose rows must be many to make long ones.
func DeepChunks(box space.Rect) iter.Seq[space.Rect] { return chunks(box, 1<<26, 2048) }

func chunks(box space.Rect, mostCells, mostRows int) iter.Seq[space.Rect] {
	return func(yield func(space.Rect) bool) {
		rows := max(1, min(mostRows, mostCells/max(box.Columns, 1)))
		for top := box.Top; top < box.Bottom(); top += rows {
			for left := box.Left; left < box.Right(); left += mostCells {
				if !yield(space.Rect{Top: top, Left: left, Rows: rows, Columns: mostCells}.Intersect(box)) {
					return
				}
			}
		}
	}
}

// Text writes cells as a byte each.
type Text struct {
	spelling [256]uint64 // of each eight cells
	rowEnd   string
	cells    []uint64
	text     []byte
}

// NewText returns a Text that uses two bytes, and ends each row with some more.
func NewText(dead, alive byte, rowEnd string) *Text {
	t := &Text{rowEnd: rowEnd}
	for cells := range t.spelling {
		for i := range 8 {
			t.spelling[cells] |= uint64([2]byte{dead, alive}[cells>>i&1]) << (8 * i)
		}
	}
	return t
}

// Write writes the cells of a box.
func (t *Text) Write(w io.Writer, grid Grid, box space.Rect) error {
	for chunk := range Chunks(box) {
		var err error
		if t.cells, err = grid.ReadRows(chunk, t.cells); err != nil {
			return err
		}
		t.text = t.Append(t.text[:0], t.cells, chunk.Columns, chunk.Right() == box.Right())
		if _, err := w.Write(t.text); err != nil {
			return err
		}
	}
	return nil
}

// Append appends some rows, which are in whole words. Ends says whether they go as far as their ends.
func (t *Text) Append(text []byte, cells []uint64, columns int, ends bool) []byte {
	stride := space.WordsFor(columns)
	text = slices.Grow(text, len(cells)/stride*(columns+len(t.rowEnd))+64)
	for ; len(cells) > 0; cells = cells[stride:] {
		t.spell(text[len(text):cap(text)], cells[:stride])
		text = text[:len(text)+columns]
		if ends {
			text = append(text, t.rowEnd...)
		}
	}
	return text
}

func (t *Text) spell(text []byte, row []uint64) {
	for i, cells := range row {
		to := (*[64]byte)(text[64*i:])
		put := func(at int) { binary.LittleEndian.PutUint64(to[at:], t.spelling[byte(cells>>at)]) }
		for at := 0; at < 64; at += 32 { // a shorter loop spends most of its time on itself
			put(at)
			put(at + 8)
			put(at + 16)
			put(at + 24)
		}
	}
}
