package objects

import (
	"cmp"
	"slices"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/space"
)

// Growth is observed, never proved. A universe on the open plane is looked at whenever its age has doubled:
//
//  1. If its population has risen along a line, every generation's is counted for a while. Should that rise by the
//     same in each of some periods, the largest cluster that does not repeat is taken for its engine. The
//     period and the movement are those after which that cluster is back.
//  2. If its population has nearly tripled in each of the last doublings, it outgrows any line.
//  3. If its population is rising, and clusters that do not repeat keep travelling faster than a soup spreads, it is given up too.

// A Growth is how a universe was seen to grow.
type Growth struct {
	Kind           GrowthKind
	Period         int    // 0 if none was seen
	Moves          [2]int // of the engine, as in a [Kind]
	CellsPerPeriod int64  // of the whole universe
	Apgcode        string // only of Life's two switch engines
}

// A GrowthKind says what an engine does and leaves.
type GrowthKind string

// The kinds of growth.
const (
	Gun    GrowthKind = "gun"    // it stays, and leaves spaceships
	Puffer GrowthKind = "puffer" // it moves, and leaves things that stay
	Rake   GrowthKind = "rake"   // it moves, and leaves only spaceships
	Other  GrowthKind = "other"
)

// switchEngines are the growth of one block-laying and one glider-producing switch engine, with Catagolue's codes.
var switchEngines = []Growth{
	{Puffer, 288, [2]int{24, 24}, 32, "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"},
	{Puffer, 384, [2]int{32, 32}, 59, "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"},
}

const (
	// Populations are noted from firstNote on, and periods and far clusters are looked for from firstLook on.
	firstNote, firstLook = 256, 4096
	// A period may be this share of the age, and an engine's so many times that of the population.
	periodShare, mostMultiple = 8, 8
	// engineSpan is the span that joins the pieces of an engine.
	engineSpan = 64
	// A universe outgrows any line once its greatest population has risen by explosion percent in each of so many doublings, to manyCells.
	explosion, explosiveDoublings, manyCells = 180, 3, 20_000
	// Its population is rising if the greatest has risen by risePercent in two doublings.
	risePercent = 30
	// A cluster is far if it has travelled a cell in farPace generations. That must be seen farSightings times, each an eighth of the age after the last.
	farPace, farSightings = 8, 4
)

// A growthWatch notes a universe's population as it ages.
type growthWatch struct {
	start       space.Rect // of its live cells
	doubled     int64      // the age at which it will next have doubled
	peaks       [explosiveDoublings + 1]int64
	half, later note // at about a half and three quarters of that age
}

// A note is the population at an age.
type note struct{ age, population int64 }

// note takes in a population, and reports whether the age has doubled.
func (w *growthWatch) note(now note) bool {
	w.peaks[explosiveDoublings] = max(w.peaks[explosiveDoublings], now.population)
	if 4*now.age <= 3*w.doubled {
		w.later = now
	}
	return now.age >= w.doubled
}

// next begins another doubling of the age.
func (w *growthWatch) next(now note) {
	copy(w.peaks[:], w.peaks[1:])
	w.peaks[explosiveDoublings], w.half, w.later = 0, now, now
	for w.doubled <= now.age && w.doubled < forever {
		w.doubled *= 2
	}
}

func (w *growthWatch) explodes() bool {
	for i, peak := range w.peaks[1:] {
		if w.peaks[i] == 0 || float64(peak) < float64(w.peaks[i])*(100+explosion)/100 {
			return false
		}
	}
	return w.peaks[explosiveDoublings] >= manyCells
}

// isLinear reports whether the population has risen at about the same rate in the last two quarters of the age.
func (w *growthWatch) isLinear(now note) bool {
	rate := func(from, to note) float64 { return float64(to.population-from.population) / float64(to.age-from.age) }
	first, second := rate(w.half, w.later), rate(w.later, now)
	return first > 0 && second > 0 && max(first, second) < 2*min(first, second)
}

// growth looks at a universe whose age has doubled, for up to some more generations. Its Kind is "" unless it is seen to grow.
func (s *checker) growth(grid *bitgrid.Grid, w *growthWatch, now note, left int64) (Growth, error) {
	defer w.next(now)
	longest := min(now.age/periodShare, mostPeriod, left/6)
	switch {
	case w.explodes():
		return Growth{Kind: Other}, nil
	case now.age < firstLook:
	case w.isLinear(now) && longest > 0:
		period, cells, err := s.populationPeriod(grid, int(longest))
		if period > 0 && err == nil {
			return s.findEngine(grid, period, cells)
		}
		if err != nil || now.age < old {
			return Growth{}, err // it may yet become periodic
		}
		fallthrough
	case 100*w.peaks[explosiveDoublings] >= (100+risePercent)*w.peaks[explosiveDoublings-2]:
		if spreads, err := s.spreads(grid, w.start, now.age, left/2); spreads || err != nil {
			return Growth{Kind: Other}, err
		}
	}
	return Growth{}, nil
}

// populationPeriod notes the populations of 3*longest generations. It returns the least period in which the population always rises by the same, and that rise.
func (s *checker) populationPeriod(grid *bitgrid.Grid, longest int) (period int, cells int64, err error) {
	populations := make([]int64, 0, 3*longest)
	_, err = grid.AdvanceWatching(s.ctx, int64(3*longest), bitgrid.Watch{Census: func(generation, population int64) {
		populations = append(populations, population)
		s.note(generation, population)
	}})
	for period = s.unit; period <= longest && err == nil; period += s.unit {
		cells = populations[period] - populations[0]
		i := period
		for i < len(populations) && populations[i]-populations[i-period] == cells {
			i++
		}
		if i == len(populations) && cells > 0 {
			return period, cells, nil
		}
	}
	return 0, 0, err
}

// A sighting is the clusters of a universe at one time.
type sighting struct {
	engines         [][]space.Point // those that do not repeat, the largest first
	staying, moving int             // the cells of the others
}

// sight sorts the clusters at the end of a span that begins some generations on.
func (s *checker) sight(grid *bitgrid.Grid, generations int64, span int) (seen sighting, err error) {
	if err := cmp.Or(s.advance(grid, generations), s.group(grid, span)); err != nil {
		return seen, err
	}
	for _, g := range s.groups {
		switch {
		case !s.identify(g, shortStride):
			seen.engines = append(seen.engines, slices.Clone(g.cells))
		case g.moves():
			seen.moving += len(g.cells)
		default:
			seen.staying += len(g.cells)
		}
	}
	slices.SortStableFunc(seen.engines, func(a, b []space.Point) int { return len(b) - len(a) })
	return seen, s.err
}

// find returns how far the nearest engine of the same shape lies from one, if it is within some distance.
func (seen sighting) find(engine []space.Point, within int) (shift space.Point, found bool) {
	for _, other := range seen.engines {
		by := other[0].Minus(engine[0])
		if distance := max(abs(by.Row), abs(by.Column)); distance <= within && slices.Equal(other, moved(engine, by)) {
			shift, within, found = by, distance, true
		}
	}
	return shift, found
}

// findEngine finds what makes a population rise by some cells in each of its periods.
func (s *checker) findEngine(grid *bitgrid.Grid, period int, cells int64) (Growth, error) {
	span := int(min(engineSpan, longestSpan(grid)))
	after := func(generations int) (sighting, error) {
		later, err := grid.Clone()
		if err != nil {
			return sighting{}, err
		}
		defer later.Clear()
		return s.sight(later, int64(generations), span)
	}
	first, err := after(0)
	for multiple := 1; multiple <= mostMultiple && len(first.engines) > 0 && err == nil; multiple++ {
		var second, third sighting
		whole, engine := multiple*period, first.engines[0]
		second, err = after(whole)
		shift, found := second.find(engine, whole)
		if !found {
			continue
		}
		third, err = after(2 * whole)
		if _, again := third.find(moved(engine, shift.Times(2)), 0); again {
			return s.growthOf(whole, shift, int64(multiple)*cells, first, third), err
		}
	}
	return Growth{Kind: Other, Period: period, CellsPerPeriod: cells}, err
}

// growthOf says what an engine is, from what it has left between two sightings.
func (s *checker) growthOf(period int, shift space.Point, cells int64, first, last sighting) Growth {
	g := Growth{Other, period, s.movesOf(shift), cells, ""}
	moves, stay, fly := shift != (space.Point{}), last.staying > first.staying, last.moving > first.moving
	switch {
	case moves && stay:
		g.Kind = Puffer
	case moves && fly:
		g.Kind = Rake
	case fly && !stay:
		g.Kind = Gun
	}
	for _, known := range switchEngines { // of which a symmetric soup has several
		if s.config.Rule == (bitgrid.Rule{}) && g.Kind == known.Kind && g.Period == known.Period && g.Moves == known.Moves && cells%known.CellsPerPeriod == 0 {
			g.Apgcode = known.Apgcode
		}
	}
	return g
}

// spreads reports whether clusters that do not repeat are far from where a universe of some age began, and keep so for up to some more generations.
func (s *checker) spreads(grid *bitgrid.Grid, start space.Rect, age, left int64) (bool, error) {
	for i := range int64(farSightings) {
		step, span, depth := min(i, 1)*age/8, 1, alonePeriod
		if i == farSightings-1 { // which must rule out a spaceship of many pieces, or of a long period
			span, depth = int(min(engineSpan, longestSpan(grid))), mostPeriod
		}
		age, left = age+step, left-step-int64(span)-1
		if left < 0 {
			return false, nil
		}
		if err := cmp.Or(s.advance(grid, step), s.group(grid, span)); err != nil {
			return false, err
		}
		near := start.Grown(int(age / farPace))
		if !slices.ContainsFunc(s.groups, func(g *group) bool { return !near.Contains(g.box) && !s.identify(g, depth) }) {
			return false, s.err
		}
	}
	return s.err == nil, s.err
}
