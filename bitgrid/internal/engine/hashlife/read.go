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
	case r&hasLife == 0 || square.Intersect(area).Empty():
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
	squares, counted := space.Tiling{Universe: space.Universe{Edges: space.Open}, Height: side, Width: side, Top: area.Top, Left: area.Left}, map[part]int64{}
	s.walk(s.root, s.rect(s.level), area, side, func(r ref, square space.Rect) {
		for at := range squares.PlacesIn(square.Intersect(area)) {
			count := &into.Of[at.Row*into.Columns+at.Column]
			*count = uint32(min(int64(*count)+s.populationIn(r, square, squares.RectOf(at).Intersect(area), counted), math.MaxUint32))
		}
	})
}

// A part is some cells of a square, counted from its top left.
type part struct {
	ref
	space.Rect
}

func (t *table) populationIn(r ref, square, area space.Rect, counted map[part]int64) (population int64) {
	key := part{r, square.Intersect(area)}
	if r&hasLife == 0 || key.Empty() {
		return 0
	}
	key.Top, key.Left = key.Top-square.Top, key.Left-square.Left
	if known, ok := counted[key]; ok {
		return known
	}
	if r&isLeaf != 0 {
		for _, cells := range t.leafOf(r).rows[key.Top:key.Bottom()] {
			population += int64(bits.OnesCount64(uint64(cells) & key.Mask(0)))
		}
	} else {
		for i, quarter := range t.quartersOf(r) {
			population += t.populationIn(quarter, quarterOf(square, i), area, counted)
		}
	}
	counted[key] = population
	return population
}

// A measure describes the live cells in a square. Its counts stop at mostCells.
type measure struct {
	population   int64
	small, large int64      // the squares of two levels that have live cells
	box          space.Rect // from the square's top left
}

const smallLevel, largeLevel = baseLevel, 8

type measurer struct {
	*table
	known map[ref]measure
}

func (t *table) newMeasurer() measurer { return measurer{t, map[ref]measure{}} }

func (m measurer) of(r ref, level int) (sum measure) {
	if r&hasLife == 0 {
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
		sum = measure{addCounts(sum.population, part.population), addCounts(sum.small, part.small), addCounts(sum.large, part.large), sum.box.Union(part.box)}
	}
	sum.small, sum.large = max(sum.small, 1), max(sum.large, int64(min(level/largeLevel, 1)))
	m.known[r] = sum
	return sum
}

func (s *Store) measure() measure {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.measured == nil {
		s.measured = new(s.newMeasurer().of(s.root, s.level))
	}
	return *s.measured
}

// Population implements [store.Store].
func (s *Store) Population() int64 { return s.measure().population }

// LiveBounds implements [store.Store].
func (s *Store) LiveBounds() space.Rect {
	box, root := s.measure().box, s.rect(s.level)
	if box.Empty() {
		return space.Rect{}
	}
	box.Top, box.Left = box.Top+root.Top, box.Left+root.Left
	return box
}

// Squares returns how many of the tree's squares of 64 cells a side have live cells, and how many
// of 256, among those that an area touches.
func (s *Store) Squares(area space.Rect) (small, large int64) {
	m := s.measure()
	if !area.Contains(s.LiveBounds()) {
		m = s.newMeasurer().within(s.root, s.rect(s.level), area, map[part]measure{})
	}
	return m.small, m.large
}

// within counts the squares with live cells that an area touches. It leaves the rest of the measure unset.
func (m measurer) within(r ref, square, area space.Rect, known map[part]measure) (sum measure) {
	level, common := bits.TrailingZeros(uint(square.Rows)), square.Intersect(area)
	if r&hasLife == 0 || common.Empty() {
		return sum
	}
	if common == square || level == smallLevel {
		return m.of(r, level)
	}
	key := part{r, common.Moved(square.Corner().Times(-1))}
	if sum, ok := known[key]; ok {
		return sum
	}
	for i, quarter := range m.quartersOf(r) {
		part := m.within(quarter, quarterOf(square, i), area, known)
		sum.small, sum.large = addCounts(sum.small, part.small), addCounts(sum.large, part.large)
	}
	if level == largeLevel {
		sum.large = min(sum.small, 1)
	}
	known[key] = sum
	return sum
}

func addCounts(a, b int64) int64 { return min(a, mostCells-b) + b }

// Fingerprint implements [store.Store].
func (s *Store) Fingerprint() uint64 {
	return uint64(s.sumOf(s.root, s.level, map[ref]store.Sum{}).Moved(s.rect(s.level).Corner()))
}

// sumOf returns the sum of a square whose top left cell is at the origin.
func (t *table) sumOf(r ref, level int, known map[ref]store.Sum) store.Sum {
	sum, ok := known[r]
	switch {
	case r&hasLife == 0 || ok:
		return sum
	case level == leafLevel:
		var rows [leafSide]uint64
		for row, cells := range &t.leafOf(r).rows {
			rows[row] = uint64(cells)
		}
		sum = store.SumOf(space.Bitmap{Rect: space.Rect{Rows: leafSide, Columns: leafSide}, Stride: 1, Cells: rows[:]})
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
		case a&b&hasLife == 0:
			return (a|b)&hasLife == 0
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
