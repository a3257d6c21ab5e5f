// Package kernel holds the engine's inner loops, once for each kind of
// processor, and chooses among them.
//
// The loops work on a window: a rectangle of cells that is an even number of
// words wide. Word w of row r is window[w*stride+r], and its bit j is the cell
// in column j*words+w. With four words:
//
//	         bit 0  bit 1  bit 2      bit 63
//	word 0     0      4      8   ...   252
//	word 1     1      5      9   ...   253
//	word 2     2      6     10   ...   254
//	word 3     3      7     11   ...   255
//
// So a cell's left and right neighbours are the same bit of the words before
// and after, and a vector is one word of consecutive rows.
//
// Every routine works on whole groups of rows: a count of rows is a positive
// multiple of group. The assembly checks no bounds.
package kernel

import "lifeboard/bitgrid/internal/geometry"

//go:generate go run -C _asm . -out ../x86_amd64.s -pkg kernel

const stride, group = geometry.Stride, geometry.Group

// A Kernel is one implementation of the inner loops.
type Kernel struct {
	Name string

	life, anyRule stepFunc

	// Gather copies rows of a tile into a window, and fills the halo bits from
	// the tiles to its west and east. In a tile, words lie pitch apart.
	Gather func(window, west, centre, east []uint64, pitch, rows int, seams []Seam)

	// Keep clears the bits outside mask in rows of one word.
	Keep func(column []uint64, rows int, mask uint64)

	// Scatter copies one group of rows for each report from a window to the
	// tile next, less the bits outside masks, and compares them with the tile
	// old, which may be the same.
	Scatter func(next, old, window []uint64, pitch int, masks []uint64, reports []Report)

	// Count finds the population within masks of one group of rows for each count.
	Count func(window, masks []uint64, counts []uint16)

	// Shuffle makes a list of swaps in each of some rows, whose words lie rows apart.
	Shuffle func(block []uint64, rows int, swaps []Swap)
}

type stepFunc func(window []uint64, words, rows int, rule *Rule, ahead, target *uint64)

// A Seam says where the halo bits of one word come from: the word at an offset
// in the western tile shifted down, and one in the eastern tile shifted up.
type Seam struct {
	WestOffset, WestShift uint64
	EastOffset, EastShift uint64
}

// A Swap exchanges the bits under Mask in the word Low with the bits Shift
// places higher in the word High.
type Swap struct {
	High, Low   uint64
	Shift, Mask uint64
}

// A Report describes a group of rows, with all its words merged into one.
type Report struct {
	Live, Changed uint64
}

// Hints are memory that will be needed soon. Either may be nil.
type Hints [2][]uint64

// take returns the part of a hint that is fetched during some rows: a cache line
// a group. Once it is used up, it returns idle, as fetching from an unmapped
// address is harmless but slow.
func (h *Hints) take(i, rows int, idle []uint64) *uint64 {
	hint := h[i]
	if len(hint) == 0 {
		return &idle[0]
	}
	h[i] = hint[min(8*rows/group, len(hint)):]
	return &hint[0]
}

// Step advances a window by one generation, in place. It reads rows+2 rows and
// writes rows rows, each one place above where it was: new row r is the
// successor of old row r+1. Cells left and right of the window count as dead.
//
// While the adders are busy it fetches some of the hints, and uses them up.
func (k *Kernel) Step(window []uint64, words, rows int, rule *Rule, hints *Hints) {
	_ = window[(words-1)*stride+rows+1]
	ahead, target := hints.take(0, rows, window), hints.take(1, rows, window)
	if rule.isLife {
		k.life(window, words, rows, rule, ahead, target)
	} else {
		k.anyRule(window, words, rows, rule, ahead, target)
	}
}

// Available lists the kernels that this processor runs, the fastest first.
func Available() []*Kernel {
	return append(vectorKernels(), &portable)
}
