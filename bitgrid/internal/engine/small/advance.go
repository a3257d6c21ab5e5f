package small

import (
	"context"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/space"
)

const (
	// longestPass is a multiple of the usual periods, so that ash is seen to repeat.
	longestPass = 48
	// halo is the least number of rows that a torus has above and below it, unless its rows
	// fill the block exactly.
	halo = 12
)

func (s *blockStore) isRing() bool { return s.Sides().North == space.Opposite }

// shape sizes the block, and masks what lies outside the universe.
func (s *blockStore) shape() {
	rows := s.Area.Rows
	cells, slots := s.block.Begin(rows)
	s.passLength = longestPass
	if s.isRing() {
		if len(slots) != rows {
			cells, slots = s.block.Begin(rows + 2*halo)
			s.passLength = halo
		}
		rows = len(slots)
	}
	s.words = space.WordsFor(s.Area.Columns)
	s.cells, s.slots = cells, slots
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

func (s *blockStore) Advance(_ context.Context, n int64, watch store.Watch) (advanced int64, static bool, err error) {
	length := int(min(n, int64(s.passLength)))
	if length > 1 && watch.Counts == nil {
		if watch.Static {
			s.copy(&s.scratch, s.cells)
		}
		if static, _ := s.stepBlock(length, watch); !static {
			return int64(length), false, nil
		}
		s.copy(s.cells, &s.scratch) // to find the first static generation
	}
	for ; advanced < int64(length) && !static; advanced++ {
		var changes int64
		static, changes = s.stepBlock(1, watch.After(advanced))
		if watch.Counts != nil {
			watch.Counts(store.Counts{Population: s.Population(), Changes: changes})
		}
	}
	return advanced, static, nil
}

// stepBlock advances the cells. If the watch asks, it reports whether the last generation changed none, and how many.
func (s *blockStore) stepBlock(generations int, watch store.Watch) (static bool, changes int64) {
	haloed := s.isRing() && len(s.slots) > s.Area.Rows
	for word := 0; haloed && word < s.words; word++ {
		s.wrap(word)
	}
	last, before := s.block.Step(generations, s.rule.From(watch.Odd))
	for first := 0; haloed && first < s.words*geometry.BlockRows; first += geometry.BlockRows {
		for _, slot := range s.slots[s.Area.Rows:] {
			last[first+int(slot)], before[first+int(slot)] = 0, 0
		}
	}
	static = watch.Static && s.equal(last, before)
	if watch.Changes {
		changes = s.distance(last, before)
	}
	if generations%2 != 0 {
		s.copy(s.cells, last)
	}
	return static, changes
}

// wrap fills the halo of a torus: the rows that follow its last and, at the end of the
// ring, those that lead to its first. A thin torus comes round in it more than once.
func (s *blockStore) wrap(word int) {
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
