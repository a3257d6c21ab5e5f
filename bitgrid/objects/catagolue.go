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
	images  []space.Motion // that generate all
}

// motionTo takes the steps down and right, and the origin, to some rows and columns.
func motionTo(down, right, origin [2]int) space.Motion {
	point := func(p [2]int) space.Point { return space.Point{Row: p[0], Column: p[1]} }
	return space.Motion{Down: point(down), Right: point(right), Origin: point(origin)}
}

// The centre or axis of a symmetry goes through cell (0, 0) or, where an offset is -1, along its upper or left side.
func upsideDown(rows int) space.Motion { return motionTo([2]int{-1, 0}, [2]int{0, 1}, [2]int{rows, 0}) }
func backwards(columns int) space.Motion {
	return motionTo([2]int{1, 0}, [2]int{0, -1}, [2]int{0, columns})
}
func halfTurn(rows, columns int) space.Motion {
	return motionTo([2]int{-1, 0}, [2]int{0, -1}, [2]int{rows, columns})
}
func quarterTurn(rows int) space.Motion {
	return motionTo([2]int{0, 1}, [2]int{-1, 0}, [2]int{rows, 0})
}

var diagonal = motionTo([2]int{0, 1}, [2]int{1, 0}, [2]int{})

func square(name string, images ...space.Motion) symmetry { return symmetry{name, 16, images} }

var symmetries = []symmetry{
	square("C1"),
	square("C2_1", halfTurn(0, 0)), square("C2_2", halfTurn(-1, 0)), square("C2_4", halfTurn(-1, -1)),
	square("C4_1", quarterTurn(0)), square("C4_4", quarterTurn(-1)),
	square("D2_+1", upsideDown(0)), square("D2_+2", upsideDown(-1)), square("D2_x", diagonal),
	square("D4_+1", upsideDown(0), backwards(0)), square("D4_+2", upsideDown(0), backwards(-1)), square("D4_+4", upsideDown(-1), backwards(-1)),
	square("D4_x1", diagonal, halfTurn(0, 0)), square("D4_x4", diagonal, halfTurn(-1, -1)),
	square("D8_1", diagonal, upsideDown(0)), square("D8_4", diagonal, upsideDown(-1)),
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
	if s.name == "C2_2" && strings.HasPrefix(root, "l_") { // such a root marks the soups of a release of apgsearch that drew them so
		s.images = []space.Motion{halfTurn(0, -1)}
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
		cells = append(cells, upsideDown(s.images[1].Origin.Row).Of(cell))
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
