package batch_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/batch"
	"lifeboard/bitgrid/lifetest"
	"lifeboard/bitgrid/run"
)

func plainSeries(t *testing.T, config bitgrid.Config, task batch.Task, generations []int64) string {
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
	var rows strings.Builder
	for n := range slices.Max(generations) + 1 {
		if slices.Contains(generations, n) {
			fmt.Fprintf(&rows, "%d,0.4,%s,%d,%d\n", task.Soup.Seed, u.Rule(), n, u.Population())
		}
		u.Step()
	}
	return rows.String()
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
		test.Stats = filepath.Join(t.TempDir(), "stats.csv")
		early, want := 0, "seed,density,rule,generation,population\n"
		err := batch.Run(t.Context(), slices.Values(tasks), test.Options, func(results []batch.Outcome[run.Summary]) error {
			for _, result := range results {
				want += plainSeries(t, test.Config, result.Task, test.generations)
				if result.Value.Generation < 300 {
					early++
				}
			}
			return nil
		})
		if got, _ := os.ReadFile(test.Stats); err != nil || early < 20 || string(got) != want {
			t.Errorf("%v, with %d that ended early, and\n%s", err, early, got)
		}
	}
}

func TestASeriesThatCouldNotBeHeldIsRefused(t *testing.T) {
	if batch.Run(t.Context(), soups, batch.Options{Generations: math.MaxInt64, Stats: os.DevNull}, nil) == nil {
		t.Error("it was not")
	}
}

func TestTwoBatchesCannotShareTheirStatistics(t *testing.T) {
	options := batch.Options{Config: bitgrid.Config{Rows: 8, Columns: 8}, Stats: filepath.Join(t.TempDir(), "stats.csv")}
	again := func([]batch.Outcome[run.Summary]) error {
		return batch.Run(t.Context(), soups, options, func([]batch.Outcome[run.Summary]) error { return nil })
	}
	err := batch.Run(t.Context(), soups, options, again)
	if got, _ := os.ReadFile(options.Stats); err == nil || !strings.HasPrefix(string(got), "seed,density,rule,generation,population\n0,") {
		t.Errorf("%v, and %q", err, got)
	}
}

// plainActivity returns the rows of a task with their activity and size, for every seventh generation.
func plainActivity(t *testing.T, task batch.Task, options batch.Options) (rows string) {
	grid, err := bitgrid.NewSoup(t.Context(), bitgrid.Config{Rows: task.Rows, Columns: task.Columns}, task.Soup)
	if err != nil {
		t.Fatal(err)
	}
	u, step := lifetest.New(task.Rows, task.Columns), ","
	for row, column := range grid.LiveCells(grid.Bounds()) {
		u.Cells[row][column] = true
	}
	for n, ends := int64(0), false; !ends; n++ {
		if ends = n == options.Generations || u.Population() > options.MaxPopulation; ends || n%7 == 0 {
			rows += fmt.Sprintf("%d,0.2,B3/S23,%d,%d,%s,%d,%d\n", task.Soup.Seed, n, u.Population(), step, task.Rows, task.Columns)
		}
		before, changes := u.String(), map[byte]int{}
		u.Step()
		for i, mark := range []byte(u.String()) {
			if mark != before[i] {
				changes[mark]++
			}
		}
		step = fmt.Sprintf("%d,%d", changes['+'], changes['-'])
	}
	return rows
}

func TestSeriesHaveActivityAndSizesAndAreKeptByARestart(t *testing.T) {
	var tasks []batch.Task
	for i := range uint64(60) {
		tasks = append(tasks, batch.Task{Soup: bitgrid.Soup{Seed: i % 30, Density: 0.2}, Rows: 9 + int(i/30)*3, Columns: 14})
	}
	for stop := range run.StopNever + 1 {
		options := batch.Options{Generations: 150, Every: 7, Stop: stop, MaxPopulation: 36, Activity: true, Stats: filepath.Join(t.TempDir(), "stats.csv")}
		want, ended := "seed,density,rule,generation,population,births,deaths,rows,columns\n", map[run.Ending]bool{}
		for _, task := range tasks {
			want += plainActivity(t, task, options)
		}
		for _, part := range [][]batch.Task{tasks[:20], tasks[17:40], tasks[40:]} {
			if err := batch.Run(t.Context(), slices.Values(part), options, func(results []batch.Outcome[run.Summary]) error {
				for _, result := range results {
					ended[result.Value.Ending] = true
				}
				return nil
			}); err != nil {
				t.Fatal(err)
			}
		}
		plain, unsized := options, batch.Task{Soup: bitgrid.Soup{Seed: 30, Density: 0.2}}
		plain.Activity, plain.Rows, plain.Columns, options.Rows, options.Columns = false, 12, 14, 12, 14
		if batch.Run(t.Context(), slices.Values(tasks[59:]), plain, nil) == nil || batch.Run(t.Context(), slices.Values([]batch.Task{unsized}), options, nil) == nil {
			t.Error("a restart with other columns is not refused")
		}
		if got, _ := os.ReadFile(options.Stats); string(got) != want || !ended[run.Population] {
			t.Errorf("with the stop %v and the endings %v, got\n%swant\n%s", stop, ended, got, want)
		}
	}
}
