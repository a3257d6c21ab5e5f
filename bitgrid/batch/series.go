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

type sample struct{ generation, population int64 }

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
	const usualBytes, sampleBytes, share = 16 << 20, 16, 16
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

// carryOn adds the samples that a run lacks, up to its limit. A universe that has ended early
// repeats itself, so it need only be taken through one period.
func (o Options) carryOn(ctx context.Context, grid *bitgrid.Grid, end run.Summary, series []sample) ([]sample, error) {
	s, _ := schedule.New(series[0].generation, o.Every, o.PerDecade) // it has been checked
	period, goal := max(end.Period, 1), s.First+o.Generations
	populations, reached := map[int64]int64{0: end.Population}, int64(0) // by phase
	for at := series[len(series)-1].generation; at < goal; {
		at += min(s.Until(at), goal-at)
		phase := (at - end.Generation) % period
		if _, known := populations[phase]; !known {
			grid.SetGeneration(grid.Generation() % 2) // the steps may add up to more than there are generations
			if err := grid.Advance(ctx, (phase-reached+period)%period); err != nil {
				return nil, err
			}
			populations[phase], reached = grid.Population(), phase
		}
		series = append(series, sample{at, populations[phase]})
	}
	return series, nil
}
