package objects

import (
	"crypto/sha256"
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"

	"lifeboard/bitgrid"
)

// A Census adds up the results of universes, each known by a label such as its seed.
// The zero Census is empty.
type Census[Label any] struct {
	Universes int64
	Unsettled []Label

	totals []Total[Label]
	places map[Kind]int
}

// A Total is an object of a census, and the universe in which it first appeared.
type Total[Label any] struct {
	Object
	First Label
}

// Add counts a universe. If it has not settled, its objects are left out.
func (c *Census[Label]) Add(label Label, result Result) {
	c.Universes++
	if !result.Settled {
		c.Unsettled = append(c.Unsettled, label)
		return
	}
	if c.places == nil {
		c.places = map[Kind]int{}
	}
	for _, o := range result.Objects {
		if place, seen := c.places[o.Kind]; seen {
			c.totals[place].Count += o.Count
			continue
		}
		c.places[o.Kind] = len(c.totals)
		c.totals = append(c.totals, Total[Label]{o, label})
	}
}

// Totals returns the objects so far, the commonest first.
func (c *Census[Label]) Totals() []Total[Label] {
	return slices.SortedFunc(slices.Values(c.totals), func(a, b Total[Label]) int { return a.compare(b.Object) })
}

// Catagolue returns what fills a grid with the soups of a root, as Catagolue draws them: 16 × 16 cells
// from row 0 and column 0, which are the SHA-256 of the root and the seed in decimal.
func Catagolue(root string) func(grid *bitgrid.Grid, seed uint64) error {
	const side = 16
	return func(grid *bitgrid.Grid, seed uint64) error {
		hash := sha256.Sum256(strconv.AppendUint([]byte(root), seed, 10))
		var rows [side]uint64
		for i := range rows {
			rows[i] = uint64(bits.Reverse16(binary.BigEndian.Uint16(hash[2*i:])))
		}
		return grid.WriteRows(bitgrid.Rect{Rows: side, Columns: side}, rows[:])
	}
}
