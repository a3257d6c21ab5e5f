package objects

import "lifeboard/bitgrid"

// A survey is dear, so a run waits for a sign: the same population in some samples in a row.
// The stride between them is a multiple of the usual periods, and of more as the run goes on.
const (
	equalSamples                           = 3
	shortStride, middleStride, largeStride = 12, 120, 840
	// A universe is young up to such an age and population, and old from the other age on.
	// An old one is surveyed whenever its age has doubled, sign or no sign.
	young, old = 4096, 1 << 15
)

// mostPeriod is the longest period that is found.
const mostPeriod = 4096

func strideAt(age, population int64) int64 {
	switch {
	case age < young && population < young:
		return shortStride
	case age < old:
		return middleStride
	default:
		return age / 32 / largeStride * largeStride
	}
}

// count is [Count].
func (s *survey) count(grid *bitgrid.Grid, options Options) (result Result, err error) {
	var past history
	defer past.clear()
	first, population := grid.Generation(), grid.Population()
	equal, wanted, due := 0, equalSamples, int64(old)
	for age := int64(0); ; age = grid.Generation() - first {
		if options.Detail {
			if err := past.keep(grid); err != nil {
				return result, err
			}
		}
		if age >= options.Generations {
			result, err = s.lastLook(grid, options.Detail)
			break
		}
		stride := strideAt(age, population)
		if equal >= wanted || age >= due {
			depth := int(min(stride, mostPeriod))
			if age >= due {
				depth, due = mostPeriod, age+min(age, options.Generations-age)
			}
			if result.Settled, err = s.look(grid, depth); result.Settled || err != nil {
				break
			}
			equal, wanted, population = 0, 2*wanted, grid.Population()
			continue
		}
		if err := grid.Advance(s.ctx, min(stride, options.Generations-age)); err != nil {
			return result, err
		}
		if now := grid.Population(); now == population {
			equal++
		} else {
			equal, wanted, population = 0, equalSamples, now
		}
		if options.Progress != nil {
			options.Progress(grid.Generation() - first)
		}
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

// lastLook surveys a grid whose time is up. A spaceship that has only just set off cannot
// be told from what it leaves behind, so it may take a look from later on to see that.
func (s *survey) lastLook(grid *bitgrid.Grid, detail bool) (result Result, err error) {
	last, err := grid.Clone()
	if err != nil {
		return result, err
	}
	defer last.Clear()
	if result.Settled, err = s.look(grid, mostPeriod); result.Settled || err != nil {
		return result, err
	}
	if detail {
		result.Objects = s.standingAlone()
	}
	if err := grid.Advance(s.ctx, middleStride-1); err != nil || grid.Population() != last.Population() {
		return result, err
	}
	later, err := s.look(grid, mostPeriod)
	result.Settled = later && s.holdsFrom(last)
	return result, err
}
