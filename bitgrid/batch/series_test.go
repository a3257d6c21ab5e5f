package batch_test

import (
	"math"
	"slices"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/batch"
	"lifeboard/bitgrid/lifetest"
	"lifeboard/bitgrid/run"
)

func plainSeries(t *testing.T, config bitgrid.Config, task batch.Task, generations []int64) (series []batch.Sample) {
	grid, err := bitgrid.NewSoup(t.Context(), config, task.Soup)
	if err != nil {
		t.Fatal(err)
	}
	u := lifetest.New(config.Rows, config.Columns)
	for row, column := range grid.LiveCells(grid.Bounds()) {
		u.Cells[row][column] = true
	}
	if u.Torus = true; task.Rule != nil {
		u.Birth = []int{3, 6}
	}
	for n := int64(0); len(series) < len(generations); n++ {
		if slices.Contains(generations, n) {
			series = append(series, batch.Sample{Generation: n, Population: u.Population()})
		}
		u.Step()
	}
	return series
}

func TestASeriesGoesOnToTheLimitHoweverItsUniverseEnds(t *testing.T) {
	highLife, _ := bitgrid.ParseRule("B36/S23")
	var tasks []batch.Task
	for seed := range uint64(60) {
		tasks = append(tasks, batch.Task{Soup: bitgrid.Soup{Seed: seed, Density: 0.4}, Rule: []*bitgrid.Rule{nil, &highLife}[seed%3/2]})
	}
	for _, test := range []struct {
		batch.Options
		generations []int64
	}{
		{batch.Options{Stop: run.StopCycle, Every: 61}, []int64{0, 61, 122, 183, 244, 300}},
		{batch.Options{Stop: run.StopCycle, PerDecade: 4}, []int64{0, 1, 2, 3, 6, 10, 18, 32, 56, 100, 178, 300}},
		{batch.Options{Stop: run.StopStatic, Every: 100}, []int64{0, 100, 200, 300}},
	} {
		test.Generations, test.Config = 300, bitgrid.Config{Rows: 7, Columns: 8, Edges: bitgrid.Torus}
		early := 0
		err := batch.Run(t.Context(), slices.Values(tasks), test.Options, func(results []batch.Result) error {
			for _, result := range results {
				if want := plainSeries(t, test.Config, result.Task, test.generations); !slices.Equal(result.Series, want) {
					t.Errorf("seed %d has %v, want %v", result.Soup.Seed, result.Series, want)
				}
				if result.Summary.Generation < 300 {
					early++
				}
			}
			return nil
		})
		if err != nil || early < 20 {
			t.Error(err, early)
		}
	}
}

func TestASeriesThatCouldNotBeHeldIsRefused(t *testing.T) {
	if batch.Run(t.Context(), soups, batch.Options{Generations: math.MaxInt64, Every: 1}, nil) == nil {
		t.Error("it was not")
	}
}
