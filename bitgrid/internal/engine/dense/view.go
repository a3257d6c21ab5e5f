package dense

import (
	"math"

	"lifeboard/bitgrid/internal/kernel"
)

// A view finds the rows of a tile in some columns of words: its buffer, a window, or a copy of its
// outer rows. They are interleaved over some lanes. Over one lane, that is reading order.
type view struct {
	kernel.Columns
	skip    int // the rows of a column before the tile's row 0, or less than 0 if that is left out
	lanes   int
	vectors int
}

func inReadingOrder(cells []uint64, pitch, skip int) view {
	return view{kernel.Columns{Cells: cells, Pitch: pitch}, skip, 1, math.MaxInt32}
}

// dead is a view in which every word is the same column of dead cells.
var dead = inReadingOrder(make([]uint64, stride+longPass), 0, longPass)

func (v *view) rows() int { return v.vectors * v.lanes }

// run returns the slot of a row. Those that follow it are each v.lanes further on, for so many rows.
func (v *view) run(row int) (slot, rows int) {
	lane, vector := uint32(row+v.skip)/uint32(v.vectors), uint32(row+v.skip)%uint32(v.vectors)
	return int(vector)*v.lanes + int(lane), v.vectors - int(vector)
}

func (v *view) at(row, word int) *uint64 {
	slot, _ := v.run(row)
	return &v.Cells[word*v.Pitch+slot]
}

// read sets a slice to the bits under a mask in one word of some rows, and returns it.
func (v *view) read(into []uint64, top, word int, mask uint64) []uint64 {
	for done, lanes := 0, v.lanes; done < len(into); {
		slot, rows := v.run(top + done)
		part, column := into[done:][:min(rows, len(into)-done)], v.Word(word)
		for i := range part {
			part[i] = column[slot] & mask
			slot += lanes
		}
		done += len(part)
	}
	return into
}

// write sets one word of some rows.
func (v *view) write(from []uint64, top, word int) {
	for done, lanes := 0, v.lanes; done < len(from); {
		slot, rows := v.run(top + done)
		part, column := from[done:][:min(rows, len(from)-done)], v.Word(word)
		for _, cells := range part {
			column[slot] = cells
			slot += lanes
		}
		done += len(part)
	}
}

// copyRows copies some words in each row from top to just above bottom, from the row that is
// offset rows further down in another view.
func (v *view) copyRows(top, bottom int, from *view, offset, words int) {
	for ; top < bottom; top++ {
		toSlot, _ := v.run(top)
		fromSlot, _ := from.run(top + offset)
		to, source, toPitch, fromPitch := v.Cells, from.Cells, v.Pitch, from.Pitch
		for range words {
			to[toSlot] = source[fromSlot]
			toSlot, fromSlot = toSlot+toPitch, fromSlot+fromPitch
		}
	}
}

// moveRows is like copyRows, but makes some moves in each row.
func (v *view) moveRows(top, bottom int, from *view, offset int, moves []kernel.Move) {
	for ; top < bottom; top++ {
		toSlot, _ := v.run(top)
		fromSlot, _ := from.run(top + offset)
		to, source, toPitch, fromPitch := v.Cells[toSlot:], from.Cells[fromSlot:], v.Pitch, from.Pitch
		for i := range moves {
			m := &moves[i]
			to[m.To*toPitch] = m.Apply(to[m.To*toPitch], source[m.From*fromPitch])
		}
	}
}
