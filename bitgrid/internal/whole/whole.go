// Package whole is the engine for a universe of up to 64 by 64 cells, which it holds
// in one block of the kernel. Once made, it allocates nothing.
package whole

import (
	"context"
	"math/bits"
	"slices"

	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/plane"
	"lifeboard/bitgrid/internal/splitmix"
	"lifeboard/bitgrid/internal/store"
)

// Side is the most rows and columns.
const Side = 64

// A Store is a [store.Store] of one block. It is too small to concern the budget.
type Store struct {
	plane.Universe
	rule  *kernel.Rule
	block *kernel.Block
	cells []uint64 // the block's column, whose rows beyond the universe's are dead
	slots []uint8
	leap  int // the most generations at once

	spare kernel.Column
}

// Fits reports whether a universe is small enough.
func Fits(u plane.Universe) bool { return max(u.Area.Rows, u.Area.Columns) <= Side }

// New returns a store of dead cells.
func New(config store.Config) *Store {
	s := &Store{Universe: config.Universe, rule: config.Rule, block: config.Kernel.NewBlock()}
	s.shape()
	return s
}

func (s *Store) row(row int) *uint64 { return &s.cells[s.slots[row]] }

// Alive implements [store.Store].
func (s *Store) Alive(row, column int) bool { return *s.row(row)>>column&1 != 0 }

// Row returns the cells of a row.
func (s *Store) Row(row int) uint64 { return *s.row(row) }

// Read implements [store.Store].
func (s *Store) Read(into plane.Bitmap) {
	common := into.Intersect(s.Area)
	for row := common.Top; row < common.Bottom(); row++ {
		into.AddRun(row, 0, s.Row(row))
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
func (s *Store) LiveBounds() plane.Rect {
	var rows, columns uint64
	for row := range s.Area.Rows {
		rows, columns = rows|min(s.Row(row), 1)<<row, columns|s.Row(row)
	}
	return plane.Around(0, 0, rows, columns)
}

// Count implements [store.Store].
func (s *Store) Count(area plane.Rect, side int, into plane.Counts) {
	common := area.Intersect(s.Area)
	for row := common.Top; row < common.Bottom(); row++ {
		into.AddRun(area, side, row, 0, s.Row(row))
	}
}

// Set implements [store.Store].
func (s *Store) Set(row, column int, alive bool) error {
	*s.row(row) &^= 1 << column
	if alive {
		*s.row(row) |= 1 << column
	}
	return nil
}

// Write implements [store.Store].
func (s *Store) Write(area plane.Rect, from plane.Bitmap) error {
	kept := ^area.Mask(0)
	for row := area.Top; row < area.Bottom(); row++ {
		*s.row(row) = s.Row(row)&kept | from.Run(row, area.Left, area.Columns)<<area.Left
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
	for slot, cells := range s.cells {
		high, low := bits.Mul64(cells, factors[slot])
		sum += high ^ low
	}
	return sum
}

var factors = func() (all kernel.Column) {
	for i := range all {
		all[i] = splitmix.Mix(uint64(i+1)*splitmix.Gamma) | 1
	}
	return all
}()
