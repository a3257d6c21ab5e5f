package pattern

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/raster"
)

// pbmLaws is the comment that carries what a picture cannot.
const pbmLaws = "lifeboard rule=%s generation=%d"

var rawPBMStart, plainPBMStart = regexp.MustCompile(`^(\x{feff})?P4[\s#]`), regexp.MustCompile(`^\s*P1` + netpbmSize)

func recogniseRawPBM(in *input, r *bufio.Reader) reader {
	if start, _ := r.Peek(16); !rawPBMStart.Match(start) {
		return nil
	}
	return func(to sink) error { return readPBM(r, in, to) }
}

func recognisePlainPBM(m *sample) reader {
	if !plainPBMStart.Match(m.text) {
		return nil
	}
	return func(to sink) error { return readPBM(bufio.NewReader(m.scanner), nil, to) }
}

// readPBM reads a portable bitmap, in which black is alive: a plain one (P1), or
// a raw one (P4) that r reads straight from an input.
func readPBM(r *bufio.Reader, raw *input, to sink) error {
	_, _ = r.ReadString('P') // detection has seen it, and the next
	_, _ = r.ReadByte()
	h := header{grid: true}
	var size [2]int64
	for i := range size {
		word, err := h.readPBMWord(r, to)
		if err != nil {
			return err
		}
		if size[i], err = parseWhole(word); err != nil {
			return fmt.Errorf("in the PBM's size, %w", err)
		}
	}
	h.columns, h.rows = size[0], size[1]
	if err := to.begin(h); err != nil {
		return err
	}
	box := bitgrid.Rect{Rows: int(h.rows), Columns: int(h.columns)}
	readRow, part := readPlainRow, box
	if raw != nil {
		readRow = readRawRow
		if wanted := to.wanted(box); wanted != box && raw.skip(r, int64(wanted.Top)*pbmRowBytes(box.Columns)) {
			part = wanted
		}
		// Dead cells take no memory, but they take time to unpack. A file with our
		// comment has taken longer to pack.
		const quicklyUnpacked = 1 << 30
		if bytes := h.rows * h.columns / 8; raw.gzipped && h.rule == "" && bytes > quicklyUnpacked && to.afford(bytes) != nil {
			return fmt.Errorf("if all that it unpacks to is alive, there is %w; unpack it first if it is sparse", to.afford(bytes))
		}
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
		if err := to.addRows(int64(chunk.Top), int64(chunk.Left), chunk.Rows, chunk.Columns, cells); err != nil {
			return err
		}
		to.explain(0, int64(chunk.Rows)*3*int64(chunk.Columns))
	}
	if rest, _ := r.Peek(64); part.Bottom() == box.Rows && strings.TrimSpace(string(rest)) != "" {
		to.warn("there is more after the PBM's last row, and it was ignored")
	}
	return nil
}

// readPBMWord reads a word of the header, and the one byte that ends it.
func (h *header) readPBMWord(r *bufio.Reader, to sink) (string, error) {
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
				if err := h.readPBMComment(string(comment), to); err != nil {
					return "", err
				}
			}
			comment = nil
			if word != nil {
				return string(word), nil
			}
		}
	}
}

func (h *header) readPBMComment(line string, to sink) error {
	if !strings.HasPrefix(line, "# lifeboard rule=") || h.rule != "" {
		to.comment(line)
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
		return 0, fmt.Errorf("a pattern with open edges has %w to write as PBM, which needs hard or torus edges; write RLE, or give a grid", ErrNoGrid)
	}
	return int64(box.Rows) * pbmRowBytes(box.Columns), nil
}
