package pattern

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/raster"
	"lifeboard/bitgrid/internal/space"
)

// A rasterFile spells out every cell of a box, one line after another.
type rasterFile struct {
	name, line string // such as "PBM" and "row"
	box        bitgrid.Rect
	r          *bufio.Reader
	// readLine reads some cells of a line. It may leave anything in the rest of their last word.
	readLine func(r *bufio.Reader, cells []uint64, length int) error

	// If each cell takes the same number of bits, and each line whole bytes, then
	// what is not wanted is passed over in the input that r reads.
	raw      *input
	cellBits int64
}

func (f rasterFile) bytesOf(cells int) int64 { return (int64(cells)*f.cellBits + 7) / 8 }

// checkUnpacking refuses a gzip that would take long to turn out too large. Dead cells take
// no memory, but they take time to unpack.
func (f rasterFile) checkUnpacking(to *sink) error {
	const quicklyUnpacked = 1 << 30
	bytes := int64(f.box.Rows) * int64(f.box.Columns) / 8
	if f.raw == nil || f.raw.packing == "" || bytes <= quicklyUnpacked/f.cellBits || bytes <= to.options.MaxMemory {
		return nil
	}
	return fmt.Errorf("if all that it unpacks to is alive, there is %w; unpack it first if it is sparse", &bitgrid.MemoryError{Need: bytes, Limit: to.options.MaxMemory})
}

// read gives add the cells of at least a part of the box, a chunk at a time.
func (f rasterFile) read(part bitgrid.Rect, to *sink, chunks func(bitgrid.Rect) iter.Seq[bitgrid.Rect], add func(chunk bitgrid.Rect, cells []uint64) error) error {
	if f.raw == nil {
		part = f.box
	}
	part.Left, part.Columns = part.Left&^7, part.Columns+part.Left&7 // from the start of a byte
	var cells []uint64
	var line, column int // where the reader stands
	for chunk := range chunks(part) {
		stride := space.WordsFor(chunk.Columns)
		cells = slices.Grow(cells[:0], chunk.Rows*stride)[:chunk.Rows*stride]
		to.explain(0, int64(chunk.Rows)*max(3*int64(chunk.Columns), f.bytesOf(chunk.Columns)))
		for i := range chunk.Rows {
			gap := min(int64(chunk.Top+i-line), math.MaxInt64/2/max(f.bytesOf(f.box.Columns), 1))*f.bytesOf(f.box.Columns) + f.bytesOf(chunk.Left) - f.bytesOf(column)
			if gap > 0 {
				to.explain(0, gap)
				f.raw.skip(f.r, gap)
			}
			line, column = chunk.Top+i, chunk.Right()
			switch err := f.readLine(f.r, cells[i*stride:][:stride], chunk.Columns); {
			case errors.Is(err, io.EOF):
				return fmt.Errorf("the %s is cut short: it lacks all or part of %s %d of %d", f.name, f.line, line, f.box.Rows)
			case err != nil:
				return fmt.Errorf("in %s %d of the %s, %w", f.line, line, f.name, err)
			}
		}
		if err := add(chunk, cells); err != nil {
			return err
		}
	}
	if rest, _ := f.r.Peek(64); line == f.box.Rows-1 && column == f.box.Columns && len(bytes.Trim(rest, " \t\n\v\f\r")) > 0 {
		to.warn(fmt.Sprintf("there is more after the %s's last %s, and it was ignored", f.name, f.line))
	}
	return nil
}

// readRows reads a file whose lines are rows.
func (f rasterFile) readRows(to *sink) error {
	return f.read(to.wanted(f.box), to, raster.Chunks, func(chunk bitgrid.Rect, cells []uint64) error {
		return to.addRows(int64(chunk.Top), int64(chunk.Left), chunk.Rows, chunk.Columns, cells)
	})
}

// readColumns reads a file whose lines are columns.
func (f rasterFile) readColumns(to *sink) error {
	var rows []uint64
	return f.read(to.wanted(f.box.Transposed()).Transposed(), to, raster.DeepChunks, func(chunk bitgrid.Rect, columns []uint64) error {
		down, across := len(columns)/chunk.Rows, space.WordsFor(chunk.Rows) // squares of 64 cells a side
		rows = slices.Grow(rows[:0], 64*across)[:64*across]
		for y := range down {
			for x := range across {
				var square [64]uint64
				for i := range min(64, chunk.Rows-64*x) {
					square[i] = columns[(64*x+i)*down+y]
				}
				space.Transpose(&square)
				for i, cells := range square {
					rows[i*across+x] = cells
				}
			}
			if err := to.addRows(int64(chunk.Left+64*y), int64(chunk.Top), min(64, chunk.Columns-64*y), chunk.Rows, rows); err != nil {
				return err
			}
		}
		return nil
	})
}
