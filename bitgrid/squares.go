package bitgrid

import (
	"fmt"
	"math"
	"math/bits"
	"sync"
)

// Populations cuts an area into squares from its top left, and returns the
// number of live cells in each, row after row. Their side is a power of two,
// and squares at the right and bottom may be cut short. A count stops at the
// largest uint32. It uses buffer if that has the capacity.
func (g *Grid) Populations(area Rect, side int, buffer []uint32) ([]uint32, error) {
	if side < 1 || side&(side-1) != 0 {
		return nil, fmt.Errorf("the side of a square must be a power of two, not %d", side)
	}
	if area.Empty() {
		return buffer[:0], nil
	}
	down, across := (area.Rows-1)/side+1, (area.Columns-1)/side+1
	if down > math.MaxInt32/4/across {
		return nil, fmt.Errorf("%d by %d squares are too many", down, across)
	}
	all := squares{Rect{0, 0, down, across}, append(buffer[:0], make([]uint32, down*across)...)}

	var mu sync.Mutex
	tiles := g.liveTiles(area)
	bands := g.cutBands(tiles)
	crew := make([]squareCounter, g.crew(len(bands), len(tiles)/4))
	g.share(len(bands), len(crew), len(crew), func(worker, band int) {
		c := &crew[worker]
		for _, t := range bands[band] {
			c.count(g, t, area, side)
			mu.Lock()
			all.add(c.squares)
			mu.Unlock()
		}
	})
	return all.counts, nil
}

// squares are the counts of a rectangle of squares.
type squares struct {
	Rect
	counts []uint32
}

func (s squares) add(part squares) {
	for row := range part.Rows {
		to := s.counts[(part.Top+row)*s.Columns+part.Left:][:part.Columns]
		for i, count := range part.counts[row*part.Columns:][:len(to)] {
			to[i] = uint32(min(uint64(to[i])+uint64(count), math.MaxUint32))
		}
	}
}

// A squareCounter counts the cells of a tile where they are stored. It adds up
// the rows of a square for 64 columns at once, and then counts the digits of
// those sums.
type squareCounter struct {
	squares squares
	slices  []slice
}

// A slice is the bits of a word that lie in one square.
type slice struct {
	mask   uint64
	square int
}

func (c *squareCounter) count(g *Grid, t *tile, area Rect, side int) {
	c.squares.Rect = Rect{}
	rows := t.ownLive()
	live := Rect{t.rect.Top + rows.top(), t.rect.Left, rows.bottom() - rows.top(), t.rect.Columns}.Intersect(t.rect).Intersect(area)
	if live.Empty() {
		return
	}
	scale, top, left := bits.TrailingZeros(uint(side)), live.Top-area.Top, live.Left-area.Left
	box := Rect{top >> scale, left >> scale, (top+live.Rows-1)>>scale - top>>scale + 1, (left+live.Columns-1)>>scale - left>>scale + 1}
	c.squares = squares{box, append(c.squares.counts[:0], make([]uint32, box.Rows*box.Columns)...)}

	for word := range g.words {
		c.slices = c.slices[:0]
		for mask := g.bitsBefore(live.Right()-t.rect.Left, word) &^ g.bitsBefore(live.Left-t.rect.Left, word); mask != 0; {
			column := t.rect.Left - g.margin + bits.TrailingZeros64(mask)*g.words + word - area.Left
			lowest, bitsLeft := mask&-mask, ceilDiv(min(side-column%side, 64*g.words), g.words)
			inSquare := mask & (lowest<<bitsLeft - 1)
			c.slices, mask = append(c.slices, slice{inSquare, column>>scale - box.Left}), mask&^inSquare
		}
		cells := t.cells[word*g.pitch+live.Top-t.rect.Top:][:live.Rows]
		for row, n := top, 0; len(cells) > 0; row, cells = row+n, cells[n:] {
			n = min(len(cells), side-(row&(side-1)), 64)
			addUp(cells[:n], c.slices, c.squares.counts[(row>>scale-box.Top)*box.Columns:])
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
