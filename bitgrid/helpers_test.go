package bitgrid_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/lifetest"
)

// TestMain seeds the property tests. Flags on the command line override it.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

func check(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// gridOf returns a grid with the cells, rule and edges of a reference universe.
func gridOf(t fataler, u *lifetest.Universe, engine bitgrid.Engine) *bitgrid.Grid {
	t.Helper()
	rule, err := bitgrid.ParseRule(u.Rule())
	check(t, err)
	config := bitgrid.Config{Rows: len(u.Cells), Columns: len(u.Cells[0]), Rule: rule, Engine: engine}
	if u.Torus {
		config.Edges = bitgrid.Torus
	}
	grid, err := bitgrid.New(config)
	check(t, err)
	stride := (config.Columns + 63) / 64
	cells := make([]uint64, config.Rows*stride)
	for row, column := range u.Live {
		cells[row*stride+column/64] |= 1 << (column % 64)
	}
	check(t, grid.WriteRows(grid.Bounds(), cells))
	return grid
}

// sameCells fails unless the part of a grid at top and left has the cells of u,
// and no others are alive.
func sameCells(t fataler, grid *bitgrid.Grid, top, left int, u *lifetest.Universe) {
	t.Helper()
	rows, columns := len(u.Cells), len(u.Cells[0])
	cells, err := grid.ReadRows(bitgrid.Rect{Top: top, Left: left, Rows: rows, Columns: columns}, nil)
	check(t, err)
	for row := range rows {
		words := cells[row*len(cells)/rows:]
		for column, want := range u.Cells[row] {
			if got := words[column/64]>>(column%64)&1 != 0; got != want {
				t.Fatalf("generation %d: cell (%d, %d) is %v, want %v", grid.Generation(), row, column, got, want)
			}
		}
	}
	if got, want := grid.Population(), u.Population(); got != want {
		t.Fatalf("generation %d: population %d, want %d", grid.Generation(), got, want)
	}
}

// advanceBoth advances a grid and its reference, and checks what the watch saw.
func advanceBoth(t fataler, grid *bitgrid.Grid, u *lifetest.Universe, n int64, static, populations bool) {
	t.Helper()
	var got, want [][2]int64
	generation, wantStatic := grid.Generation(), false
	for end := generation + n; generation < end && !wantStatic; {
		wantStatic = !u.Step() && static
		generation++
		if populations {
			want = append(want, [2]int64{generation, u.Population()})
		}
	}
	watch := bitgrid.Watch{Static: static}
	if populations {
		watch.Census = func(generation, population int64) { got = append(got, [2]int64{generation, population}) }
	}
	gotStatic, err := grid.AdvanceWatching(background, n, watch)
	check(t, err)
	if gotStatic != wantStatic || grid.Generation() != generation {
		t.Fatalf("stopped at %d with static %v, want %d and %v", grid.Generation(), gotStatic, generation, wantStatic)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("populations %v, want %v", got, want)
	}
}

// scatter fills a rectangle of u at random.
func scatter(u *lifetest.Universe, area bitgrid.Rect, density float64, seed uint64) {
	rng := rand.New(rand.NewPCG(seed, 0))
	area = area.Intersect(bitgrid.Rect{Rows: len(u.Cells), Columns: len(u.Cells[0])})
	for row := area.Top; row < area.Bottom(); row++ {
		for column := area.Left; column < area.Right(); column++ {
			u.Cells[row][column] = rng.Float64() < density
		}
	}
}

func soupOf(rows, columns int, density float64, seed uint64) *lifetest.Universe {
	u := lifetest.New(rows, columns)
	scatter(u, bitgrid.Rect{Rows: rows, Columns: columns}, density, seed)
	return u
}

func drawEngine(t *rapid.T) bitgrid.Engine {
	return bitgrid.Engine{
		Kernel:  rapid.SampledFrom(bitgrid.Kernels()).Draw(t, "kernel"),
		Workers: rapid.SampledFrom([]int{1, 2, 3, 50}).Draw(t, "workers"),

		Algorithm: rapid.SampledFrom([]string{"auto", "auto", "auto", "hashlife"}).Draw(t, "algorithm"),
	}
}

// drawRuleAndEdges gives u either edges, and Conway's rule or any other.
func drawRuleAndEdges(t *rapid.T, u *lifetest.Universe) {
	u.Torus = rapid.Bool().Draw(t, "torus")
	switch rapid.IntRange(0, 3).Draw(t, "rule") {
	case 1:
		rng, density := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "table"), 0)), rapid.SampledFrom([]float64{0.1, 0.5}).Draw(t, "density")
		u.Table = make([]bool, 512)
		for block := 1; block < 512; block++ {
			u.Table[block] = rng.Float64() < density
		}
	case 2:
		counts := func(least int, name string) []int {
			return slices.Sorted(slices.Values(rapid.SliceOfDistinct(rapid.IntRange(least, 8), rapid.ID).Draw(t, name)))
		}
		u.Birth, u.Survival = counts(1, "birth"), counts(0, "survival")
	}
}

// drawPasses advances both universes a few times, in every way, comparing them.
func drawPasses(t *rapid.T, grid *bitgrid.Grid, u *lifetest.Universe, longest int64) {
	for range rapid.IntRange(1, 3).Draw(t, "advances") {
		advanceBoth(t, grid, u, rapid.Int64Range(0, longest).Draw(t, "n"), rapid.Bool().Draw(t, "static"), rapid.Bool().Draw(t, "populations"))
		sameCells(t, grid, 0, 0, u)
	}
}
