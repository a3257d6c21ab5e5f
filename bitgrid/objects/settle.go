package objects

import (
	"lifeboard/bitgrid"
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

// count is [Count].
func (s *checker) count(grid *bitgrid.Grid, options Options) (result Result, err error) {
	var past history
	defer past.clear()
	first, until := grid.Generation(), max(options.Generations-alonePeriod, 0)
	each := func(age int64) error {
		if options.Progress != nil && age > 0 {
			options.Progress(age)
		}
		if options.Detail {
			return past.keep(grid)
		}
		return nil
	}
	result.Settled, err = s.watch(grid, first, until, each)
	if !result.Settled && err == nil {
		result, err = s.lastCheck(grid, options.Generations-(grid.Generation()-first), options.Detail)
	}
	if !result.Settled || err != nil {
		return result, err
	}
	result.Objects = s.objects()
	if options.Detail {
		result.Lifespan, err = s.lifespan(past)
	}
	return result, err
}

// watch advances a universe that began at the generation first, until it has settled or
// reached an age. It calls each at every age that it pauses at.
func (s *checker) watch(grid *bitgrid.Grid, first, until int64, each func(age int64) error) (settled bool, err error) {
	population := grid.Population()
	equal, wanted, due := 0, equalSamples, int64(old)
	for !settled && err == nil {
		age := grid.Generation() - first
		if err := each(age); err != nil || age >= until {
			return false, err
		}
		stride := strideAt(age, population)
		switch {
		case age >= due && until-age > longestSearch:
			settled, err = s.search(grid)
			due, population = age+min(age, until-age), grid.Population()
		case equal >= wanted:
			settled, err = s.check(grid, 1, int(min(stride, mostPeriod)))
			equal, wanted, population = 0, 2*wanted, grid.Population()
		default:
			err = grid.Advance(s.ctx, min(stride, until-age))
			equal++
			if now := grid.Population(); now != population {
				equal, wanted, population = 0, equalSamples, now
			}
		}
	}
	return settled, err
}
