package dense

import (
	"math/bits"
	"slices"
	"sync"

	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
)

// A row of a tile is a matrix of 64 by words bits. In reading order, its fields
// of words bits follow each other; in storage it is transposed. A shuffle turns
// one into the other, between two parts of a scratch buffer.
type shuffle struct {
	toStorage, toReading []kernel.Swap
	side                 int // words 0 to side-1 of the buffer are for storage order, the rest for reading order
}

// shuffles holds the shuffle for each width of tile.
var shuffles = sync.OnceValue(func() (all [maxWords + 1]*shuffle) {
	for words := 2; words <= maxWords; words++ {
		all[words] = newShuffle(words)
	}
	return all
})

func newShuffle(words int) *shuffle {
	s := &shuffle{side: 1 << bits.Len(uint(words-1))}
	swap := func(a, aBit, b, bBit int, mask uint64) {
		if aBit < bBit {
			a, aBit, b, bBit = b, bBit, a, aBit
		}
		s.toStorage = append(s.toStorage, kernel.Swap{High: uint64(a), Low: uint64(b), Shift: uint64(aBit - bBit), Mask: mask << bBit})
	}
	// Deal the fields into squares of side by side bits, a piece at a time where
	// one straddles two words.
	for at := 0; at < 64*words; {
		field, done := at/words, at%words
		n := min(words-done, 64-at%64)
		swap(s.side+at/64, at%64, field%s.side, field-field%s.side+done, 1<<n-1)
		at += n
	}
	// Transpose the squares by exchanging ever larger corners.
	for half := 1; half < s.side; half *= 2 {
		for word := range s.side {
			if word&half == 0 {
				swap(word, half, word+half, 0, ^uint64(0)/(1<<half+1))
			}
		}
	}
	s.toReading = slices.Clone(s.toStorage)
	slices.Reverse(s.toReading)
	return s
}

// scratchRows is how many rows are shuffled at once.
const scratchRows = 32

// scratchWords are room for a shuffle: word w of row r is at w*rows+r.
type scratchWords [(32 + maxWords) * scratchRows]uint64

var scratchPool = sync.Pool{New: func() any { return new(scratchWords) }}

// inScratch returns the cursor of a column of a tile, in one of a buffer's rows.
func (s *storage) inScratch(scratch *scratchWords, rows, row, column int) space.Cursor {
	return space.Cursor{Words: scratch[s.shuffle.side*rows+row:], Step: uint(rows), Bit: uint(column + s.margin)}
}

// readTile adds a tile's live cells to a bitmap.
func (s *storage) readTile(t *tile, b space.Bitmap) {
	common := t.rect.Intersect(b.Rect)
	if common.Empty() {
		return
	}
	scratch := scratchPool.Get().(*scratchWords)
	defer scratchPool.Put(scratch)
	first, end := common.Top-t.rect.Top, common.Bottom()-t.rect.Top
	cells := s.view(t)
	for live := range (t.live.rows & groupsOf(first, end)).spans() {
		for top, bottom := max(live.top, first), min(live.bottom, end); top < bottom; top += scratchRows {
			n := min(bottom-top, scratchRows)
			rows := roundUp(n, quad)
			for word, mask := range t.shape.masks {
				cells.read(scratch[word*rows:][:n], top, word, mask)
			}
			clear(scratch[s.words*rows : (s.shuffle.side+s.words)*rows])
			s.kernel.Shuffle(scratch[:], rows, s.shuffle.toReading)
			for row := range n {
				space.AddCells(b.At(t.rect.Top+top+row, common.Left), s.inScratch(scratch, rows, row, common.Left-t.rect.Left), uint(common.Columns))
			}
		}
	}
}

// writeTile replaces some cells of a tile with storage with those of a bitmap.
func (s *storage) writeTile(t *tile, common space.Rect, b space.Bitmap) {
	scratch := scratchPool.Get().(*scratchWords)
	defer scratchPool.Put(scratch)
	from, stored := common.Left-t.rect.Left, s.view(t)
	for top, bottom := common.Top-t.rect.Top, common.Bottom()-t.rect.Top; top < bottom; top += scratchRows {
		n := min(bottom-top, scratchRows)
		rows := roundUp(n, quad)
		clear(scratch[:(s.shuffle.side+s.words)*rows])
		for row := range n {
			space.AddCells(s.inScratch(scratch, rows, row, from), b.At(t.rect.Top+top+row, common.Left), uint(common.Columns))
		}
		s.kernel.Shuffle(scratch[:], rows, s.shuffle.toStorage)

		var changed, live, before [scratchRows]uint64
		wasDead := t.live.rows&groupsOf(top, top+n) == 0 // reading memory that is new would fault twice, and wait for it
		for word, mask := range t.shape.masks {
			written := scratch[word*rows:][:n]
			if !wasDead {
				kept := s.bitsBefore(from, word) | ^s.bitsBefore(from+common.Columns, word)
				for row, old := range stored.read(before[:n], top, word, mask) {
					written[row] |= old & kept
					changed[row%scratchRows] |= written[row] ^ old
				}
			}
			for row, cells := range written {
				live[row%scratchRows] |= cells
			}
			stored.write(written, top, word)
		}
		if wasDead {
			changed = live
		}
		for row := range n {
			s.noteEdit(t, top+row, changed[row], live[row])
		}
	}
}
