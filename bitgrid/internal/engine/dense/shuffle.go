package dense

import (
	"math/bits"
	"slices"
	"sync"

	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/kernel/geometry"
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

const scratchRows = geometry.ScratchRows

var scratchPool = sync.Pool{New: func() any { return (*kernel.Scratch)(kernel.Aligned(len(kernel.Scratch{}))) }}

// inScratch returns the cursor of a column of a tile, in one of a buffer's rows.
func (s *storage) inScratch(scratch *kernel.Scratch, row, column int) space.Cursor {
	return space.Cursor{Words: scratch[s.shuffle.side*scratchRows+row:], Step: scratchRows, Bit: uint(column + s.margin)}
}

// readTile adds a tile's live cells to a bitmap.
func (s *storage) readTile(t *tile, b space.Bitmap) {
	common := t.rect.Intersect(b.Rect)
	if common.Empty() {
		return
	}
	scratch := scratchPool.Get().(*kernel.Scratch)
	defer scratchPool.Put(scratch)
	first, end := common.Top-t.rect.Top, common.Bottom()-t.rect.Top
	cells := s.view(t)
	for live := range (t.live.rows & groupsOf(first, end)).spans() {
		for top, bottom := max(live.top, first), min(live.bottom, end); top < bottom; top += scratchRows {
			n := min(bottom-top, scratchRows)
			for word, mask := range t.shape.masks {
				cells.read(scratch[word*scratchRows:][:n], top, word, mask)
			}
			s.kernel.Shuffle(scratch, n, s.shuffle.toReading) // in which no other word of the scratch block reaches a cell
			s.addRows(&b, space.Rect{Top: t.rect.Top + top, Left: common.Left, Rows: n, Columns: common.Columns}, scratch, common.Left-t.rect.Left)
		}
	}
}

// addRows adds cells to an area of a bitmap. They are in reading order in a scratch block, from some column of their tile on.
func (s *storage) addRows(b *space.Bitmap, area space.Rect, scratch *kernel.Scratch, column int) {
	head := (b.Left - area.Left) & 63 // the cells before the first whole word
	words, quads := (area.Columns-head)/64, area.Rows&^(quad-1)
	if words < quad {
		quads = 0
	}
	for row := quads; row < area.Rows; row++ {
		space.AddCells(b.At(area.Top+row, area.Left), s.inScratch(scratch, row, column), uint(area.Columns))
	}
	if quads == 0 {
		return
	}
	to, from := b.At(area.Top, area.Left+head), s.inScratch(scratch, 0, column+head)
	for word := 0; word < words; word += quad {
		word := min(word, words-quad)
		s.kernel.Spread(to.Words[int(to.Bit/64)+word:], b.Stride, from.Words[(int(from.Bit/64)+word)*scratchRows:], quads, int(from.Bit%64))
	}
	for _, end := range [2][2]int{{0, head}, {head + 64*words, area.Columns}} {
		to, from, n := b.At(area.Top, area.Left+end[0]), s.inScratch(scratch, 0, column+end[0]), end[1]-end[0]
		if n > 0 {
			low, high, mask, into := from.Words[from.Bit/64*scratchRows:][:quads], from.Words[(from.Bit/64+1)*scratchRows:][:quads], uint64(1)<<n-1, to.Words[to.Bit/64:]
			for row, cells := range low {
				into[row*b.Stride] |= (cells>>(from.Bit%64) | high[row]<<1<<(^from.Bit%64)) & mask << (to.Bit % 64)
			}
		}
	}
}

// writeTile replaces some cells of a tile with storage with those of a bitmap.
func (s *storage) writeTile(t *tile, common space.Rect, b space.Bitmap) {
	scratch := scratchPool.Get().(*kernel.Scratch)
	defer scratchPool.Put(scratch)
	from, stored := common.Left-t.rect.Left, s.view(t)
	for top, bottom := common.Top-t.rect.Top, common.Bottom()-t.rect.Top; top < bottom; top += scratchRows {
		n := min(bottom-top, scratchRows)
		clear(scratch[s.shuffle.side*scratchRows:][:s.words*scratchRows])
		for row := range n {
			space.AddCells(s.inScratch(scratch, row, from), b.At(t.rect.Top+top+row, common.Left), uint(common.Columns))
		}
		s.kernel.Shuffle(scratch, n, s.shuffle.toStorage)

		var changed, live, before [scratchRows]uint64
		wasDead := t.live.rows&groupsOf(top, top+n) == 0 // reading memory that is new would fault twice, and wait for it
		for word, mask := range t.shape.masks {
			written := scratch[word*scratchRows:][:n]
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
