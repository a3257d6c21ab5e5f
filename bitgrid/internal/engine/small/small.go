// Package small is the engine for a universe of up to 128 by 128 cells, which it holds
// in one block of the kernel. Once made, it allocates nothing.
package small

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"lifeboard/bitgrid/internal/engine/splitmix"
	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/space"
)

// Engine declares what the engine can do.
var Engine = store.Engine{
	New:   func(config store.Config) store.Store { return New(config) },
	Edges: []space.Edges{space.Hard, space.Torus}, MostSide: side, Rules: store.WithoutB0, FingerprintStride: longestPass,
}

// side is the most rows and columns.
const side = 128

// A Store is a [store.Store] of one block. It is too small to concern the budget.
type Store struct {
	space.Universe
	rule       *kernel.Rule
	block      *kernel.Block
	cells      []uint64 // the block's, which are dead outside the universe
	slots      []uint8
	words      int // in a row
	passLength int
	scratch    kernel.Cells
}

// New returns a store of dead cells.
func New(config store.Config) *Store {
	s := &Store{Universe: config.Universe, rule: config.Rule, block: config.Kernel.NewBlock(config.Area.Columns, config.Edges == space.Torus)}
	s.shape()
	return s
}

func (s *Store) at(row, word int) *uint64 { return &s.cells[word*geometry.BlockRows+int(s.slots[row])] }

// wordsIn yields the words of 64 cells that an area touches, each with its first cell.
func (s *Store) wordsIn(area space.Rect) iter.Seq2[space.Point, uint64] {
	return func(yield func(space.Point, uint64) bool) {
		area = area.Intersect(s.Area)
		for word := area.Left / 64; 64*word < area.Right(); word++ {
			for row := area.Top; row < area.Bottom(); row++ {
				if !yield(space.Point{Row: row, Column: 64 * word}, *s.at(row, word)) {
					return
				}
			}
		}
	}
}

// Alive implements [store.Store].
func (s *Store) Alive(row, column int) bool { return *s.at(row, column/64)>>(column%64)&1 != 0 }

// Read implements [store.Store].
func (s *Store) Read(into space.Bitmap) {
	for at, cells := range s.wordsIn(into.Rect) {
		into.AddRun(at.Row, at.Column, cells)
	}
}

// Patches implements [store.Store].
func (s *Store) Patches(area space.Rect) []store.Patch {
	if area.Intersect(s.Area).Empty() {
		return nil
	}
	return []store.Patch{{Rect: s.Area}}
}

// Population implements [store.Store].
func (s *Store) Population() int64 {
	count := 0
	for _, cells := range s.cells {
		count += bits.OnesCount64(cells)
	}
	return int64(count)
}

// LiveBounds implements [store.Store].
func (s *Store) LiveBounds() (box space.Rect) {
	for at, cells := range s.wordsIn(s.Area) {
		box = box.Union(space.Around(at.Row, at.Column, min(cells, 1), cells))
	}
	return box
}

// Count implements [store.Store].
func (s *Store) Count(area space.Rect, side int, into space.Counts) {
	for at, cells := range s.wordsIn(area) {
		into.AddRun(area, side, at.Row, at.Column, cells)
	}
}

// Set implements [store.Store].
func (s *Store) Set(row, column int, alive bool) error {
	if s.Alive(row, column) != alive {
		*s.at(row, column/64) ^= 1 << (column % 64)
	}
	return nil
}

// Write implements [store.Store].
func (s *Store) Write(area space.Rect, from space.Bitmap) error {
	for word := range s.words {
		part, kept := area.Intersect(space.Rect{Left: 64 * word, Rows: side, Columns: 64}), ^area.Mask(64*word)
		for row := part.Top; row < part.Bottom(); row++ {
			cells := s.at(row, word)
			*cells = *cells&kept | from.Run(row, part.Left, part.Columns)<<(part.Left%64)
		}
	}
	return nil
}

// Fill implements [store.Store].
func (s *Store) Fill(ctx context.Context, area space.Rect, soup store.Soup) error {
	if err := ctx.Err(); err != nil || area.Empty() {
		return err
	}
	return s.Write(area, soup.Draw(area, s.scratch[:]))
}

// Need implements [store.Store].
func (s *Store) Need(space.Rect) int64 { return 0 }

// Bytes implements [store.Store].
func (s *Store) Bytes() int64 { return 0 }

// Copy implements [store.Store].
func (s *Store) Copy(from store.Store) error {
	copy(s.cells, from.(*Store).cells)
	return nil
}

// Clear implements [store.Store].
func (s *Store) Clear() { clear(s.cells) }

// Equal implements [store.Store].
func (s *Store) Equal(other store.Store) bool {
	if o, ok := other.(*Store); ok && &o.slots[0] == &s.slots[0] { // and so their rows lie alike
		return slices.Equal(s.cells, o.cells)
	}
	return store.SameCells(s, other, s.Area)
}

// Fingerprint implements [store.Store].
func (s *Store) Fingerprint() (sum uint64) {
	var key uint64
	for _, cells := range s.cells {
		key += splitmix.Gamma
		high, low := bits.Mul64(cells^key, 0xbf58476d1ce4e5b9)
		sum += high ^ low
	}
	return sum
}
