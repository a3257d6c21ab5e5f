package seams

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"time"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
)

// A call makes up to mostPasses passes, if those go over no more than cellsInCall cells together.
const mostPasses, cellsInCall = 8, 1 << 26

func (s *seamStore) Advance(ctx context.Context, n int64, watch store.Watch) (advanced int64, static bool, err error) {
	if !s.Edges.IsFinite() {
		return s.advanceEndless(ctx, n, watch)
	}
	if watch.Counts != nil {
		n = 1
	}
	if watch.Static || watch.Changes {
		advanced, static, err = s.advanceWatching(n, watch.Odd)
		static = static && watch.Static
	} else {
		advanced, err = s.passes(min(n, s.passLength*max(min(cellsInCall/int64(s.Area.Rows)/int64(s.Area.Columns), mostPasses), 1)), watch.Odd)
	}
	if watch.Counts != nil && advanced > 0 {
		counts := store.Counts{Population: s.Population()}
		if watch.Changes {
			counts.Changes = s.cells.Distance(s.snapshot)
		}
		watch.Counts(counts)
	}
	return advanced, static, err
}

func (s *seamStore) advanceEndless(ctx context.Context, n int64, watch store.Watch) (advanced int64, static bool, err error) {
	if s.safe == 0 {
		live, ends := s.LiveBounds(), s.Area
		if s.Edges.IsSideways() {
			live, ends = live.Transposed(), ends.Transposed()
		}
		if s.safe = int64(min(live.Left-ends.Left, ends.Right()-live.Right())); s.safe == 0 {
			return 0, false, fmt.Errorf("the pattern has moved %d cells from the origin, which is as far as a %v goes", space.MaxSide/2, s.Edges.Kind())
		}
	}
	advanced, static, err = s.cells.Advance(ctx, min(n, s.safe), watch)
	s.safe -= advanced
	return advanced, static, err
}

// advanceWatching advances some generations, and compares the fingerprints of the last two. If they are equal, it goes back to
// try fewer, until it has the first that is static. So it keeps a copy of the cells.
func (s *seamStore) advanceWatching(n int64, odd bool) (advanced int64, static bool, err error) {
	const leastTime, leastCopies = 40 * time.Millisecond, 32 // the next call is longer, if this takes under that time or that of so many copies
	start := time.Now()
	n = min(n, cmp.Or(s.trial, s.passLength+1))
	if s.snapshot == nil {
		s.snapshot = s.newCells()
	}
	if err := s.snapshot.Copy(s.cells); err != nil {
		s.snapshot.Clear()
		return 0, false, fmt.Errorf("on this grid, a stop at a static generation or a count of births takes a second copy, and there is %w", err)
	}
	copying := time.Since(start)
	var before store.Fingerprint
	if _, err = s.passes(n-1, odd); err == nil && n > 1 {
		before = s.cells.Fingerprint()
	}
	if err == nil {
		_, err = s.passes(1, odd != (n%2 == 0))
	}
	switch {
	case err != nil:
		s.cells, s.snapshot = s.snapshot, s.cells
		s.snapshot.Clear()
		return 0, false, err
	case n == 1:
		static = s.cells.Equal(s.snapshot)
	case s.cells.Fingerprint() == before:
		s.cells, s.snapshot, s.trial = s.snapshot, s.cells, max(n/16, 1)
		return 0, false, nil
	}
	if n >= s.trial && time.Since(start) < max(leastTime, leastCopies*copying) {
		s.trial = max(4*n-3, 2) // whole passes, and one generation
	}
	return n, static, nil
}

// passes advances by n generations, or as far as it can.
func (s *seamStore) passes(n int64, odd bool) (advanced int64, err error) {
	for advanced < n && err == nil {
		var more int64
		length := min(n-advanced, s.passLength)
		if err = s.fillMargin(s.Area.Grown(int(length))); err == nil {
			more, _, err = store.AdvanceBy(context.Background(), s.cells, length, store.Watch{Odd: odd}.After(advanced))
		}
		advanced += more
	}
	return advanced, cmp.Or(err, s.emptyMargin())
}

// fillMargin fills the part of the margin that lies in an area.
func (s *seamStore) fillMargin(area space.Rect) error {
	for _, c := range s.copies {
		wanted := c.OfRect(c.From).Intersect(area)
		if wanted.Empty() {
			continue
		}
		source := c.Inverse().OfRect(wanted)
		patches := s.Patches(source)
		if !cover(patches, source) { // or else all that the last pass has left there is overwritten
			if err := store.Kill(s.cells, wanted.Moved(s.offset), &s.buffers[0]); err != nil {
				return err
			}
		}
		for _, patch := range patches {
			if part := patch.Intersect(source); !part.Empty() {
				from, to := space.NewBitmap(part, s.buffers[0]), space.NewBitmap(c.OfRect(part), s.buffers[1])
				s.buffers = [2][]uint64{from.Cells, to.Cells}
				s.Read(from)
				move(&to, &from, c.Motion)
				to.Rect = to.Moved(s.offset)
				if err := s.cells.Write(to.Rect, to); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// cover reports whether some patches hold all of an area.
func cover(patches []store.Patch, area space.Rect) bool {
	left := int64(area.Rows) * int64(area.Columns)
	for _, patch := range patches {
		part := patch.Intersect(area)
		left -= int64(part.Rows) * int64(part.Columns)
	}
	return left == 0
}

// move adds the cells of one bitmap to another, where a motion takes them.
func move(to, from *space.Bitmap, m space.Motion) {
	var runs [64]uint64
	for top := from.Top; top < from.Bottom(); top += 64 {
		for left := from.Left; left < from.Right(); left += 64 {
			square := from.Intersect(space.Rect{Top: top, Left: left, Rows: 64, Columns: 64})
			lines, next, along := len(from.Runs(square, runs[:0])), m.Down, m.Right
			if next.Row == 0 { // columns become rows
				clear(runs[lines:])
				space.Transpose(&runs)
				lines, next, along = square.Columns, m.Right, m.Down
			}
			first := m.Of(square.Corner())
			for i, run := range runs[:lines] {
				if row := first.Row + i*next.Row; along.Column > 0 {
					to.AddRun(row, first.Column, run)
				} else {
					to.AddRun(row, first.Column-63, bits.Reverse64(run))
				}
			}
		}
	}
}

func (s *seamStore) emptyMargin() (err error) {
	for _, margin := range space.Outside(s.whole, s.Area) {
		err = cmp.Or(err, store.Kill(s.cells, margin.Moved(s.offset), &s.buffers[0]))
	}
	return err
}
