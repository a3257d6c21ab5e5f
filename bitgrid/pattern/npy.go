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
	"lifeboard/bitgrid/internal/files/raster"
)

const npyMagic = raster.NPYMagic

// readNPY reads an array of NumPy's as a grid.
func readNPY(r *bufio.Reader, raw *input, to *sink) error {
	text, err := readNPYHeader(r)
	if err != nil {
		return err
	}
	a, err := parseNPYHeader(text)
	if err != nil {
		return err
	}
	if a.stack {
		return to.beginStack(r, raw, a)
	}
	if err := to.begin(header{grid: true, rows: a.rows, columns: a.columns}); err != nil {
		return err
	}
	file := rasterFile{
		name: "array", line: "row", box: bitgrid.Rect{Rows: int(a.rows), Columns: int(a.columns)},
		r: r, readLine: a.readLine, raw: raw, cellBits: 8 * int64(len(a.one)),
	}
	if err := file.checkUnpacking(to); err != nil {
		return err
	}
	if a.fortran {
		file.line, file.box = "column", file.box.Transposed()
		return file.readColumns(to)
	}
	return file.readRows(to)
}

// readNPYHeader returns the Python dictionary that describes an array.
func readNPYHeader(r io.Reader) (string, error) {
	const longest = 1 << 16
	cut := errors.New("the array is cut short in its header")
	var start [len(npyMagic) + 2]byte
	if _, err := io.ReadFull(r, start[:]); err != nil {
		return "", cut
	}
	version := start[len(npyMagic)]
	if version < 1 || version > 3 {
		return "", fmt.Errorf("the array has format version %d, and only 1 to 3 can be read", version)
	}
	var length [4]byte // of which version 1 has two
	if _, err := io.ReadFull(r, length[:2*min(version, 2)]); err != nil {
		return "", cut
	}
	text := make([]byte, min(binary.LittleEndian.Uint32(length[:]), longest+1))
	if len(text) > longest {
		return "", errNPYHeader
	}
	if _, err := io.ReadFull(r, text); err != nil {
		return "", cut
	}
	return string(text), nil
}

// An array is how the values of an .npy file lie.
type array struct {
	stack                bool // whether it has three dimensions
	count, rows, columns int64
	fortran              bool   // column after column
	one, negative        string // the bytes of 1 and, for floats, of -0
	boolean              bool   // any byte but 0 is true
	// An array from a picture has 255 for alive. It may have that or 1, and not both.
	white        string // the bytes of 255, in an integer type that has it
	ones, whites bool   // whether each has been met
}

var (
	errNPYHeader = errors.New("the array's header is damaged")

	npyType  = regexp.MustCompile(`['"]descr['"]\s*:\s*(?:['"]([<>|=]?)([^'"]*)['"]|\[)`)
	npyOrder = regexp.MustCompile(`['"]fortran_order['"]\s*:\s*(True|False)`)
	npyShape = regexp.MustCompile(`['"]shape['"]\s*:\s*\(([\d\s,L]*)\)`)
)

// npyOnes has the bytes of 1 in each type that can be read, the lowest first.
var npyOnes = map[string]string{
	"b1": "\x01", "i1": "\x01", "u1": "\x01", "i2": "\x01\x00", "u2": "\x01\x00",
	"i4": "\x01\x00\x00\x00", "u4": "\x01\x00\x00\x00", "i8": "\x01\x00\x00\x00\x00\x00\x00\x00", "u8": "\x01\x00\x00\x00\x00\x00\x00\x00",
	"f2": "\x00\x3c", "f4": "\x00\x00\x80\x3f", "f8": "\x00\x00\x00\x00\x00\x00\xf0\x3f",
}

func parseNPYHeader(text string) (a array, err error) {
	kind, order, shape := npyType.FindStringSubmatch(text), npyOrder.FindStringSubmatch(text), npyShape.FindStringSubmatch(text)
	if kind == nil || order == nil || shape == nil {
		return a, errNPYHeader
	}
	const remedy = "save one of booleans or of 0 and 1, as with astype('uint8')"
	a.one, a.fortran = npyOnes[kind[2]], order[1] == "True"
	switch {
	case strings.HasPrefix(kind[2], "O"):
		return a, errors.New("the array holds pickled Python objects; " + remedy)
	case kind[2] == "":
		return a, errors.New("the array holds records; " + remedy)
	case a.one == "":
		return a, fmt.Errorf("the array holds values of the type %.20q; %s", kind[2], remedy)
	case kind[2][0] == 'f':
		a.negative = strings.Repeat("\x00", len(a.one)-1) + "\x80"
	case kind[2] == "b1":
		a.boolean = true
	case kind[2] != "i1":
		a.white = "\xff" + a.one[1:]
	}
	if kind[1] == ">" {
		a.one, a.negative, a.white = reversed(a.one), reversed(a.negative), reversed(a.white)
	}
	sides := strings.FieldsFunc(shape[1], func(r rune) bool { return !isDigit(int(r)) })
	if len(sides) > 3 {
		return a, fmt.Errorf("the array has the shape (%.80s); a grid has two dimensions, and a stack three, as after reshape(-1, rows, columns)", strings.Join(sides, ", "))
	}
	if len(sides) < 2 {
		return a, fmt.Errorf("the array has the shape (%.80s), and a grid has two dimensions: rows and columns", strings.Join(sides, ", "))
	}
	a.stack = len(sides) == 3
	for i, side := range []*int64{&a.count, &a.rows, &a.columns}[3-len(sides):] {
		if *side, err = parseWhole(sides[i]); err != nil {
			return a, fmt.Errorf("in the array's shape, %w", err)
		}
	}
	return a, nil
}

func reversed(bytes string) string {
	b := []byte(bytes)
	slices.Reverse(b)
	return string(b)
}

var errNotBinary = errors.New("there is a value that is neither 0 nor 1, and the array is not of integers that are all 0 and 255 either; save a comparison, such as a > 0")

func (a *array) readLine(r *bufio.Reader, cells []uint64, length int) error {
	size := len(a.one)
	one, negative, white := littleEndian([]byte(a.one)), littleEndian([]byte(a.negative)), littleEndian([]byte(a.white))
	for i := range cells {
		raw, err := r.Peek(size * min(length-64*i, 64))
		if err != nil {
			return err
		}
		ok := false
		if !a.whites {
			cells[i], ok = packValues(raw, size, one, negative)
			a.ones = a.ones || ok && cells[i] != 0
		}
		if !ok && a.white != "" && !a.ones {
			cells[i], ok = packValues(raw, size, white, 0)
			a.whites = true
		}
		if !ok && a.boolean {
			cells[i], ok = packTruths(raw), true
		}
		if !ok {
			return errNotBinary
		}
		_, _ = r.Discard(len(raw)) // they are in the buffer
	}
	return nil
}

// littleEndian reads a number of 0, 1, 2, 4 or 8 bytes.
func littleEndian(raw []byte) uint64 {
	switch len(raw) {
	case 8:
		return binary.LittleEndian.Uint64(raw)
	case 4:
		return uint64(binary.LittleEndian.Uint32(raw))
	case 2:
		return uint64(binary.LittleEndian.Uint16(raw))
	case 1:
		return uint64(raw[0])
	}
	return 0
}

// packTruths makes a bit of each byte, which is set unless the byte is 0.
func packTruths(raw []byte) (cells uint64) {
	for i, value := range raw {
		cells |= uint64(min(value, 1)) << (i & 63)
	}
	return cells
}

// packValues makes a bit of each value, and reports whether all are 0 or one.
func packValues(raw []byte, size int, one, negativeZero uint64) (cells uint64, ok bool) {
	if size == 1 && len(raw) == 64 {
		return packBytes((*[64]byte)(raw), one)
	}
	var others uint64
	for at := len(raw) - size; at >= 0; at -= size {
		value := littleEndian(raw[at : at+size])
		var alive uint64
		if value == one {
			alive = 1
		}
		cells, others = cells<<1|alive, others|value&^negativeZero&(alive-1)
	}
	return cells, others == 0
}

// packBytes is packValues for bytes, eight at a time.
func packBytes(raw *[64]byte, one uint64) (cells uint64, ok bool) {
	const lowest, gather = 0x0101010101010101, 0x0102040810204080 // which moves each lowest bit to the top byte
	var others uint64
	for at := 0; at < 64; at += 8 {
		eight := binary.LittleEndian.Uint64(raw[at : at+8])
		alive := eight & lowest
		cells, others = cells>>8|alive*gather&(0xff<<56), others|(eight^alive*one)
	}
	return cells, others == 0
}

func writeNPY(w *bufio.Writer, grid *bitgrid.Grid, _ []string) error {
	box := visibleBounds(grid)
	fmt.Fprint(w, raster.NPYHeader(int64(box.Rows), int64(box.Columns)))
	return raster.NewText(0, 1, "").Write(w, grid, box)
}

func npyBytes(_ bitgrid.Edges, box bitgrid.Rect) (int64, error) {
	return int64(box.Rows) * int64(box.Columns), checkSpan(int64(box.Rows), int64(box.Columns))
}
