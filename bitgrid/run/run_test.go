package run_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"image/gif"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/lifetest"
	"lifeboard/bitgrid/pattern"
	"lifeboard/bitgrid/run"
)

var background = context.Background()

// TestMain seeds the property tests. Flags on the command line override it.
func TestMain(m *testing.M) {
	must(0, flag.Set("rapid.seed", "1"))
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func textOf(path string) string { return string(must(os.ReadFile(path))) }

func builtin(name string, options pattern.Options) *bitgrid.Grid {
	return must(must(pattern.FindBuiltin(name)).Load(background, options)).Grid
}

func soup(config bitgrid.Config, seed uint64) *bitgrid.Grid {
	grid := must(bitgrid.New(config))
	must(0, grid.FillSoup(background, grid.Bounds(), bitgrid.Soup{Seed: seed, Density: 0.4}))
	return grid
}

func referenceOf(grid *bitgrid.Grid) *lifetest.Universe {
	u := lifetest.New(grid.Config().Rows, grid.Config().Columns)
	u.Torus = grid.Config().Edges == bitgrid.Torus
	for row, cells := range u.Cells {
		for column := range cells {
			cells[column] = grid.Cell(row, column).Alive()
		}
	}
	return u
}

// due reports whether a run has a sample after n generations.
func due(n int64, options run.Options) bool {
	if options.PerDecade == 0 || n == 0 {
		return n%max(options.Every, 1) == 0
	}
	for step := 0.0; ; step++ {
		if sample := int64(math.Round(math.Pow(10, step/float64(options.PerDecade)))); sample >= n {
			return sample == n
		}
	}
}

// plainRun is a run that remembers every state. It returns its end and its statistics.
func plainRun(u *lifetest.Universe, first int64, options run.Options) (end, stats string) {
	var rows strings.Builder
	rows.WriteString("generation,population" + map[bool]string{true: ",births,deaths"}[options.Activity] + "\n")
	seen, step := map[string]int64{}, ",,"
	for n := int64(0); ; n++ {
		earlier, repeated := seen[u.String()]
		seen[u.String()] = n
		switch {
		case options.MaxPopulation > 0 && u.Population() > options.MaxPopulation:
			end = "population 0"
		case repeated && n-earlier == 1 && options.Stop != run.StopNever:
			end = "static 1"
		case repeated && options.Stop == run.StopCycle:
			end = fmt.Sprint("cycle ", n-earlier)
		case n == options.Generations:
			end = "limit 0"
		}
		if due(n, options) || end != "" {
			fmt.Fprintf(&rows, "%d,%d%s\n", first+n, u.Population(), map[bool]string{true: step}[options.Activity])
		}
		if end != "" {
			return fmt.Sprintln(first+n, u.Population(), end), rows.String()
		}
		before, changes := u.String(), map[byte]int{}
		u.Step()
		for i, mark := range []byte(u.String()) {
			if mark != before[i] {
				changes[mark]++
			}
		}
		step = fmt.Sprintf(",%d,%d", changes['+'], changes['-'])
	}
}

func TestActivityAndAGreatestPopulationOnEveryEngineAndThroughAResumption(t *testing.T) {
	ended := map[run.Ending]int{}
	for seed := range uint64(48) {
		r, folder := rand.New(rand.NewPCG(seed, 1)), t.TempDir()
		config := []bitgrid.Config{{Rows: 30, Columns: 40}, {Rows: 64, Columns: 300}, {Rows: 20, Columns: 300}, {Rows: 32, Columns: 64}}[seed%4]
		config.Edges, config.Algorithm = bitgrid.Edges(r.IntN(2)), map[bool]string{true: "hashlife"}[seed%4 == 3]
		grid := must(bitgrid.New(config))
		must(0, grid.FillSoup(background, bitgrid.Rect{Top: 5, Left: 20, Rows: 9, Columns: 9}, bitgrid.Soup{Seed: seed, Density: 0.4}))
		options := run.Options{
			Generations: 250, Stop: run.Stop(r.IntN(3)), Every: []int64{1, 7, 60}[r.IntN(3)], Activity: r.IntN(4) > 0, MaxPopulation: []int64{0, 25, 55, 80}[r.IntN(4)],
			Stats: filepath.Join(folder, "stats.csv"), Checkpoint: filepath.Join(folder, "run.rle"), Frames: []string{"", "", os.DevNull}[r.IntN(3)],
		}
		wantEnd, wantStats := plainRun(referenceOf(grid), 0, options)
		must(until(r.Int64N(100), grid, options))
		for range 2 { // the second time, it has finished
			got := must(run.Resume(background, bitgrid.Engine{}, run.Options{Stats: options.Stats, Checkpoint: options.Checkpoint, Activity: options.Activity}))
			if ended[got.Ending]++; endOf(got) != wantEnd || textOf(options.Stats) != wantStats {
				t.Fatalf("seed %d: it ended with %s want %s and wrote\n%swant\n%s", seed, endOf(got), wantEnd, textOf(options.Stats), wantStats)
			}
		}
	}
	if len(ended) != 4 {
		t.Errorf("the endings are %v", ended)
	}
}

func endOf(s run.Summary) string { return fmt.Sprintln(s.Generation, s.Population, s.Ending, s.Period) }

func TestRunsEqualAReferenceThatRemembersEveryState(t *testing.T) {
	stats := filepath.Join(t.TempDir(), "stats.csv")
	rapid.Check(t, func(t *rapid.T) {
		for range 4 {
			side := rapid.SampledFrom([]int{1, 3, 5, 7, 8, 11, 13, 17, 24, 31})
			config := bitgrid.Config{Rows: side.Draw(t, "rows"), Columns: side.Draw(t, "columns"), Edges: bitgrid.Edges(rapid.IntRange(0, 1).Draw(t, "edges"))}
			grid := soup(config, rapid.Uint64().Draw(t, "seed"))
			grid.SetGeneration(rapid.Int64Range(0, 1e18).Draw(t, "first"))
			options := run.Options{
				Generations: 3000, Stats: stats, Every: rapid.SampledFrom([]int64{0, 7, 49, 130}).Draw(t, "every"),
				Stop: rapid.SampledFrom([]run.Stop{run.StopCycle, run.StopCycle, run.StopStatic, run.StopNever}).Draw(t, "stop"),
			}
			if options.Every == 0 {
				options.PerDecade = rapid.SampledFrom([]int{0, 1, 10, 37}).Draw(t, "per decade")
			}
			options.Activity, options.MaxPopulation = rapid.Bool().Draw(t, "activity"), rapid.SampledFrom([]int64{0, 0, grid.Population(), grid.Population() + 4}).Draw(t, "most")
			// The hard limits are those around the end.
			var end int64
			text, _ := plainRun(referenceOf(grid), 0, run.Options{Generations: 3000, Stop: run.StopCycle})
			must(fmt.Sscan(text, &end))
			options.Generations = max(end+rapid.SampledFrom([]int64{-1, 0, 1, 500}).Draw(t, "beyond"), 0)

			wantEnd, wantStats := plainRun(referenceOf(grid), grid.Generation(), options)
			if got := endOf(must(run.Run(background, grid, options))); got != wantEnd || textOf(stats) != wantStats {
				t.Fatalf("it ended with %s want %s and wrote\n%swant\n%s", got, wantEnd, textOf(stats), wantStats)
			}
		}
	})
}

func TestKnownCycles(t *testing.T) {
	torus := func(rows, columns int) pattern.Options {
		return pattern.Options{Rows: rows, Columns: columns, Edges: new(bitgrid.Torus)}
	}
	for _, test := range []struct {
		name    string
		options pattern.Options
		limit   int64
		want    string
	}{
		{"blinker", pattern.Options{}, 1 << 62, "2 3 cycle 2\n"},
		{"pentadecathlon", pattern.Options{}, 15, "15 12 cycle 15\n"},
		{"diehard", pattern.Options{}, 1000, "131 0 static 1\n"},
		{"glider", pattern.Options{}, 5000, "5000 5 limit 0\n"}, // a moved copy is no repeat
		{"glider", torus(8, 8), 100, "32 5 cycle 32\n"},
		{"glider", torus(101, 103), 41612, "41612 5 cycle 41612\n"}, // 4 × 101 × 103
		{"glider", torus(101, 103), 41611, "41611 5 limit 0\n"},
	} {
		if got := endOf(must(run.Run(background, builtin(test.name, test.options), run.Options{Generations: test.limit, Stop: run.StopCycle}))); got != test.want {
			t.Errorf("%s ended with %s want %s", test.name, got, test.want)
		}
	}
}

func TestAnAnimationHasAFrameEveryKAndAtTheStop(t *testing.T) {
	path := filepath.Join(t.TempDir(), "diehard.gif")
	must(run.Run(background, builtin("diehard", pattern.Options{}), run.Options{Generations: 1000, Stop: run.StopCycle, Outputs: []string{path}, Every: 50}))
	if animation := must(gif.DecodeAll(strings.NewReader(textOf(path)))); len(animation.Image) != 4 { // 0, 50, 100 and 131
		t.Errorf("it has %d frames", len(animation.Image))
	}
}

func TestASummaryReadsBackFromJSON(t *testing.T) {
	want, got := must(run.Run(background, soup(bitgrid.Config{Rows: 9, Columns: 9}, 1), run.Options{Generations: 3})), run.Summary{}
	if must(0, json.Unmarshal(must(json.Marshal(want)), &got)); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func Example() {
	grid, err := bitgrid.New(bitgrid.Config{Rows: 8, Columns: 8, Edges: bitgrid.Torus})
	if err != nil {
		panic(err)
	}
	if err := grid.WriteRows(bitgrid.Rect{Rows: 3, Columns: 3}, []uint64{0b010, 0b100, 0b111}); err != nil {
		panic(err)
	}
	summary, err := run.Run(context.Background(), grid, run.Options{Generations: 1000, Stop: run.StopCycle})
	fmt.Println(summary.Ending, summary.Generation, summary.Period, err)
	// Output: cycle 32 32 <nil>
}
