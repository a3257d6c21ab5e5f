package pattern

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/raster"
)

// pbmSettings is the comment that carries what a picture cannot.
const pbmSettings = "lifeboard rule=%s generation=%d"

var rawPBMStart, plainPBMStart = regexp.MustCompile(`^(\x{feff})?P4[\s#]`), regexp.MustCompile(`^\s*P1` + netpbmSize)

func recogniseRawPBM(in *input, r *bufio.Reader) reader {
	if start, _ := r.Peek(16); !rawPBMStart.Match(start) {
		return nil
	}
	return func(to *sink) error { return readPBM(r, in, to) }
}

func recognisePlainPBM(m *sample) reader {
	if !plainPBMStart.Match(m.text) {
		return nil
	}
	return func(to *sink) error { return readPBM(bufio.NewReader(m.scanner), nil, to) }
}

// readPBM reads a portable bitmap, in which black is alive: a plain one (P1), or
// a raw one (P4) that r reads straight from an input.
func readPBM(r *bufio.Reader, raw *input, to *sink) error {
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
	file := rasterFile{name: "PBM", line: "row", box: bitgrid.Rect{Rows: int(h.rows), Columns: int(h.columns)}, r: r, readLine: readPlainRow}
	if raw != nil {
		file.readLine, file.raw, file.cellBits = readRawRow, raw, 1
	}
	if h.rule == "" { // a file with our comment has taken longer to pack than it will to unpack
		if err := file.checkUnpacking(to); err != nil {
			return err
		}
	}
	return file.readRows(to)
}

// readPBMWord reads a word of the header, and the one byte that ends it.
func (h *header) readPBMWord(r *bufio.Reader, to *sink) (string, error) {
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

func (h *header) readPBMComment(line string, to *sink) error {
	if !strings.HasPrefix(line, "# lifeboard rule=") || h.rule != "" {
		to.comment(line)
	} else if _, err := fmt.Sscanf(line+"\n", "# "+pbmSettings+"\n", &h.rule, &h.generation); err != nil || h.generation < 0 {
		return fmt.Errorf("the comment %.80q is damaged", line)
	}
	return nil
}

func readRawRow(r *bufio.Reader, cells []uint64, columns int) error {
	for left := int(raster.RowBytes(columns)); left > 0; {
		raw, err := r.Peek(min(left, 1<<12))
		if err != nil {
			return err
		}
		n := len(raw)
		for ; len(raw) >= 8; raw, cells = raw[8:], cells[1:] {
			cells[0] = raster.Flip(binary.LittleEndian.Uint64(raw))
		}
		if len(raw) > 0 {
			var last [8]byte
			copy(last[:], raw)
			cells[0] = raster.Flip(binary.LittleEndian.Uint64(last[:]))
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
	return raster.WriteBits(w, grid, grid.Bounds())
}

func writePBMHeader(w io.Writer, grid *bitgrid.Grid, comments []string) {
	config := grid.Config()
	fmt.Fprintf(w, "P4\n# "+pbmSettings+"\n", ruleText(config), grid.Generation())
	writeComments(w, "# ", comments)
	fmt.Fprintf(w, "%d %d\n", config.Columns, config.Rows)
}

func pbmBytes(edges bitgrid.Edges, box bitgrid.Rect) (int64, error) {
	if !edges.IsFinite() {
		return 0, fmt.Errorf("a pattern with %v edges has %w to write as PBM, which needs one of a fixed size; write RLE, or give a grid", edges, ErrNoGrid)
	}
	return int64(box.Rows) * raster.RowBytes(box.Columns), nil
}
