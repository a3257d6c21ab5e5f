// Package store is the contract between a grid and its engines. An [Engine] declares what it can
// do, and makes a [Store], which holds cells and advances them. Package enginetest checks
// that an engine keeps the contract.
package store

import (
	"cmp"
	"context"
	"slices"

	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/collective"
	"lifeboard/bitgrid/internal/sys/memory"
)

// An Engine is one way to store and advance cells, with the universes that it can hold.
type Engine struct {
	New func(Config) Store // of dead cells, for a config that the engine holds

	Edges                   []space.Edges
	LeastRows, LeastColumns int
	MostSide                int  // 0 is no limit
	PowerOfTwoTorus         int  // unless it is 0, each side of a torus must be a power of two, and at least this
	Seams                   bool // whether it holds the edges that are not plain, in place of those
	Ranks                   bool // whether several processes can share a universe
	Jumps                   bool // whether it can pass over generations without computing them

	// FingerprintStride is a number of generations that take far longer than one fingerprint, and
	// a multiple of the usual periods. It is 0 for an engine that jumps through cycles itself.
	FingerprintStride int64
}

// TileStride is the FingerprintStride of the engines that have tiles. Its factors are
// those of the common periods. Only an engine with a stride this long is tried against HashLife.
const TileStride = 16 * 9 * 5 * 7 * 11

// Holds reports whether the engine can run a universe.
func (e *Engine) Holds(c Config) bool {
	for _, side := range [2]int{c.Area.Rows, c.Area.Columns} {
		if c.Edges == space.Torus && e.PowerOfTwoTorus > 0 && (side < e.PowerOfTwoTorus || side&(side-1) != 0) {
			return false
		}
	}
	return (slices.Contains(e.Edges, c.Edges) || e.Seams && !c.Edges.IsPlain()) && (e.Ranks || !c.Band.Joined()) &&
		c.Area.Rows >= e.LeastRows && c.Area.Columns >= e.LeastColumns && (e.MostSide == 0 || max(c.Area.Rows, c.Area.Columns) <= e.MostSide)
}

// A Config is what a store is made from.
type Config struct {
	space.Universe
	Rule    *kernel.Rule
	Kernel  *kernel.Kernel
	Workers int
	Budget  *memory.Budget
	Band    collective.Band
}

// A Store holds the cells of one process's band of a universe. The grid has checked every
// argument, and never asks for an edit outside the band. Any number of goroutines may
// call the methods that only read.
type Store interface {
	Alive(row, column int) bool
	// Read adds the live cells of a bitmap's area to it.
	Read(into space.Bitmap)
	// Patches returns small rectangles that do not overlap and that hold all the live cells in
	// an area, in the order of [Patch.Compare].
	Patches(area space.Rect) []Patch
	Population() int64
	LiveBounds() space.Rect
	// Count adds up the live cells in the squares of an area, whose side is a power of two.
	Count(area space.Rect, side int, into space.Counts)

	// Fingerprint may use the store's scratch memory, so it needs the store alone.
	Fingerprint() Fingerprint
	// Equal reports whether a store of the same universe, and of any engine, has the same cells.
	Equal(other Store) bool
	// Distance returns the number of cells in which such a store differs.
	Distance(other Store) int64

	// After an error, an edit has changed no cell outside its area.
	Set(row, column int, alive bool) error
	// Write replaces the cells of an area with those of a bitmap that holds it.
	Write(area space.Rect, from space.Bitmap) error
	// Fill replaces the cells of an area with those of a soup that covers it.
	Fill(ctx context.Context, area space.Rect, soup Soup) error
	// Need returns the bytes that live cells in every part of an area would take.
	Need(area space.Rect) int64
	// Bytes returns about what the cells take now.
	Bytes() int64

	// Advance goes on by as many generations as suit the store, up to n, and says how many. That
	// may be none, during a long jump. After an error too, the cells are those of that generation.
	// Every process must call it. It need heed ctx only in work that takes much longer than a pass.
	Advance(ctx context.Context, n int64, watch Watch) (advanced int64, static bool, err error)

	// Copy takes on the cells of a store of the same engine and config. After an error, which cells it has is undefined.
	Copy(from Store) error
	// Clear kills every cell, and returns all memory to the budget.
	Clear()
}

// A Repeater is a store that can find some repeats by itself, more quickly than package cycle does.
type Repeater interface {
	// FirstRepeat returns how far it is to the first generation that equals an earlier one, up to n, and the period. Unless it is
	// to stay, it advances that far. A period of 0 says only that it has given up, and the cells are as they were.
	FirstRepeat(ctx context.Context, n int64, stay bool) (generations, period int64)
}

// A Jumper is a store whose engine may be one that jumps.
type Jumper interface{ Jumps() bool }

// A Watch says where an advance begins, and what to look for while a store advances.
type Watch struct {
	// Odd says that the cells are those of an odd generation. That matters under a rule whose empty space flashes.
	Odd bool
	// Static stops at the first generation that equals the one before it. It is never set under such a rule.
	Static bool
	// Counts, if set, is given those of each new generation, in order. They have the changes only if Changes is set.
	Counts  func(Counts)
	Changes bool
}

// Counts are the live cells of a generation, and the cells in which it differs from the one before.
type Counts struct{ Population, Changes int64 }

// Add adds those of some more cells.
func (c *Counts) Add(more Counts) {
	c.Population, c.Changes = c.Population+more.Population, c.Changes+more.Changes
}

// After returns the watch for some generations later.
func (w Watch) After(generations int64) Watch {
	w.Odd = w.Odd != (generations%2 != 0)
	return w
}

// A Patch is a rectangle that may have live cells.
type Patch struct {
	space.Rect
	TileRow int // only patches with the same one share rows
}

// Compare orders patches from the top down, and then from left to right.
func (p Patch) Compare(other Patch) int {
	return cmp.Or(cmp.Compare(p.TileRow, other.TileRow), cmp.Compare(p.Left, other.Left))
}
