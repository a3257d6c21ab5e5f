package store

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"lifeboard/bitgrid/internal/space"
)

// These functions work on the stores of any engine, through the contract alone.

// AdvanceBy advances a store by all of n generations, unless the watch stops it or there is an error.
func AdvanceBy(ctx context.Context, s Store, n int64, watch Watch) (advanced int64, static bool, err error) {
	for advanced < n && !static && err == nil {
		var more int64
		if err = ctx.Err(); err == nil {
			more, static, err = s.Advance(ctx, n-advanced, watch.After(advanced))
		}
		advanced += more
	}
	return advanced, static, err
}

// SameCells is [Store.Equal] for any two stores of a universe, by reading their cells.
func SameCells(a, b Store, universe space.Rect) bool {
	if a.Population() != b.Population() {
		return false
	}
	// With the same population, b has no live cells beyond those that match.
	for ours, theirs := range readBoth(a, b, universe) {
		if !slices.Equal(ours, theirs) {
			return false
		}
	}
	return true
}

// Distance is [Store.Distance] for any two stores of a universe, by reading their cells.
func Distance(a, b Store, universe space.Rect) int64 {
	distance := b.Population()
	for ours, theirs := range readBoth(a, b, universe) {
		for i, cells := range ours {
			distance += int64(bits.OnesCount64(cells&^theirs[i]) - bits.OnesCount64(cells&theirs[i]))
		}
	}
	return distance
}

// readBoth yields the cells that two stores have in each patch of the first.
func readBoth(a, b Store, universe space.Rect) iter.Seq2[[]uint64, []uint64] {
	return func(yield func(ours, theirs []uint64) bool) {
		var ours, theirs space.Bitmap
		for _, patch := range a.Patches(universe) {
			ours, theirs = space.NewBitmap(patch.Rect, ours.Cells), space.NewBitmap(patch.Rect, theirs.Cells)
			a.Read(ours)
			b.Read(theirs)
			if !yield(ours.Cells, theirs.Cells) {
				return
			}
		}
	}
}

// Kill kills the cells of an area, at no cost where there are none. It reuses a buffer.
func Kill(s Store, area space.Rect, buffer *[]uint64) error {
	for _, patch := range s.Patches(area) {
		dead := space.NewBitmap(patch.Intersect(area), *buffer)
		*buffer = dead.Cells
		if dead.Empty() {
			continue
		}
		if err := s.Write(dead.Rect, dead); err != nil {
			return err
		}
	}
	return nil
}

// joined joins narrow patches that lie side by side, since dense tiles take as long to write part of a row as all of it.
func joined(patches []Patch) (rects []space.Rect) {
	const widest = 1024
	for _, patch := range patches {
		if len(rects) > 0 {
			last := &rects[len(rects)-1]
			if last.Top == patch.Top && last.Rows == patch.Rows && last.Right() == patch.Left && last.Columns+patch.Columns <= widest {
				last.Columns += patch.Columns
				continue
			}
		}
		rects = append(rects, patch.Rect)
	}
	return rects
}

// Transfer writes the live cells in an area of one store, moved by an offset, into an empty store.
// It gives up, and empties that store again, if stop is set and returns an error.
func Transfer(to, from Store, area space.Rect, by space.Point, stop func() error) error {
	var b space.Bitmap
	for _, patch := range joined(from.Patches(area)) {
		b = space.NewBitmap(patch.Intersect(area), b.Cells)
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
