// Package whole is the engine for a universe of up to 128 by 128 cells, which it holds
// in one block of the kernel. Once made, it allocates nothing.
package whole

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"lifeboard/bitgrid/internal/geometry"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/plane"
	"lifeboard/bitgrid/internal/splitmix"
	"lifeboard/bitgrid/internal/store"
)

// Side is the most rows and columns.
const Side = 128

// A Store is a [store.Store] of one block. It is too small to concern the budget.
type Store struct {
	plane.Universe
	rule  *kernel.Rule
	block *kernel.Block
	cells []uint64 // the block's, which are dead outside the universe
	slots []uint8
	words int // in a row
	leap  int // the most generations at once

	spare  kernel.Cells
	census [longestLeap]int64 // of the last leap
}

// Fits reports whether a universe is small enough.
func Fits(u plane.Universe) bool { return max(u.Area.Rows, u.Area.Columns) <= Side }

// New returns a store of dead cells.
func New(config store.Config) *Store {
	s := &Store{Universe: config.Universe, rule: config.Rule, block: config.Kernel.NewBlock(config.Area.Columns, config.Edges == plane.Torus)}
	s.shape()
	return s
}

func (s *Store) at(row, word int) *uint64 { return &s.cells[word*geometry.BlockRows+int(s.slots[row])] }

// Words yields the words of 64 cells that an area touches, each with its first cell.
func (s *Store) Words(area plane.Rect) iter.Seq2[plane.Point, uint64] {
	return func(yield func(plane.Point, uint64) bool) {
		area = area.Intersect(s.Area)
		for word := area.Left / 64; 64*word < area.Right(); word++ {
			for row := area.Top; row < area.Bottom(); row++ {
				if !yield(plane.Point{Row: row, Column: 64 * word}, *s.at(row, word)) {
					return
				}
			}
		}
	}
}

// Alive implements [store.Store].
func (s *Store) Alive(row, column int) bool { return *s.at(row, column/64)>>(column%64)&1 != 0 }

// Read implements [store.Store].
func (s *Store) Read(into plane.Bitmap) {
	for at, cells := range s.Words(into.Rect) {
		into.AddRun(at.Row, at.Column, cells)
	}
}

// Patches implements [store.Store].
func (s *Store) Patches(area plane.Rect) []store.Patch {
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
func (s *Store) LiveBounds() (box plane.Rect) {
	for at, cells := range s.Words(s.Area) {
		box = box.Union(plane.Around(at.Row, at.Column, min(cells, 1), cells))
	}
	return box
}

// Count implements [store.Store].
func (s *Store) Count(area plane.Rect, side int, into plane.Counts) {
	for at, cells := range s.Words(area) {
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
func (s *Store) Write(area plane.Rect, from plane.Bitmap) error {
	for word := range s.words {
		part, kept := area.Intersect(plane.Rect{Left: 64 * word, Rows: Side, Columns: 64}), ^area.Mask(64*word)
		for row := part.Top; row < part.Bottom(); row++ {
			cells := s.at(row, word)
			*cells = *cells&kept | from.Run(row, part.Left, part.Columns)<<(part.Left%64)
		}
	}
	return nil
}

// Fill implements [store.Store].
func (s *Store) Fill(ctx context.Context, area plane.Rect, soup store.Soup) error {
	if err := ctx.Err(); err != nil || area.Empty() {
		return err
	}
	return s.Write(area, soup.Draw(area, s.spare[:]))
}

// Need implements [store.Store].
func (s *Store) Need(plane.Rect) int64 { return 0 }

// Bytes implements [store.Store].
func (s *Store) Bytes() int64 { return 0 }

// Copy implements [store.Store].
func (s *Store) Copy(from store.Store) error {
	copy(s.cells, from.(*Store).cells)
	return nil
}

// Clear implements [store.Store].
func (s *Store) Clear() { clear(s.cells) }

// Equal reports whether a store of the same config has the same cells.
func (s *Store) Equal(other *Store) bool { return slices.Equal(s.cells, other.cells) }

// Fingerprint returns a quick hash, which only stores of the same config agree on.
func (s *Store) Fingerprint() (sum uint64) {
	var key uint64
	for _, cells := range s.cells {
		key += splitmix.Gamma
		sum += splitmix.Mix(cells ^ key)
	}
	return sum
}
