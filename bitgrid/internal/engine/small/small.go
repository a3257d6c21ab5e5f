// Package small is the engine for a universe of up to 192 by 192 cells, which it holds
// in one block of the kernel. Once made, it allocates nothing.
package small

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/space"
)

// Engine declares what the engine can do.
var Engine = store.Engine{
	New:   newStore,
	Edges: []space.Edges{space.Hard, space.Torus}, MostSide: side, FingerprintStride: 2 * longestPass,
}

// side is the most rows and columns.
const side = 64 * geometry.BlockWidth

// A blockStore is a [store.Store] of one block. It is too small to concern the budget.
type blockStore struct {
	space.Universe
	rule       *kernel.Rule
	block      *kernel.Block
	cells      *kernel.Cells // the block's, which are dead outside the universe
	slots      []uint8
	words      int // in a row
	passLength int
	scratch    kernel.Cells
}

func newStore(config store.Config) store.Store {
	s := &blockStore{Universe: config.Universe, rule: config.Rule}
	s.block = config.Kernel.NewBlock(s.Area.Columns, s.isRing())
	s.shape()
	return s
}

func (s *blockStore) at(row, word int) *uint64 {
	return &s.cells[word*geometry.BlockRows+int(s.slots[row])]
}

// word returns one word of every row of some cells.
func (s *blockStore) word(cells *kernel.Cells, word int) []uint64 {
	return cells[word*geometry.BlockRows:][:len(s.slots)]
}

func (s *blockStore) copy(to, from *kernel.Cells) {
	for word := range s.words {
		copy(s.word(to, word), s.word(from, word))
	}
}

func (s *blockStore) equal(a, b *kernel.Cells) bool {
	for word := range s.words {
		if !slices.Equal(s.word(a, word), s.word(b, word)) {
			return false
		}
	}
	return true
}

func (s *blockStore) distance(a, b *kernel.Cells) int64 {
	count := 0
	for word := range s.words {
		theirs := s.word(b, word)
		for i, cells := range s.word(a, word) {
			count += bits.OnesCount64(cells ^ theirs[i])
		}
	}
	return int64(count)
}

// wordsIn yields the words of 64 cells that an area touches, each with its first cell.
func (s *blockStore) wordsIn(area space.Rect) iter.Seq2[space.Point, uint64] {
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

func (s *blockStore) Alive(row, column int) bool { return *s.at(row, column/64)>>(column%64)&1 != 0 }

func (s *blockStore) Read(into space.Bitmap) {
	for at, cells := range s.wordsIn(into.Rect) {
		into.AddRun(at.Row, at.Column, cells)
	}
}

func (s *blockStore) Patches(area space.Rect) []store.Patch {
	if area.Intersect(s.Area).Empty() {
		return nil
	}
	return []store.Patch{{Rect: s.Area}}
}

func (s *blockStore) Population() int64 {
	count := 0
	for word := range s.words {
		for _, cells := range s.word(s.cells, word) {
			count += bits.OnesCount64(cells)
		}
	}
	return int64(count)
}

func (s *blockStore) LiveBounds() (box space.Rect) {
	for at, cells := range s.wordsIn(s.Area) {
		box = box.Union(space.Around(at.Row, at.Column, min(cells, 1), cells))
	}
	return box
}

func (s *blockStore) Count(area space.Rect, side int, into space.Counts) {
	for at, cells := range s.wordsIn(area) {
		into.AddRun(area, side, at.Row, at.Column, cells)
	}
}

func (s *blockStore) Set(row, column int, alive bool) error {
	if s.Alive(row, column) != alive {
		*s.at(row, column/64) ^= 1 << (column % 64)
	}
	return nil
}

func (s *blockStore) Write(area space.Rect, from space.Bitmap) error {
	for word := range s.words {
		part, kept := area.Intersect(space.Rect{Left: 64 * word, Rows: side, Columns: 64}), ^area.Mask(64*word)
		for row := part.Top; row < part.Bottom(); row++ {
			cells := s.at(row, word)
			*cells = *cells&kept | from.Run(row, part.Left, part.Columns)<<(part.Left%64)
		}
	}
	return nil
}

func (s *blockStore) Fill(ctx context.Context, area space.Rect, soup store.Soup) error {
	if err := ctx.Err(); err != nil || area.Empty() {
		return err
	}
	return s.Write(area, soup.Draw(area, s.scratch[:]))
}

func (s *blockStore) Need(space.Rect) int64 { return 0 }

func (s *blockStore) Bytes() int64 { return 0 }

func (s *blockStore) Copy(from store.Store) error {
	s.copy(s.cells, from.(*blockStore).cells)
	return nil
}

func (s *blockStore) Clear() {
	for word := range s.words {
		clear(s.word(s.cells, word))
	}
}

// alike returns another store if its rows lie as those of this one do, and otherwise nil.
func (s *blockStore) alike(other store.Store) *blockStore {
	if o, ok := other.(*blockStore); ok && &o.slots[0] == &s.slots[0] {
		return o
	}
	return nil
}

func (s *blockStore) Distance(other store.Store) int64 {
	if o := s.alike(other); o != nil {
		return s.distance(s.cells, o.cells)
	}
	return store.Distance(s, other, s.Area)
}

func (s *blockStore) Equal(other store.Store) bool {
	if o := s.alike(other); o != nil {
		return s.equal(s.cells, o.cells)
	}
	return store.SameCells(s, other, s.Area)
}

func (s *blockStore) Fingerprint() store.Fingerprint {
	b := space.Bitmap{Rect: s.Area, Stride: s.words, Cells: s.scratch[:]}
	for word := range s.words {
		for row, slot := range s.slots[:b.Rows] {
			b.Cells[row*s.words+word] = s.cells[word*geometry.BlockRows+int(slot)]
		}
	}
	return store.Fingerprint{Population: s.Population(), Sum: store.SumOf(b)}
}
