package whole

import (
	"context"
	"slices"

	"lifeboard/bitgrid/internal/geometry"
	"lifeboard/bitgrid/internal/plane"
	"lifeboard/bitgrid/internal/store"
)

const (
	// longestLeap is a multiple of the usual periods, so that ash is seen to repeat.
	longestLeap = 48
	// halo is the least that a torus has above and below it, if its rows do not fill
	// the block's ring exactly.
	halo = 12
	// mostReplays bounds a leap that repeats a census, so that its caller gets a turn.
	mostReplays = 1024
)

// This compiles only if every period that sleeps in tiles is skipped here too.
const _ = uint(-(longestLeap % geometry.PassLength))

// shape sizes the block, and masks what lies outside the universe.
func (s *Store) shape() {
	rows := s.Area.Rows
	cells, slots := s.block.Begin(rows)
	s.leap = longestLeap
	if s.Edges == plane.Torus {
		if len(slots) != rows {
			cells, slots = s.block.Begin(rows + 2*halo)
			s.leap = halo
		}
		rows = len(slots)
	}
	s.words = plane.WordsFor(s.Area.Columns)
	s.cells, s.slots = cells[:(s.words-1)*geometry.BlockRows+len(slots)], slots
	for word := range s.words {
		for row, slot := range slots {
			mask := s.Area.Mask(64 * word)
			if row >= rows {
				mask = 0
			}
			s.block.Mask(word*geometry.BlockRows+int(slot), mask)
		}
	}
}

// Leap implements [store.Store].
func (s *Store) Leap(_ context.Context, n int64, watch store.Watch) (advanced int64, static bool, err error) {
	length := int(min(n, int64(s.leap)))
	if length == 1 {
		return s.creep(1, watch)
	}
	start := s.spare[:len(s.cells)]
	copy(start, s.cells)
	if watch.Census == nil && !s.spin(length, watch.Static) {
		advanced = int64(length)
	} else {
		copy(s.cells, start)
		advanced, static, _ = s.creep(length, watch)
	}
	if static || n == advanced || !slices.Equal(s.cells, start) {
		return advanced, static, nil
	}

	// Every further leap would go as this one did.
	if watch.Census == nil {
		return n - n%advanced, false, nil
	}
	leaps := min(n/advanced, mostReplays)
	for range leaps - 1 {
		for _, population := range s.census[:length] {
			watch.Census(population)
		}
	}
	return leaps * advanced, false, nil
}

// creep advances a generation at a time.
func (s *Store) creep(n int, watch store.Watch) (advanced int64, static bool, err error) {
	for ; advanced < int64(n) && !static; advanced++ {
		static = s.spin(1, watch.Static)
		if watch.Census != nil {
			s.census[advanced] = s.Population()
			watch.Census(s.census[advanced])
		}
	}
	return advanced, static, nil
}

// spin advances the cells. If asked, it reports whether the last generation changed none.
func (s *Store) spin(generations int, compare bool) (static bool) {
	haloed := s.Edges == plane.Torus && len(s.slots) > s.Area.Rows
	for word := 0; haloed && word < s.words; word++ {
		s.wrap(word)
	}
	last, before := s.block.Spin(generations, s.rule)
	for first := 0; haloed && first < len(s.cells); first += geometry.BlockRows {
		for _, slot := range s.slots[s.Area.Rows:] {
			last[first+int(slot)], before[first+int(slot)] = 0, 0
		}
	}
	static = compare && slices.Equal(last[:len(s.cells)], before[:len(s.cells)])
	if generations%2 != 0 {
		copy(s.cells, last[:])
	}
	return static
}

// wrap fills the halo of a torus: the rows that follow its last and, at the end of the
// ring, those that lead to its first. A thin torus comes round in it more than once.
func (s *Store) wrap(word int) {
	rows, end := s.Area.Rows, len(s.slots)
	for i := range halo {
		*s.at(rows+i, word) = *s.at(i, word)
	}
	for i := 1; i <= halo; i++ {
		from := rows - i
		if from < 0 {
			from += end
		}
		*s.at(end-i, word) = *s.at(from, word)
	}
}
