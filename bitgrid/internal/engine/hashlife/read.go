package hashlife

import (
	"math"
	"math/bits"
	"slices"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
)

// walk visits the squares with live cells, of up to some side, that an area touches.
func (t *table) walk(r ref, square, area space.Rect, side int, visit func(r ref, square space.Rect)) {
	switch {
	case r&hasLive == 0 || square.Intersect(area).Empty():
	case square.Rows <= side:
		visit(r, square)
	default:
		for i, quarter := range t.quartersOf(r) {
			t.walk(quarter, quarterOf(square, i), area, side, visit)
		}
	}
}

// eachRun visits the rows of the leaves with live cells in an area.
func (s *Store) eachRun(area space.Rect, visit func(row, column int, cells uint64)) {
	s.walk(s.root, s.rect(s.level), area, leafSide, func(r ref, square space.Rect) {
		rows, common := &s.leafOf(r).rows, square.Intersect(area)
		for row := common.Top; row < common.Bottom(); row++ {
			if cells := rows[row-square.Top]; cells != 0 {
				visit(row, square.Left, uint64(cells))
			}
		}
	})
}

// Alive implements [store.Store].
func (s *Store) Alive(row, column int) (alive bool) {
	s.eachRun(space.Rect{Top: row, Left: column, Rows: 1, Columns: 1}, func(_, left int, cells uint64) { alive = cells>>(column-left)&1 != 0 })
	return alive
}

// Read implements [store.Store].
func (s *Store) Read(into space.Bitmap) { s.eachRun(into.Intersect(s.Area), into.AddRun) }

// Patches implements [store.Store].
func (s *Store) Patches(area space.Rect) (patches []store.Patch) {
	s.walk(s.root, s.rect(s.level), area.Intersect(s.Area), 1<<baseLevel, func(_ ref, square space.Rect) {
		patches = append(patches, store.Patch{Rect: square.Intersect(s.Area), TileRow: square.Top})
	})
	slices.SortFunc(patches, store.Patch.Compare)
	return patches
}

// Count implements [store.Store].
func (s *Store) Count(area space.Rect, side int, into space.Counts) {
	if side <= leafSide {
		s.eachRun(area.Intersect(s.Area), func(row, column int, cells uint64) { into.AddRun(area, side, row, column, cells) })
		return
	}
	squares, m := space.Tiling{Universe: space.Universe{Edges: space.Open}, Height: side, Width: side, Top: area.Top, Left: area.Left}, s.newMeasurer()
	s.walk(s.root, s.rect(s.level), area, side, func(r ref, square space.Rect) {
		for at := range squares.PlacesIn(square.Intersect(area)) {
			count := &into.Of[at.Row*into.Columns+at.Column]
			*count = uint32(min(int64(*count)+m.within(r, square, squares.RectOf(at).Intersect(area)).population, math.MaxUint32))
		}
	})
}

// A part is some cells of a square, counted from its top left.
type part struct {
	ref
	space.Rect
}

// A measure describes the live cells in a square. Its counts stop at mostCells.
type measure struct {
	population   int64
	small, large int64      // the squares of baseLevel and of largeLevel that have live cells
	box          space.Rect // from the square's top left
}

const largeLevel = 8

type measurer struct {
	*table
	known map[ref]measure
	parts map[part]measure
}

func (t *table) newMeasurer() measurer { return measurer{t, map[ref]measure{}, map[part]measure{}} }

func (m measurer) of(r ref, level int) (sum measure) {
	if r&hasLive == 0 {
		return sum
	}
	if known, ok := m.known[r]; ok {
		return known
	}
	if level == leafLevel {
		var rows, columns uint64
		for row, cells := range &m.leafOf(r).rows {
			sum.population += int64(bits.OnesCount32(cells))
			rows, columns = rows|uint64(min(cells, 1))<<row, columns|uint64(cells)
		}
		sum.box = space.Around(0, 0, rows, columns)
		return sum
	}
	for i, quarter := range m.quartersOf(r) {
		part := m.of(quarter, level-1)
		part.box.Top, part.box.Left = part.box.Top+i/2<<(level-1), part.box.Left+i%2<<(level-1)
		sum.add(part, level)
	}
	m.known[r] = sum
	return sum
}

func (s *Store) measure() measure {
	s.measuring.Lock()
	defer s.measuring.Unlock()
	if s.measured == nil {
		s.measured = new(s.newMeasurer().of(s.root, s.level))
	}
	return *s.measured
}

// Population implements [store.Store].
func (s *Store) Population() int64 { return s.measure().population }

// LiveBounds implements [store.Store].
func (s *Store) LiveBounds() space.Rect {
	if box := s.measure().box; !box.Empty() {
		return box.Moved(s.rect(s.level).Corner())
	}
	return space.Rect{}
}

// Squares returns how many of the tree's squares of 64 cells a side have live cells in an area, and how many of 256.
func (s *Store) Squares(area space.Rect) (small, large int64) {
	m := s.measure()
	if !area.Contains(s.LiveBounds()) {
		m = s.newMeasurer().within(s.root, s.rect(s.level), area)
	}
	return m.small, m.large
}

// within measures the cells of a square that lie in an area. It may leave the box unset.
func (m measurer) within(r ref, square, area space.Rect) (sum measure) {
	level, common := bits.TrailingZeros(uint(square.Rows)), square.Intersect(area)
	if r&hasLive == 0 || common.Empty() {
		return sum
	}
	if common == square {
		return m.of(r, level)
	}
	key := part{r, common.Moved(square.Corner().Times(-1))}
	if level == leafLevel {
		for _, cells := range m.leafOf(r).rows[key.Top:key.Bottom()] {
			sum.population += int64(bits.OnesCount64(uint64(cells) & key.Mask(0)))
		}
		return sum
	}
	if known, ok := m.parts[key]; ok {
		return known
	}
	for i, quarter := range m.quartersOf(r) {
		sum.add(m.within(quarter, quarterOf(square, i), area), level)
	}
	m.parts[key] = sum
	return sum
}

// add adds a quarter to the measure of a square.
func (m *measure) add(quarter measure, level int) {
	*m = measure{addCounts(m.population, quarter.population), addCounts(m.small, quarter.small), addCounts(m.large, quarter.large), m.box.Union(quarter.box)}
	if m.population > 0 {
		m.small, m.large = max(m.small, 1), max(m.large, int64(min(level/largeLevel, 1)))
	}
}

func addCounts(a, b int64) int64 { return min(a, mostCells-b) + b }

// Fingerprint implements [store.Store].
func (s *Store) Fingerprint() store.Fingerprint {
	return store.Fingerprint{Population: s.Population(), Sum: s.sumOf(s.root, s.level, map[ref]store.Sum{}).Moved(s.rect(s.level).Corner())}
}

// sumOf returns the sum of a square whose top left cell is at the origin.
func (t *table) sumOf(r ref, level int, known map[ref]store.Sum) store.Sum {
	sum, ok := known[r]
	switch {
	case r&hasLive == 0 || ok:
		return sum
	case level == leafLevel:
		sum = store.SumOfSquare(&t.leafOf(r).rows)
	default:
		for i, quarter := range t.quartersOf(r) {
			sum = sum.Plus(t.sumOf(quarter, level-1, known).Moved(space.Point{Row: i / 2 << (level - 1), Column: i % 2 << (level - 1)}))
		}
	}
	known[r] = sum
	return sum
}

// Equal implements [store.Store].
func (s *Store) Equal(otherStore store.Store) bool {
	other, isTree := otherStore.(*Store)
	if !isTree {
		return store.SameCells(otherStore, s, s.Area)
	}
	same := map[[2]ref]bool{}
	var equal func(a, b ref) bool
	equal = func(a, b ref) bool {
		switch {
		case a&b&hasLive == 0:
			return (a|b)&hasLive == 0
		case a&isLeaf != 0:
			return s.leafOf(a).rows == other.leafOf(b).rows
		case !same[[2]ref{a, b}]:
			ours, theirs := s.quartersOf(a), other.quartersOf(b)
			same[[2]ref{a, b}] = slices.EqualFunc(ours[:], theirs[:], equal)
		}
		return same[[2]ref{a, b}]
	}
	return s.level == other.level && equal(s.root, other.root)
}
