package objects

import (
	"slices"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/space"
)

// A history is copies of a grid from which to run it again: the first, and the latest two.
type history []*bitgrid.Grid

// keep copies a grid, if its age has grown by half since the last copy.
func (h *history) keep(grid *bitgrid.Grid) error {
	const leastGap = 240
	if n := len(*h); n > 0 {
		first, last := (*h)[0].Generation(), (*h)[n-1].Generation()
		if grid.Generation()-last < max((last-first)/2, leastGap) {
			return nil
		}
		if n == 3 {
			(*h)[1].Clear()
			*h = slices.Delete(*h, 1, 2)
		}
	}
	copied, err := grid.Clone()
	if err == nil {
		*h = append(*h, copied)
	}
	return err
}

func (h *history) clear() {
	for _, grid := range *h {
		grid.Clear()
	}
}

// lifespan returns the first generation from which a universe is just the groups of a settle check
// that found it settled. Populations alone rule out nearly all of the earlier ones.
func (s *checker) lifespan(past history) (int64, error) {
	populationAt, latest := s.populations(), len(past)-1
	for latest > 0 && past[latest].Population() == populationAt(past[latest].Generation()) {
		latest--
	}
	grid := past[latest]
	end, err := s.narrow(grid)
	if err != nil {
		return 0, err
	}
	ahead, err := grid.Clone()
	if err != nil {
		return 0, err
	}
	defer ahead.Clear()
	skip := int64(0)
	_, err = ahead.AdvanceWatching(s.ctx, end-grid.Generation(), bitgrid.Watch{Census: func(generation, population int64) {
		if population != populationAt(generation) {
			skip = generation + 1 - grid.Generation()
		}
	}})
	for ; err == nil; skip = 1 {
		err = grid.Advance(s.ctx, skip)
		if grid.Generation() >= end || s.holdsFrom(grid) {
			break
		}
	}
	return grid.Generation(), err
}

// narrow advances an earlier copy of the grid, and returns a generation not far on, so that
// the lifespan is between them.
func (s *checker) narrow(grid *bitgrid.Grid) (end int64, err error) {
	const few = 1 << 14 // generations, to count one by one
	for end = s.generation; err == nil && end-grid.Generation() > few; {
		half := (end - grid.Generation()) / 2
		ahead, cloneErr := grid.Clone()
		if cloneErr != nil {
			return 0, cloneErr
		}
		err = ahead.Advance(s.ctx, half)
		if err == nil && s.holdsFrom(ahead) {
			end = ahead.Generation()
		} else if err == nil {
			err = grid.Advance(s.ctx, half)
		}
		ahead.Clear()
	}
	return end, err
}

// populations returns a function that gives the population of the groups in any generation.
func (s *checker) populations() func(generation int64) int64 {
	var sums [][]int64 // for each period, of each phase
	for _, g := range s.groups {
		at := slices.IndexFunc(sums, func(phases []int64) bool { return len(phases) == g.period() })
		if at < 0 {
			at, sums = len(sums), append(sums, make([]int64, g.period()))
		}
		for i := range g.period() {
			sums[at][i] += g.population(i)
		}
	}
	return func(generation int64) (population int64) {
		for _, phases := range sums {
			population += phases[mod(int(generation-s.generation), len(phases))]
		}
		return population
	}
}

// holdsFrom reports whether an earlier copy of the grid is just the groups, and stays so.
func (s *checker) holdsFrom(grid *bitgrid.Grid) bool {
	if grid.Population() != s.populations()(grid.Generation()) {
		return false
	}
	time := int(grid.Generation() - s.generation)
	var cells []space.Point
	for _, g := range s.groups {
		cells = g.appendAt(cells[:0], time)
		for _, p := range cells {
			if cell := s.wrap(p); !grid.Cell(cell.Row, cell.Column).Alive() {
				return false
			}
		}
	}
	return !s.anyMeet(time, 0)
}
