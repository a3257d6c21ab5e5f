package objects

import (
	"slices"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/plane"
)

// A history is copies of a grid from which to run it again: the first, and the latest two.
type history []*bitgrid.Grid

// keep copies a grid, if its age has grown by a quarter since the last copy.
func (h *history) keep(grid *bitgrid.Grid) error {
	const leastGap = 240
	if n := len(*h); n > 0 {
		first, last := (*h)[0].Generation(), (*h)[n-1].Generation()
		if grid.Generation()-last < max((last-first)/4, leastGap) {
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

// lifespan returns the first generation from which a universe is just the groups of a survey
// that found it settled. Populations alone rule out nearly all of the earlier ones.
func (s *survey) lifespan(past history) (int64, error) {
	latest := len(past) - 1
	for latest > 0 && s.holdsFrom(past[latest]) {
		latest--
	}
	grid := past[latest]
	if s.holdsFrom(grid) {
		return grid.Generation(), nil
	}
	scout, err := grid.Clone()
	if err != nil {
		return 0, err
	}
	defer scout.Clear()
	end := s.generation
	if latest+1 < len(past) {
		end = past[latest+1].Generation()
	}
	populationAt, wrong := s.populations(), grid.Generation()
	_, err = scout.AdvanceWatching(s.ctx, end-scout.Generation(), bitgrid.Watch{Census: func(generation, population int64) {
		if population != populationAt(int(generation-s.generation)) {
			wrong = generation
		}
	}})
	for n := wrong + 1 - grid.Generation(); err == nil; n = 1 {
		if err = grid.Advance(s.ctx, n); grid.Generation() >= end || s.holdsFrom(grid) {
			break
		}
	}
	return grid.Generation(), err
}

// populations returns what tells the population of the groups at any time.
func (s *survey) populations() func(time int) int64 {
	var sums [][]int64 // for each period, of each phase
	places := map[int]int{}
	for _, g := range s.groups {
		if _, seen := places[g.period()]; !seen {
			places[g.period()], sums = len(sums), append(sums, make([]int64, g.period()))
		}
		for i, phase := range g.phases {
			sums[places[g.period()]][i] += int64(len(phase))
		}
	}
	return func(time int) (population int64) {
		for _, phases := range sums {
			population += phases[mod(time, len(phases))]
		}
		return population
	}
}

// holdsFrom reports whether an earlier copy of the grid is just the groups, and stays so.
func (s *survey) holdsFrom(grid *bitgrid.Grid) bool {
	time, population := int(grid.Generation()-s.generation), grid.Population()
	for _, g := range s.groups {
		phase, _ := g.at(time)
		population -= int64(len(phase))
	}
	if population != 0 {
		return false
	}
	var cells []plane.Point
	for _, g := range s.groups {
		cells = g.appendAt(cells[:0], time)
		for _, p := range cells {
			if p = s.wrap(p); !grid.Cell(p.Row, p.Column).Alive() {
				return false
			}
		}
	}
	return s.firstToMeet(time, 0) == nil
}
