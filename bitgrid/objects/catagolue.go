package objects

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/space"
)

// soupBits is how many random cells a soup of Catagolue's has.
const soupBits = 8 * sha256.Size

// A symmetry says how those become a soup: as rows of some width, and then with their images.
type symmetry struct {
	name    string
	columns int
	images  []space.Motion // repeated and combined, these give every image
}

// The centre or axis of each of these goes through cell (0, 0).
var (
	upsideDown  = space.Motion{Down: space.Point{Row: -1}, Right: space.Point{Column: 1}}
	backwards   = space.Motion{Down: space.Point{Row: 1}, Right: space.Point{Column: -1}}
	halfTurn    = space.Motion{Down: space.Point{Row: -1}, Right: space.Point{Column: -1}}
	quarterTurn = space.Motion{Down: space.Point{Column: 1}, Right: space.Point{Row: -1}}
	diagonal    = space.Motion{Down: space.Point{Column: 1}, Right: space.Point{Row: 1}}
)

// shifted adds an offset to a motion. One of -1 moves its centre or axis to the upper or left side of cell (0, 0).
func shifted(m space.Motion, rows, columns int) space.Motion {
	return space.Motion{Down: m.Down, Right: m.Right, Origin: space.Point{Row: rows, Column: columns}}
}

func square(name string, images ...space.Motion) symmetry { return symmetry{name, 16, images} }

var symmetries = []symmetry{
	square("C1"),
	square("C2_1", halfTurn), square("C2_2", shifted(halfTurn, -1, 0)), square("C2_4", shifted(halfTurn, -1, -1)),
	square("C4_1", quarterTurn), square("C4_4", shifted(quarterTurn, -1, 0)),
	square("D2_+1", upsideDown), square("D2_+2", shifted(upsideDown, -1, 0)), square("D2_x", diagonal),
	square("D4_+1", upsideDown, backwards), square("D4_+2", upsideDown, shifted(backwards, 0, -1)), square("D4_+4", shifted(upsideDown, -1, 0), shifted(backwards, 0, -1)),
	square("D4_x1", diagonal, halfTurn), square("D4_x4", diagonal, shifted(halfTurn, -1, -1)),
	square("D8_1", diagonal, upsideDown), square("D8_4", diagonal, shifted(upsideDown, -1, 0)),
	{"8x32", 32, nil}, {"4x64", 64, nil}, {"2x128", 128, nil}, {"1x256", 256, nil},
}

// Symmetries lists the names that [SymmetricCatagolue] knows.
func Symmetries() (names []string) {
	for _, s := range symmetries {
		names = append(names, s.name)
	}
	return names
}

// Catagolue returns what fills a grid with the soups of a root, as Catagolue draws them: 16 × 16 cells
// from row 0 and column 0, which are the SHA-256 of the root and the seed in decimal.
func Catagolue(root string) func(grid *bitgrid.Grid, seed uint64) error {
	return symmetries[0].filler(root)
}

// SymmetricCatagolue is [Catagolue] for the soups of one of [Symmetries], on the open plane.
func SymmetricCatagolue(root, name string) (func(grid *bitgrid.Grid, seed uint64) error, error) {
	i := slices.IndexFunc(symmetries, func(s symmetry) bool { return strings.EqualFold(s.name, name) })
	if i < 0 {
		return nil, fmt.Errorf("there is no symmetry %.40q; use %s", name, strings.Join(Symmetries(), ", "))
	}
	s := symmetries[i]
	if s.name == "C2_2" && strings.HasPrefix(root, "l_") { // such a root marks a release of apgsearch that put the two centre cells side by side
		s.images = []space.Motion{shifted(halfTurn, 0, -1)}
	}
	return s.filler(root), nil
}

// cellsOf returns the cells that one of the random bits makes alive.
func (s symmetry) cellsOf(bit int) []space.Point {
	cell := space.Point{Row: bit / s.columns, Column: bit % s.columns}
	var cells []space.Point
	if !slices.Contains(s.images, diagonal) || cell.Column >= cell.Row {
		cells = append(cells, cell)
	}
	// With two diagonals, the bits below the first make the other two quarters of the soup.
	if strings.HasPrefix(s.name, "D4_x") && cell.Column <= cell.Row {
		cells = append(cells, shifted(upsideDown, s.images[1].Origin.Row, 0).Of(cell))
	}
	for i := 0; i < len(cells); i++ {
		for _, m := range s.images {
			if image := m.Of(cells[i]); !slices.Contains(cells, image) {
				cells = append(cells, image)
			}
		}
	}
	return cells
}

func (s symmetry) filler(root string) func(grid *bitgrid.Grid, seed uint64) error {
	var cells [soupBits][]space.Point
	var box space.Rect
	for bit := range cells {
		cells[bit] = s.cellsOf(bit)
		for _, p := range cells[bit] {
			box = box.Union(p.Square(0))
		}
	}
	return func(grid *bitgrid.Grid, seed uint64) error {
		hash, stride := sha256.Sum256(strconv.AppendUint([]byte(root), seed, 10)), space.WordsFor(box.Columns)
		words := make([]uint64, box.Rows*stride)
		for first := 0; first < soupBits; first += 64 {
			for live := bits.Reverse64(binary.BigEndian.Uint64(hash[first/8:])); live != 0; live &= live - 1 {
				for _, p := range cells[first+bits.TrailingZeros64(live)] {
					column := uint(p.Column - box.Left)
					words[(p.Row-box.Top)*stride+int(column/64)] |= 1 << (column % 64)
				}
			}
		}
		return grid.WriteRows(box, words)
	}
}
