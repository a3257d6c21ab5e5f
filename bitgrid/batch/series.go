package batch

import (
	"context"
	"fmt"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/schedule"
	"lifeboard/bitgrid/run"
)

type sample struct{ generation, population int64 }

// mostSamples bounds a series, which is held until those before it have been reported.
const mostSamples = 10_000_000

// samples returns how many each universe is to have.
func (o Options) samples() (int64, error) {
	if o.Stats == "" {
		return 0, nil
	}
	s, err := schedule.New(0, o.Every, o.PerDecade)
	if err != nil {
		return 0, err
	}
	if count := s.Before(o.Generations); count > mostSamples {
		return 0, fmt.Errorf("a universe of a batch may have %d samples after its first, and this makes %d; take them less often, or so many a decade", mostSamples, count)
	}
	return s.Before(o.Generations) + 1, nil
}

// roomForSeries returns how many series may be under way or waiting for their turn, and the
// memory that this takes. As many again may be on their way to the file.
func roomForSeries(samples int64, engine bitgrid.Engine) (room int, bytes int64) {
	const usualSamples, sampleBytes, share = 1 << 22, 16, 16
	series := min(max(usualSamples/samples, int64(engine.Workers)), mostChunks*mostSoups, engine.MaxMemory/share/sampleBytes/samples)
	series = max(series, 1)
	return int(series), (2*series + 1) * samples * sampleBytes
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
			grid.SetGeneration(0) // the steps may add up to more than there are generations
			if err := grid.Advance(ctx, (phase-reached+period)%period); err != nil {
				return nil, err
			}
			populations[phase], reached = grid.Population(), phase
		}
		series = append(series, sample{at, populations[phase]})
	}
	return series, nil
}
