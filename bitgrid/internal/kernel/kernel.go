// Package kernel holds the engines' inner loops, once for each kind of
// processor, and chooses among them. docs/design.md has pictures.
//
// A vector has a word in each of its lanes. The loops work on columns of words,
// whose rows are interleaved: in a column of n vectors, lane l of vector r is row
// l*n+r. So the cells above and below a vector's are the vectors before and after.
//
// A window is two or more such columns, geometry.Stride apart. Bit j of its word w
// is the cell in column j*words+w, so the cells west and east of a word's are the
// words before and after. A [Block] is one or two columns of plain words, in which
// bit j of word w is column 64w+j.
//
// The assembly checks no bounds.
package kernel

import (
	"slices"
	"unsafe"

	"lifeboard/bitgrid/internal/kernel/circuit"
	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/kernel/jit"
)

//go:generate go run -C _asm . -out ../x86_amd64.s -pkg kernel

const stride, quad = geometry.Stride, geometry.Quad

// A Kernel is one implementation of the inner loops. The vectors of a window are
// whole quads.
type Kernel struct {
	Name  string
	Lanes int

	life   Rule
	gates  circuit.Gates // that suit it
	target jit.Target    // if other rules can be compiled for it
	other  *Kernel       // the form of this kernel that suits other processors, for tests

	// Gather fills a window from parts of tiles, in which words lie pitch apart.
	// Each word passes through staging, which has room for one. Rows that no part
	// holds get any cells, and so may those within a vector after a part.
	Gather func(window, staging []uint64, vectors int, parts []Part, pitch int, seams []Seam)

	// Scatter copies a quad for each report from a window, after skip rows, to the
	// tile next, less the bits outside masks. It compares them with the tile old,
	// which may be the same.
	Scatter func(next, old []uint64, pitch int, window []uint64, vectors, skip int, masks []uint64, reports []Report)

	// Count finds the population within masks of each quad of a window. The counts
	// are interleaved as the rows are.
	Count func(window []uint64, vectors int, masks, counts []uint64)

	// Keep clears the bits outside mask in some quads of one word.
	Keep func(column []uint64, rows int, mask uint64)

	// Shuffle makes a list of swaps in each of some quads, whose words lie rows apart.
	Shuffle func(block []uint64, rows int, swaps []Swap)

	// differ finds the rows, of up to 64, in which a differs within mask from b and from c.
	differ func(a, b, c *Cells, vectors int, mask uint64) (fromB, fromC uint64)
}

// A Part is some rows of a window, from a tile and those west and east of it.
type Part struct {
	West, Centre, East []uint64 // from the first of the rows
	Top, Rows          int
}

// A Seam says where the halo bits of one word come from: the word at an offset
// in the western tile shifted down, and one in the eastern tile shifted up,
// each by up to 64 places.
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

// A Report describes a quad, with all its words merged into one.
type Report struct {
	Live, Changed uint64
}

// Hints say what a step may prefetch while its adders are busy. They must be
// mapped, as fetching from anywhere else is harmless but slow.
type Hints struct {
	Tiles [2]uintptr // where to fetch geometry.Fetched cache lines for each word
	Rows  uintptr    // where to fetch a cache line of each word of a tile
	Pitch uintptr    // the bytes between those
}

// AddressOf returns the address of some words, which may be nil.
func AddressOf(words []uint64) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(words))) }

// Step advances a window by one generation, with dead cells all around it. The
// window begins one column into room, and ends up at its start. The column after
// it is overwritten, and one more must be there.
func (r *Rule) Step(room []uint64, vectors, words int, hints *Hints) {
	_ = room[(words+3)*stride-1]
	r.step(room, vectors, words, hints)
}

// Aligned returns n words that begin on a cache line.
func Aligned(n int) []uint64 {
	const line = 8
	words := make([]uint64, n+line-1)
	return words[-AddressOf(words)/8%line:][:n]
}

// Available lists the kernels that this processor runs, the fastest first.
func Available() []*Kernel { return available }

// Find returns the available kernel of a name, or nil.
func Find(name string) *Kernel {
	if i := slices.IndexFunc(available, func(k *Kernel) bool { return k.Name == name }); i >= 0 {
		return available[i]
	}
	return nil
}

var available = append(vectorKernels(), inGo("portable", 1, sweepsLifePortable))
