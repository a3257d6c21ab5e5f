package objects

import (
	"context"
	"slices"
	"sync"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/space"
)

// A checker does the settle check. It sorts the cells of one generation into groups, and tries to show that each
// repeats, and that none will meet another. Times count from that generation.
type checker struct {
	*formCache
	clusterer
	index
	populationLimit
	generation int64
	depth      int     // the longest period to look for
	room       []group // what the index's groups point to
	mostCells  int64   // that the buffers have held, for which memory is reserved
	classes    []velocityClass
	places     map[*Kind]int
	quick      quickRun
}

// A group is a cluster, and what it does alone.
type group struct {
	cells []space.Point // in reading order; on a torus they may lie past its bottom and right
	box   space.Rect    // of those or, if they repeat, of all their phases
	*form
	origin space.Point // of the form's cells
}

// cellBytes is about what a settle check takes for a live cell.
const cellBytes = 160

// idleCheckers keeps those that are not in use, for what their form caches hold.
var idleCheckers sync.Pool

func takeChecker(ctx context.Context, grid *bitgrid.Grid) (*checker, error) {
	config := grid.Config()
	config.Engine = bitgrid.Engine{Kernel: config.Kernel}
	s, _ := idleCheckers.Get().(*checker)
	if s == nil || s.config != config {
		s = &checker{formCache: newFormCache(config), places: map[*Kind]int{}}
	}
	s.mostCells = 0
	return s, s.begin(ctx, grid.Share())
}

// mostIdle returns the size of the largest checker that is kept. It is small beside the memory
// limit, as a checker does not count against that while it waits.
func (s *checker) mostIdle() int64 {
	const least, most, share = 256 << 10, 16 << 20, 256
	return min(max(s.engine.MaxMemory/share, least), most)
}

// release hands the checker's memory back, and keeps the checker if it is small.
func (s *checker) release() {
	small := s.reserved <= s.mostIdle()
	s.unreserve(s.reserved)
	if s.err == nil && small {
		idleCheckers.Put(s)
	}
}

// group advances a universe by a span, and sorts its last generation but one into clusters.
func (s *checker) group(grid *bitgrid.Grid, span int) error {
	// Where empty space flashes, the generation that is sorted must be even.
	if err := s.advance(grid, (grid.Generation()%2+int64(max(span-1, 0)))%int64(s.unit)); err != nil {
		return err
	}
	population := grid.Population()
	if population > s.mostCells {
		if err := s.reserve(population-s.mostCells, cellBytes); err != nil {
			return err
		}
		s.mostCells = population
	}
	s.generation = grid.Generation() + int64(max(span-1, 0))
	clusters, err := s.divide(s.ctx, grid, s.advance, int(population), span, s.geometry)
	s.setGroups(clusters)
	return err
}

func (s *checker) setGroups(clusters [][]space.Point) {
	s.room, s.groups = slices.Grow(s.room[:0], len(clusters)), slices.Grow(s.groups[:0], len(clusters))
	for _, cells := range clusters {
		s.room = append(s.room, group{cells: cells, box: space.BoxOf(cells), form: unknown})
		s.groups = append(s.groups, &s.room[len(s.room)-1])
	}
}

// check reports whether a universe has settled, as far as the clusters of a span and periods
// up to a depth can show.
func (s *checker) check(grid *bitgrid.Grid, span, depth int) (settled bool, err error) {
	if err := s.group(grid, span); err != nil {
		return false, err
	}
	return s.checkGroups(depth)
}

func (s *checker) checkGroups(depth int) (settled bool, err error) {
	s.depth = depth
	if s.firstNotRepeating() != nil {
		return false, s.err
	}
	s.build(s.geometry)
	s.classes = s.velocityClasses()
	for _, g := range s.groups {
		// Clusters of period 1 and 2 have been seen to be apart in all their phases.
		if (g.moves() || g.period() > 2) && (s.failed() || s.meetsSameVelocity(g)) {
			return false, s.err
		}
	}
	return !s.anyMeet(0, forever) && s.err == nil, s.err
}

// firstNotRepeating returns the first group that does not repeat alone, or nil.
func (s *checker) firstNotRepeating() *group {
	for _, g := range s.groups {
		if !s.identify(g, s.depth) {
			return g
		}
	}
	return nil
}

// identify reports whether a group repeats within some generations.
func (s *checker) identify(g *group, depth int) bool {
	if !g.repeats() {
		g.form, g.origin = s.find(g.cells, depth)
	}
	if g.repeats() {
		g.box = g.form.box.Moved(g.origin)
	}
	return g.repeats()
}
