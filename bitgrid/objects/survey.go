package objects

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"sync"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/plane"
)

// A survey sorts the cells of one generation into groups, and tries to show that each
// repeats, and that none will meet another. Times count from that generation.
//
// The groups begin as clusters. One that does not repeat alone, or that will meet another,
// may be a piece of something larger, and is merged with ever more of those around it.
type survey struct {
	*catalogue
	clusterer
	nursery    *nursery // once it has been needed
	generation int64
	depth      int // the longest period to look for

	groups  []*group // in the order of their tops, up to indexed
	indexed int
	tallest int
	room    []group
	places  map[*Kind]int
}

// A group is some cells, and what they do alone.
type group struct {
	cells []plane.Point // in reading order; on a torus they may lie past its bottom and right
	box   plane.Rect    // of those or, if they repeat, of all their phases
	top   int           // of the box, when the groups were last put in order
	*form
	origin plane.Point // of the form's cells
	// A cluster with a period of 1 or 2 is calm: it stays within the cells that made it a
	// cluster, so no two such can meet.
	merged, calm bool
	gone         bool // into a merged group
}

const (
	// cellBytes is about what a survey takes for a live cell.
	cellBytes = 128
	// mostMerged is the most groups that are merged at once.
	mostMerged = 1024
	// aloneDepth is the longest period of an object that is seen in an unsettled universe.
	aloneDepth = 16
)

// surveys keeps those that are not in use, for what their catalogues have learnt.
var surveys sync.Pool

func takeSurvey(ctx context.Context, config bitgrid.Config) (s *survey, err error) {
	config.Engine = bitgrid.Engine{Kernel: config.Kernel, Workers: 1, MaxMemory: config.MaxMemory, Algorithm: "tiles"}
	s, _ = surveys.Get().(*survey)
	if s == nil || s.config != config {
		s = &survey{places: map[*Kind]int{}}
		if s.catalogue, err = newCatalogue(config); err != nil {
			return nil, err
		}
	}
	s.begin(ctx)
	return s, nil
}

func (s *survey) release() {
	if s.err == nil {
		surveys.Put(s)
	}
}

// look surveys a universe, which it advances by one generation, and reports whether it has settled.
// A shallow look takes every doubt for a no.
func (s *survey) look(u universe, depth int) (settled bool, err error) {
	population, limit := u.Population(), s.config.MaxMemory
	if population > limit/cellBytes {
		return false, &bitgrid.MemoryError{Need: min(population, 1<<55) * cellBytes, Limit: limit}
	}
	s.generation, s.depth = u.Generation(), depth
	clusters, err := s.clusters(s.ctx, u, int(population), s.space)
	if err != nil {
		return false, err
	}
	s.room, s.groups = slices.Grow(s.room[:0], len(clusters)), slices.Grow(s.groups[:0], len(clusters))
	for _, cells := range clusters {
		s.room = append(s.room, group{cells: cells, box: plane.BoxOf(cells), form: unknown})
		s.groups = append(s.groups, &s.room[len(s.room)-1])
	}
	settled = s.mend(s.loose) && s.mend(s.crowded) && s.apart()
	return settled && s.err == nil, s.err
}

func (s *survey) shallow() bool { return s.depth <= shortStride }

// apart reports whether no spaceship will meet anything, once those that are pieces of
// something larger have been merged into it.
func (s *survey) apart() bool {
	for {
		ship := s.firstToMeet(0, forever)
		if ship == nil {
			return true
		}
		if !s.merge(ship) || !s.mend(s.crowded) {
			return false
		}
	}
}

// mend merges groups until none has a fault, and reports whether it could.
func (s *survey) mend(faulty func(*group) bool) bool {
	for {
		s.index()
		for _, g := range s.groups {
			if !g.gone && faulty(g) && !s.merge(g) {
				return false
			}
		}
		if len(s.groups) == s.indexed {
			return true
		}
	}
}

// loose reports whether a group fails to repeat alone.
func (s *survey) loose(g *group) bool { return !s.identify(g, s.depth) }

// crowded reports whether a group may meet one that keeps pace with it.
func (s *survey) crowded(g *group) bool {
	if g.calm {
		return false
	}
	// The boxes of two spaceships move on at different times, each by its shift.
	for other := range s.near(g.box.Union(g.box.Moved(g.shift)).Union(g.box.Moved(g.shift.Times(-1))), reach) {
		if other != g && g.keepsPace(other) {
			return true
		}
	}
	return false
}

// identify reports whether a group repeats within some generations.
func (s *survey) identify(g *group, depth int) bool {
	if g.repeats() {
		return true
	}
	g.form, g.origin = s.find(g.cells, depth)
	if g.repeats() {
		g.box, g.calm = g.form.box.Moved(g.origin), !g.merged && !g.moves() && g.period() <= 2
	}
	return g.repeats()
}

// merge looks for groups around one that repeat together with it, and makes them one.
func (s *survey) merge(g *group) bool {
	tried := 1
	for margin := reach; !s.shallow() && margin <= s.depth/4 && s.err == nil; margin *= 2 {
		members := s.around(g, margin)
		if len(members) > mostMerged {
			return false
		}
		if len(members) == tried {
			continue
		}
		tried = len(members)
		whole := &group{form: unknown, merged: true}
		for _, m := range members {
			whole.cells = append(whole.cells, m.cells...)
		}
		if s.unwrap(whole.cells); s.identify(whole, s.depth) {
			for _, m := range members {
				m.gone = true
			}
			s.groups = append(s.groups, whole)
			return true
		}
	}
	return false
}

// around returns a group and those within a margin of it, and so on from each that is not calm.
func (s *survey) around(g *group, margin int) []*group {
	members, seen := []*group{g}, map[*group]bool{g: true}
	for i := 0; i < len(members) && len(members) <= mostMerged; i++ {
		if s.identify(members[i], 2); members[i].calm {
			continue
		}
		m := members[i]
		for other := range s.near(m.box.Grown(max(abs(m.shift.Row), abs(m.shift.Column))), margin) {
			if !seen[other] {
				members, seen[other] = append(members, other), true
			}
		}
	}
	return members
}

// index drops the groups that are gone, and puts the rest in order.
func (s *survey) index() {
	s.groups, s.tallest = slices.DeleteFunc(s.groups, func(g *group) bool { return g.gone }), 0
	for _, g := range s.groups {
		g.top, s.tallest = s.wrap(g.box.Corner()).Row, max(s.tallest, g.box.Rows)
	}
	slices.SortFunc(s.groups, func(a, b *group) int { return cmp.Compare(a.top, b.top) })
	s.indexed = len(s.groups)
}

// near yields the groups whose boxes lie within some distance of a box.
func (s *survey) near(box plane.Rect, distance int) iter.Seq[*group] {
	return func(yield func(*group) bool) {
		box = box.Grown(distance)
		try := func(g *group) bool { return g.gone || !s.overlap(box, g.box) || yield(g) }
		from, rows := s.wrap(plane.Point{Row: box.Top - s.tallest}).Row, box.Rows+s.tallest
		first, _ := slices.BinarySearchFunc(s.groups[:s.indexed], from, func(g *group, top int) int { return cmp.Compare(g.top, top) })
		for i := range s.indexed {
			g := s.groups[(first+i)%s.indexed]
			if down := s.wrap(plane.Point{Row: g.top - from}).Row; down < 0 || down >= rows {
				break
			}
			if !try(g) {
				return
			}
		}
		for _, g := range s.groups[s.indexed:] {
			if !try(g) {
				return
			}
		}
	}
}

// standingAlone counts the objects of the groups that repeat, whatever may yet hit them.
func (s *survey) standingAlone() []Object {
	s.index()
	for _, g := range s.groups {
		if s.identify(g, aloneDepth) {
			continue
		}
		if free := s.findFree(g.cells, aloneDepth); free.moves() && s.Area.Contains(free.box.Moved(g.box.Corner())) {
			g.form = free // a spaceship on its way to a wall
		}
	}
	return s.objects()
}
