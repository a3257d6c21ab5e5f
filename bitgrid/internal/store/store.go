// Package store says what a grid needs of whatever holds and advances its cells.
// Each engine is a [Store], in a package of its own.
package store

import (
	"cmp"
	"context"

	"lifeboard/bitgrid/internal/collective"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/memory"
	"lifeboard/bitgrid/internal/plane"
)

// A Store holds the cells of one process's band of a universe. The grid has
// checked every argument, and passes no cell from outside the band to change.
// Any number of goroutines may call the methods that only read.
type Store interface {
	Alive(row, column int) bool
	// Read adds the live cells of a bitmap's area to it.
	Read(into plane.Bitmap)
	// Patches returns small rectangles that do not overlap, and hold all the life
	// in an area, tier after tier and from left to right.
	Patches(area plane.Rect) []Patch
	Population() int64
	LiveBounds() plane.Rect
	// Count adds up the live cells in the squares of an area, whose side is a power of two.
	Count(area plane.Rect, side int, into plane.Counts)

	Set(row, column int, alive bool) error
	// Write replaces the cells of an area with those of a bitmap that holds it.
	Write(area plane.Rect, from plane.Bitmap) error
	// Fill replaces the cells of an area with those of a soup that covers it.
	Fill(ctx context.Context, area plane.Rect, soup Soup) error
	// Need returns the bytes that life in every part of an area would take.
	Need(area plane.Rect) int64
	// Bytes returns about what the cells take now.
	Bytes() int64

	// Leap advances as many generations as suit the store, up to n. It may be none, if it has
	// got on with a long jump, and is none after an error. Every process must call it.
	// It need heed ctx only in work that takes much longer than a pass.
	Leap(ctx context.Context, n int64, watch Watch) (advanced int64, static bool, err error)

	// Copy takes on the cells of a store of the same type and config. After an error
	// it has any cells.
	Copy(from Store) error
	// Clear kills every cell, and hands its memory back.
	Clear()
}

// A Patch is a rectangle that may have life. Only those of one tier share rows.
type Patch struct {
	plane.Rect
	Tier int
}

// Compare puts patches in their order.
func (p Patch) Compare(other Patch) int {
	return cmp.Or(cmp.Compare(p.Tier, other.Tier), cmp.Compare(p.Left, other.Left))
}

// Transfer writes the life in an area of one store, moved by some way, into another that has
// none, until stop, if it is set, returns an error.
func Transfer(to, from Store, area plane.Rect, by plane.Point, stop func() error) error {
	var b plane.Bitmap
	for _, patch := range from.Patches(area) {
		b = plane.NewBitmap(patch.Intersect(area), b.Cells)
		from.Read(b)
		b.Rect = b.Moved(by)
		err := to.Write(b.Rect, b)
		if err == nil && stop != nil {
			err = stop()
		}
		if err != nil {
			to.Clear()
			return err
		}
	}
	return nil
}

// A Watch says what to look for in a leap.
type Watch struct {
	// Static ends the leap at the first generation that equals the one before it.
	Static bool
	// Census, if set, is given the population of each new generation, in order.
	Census func(population int64)
}

// A Config is what a store is made from.
type Config struct {
	plane.Universe
	Rule    *kernel.Rule
	Kernel  *kernel.Kernel
	Workers int
	Budget  *memory.Budget
	Band    collective.Band
}
