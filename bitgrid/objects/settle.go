package objects

import (
	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/space"
)

// The settle check is expensive, so it runs only after three samples with equal populations.
// The stride between them is a multiple of the usual periods, and of more as the run goes on.
const (
	equalSamples                           = 2
	shortStride, middleStride, largeStride = 48, 120, 840
	// A universe is young while its age and its population are small, and old once either is
	// large. From that age on, it is also checked whenever its age has doubled.
	young, old = 4096, 1 << 15
	// An old universe is sampled about so many times while its age doubles.
	oldSamples = 32
)

func strideAt(age, population int64) int64 {
	switch {
	case age < young && population < young:
		return shortStride
	case age < old && population < old:
		return middleStride
	default:
		return max(age/oldSamples/largeStride, 1) * largeStride
	}
}

// count is [Count], on the grid alone.
func (s *checker) count(grid *bitgrid.Grid, options Options) (result Result, err error) {
	var past history
	defer past.clear()
	var start *bitgrid.Grid
	if options.Rules {
		options.Detail = true
		if start, err = grid.Clone(); err != nil {
			return result, err
		}
		defer start.Clear()
	}
	first, until := grid.Generation(), max(options.Generations-alonePeriod, 0)
	each := func(age int64) error {
		if options.Progress != nil && age > 0 {
			options.Progress(age)
		}
		if options.Detail || options.LongerThan != nil && grid.Generation() >= *options.LongerThan/2-largeStride {
			return past.keep(grid)
		}
		return nil
	}
	result.Settled, result.Growth, err = s.watch(grid, first, until, each)
	if result.Growth.Period > 0 && options.Detail && err == nil {
		result.Objects, err = s.standingAlone(grid, alonePeriod)
	}
	if !result.Settled && result.Growth.Kind == "" && err == nil {
		result, err = s.lastCheck(grid, options.Generations-(grid.Generation()-first), options.Detail)
	}
	if !result.Settled || err != nil {
		return result, err
	}
	result.Objects = s.objects()
	if options.Detail || len(past) > 0 && s.generation > *options.LongerThan {
		result.Lifespan, err = s.lifespan(past)
	}
	if options.Rules && err == nil {
		result.MinRule, result.MaxRule, err = s.ruleRange(start)
	}
	return result, err
}

// watch advances a universe that began at the generation first, until it has settled, is seen to grow or has
// reached an age. It calls each at every age that it pauses at.
func (s *checker) watch(grid *bitgrid.Grid, first, until int64, each func(age int64) error) (settled bool, growth Growth, err error) {
	population, notes := grid.Population(), growthWatch{start: grid.Bounds(), doubled: firstNote}
	equal, wanted, due := 0, equalSamples, int64(old)
	for !settled && err == nil {
		age := grid.Generation() - first
		if err := each(age); err != nil || age >= until {
			return false, growth, err
		}
		stride := strideAt(age, population)
		switch {
		case s.Edges == space.Open && notes.note(note{age, population}):
			growth, err = s.growth(grid, &notes, note{age, population}, until-age)
			if growth.Kind != "" {
				return false, growth, err
			}
		case age >= due && until-age > longestSearch:
			settled, err = s.search(grid)
			due, population = age+min(age, until-age), grid.Population()
		case equal >= wanted:
			settled, err = s.check(grid, 1, int(min(stride, mostPeriod)))
			equal, wanted, population = 0, 2*wanted, grid.Population()
		default:
			err = s.advance(grid, min(stride, until-age))
			equal++
			if now := grid.Population(); now != population {
				equal, wanted, population = 0, equalSamples, now
			}
		}
	}
	return settled, growth, err
}
