// Package kernel holds the engines' inner loops, once for each kind of
// processor, and chooses among them. docs/design.md has pictures.
//
// A vector has a word in each of its lanes. The loops work on columns of words,
// whose rows are interleaved: in a column of n vectors, lane l of vector r is row
// l*n+r. So the cells above and below a vector's are the vectors before and after.
//
// A [Window] is two or more such columns. Bit j of its word w
// is the cell in column j*words+w, so the cells west and east of a word's are the
// words before and after. A [Block] is one to three columns of plain words, in which
// bit j of word w is column 64w+j.
//
// The sweeps and the assembly check no bounds.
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

	// These three take a window whose columns lie geometry.Stride apart, and a tile.

	// Gather fills a window from a tile whose rows are in reading order.
	Gather func(window []uint64, vectors, words int, tile []uint64, pitch int)

	// Scatter copies a quad for each report from a window, after skip rows, back to such a tile,
	// less the bits outside masks. It compares them with those that were there.
	Scatter func(tile []uint64, pitch int, window []uint64, vectors, skip int, masks []uint64, reports []Report)

	// Compare finds, for each quad of a window, the bits within masks in which any word differs from that of
	// a tile whose rows are interleaved in the same way. The changes are interleaved as the rows are.
	Compare func(window []uint64, vectors int, masks, changes, tile []uint64, pitch int)

	// Count finds, likewise, the population of each quad of some columns.
	Count func(columns [][]uint64, vectors int, masks, counts []uint64)

	// CountChanges also adds to each count, geometry.ChangesShift bits up, the cells that differ from those of a window
	// whose columns lie geometry.Stride apart. It then sets that window to the columns, less the bits outside masks.
	CountChanges func(columns [][]uint64, vectors int, masks, counts, before []uint64)

	// Copy makes each of some moves in some rows, a multiple of geometry.MaxLanes. It works in any order of rows.
	Copy func(to []uint64, toPitch int, from []uint64, fromPitch, rows int, moves []Move)

	// Keep clears the bits outside mask in one column of a window.
	Keep func(column []uint64, rows int, mask uint64)

	// Shuffle makes a list of swaps in at least the first rows of a scratch block.
	Shuffle func(block *Scratch, rows int, swaps []Swap)

	// Spread sets four words in each of some quads of rows, which lie stride apart. It takes the
	// cells from a shift on in five words of a scratch block.
	Spread func(to []uint64, stride int, from []uint64, rows, shift int)

	// These are [Chunk.Pack] and [Chunk.Unpack] for tiles of the full size, or nil.
	pack   func(block *Cells, tiles []*Tile, phase int, live *uint32)
	unpack func(tiles []*Tile, phase int, block *Cells, changed *Directions)

	// prefetch, if set, asks the cache for some later tiles, and for the halos of those that come next.
	prefetch func(later, next *[4]*Tile, phase int)
}

// A Move replaces the bits under Mask in the word To with those of the word From, shifted.
type Move struct {
	To, From int
	Down, Up int // one of them is 0
	Mask     uint64
}

// Apply returns a word after the move.
func (m *Move) Apply(to, from uint64) uint64 { return to ^ (to^from>>(m.Down&63)<<(m.Up&63))&m.Mask }

// A Scratch is room to reorder the cells of some rows. Word w of row r is at w*geometry.ScratchRows+r.
type Scratch [(32 + geometry.MaxWords + 1) * geometry.ScratchRows]uint64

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

// AddressOf returns the address of some words, which may be nil.
func AddressOf(words []uint64) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(words))) }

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
