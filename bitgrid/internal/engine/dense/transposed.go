package dense

import (
	"context"
	"iter"
	"math/bits"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/collective"
	"lifeboard/bitgrid/internal/sys/workers"
)

// tallRatio is how many times its columns a grid's rows must be, for it to be transposed.
const tallRatio = 4

// isNarrow reports whether a grid should be transposed. A tile's rows are whole words, at least two, and its
// columns have no such unit. So it should if over a quarter of each row would be wasted.
func isNarrow(c store.Config) bool {
	stored := c.Area.Columns
	if c.Sides().West != space.Wall {
		stored += 2 * passLength
	}
	return c.Area.Columns < 48*max(space.WordsFor(stored), 2) && c.Area.Rows/tallRatio >= c.Area.Columns && !c.Band.Joined()
}

// A transposedStore holds a universe in another store, with its rows and columns exchanged.
type transposedStore struct {
	store.Store
	tiles  *storage // of that store
	config store.Config
}

func newTransposed(config store.Config) *transposedStore {
	inner := config
	inner.Area = config.Area.Transposed()
	inner.Band = collective.Of(nil).Band(inner.Universe)
	if table := config.Rule.Table.Transposed(); table != config.Rule.Table {
		inner.Rule = config.Kernel.Rule(table.String())
	}
	tiles := New(inner)
	return &transposedStore{tiles, tiles.storage, config}
}

func (s *transposedStore) Alive(row, column int) bool { return s.Store.Alive(column, row) }

func (s *transposedStore) Set(row, column int, alive bool) error {
	return s.Store.Set(column, row, alive)
}

func (s *transposedStore) LiveBounds() space.Rect { return s.Store.LiveBounds().Transposed() }

func (s *transposedStore) Need(area space.Rect) int64 { return s.Store.Need(area.Transposed()) }

// A square is one word of up to 64 rows of a tile. Each of its wanted bits is a run of cells in a row of the universe.
type square struct {
	top, rows, word int
	wanted          uint64
}

// fewBits is the most bits of a square that are quicker to take one by one than by transposing it.
const fewBits = 4

// squares yields those that hold an area of a tile.
func (s *transposedStore) squares(t *tile, area space.Rect) iter.Seq[square] {
	return func(yield func(square) bool) {
		left, right := area.Left-t.rect.Left, area.Right()-t.rect.Left
		for column := left; column < min(right, left+s.tiles.words); column++ {
			word, bit := s.tiles.locate(column)
			for top := area.Top; top < area.Bottom(); top += 64 {
				if !yield(square{top, min(area.Bottom()-top, 64), word, s.tiles.bitsBefore(right, word) &^ (bit - 1)}) {
					return
				}
			}
		}
	}
}

// rowOf returns the row of the universe that the lowest of some bits of a word stands for.
func (s *transposedStore) rowOf(t *tile, word int, some uint64) int {
	return t.rect.Left - s.tiles.margin + bits.TrailingZeros64(some)*s.tiles.words + word
}

func (s *transposedStore) Read(into space.Bitmap) {
	var words [64]uint64
	area := into.Intersect(s.config.Area).Transposed()
	for at := range s.tiles.PlacesIn(area) {
		t := s.tiles.tiles[at]
		if t == nil || t.live.rows == 0 {
			continue
		}
		cells := s.tiles.view(t)
		for q := range s.squares(t, area.Intersect(t.rect)) {
			rows, many := cells.read(words[:q.rows], q.top, q.word, q.wanted), bits.OnesCount64(q.wanted) > fewBits
			if many {
				clear(words[q.rows:])
				space.Transpose(&words)
			}
			for left := q.wanted; left != 0; left &= left - 1 {
				bit, run := bits.TrailingZeros64(left)&63, uint64(0)
				for i := len(rows) - 1; i >= 0 && !many; i-- {
					run = run<<1 | rows[i]>>bit&1
				}
				if many {
					run = words[bit]
				}
				into.AddRun(s.rowOf(t, q.word, left), q.top, run)
			}
		}
	}
}

func (s *transposedStore) Write(area space.Rect, from space.Bitmap) error {
	for at := range s.tiles.PlacesIn(area.Transposed()) {
		part := s.tiles.RectOf(at).Intersect(area.Transposed())
		t, err := s.tiles.editable(part.Top, part.Left, from.MayHaveLive(part.Transposed()))
		if err != nil {
			return err
		}
		if t != nil {
			s.writeTile(t, part, &from)
		}
	}
	return nil
}

func (s *transposedStore) writeTile(t *tile, part space.Rect, from *space.Bitmap) {
	var changed, live [tileGroups]uint64
	cells := s.tiles.view(t)
	for q := range s.squares(t, part) {
		var words, before [64]uint64
		many := bits.OnesCount64(q.wanted) > fewBits
		for left := q.wanted; left != 0; left &= left - 1 {
			bit, run := bits.TrailingZeros64(left)&63, from.Run(s.rowOf(t, q.word, left), q.top, q.rows)
			for i := 0; i < q.rows && !many; i++ {
				words[i] |= run >> i & 1 << bit
			}
			if many {
				words[bit] = run
			}
		}
		if many {
			space.Transpose(&words)
		}
		for i, old := range cells.read(before[:q.rows], q.top, q.word, t.shape.masks[q.word]) {
			words[i] |= old &^ q.wanted
			changed[uint(q.top+i)/group] |= words[i] ^ old
			live[uint(q.top+i)/group] |= words[i]
		}
		cells.write(words[:q.rows], q.top, q.word)
	}
	for i := part.Top / group; i*group < part.Bottom(); i++ {
		s.tiles.noteEdit(t, i*group, changed[i], live[i])
	}
}

func (s *transposedStore) Fill(ctx context.Context, area space.Rect, soup store.Soup) error {
	parts := space.NewTiling(s.config.Universe, s.tiles.Width, 1, s.config.Area.Columns, 0)
	return soup.Write(ctx, area, &parts, s.Write)
}

func (s *transposedStore) Patches(area space.Rect) []store.Patch {
	patches := s.Store.Patches(area.Transposed()) // which are one row of tiles
	for i, patch := range patches {
		patches[i] = store.Patch{Rect: patch.Transposed(), TileRow: patch.Left}
	}
	return patches
}

func (s *transposedStore) Count(area space.Rect, side int, into space.Counts) {
	counts := space.NewCounts(into.Transposed(), nil)
	s.Store.Count(area.Transposed(), side, counts)
	for i, count := range counts.Of {
		into.Add(space.Counts{Rect: space.Rect{Top: i % counts.Columns, Left: i / counts.Columns, Rows: 1, Columns: 1}, Of: []uint32{count}})
	}
}

func (s *transposedStore) Fingerprint() store.Fingerprint {
	patches := s.Patches(s.config.Area)
	cells := make([]space.Bitmap, workers.Count(s.config.Workers, len(patches), len(patches)/populationTiles))
	f := store.FingerprintOf(len(patches), len(cells), func(worker, i int, to *store.Fingerprint) {
		cells[worker] = space.NewBitmap(patches[i].Rect, cells[worker].Cells)
		s.Read(cells[worker])
		to.Add(0, store.SumOf(cells[worker]))
	})
	f.Population = s.Population()
	return f
}

func (s *transposedStore) Equal(other store.Store) bool {
	if o, ok := other.(*transposedStore); ok {
		return s.Store.Equal(o.Store)
	}
	return store.SameCells(s, other, s.config.Area)
}

func (s *transposedStore) Distance(other store.Store) int64 {
	if o, ok := other.(*transposedStore); ok {
		return s.Store.Distance(o.Store)
	}
	return store.Distance(s, other, s.config.Area)
}

func (s *transposedStore) Copy(from store.Store) error {
	return s.Store.Copy(from.(*transposedStore).Store)
}
