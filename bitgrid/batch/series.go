package batch

import (
	"context"
	"fmt"
	"math"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/schedule"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/run"
)

type sample = schedule.Sample

// mostSamples bounds a series, which is held until those before it have been reported.
const mostSamples = 10_000_000

// samples returns how many each universe is to have.
func (o Options) samples() (int64, error) {
	s, err := schedule.New(0, o.Every, o.PerDecade)
	if err != nil || o.Stats == "" {
		return 0, err
	}
	if count := s.Before(o.Generations); count > mostSamples {
		return 0, fmt.Errorf("a universe of a batch may have %d samples after its first, and this makes %d; take them less often, or so many a decade", mostSamples, count)
	}
	return s.Before(o.Generations) + 1, nil
}

// reserveRoom returns how many universes like the first may be under way or waiting for their turn, with their cells,
// series and frames. It reserves the memory for that, and for as many again on their way to the files.
func (o Options) reserveRoom(samples int64, first Task) (room int, bytes int64, err error) {
	const usualBytes, sampleBytes, share = 16 << 20, 32, 16
	each := float64(samples*sampleBytes) + 8*float64(len(first.Cells)) + 8*float64(o.frameCount())*float64(o.Rows)*float64(space.WordsFor(o.Columns))
	if each == 0 {
		return math.MaxInt, 0, nil
	}
	room = int(max(min(max(usualBytes/each, float64(o.Workers)), mostChunks*mostSoups, float64(o.MaxMemory/share)/each), 1))
	bytes = int64(min(float64(2*room+1)*each, math.MaxInt64/2))
	if err := o.Reserve(bytes); err != nil {
		if count := max(samples, o.frameCount()); count > 1 {
			err = fmt.Errorf("for %d samples of a universe, there is %w", count, err)
		}
		return 0, 0, err
	}
	return room, bytes, nil
}

// A sampler takes the samples of one run.
type sampler struct {
	series []sample
	step   sample // the last whose births and deaths it has been given
}

// newSampler returns a sampler with room for some samples, and sets the options of a run to call it.
func (o Options) newSampler(samples int64, options *run.Options) *sampler {
	s := &sampler{series: make([]sample, 0, samples), step: sample{Generation: -1}}
	options.Sample = func(generation, population int64) { s.series = append(s.series, s.sampleOf(generation, population)) }
	if o.Activity {
		options.SampleActivity = s.noteStep
	}
	return s
}

func (s *sampler) noteStep(generation, births, deaths int64) {
	s.step = sample{Generation: generation, Births: births, Deaths: deaths}
}

func (s *sampler) sampleOf(generation, population int64) sample {
	if generation != s.step.Generation {
		return sample{Generation: generation, Population: population, Births: schedule.Unknown}
	}
	return sample{Generation: generation, Population: population, Births: s.step.Births, Deaths: s.step.Deaths}
}

// carryOn returns the samples of a run, with those that it lacks up to its limit. A universe that has ended early
// repeats itself, so it need only be taken through one period.
func (o Options) carryOn(ctx context.Context, grid *bitgrid.Grid, end run.Summary, taken *sampler) ([]sample, error) {
	series := taken.series
	s, _ := schedule.New(series[0].Generation, o.Every, o.PerDecade) // it has been checked
	period, goal := max(end.Period, 1), s.First+o.Generations
	if end.Ending == run.Population {
		goal = end.Generation
	}
	var lastStep bitgrid.Watch
	if o.Activity {
		lastStep.Activity = taken.noteStep
	}
	byPhase, reached := map[int64]sample{0: taken.sampleOf(end.Generation, end.Population)}, int64(0)
	for at := series[len(series)-1].Generation; at < goal; {
		at += min(s.Until(at), goal-at)
		phase := (at - end.Generation) % period
		if _, known := byPhase[phase]; !known {
			grid.SetGeneration(grid.Generation() % 2) // the steps may add up to more than there are generations
			if err := grid.Advance(ctx, (phase-reached+period)%period-1); err != nil {
				return nil, err
			}
			if _, err := grid.AdvanceWatching(ctx, 1, lastStep); err != nil {
				return nil, err
			}
			byPhase[phase], reached = taken.sampleOf(grid.Generation(), grid.Population()), phase
		}
		series = append(series, byPhase[phase])
		series[len(series)-1].Generation = at
	}
	return series, nil
}
