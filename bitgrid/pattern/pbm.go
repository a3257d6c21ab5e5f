package pattern

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/raster"
)

// pbmLaws is the comment that carries what a picture cannot.
const pbmLaws = "lifeboard rule=%s generation=%d"

// readPBM reads a portable bitmap, plain (P1) or raw (P4), in which black is alive.
func readPBM(r *bufio.Reader, c *canvas) error {
	_, _ = r.ReadString('P') // detection has seen it, and the next
	kind, _ := r.ReadByte()
	var h header
	var size [2]int64
	for i := range size {
		word, err := h.readPBMWord(r, c)
		if err != nil {
			return err
		}
		if size[i], err = parseWhole(word); err != nil {
			return fmt.Errorf("in the PBM's size, %w", err)
		}
	}
	if err := c.beginGrid(h, size[1], size[0]); err != nil {
		return err
	}
	box := bitgrid.Rect{Rows: int(size[1]), Columns: int(size[0])}
	readRow, part := readPlainRow, box
	if kind == '4' {
		var err error
		readRow = readRawRow
		if part, err = seekBand(r, c, box); err != nil {
			return err
		}
	}
	// Dead cells take no memory, but they take time to unpack.
	const quicklyUnpacked = 1 << 30
	if bytes, limit := size[0]*size[1]/8, c.options.MaxMemory; c.gzipped && bytes > max(limit, quicklyUnpacked) {
		return fmt.Errorf("if all that it unpacks to is alive, there is %w; unpack it first if it is sparse", &bitgrid.MemoryError{Need: bytes, Limit: limit})
	}

	var cells []uint64
	for chunk := range raster.Chunks(part) {
		stride := (chunk.Columns + 63) / 64
		cells = slices.Grow(cells[:0], chunk.Rows*stride)[:chunk.Rows*stride]
		for row := range chunk.Rows {
			if err := readRow(r, cells[row*stride:][:stride], chunk.Columns); errors.Is(err, io.EOF) {
				return fmt.Errorf("the PBM is cut short: it ends in row %d of %d", chunk.Top+row, box.Rows)
			} else if err != nil {
				return fmt.Errorf("in row %d of the PBM, %w", chunk.Top+row, err)
			}
		}
		if err := c.addRows(int64(chunk.Top), int64(chunk.Left), chunk.Rows, chunk.Columns, cells); err != nil {
			return err
		}
		c.rasterBytes += int64(chunk.Rows) * 3 * int64(chunk.Columns)
	}
	if rest, _ := r.Peek(64); part.Bottom() == box.Rows && strings.TrimSpace(string(rest)) != "" {
		c.Warnings = append(c.Warnings, "there is more after the PBM's last row, and it was ignored")
	}
	return nil
}

// readPBMWord reads a word of the header, and the one byte that ends it.
func (h *header) readPBMWord(r *bufio.Reader, c *canvas) (string, error) {
	var word, comment []byte
	for {
		b, err := r.ReadByte()
		switch {
		case err != nil:
			return "", errors.New("the PBM is cut short in its header")
		case b == '#' || comment != nil && b != '\n' && b != '\r':
			comment = append(comment[:min(len(comment), maxLine)], b)
		case b > ' ':
			word = append(word[:min(len(word), 64)], b)
		default:
			if comment != nil {
				if err := h.readPBMComment(string(comment), c); err != nil {
					return "", err
				}
			}
			if comment = nil; word != nil {
				return string(word), nil
			}
		}
	}
}

func (h *header) readPBMComment(line string, c *canvas) error {
	if !strings.HasPrefix(line, "# lifeboard rule=") || h.rule != "" {
		c.comment(line)
	} else if _, err := fmt.Sscanf(line+"\n", "# "+pbmLaws+"\n", &h.rule, &h.generation); err != nil || h.generation < 0 {
		return fmt.Errorf("the comment %.80q is damaged", line)
	}
	return nil
}

func pbmRowBytes(columns int) int64 { return (int64(columns) + 7) / 8 }

// flip turns eight bytes of a raw PBM into a word of cells, or back.
func flip(word uint64) uint64 {
	const ones, twos, fours = 0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f
	word = word>>1&ones | word&ones<<1
	word = word>>2&twos | word&twos<<2
	return word>>4&fours | word&fours<<4
}

func readRawRow(r *bufio.Reader, cells []uint64, columns int) error {
	for left := int(pbmRowBytes(columns)); left > 0; {
		raw, err := r.Peek(min(left, 1<<12))
		if err != nil {
			return err
		}
		n := len(raw)
		for ; len(raw) >= 8; raw, cells = raw[8:], cells[1:] {
			cells[0] = flip(binary.LittleEndian.Uint64(raw))
		}
		if len(raw) > 0 {
			var last [8]byte
			copy(last[:], raw)
			cells[0] = flip(binary.LittleEndian.Uint64(last[:]))
		}
		_, _ = r.Discard(n) // they are in the buffer
		left -= n
	}
	return nil
}

func readPlainRow(r *bufio.Reader, cells []uint64, columns int) error {
	clear(cells)
	for column, inComment := 0, false; column < columns; {
		b, err := r.ReadByte()
		switch {
		case err != nil:
			return err
		case inComment || b == '#':
			inComment = b != '\n' && b != '\r'
		case b == '0' || b == '1':
			cells[column/64] |= uint64(b-'0') << (column % 64)
			column++
		case b > ' ':
			return fmt.Errorf("%q is neither 0 nor 1", rune(b))
		}
	}
	return nil
}

func writePBM(w *bufio.Writer, grid *bitgrid.Grid, comments []string) error {
	writePBMHeader(w, grid, comments)
	return writePBMRows(w, grid, grid.Bounds())
}

func writePBMHeader(w io.Writer, grid *bitgrid.Grid, comments []string) {
	config := grid.Config()
	fmt.Fprintf(w, "P4\n# "+pbmLaws+"\n", ruleText(config), grid.Generation())
	writeComments(w, "# ", comments)
	fmt.Fprintf(w, "%d %d\n", config.Columns, config.Rows)
}

func writePBMRows(w io.Writer, grid *bitgrid.Grid, box bitgrid.Rect) (err error) {
	var cells []uint64
	var raw []byte
	for chunk := range raster.Chunks(box) {
		if cells, err = grid.ReadRows(chunk, cells); err != nil {
			return err
		}
		raw = raw[:0]
		for row := range slices.Chunk(cells, len(cells)/chunk.Rows) {
			end := len(raw) + int(pbmRowBytes(chunk.Columns))
			for _, word := range row {
				raw = binary.LittleEndian.AppendUint64(raw, flip(word))
			}
			raw = raw[:end]
		}
		if _, err := w.Write(raw); err != nil {
			return err
		}
	}
	return nil
}

func pbmBytes(edges bitgrid.Edges, box bitgrid.Rect) (int64, error) {
	if edges == bitgrid.Open {
		return 0, errors.New("a pattern with open edges has no grid to write as PBM; write RLE, or give a grid with --size and hard or torus edges")
	}
	return int64(box.Rows) * pbmRowBytes(box.Columns), nil
}
