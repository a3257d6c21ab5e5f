package objects

import (
	"cmp"
	"math"
	"slices"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/space"
)

const (
	// mostPeriod is the longest period that is found.
	mostPeriod = 4096
	// A span may have so many cells in all its generations, or any if the population is small.
	mostSpanned, smallPopulation = 1 << 23, 8192
	// A search takes fewer generations than this.
	longestSearch = 5 * mostPeriod
	// alonePeriod is the longest period of an object that is seen in an unsettled universe.
	alonePeriod = 16
)

func longestSpan(grid *bitgrid.Grid) int64 {
	if population := grid.Population(); population > smallPopulation {
		return max(mostSpanned/population, 1)
	}
	return mostPeriod
}

// search reports whether a universe has settled, or does while it looks. Its spans grow, to
// bring together the pieces of a large object, such as a gun and the eater of its gliders.
func (s *checker) search(grid *bitgrid.Grid) (settled bool, err error) {
	for span := 1; int64(span) <= longestSpan(grid); span *= 4 {
		if span == 4 { // from here on, a check costs more than ruling it out
			if growing, err := s.grows(grid); growing || err != nil {
				return false, err
			}
		}
		if settled, err = s.check(grid, span, mostPeriod); settled || err != nil {
			return settled, err
		}
		// Nothing more could come of a cluster that has stayed alone, or of one that is too large to trace.
		if open := s.firstNotRepeating(); open != nil && (len(s.groups) == 1 && span > 1 || len(open.cells) > mostOrbit/span) {
			return false, s.err
		}
	}
	if grid.Population() > smallPopulation {
		return false, nil
	}
	return s.check(grid, 0, mostPeriod) // pieces that take even longer to meet may still be one object
}

// grows reports whether the population is lower all through one longest period than all
// through the next, in samples at uneven times.
func (s *checker) grows(grid *bitgrid.Grid) (bool, error) {
	const samples, jitter = 16, 61 // the times vary by less than jitter
	most, least := int64(0), int64(math.MaxInt64)
	for i := range int64(2 * samples) {
		if err := s.advance(grid, mostPeriod/samples+i*i%jitter); err != nil {
			return false, err
		}
		if i < samples {
			most = max(most, grid.Population())
		} else {
			least = min(least, grid.Population())
		}
	}
	return most < least, nil
}

// lastCheck searches a grid whose time is up after a few more generations. A search takes later
// ones too, and so what it finds must be shown to hold from that time.
func (s *checker) lastCheck(grid *bitgrid.Grid, few int64, detail bool) (result Result, err error) {
	var early *bitgrid.Grid
	if detail {
		if early, err = grid.Clone(); err != nil {
			return result, err
		}
		defer early.Clear()
	}
	if err := s.advance(grid, few); err != nil {
		return result, err
	}
	last, err := grid.Clone()
	if err != nil {
		return result, err
	}
	defer last.Clear()
	later, err := s.search(grid)
	if !later && err == nil && s.Edges == space.Open {
		later, err = s.checkByEnvelope(grid)
	}
	result.Settled = later && s.holdsFrom(last)
	if !result.Settled && detail && err == nil {
		result.Objects, err = s.standingAlone(early, few)
	}
	return result, err
}

// standingAlone counts the objects of the clusters that repeat after a few generations,
// whatever may yet hit them.
func (s *checker) standingAlone(grid *bitgrid.Grid, few int64) ([]Object, error) {
	spanned := min(few, longestSpan(grid)-1)
	if err := cmp.Or(s.advance(grid, few-spanned), s.group(grid, int(spanned)+1)); err != nil {
		return nil, err
	}
	s.groups = slices.DeleteFunc(s.groups, func(g *group) bool { return !s.standsAlone(g) })
	return s.objects(), nil
}

func (s *checker) standsAlone(g *group) bool {
	if s.identify(g, alonePeriod) {
		return true
	}
	g.form, g.origin = s.findFree(g.cells, alonePeriod) // which may be a spaceship on its way to a wall
	return s.Edges == space.Hard && g.moves() && s.Area.Contains(g.form.box.Moved(g.origin))
}
