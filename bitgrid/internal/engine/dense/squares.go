package dense

import (
	"math/bits"
	"sync"

	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/workers"
)

func (s *storage) Count(area space.Rect, side int, into space.Counts) {
	var mu sync.Mutex
	tiles := s.liveTiles(area)
	counters := make([]squareCounter, workers.Count(s.workers, len(tiles), len(tiles)))
	s.eachIndex(len(tiles), len(counters), func(worker, i int) {
		c := &counters[worker]
		c.count(s, tiles[i], area, side)
		mu.Lock()
		defer mu.Unlock()
		into.Add(c.squares)
	})
}

// A squareCounter counts the cells of a tile where they are stored. It adds up
// the rows of a square for 64 columns at once, and then counts the digits of
// those sums.
type squareCounter struct {
	column  [geometry.TileRows]uint64
	squares space.Counts
	slices  []slice
}

// A slice is the bits of a word that lie in one square.
type slice struct {
	mask   uint64
	square int
}

func (c *squareCounter) count(s *storage, t *tile, area space.Rect, side int) {
	l, tileCells := s.layout, s.view(t)
	c.squares.Rect = space.Rect{}
	live := t.liveRows().Intersect(area)
	if live.Empty() {
		return
	}
	scale, top, left := bits.TrailingZeros(uint(side)), live.Top-area.Top, live.Left-area.Left
	box := space.Rect{Top: top >> scale, Left: left >> scale, Rows: (top+live.Rows-1)>>scale - top>>scale + 1, Columns: (left+live.Columns-1)>>scale - left>>scale + 1}
	c.squares = space.NewCounts(box, c.squares.Of)

	for word := range l.words {
		c.slices = c.slices[:0]
		for mask := l.bitsBefore(live.Right()-t.rect.Left, word) &^ l.bitsBefore(live.Left-t.rect.Left, word); mask != 0; {
			column := t.rect.Left - l.margin + bits.TrailingZeros64(mask)*l.words + word - area.Left
			lowest, bitsLeft := mask&-mask, space.CeilDiv(min(side-column%side, 64*l.words), l.words)
			inSquare := mask & (lowest<<bitsLeft - 1)
			c.slices, mask = append(c.slices, slice{inSquare, column>>scale - box.Left}), mask&^inSquare
		}
		cells := tileCells.read(c.column[:live.Rows], live.Top-t.rect.Top, word, t.shape.masks[word])
		for row, n := top, 0; len(cells) > 0; row, cells = row+n, cells[n:] {
			n = min(len(cells), side-(row&(side-1)), 64)
			addUp(cells[:n], c.slices, c.squares.Of[(row>>scale-box.Top)*box.Columns:])
		}
	}
}

// addUp adds the live cells of one word in up to 64 rows to their squares.
func addUp(rows []uint64, slices []slice, counts []uint32) {
	var ones, twos, fours, eights, sixteens, thirtyTwos, sixtyFours uint64
	fullAdder := func(x, y, z uint64) (sum, carry uint64) { return x ^ y ^ z, x&y | z&(x^y) }
	many := len(rows) >= 8
	for len(rows) > 0 {
		var carry, other uint64
		if len(rows) >= 4 {
			ones, carry = fullAdder(ones, rows[0], rows[1])
			ones, other = fullAdder(ones, rows[2], rows[3])
			rows = rows[4:]
		} else {
			ones, carry = fullAdder(ones, rows[0], 0)
			rows = rows[1:]
		}
		twos, carry = fullAdder(twos, carry, other)
		fours, carry = fours^carry, fours&carry
		eights, carry = eights^carry, eights&carry
		sixteens, carry = sixteens^carry, sixteens&carry
		thirtyTwos, sixtyFours = thirtyTwos^carry, sixtyFours|thirtyTwos&carry
	}
	if ones|twos|fours|eights|sixteens|thirtyTwos|sixtyFours == 0 {
		return
	}
	for _, s := range slices {
		count := bits.OnesCount64(ones&s.mask) + 2*bits.OnesCount64(twos&s.mask) + 4*bits.OnesCount64(fours&s.mask)
		if many {
			count += 8*bits.OnesCount64(eights&s.mask) + 16*bits.OnesCount64(sixteens&s.mask) +
				32*bits.OnesCount64(thirtyTwos&s.mask) + 64*bits.OnesCount64(sixtyFours&s.mask)
		}
		counts[s.square] += uint32(count)
	}
}
