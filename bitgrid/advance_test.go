package bitgrid_test

import (
	"context"
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/engine/enginetest"
	"lifeboard/bitgrid/lifetest"
)

var background = context.Background()

// The engines have a suite of their own. This is of a grid around them.
func TestGridsEqualTheReference(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.IntRange(1, 600).Draw(t, "rows")
		u := soupOf(rows, rapid.IntRange(1, min(3000, 100_000/rows)).Draw(t, "columns"), 0.3, rapid.Uint64().Draw(t, "seed"))
		drawRuleAndEdges(t, u)
		drawPasses(t, gridOf(t, u, drawEngine(t)), u, 26)
	})
}

func TestPublishedPopulationsOnTheOpenPlane(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		picture                []string
		generation, population int64
	}{
		{[]string{"-++", "++-", "-+-"}, 1103, 116},             // R-pentomino
		{[]string{"-+-----", "---+---", "++--+++"}, 5206, 633}, // acorn
		{[]string{"------+-", "++------", "-+---+++"}, 130, 0}, // diehard
	} {
		u := lifetest.New(3, 8)
		u.Draw(0, 0, test.picture...)
		grid, err := bitgrid.New(bitgrid.Config{Edges: bitgrid.Open})
		check(t, err)
		for row, column := range u.Live {
			check(t, grid.Set(row-1, column-3, true))
		}
		check(t, grid.Advance(background, test.generation))
		if got := grid.Population(); got != test.population {
			t.Errorf("%v has %d cells at generation %d, want %d", test.picture, got, test.generation, test.population)
		}
	}
}

func TestCancellingLeavesAWholeGeneration(t *testing.T) {
	u := soupOf(60, 60, 0.4, 1)
	grid := gridOf(t, u, bitgrid.Engine{})
	ctx, cancel := context.WithCancel(background)
	defer cancel()
	_, err := grid.AdvanceWatching(ctx, 1000, bitgrid.Watch{Census: func(generation, _ int64) {
		if generation == 15 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || grid.Generation() >= 1000 {
		t.Fatalf("got %v at generation %d", err, grid.Generation())
	}
	for range grid.Generation() {
		u.Step()
	}
	sameCells(t, grid, 0, 0, u)
}

func TestOutgrowingMemoryLeavesAWholeGeneration(t *testing.T) {
	rule, err := bitgrid.ParseRule("B1/S012345678") // fills a square that grows at the speed of light
	check(t, err)
	grid, err := bitgrid.New(bitgrid.Config{Edges: bitgrid.Open, Rule: rule, Engine: bitgrid.Engine{MaxMemory: 1 << 20, Algorithm: "tiles"}})
	check(t, err)
	check(t, grid.Set(0, 0, true))
	var tooBig *bitgrid.MemoryError
	if err := grid.Advance(background, 100_000); !errors.As(err, &tooBig) || tooBig.Limit != 1<<20 {
		t.Fatalf("got %v", err)
	}
	if n := int(grid.Generation()); n == 0 || grid.Bounds() != (bitgrid.Rect{Top: -n, Left: -n, Rows: 2*n + 1, Columns: 2*n + 1}) {
		t.Fatalf("bounds %v at generation %d", grid.Bounds(), n)
	}
}

func TestLeavingThePlaneIsAnError(t *testing.T) {
	for _, algorithm := range []string{"tiles", "auto", "hashlife"} {
		grid, err := bitgrid.New(bitgrid.Config{Edges: bitgrid.Open, Engine: bitgrid.Engine{Algorithm: algorithm}})
		check(t, err)
		u, start := lifetest.New(3, 3), math.MaxInt/2-1<<16-1000
		if algorithm == "hashlife" {
			start = math.MaxInt/4 - 1000
		}
		u.Draw(0, 0, enginetest.Glider...)
		for row, column := range u.Live {
			check(t, grid.Set(row, start+column, true))
		}
		if err := grid.Advance(background, 10_000); err == nil || grid.Generation() < 3000 || grid.Population() != 5 {
			t.Errorf("%s: got %v at generation %d", algorithm, err, grid.Generation())
		}
	}
}

func TestAdvanceRefusesImpossibleCounts(t *testing.T) {
	grid := gridOf(t, lifetest.New(1, 1), bitgrid.Engine{})
	grid.SetGeneration(5)
	for _, n := range []int64{-1, math.MaxInt64} {
		if grid.Advance(background, n) == nil {
			t.Errorf("advancing %d gave no error", n)
		}
	}
}

func TestASparsePatternTakesLittleMemory(t *testing.T) {
	grid, err := bitgrid.New(bitgrid.Config{Edges: bitgrid.Open, Engine: bitgrid.Engine{MaxMemory: 2 << 20}})
	check(t, err)
	for i := range 3000 {
		check(t, grid.Set(i/3*3001, i/3*1999+i%3, true))
	}
	if check(t, grid.Advance(background, 101)); grid.Population() != 3000 {
		t.Errorf("1,000 blinkers have %d cells", grid.Population())
	}
}

func TestASmallUniverseIsUsedAgainWithNoAllocation(t *testing.T) {
	grid, err := bitgrid.New(bitgrid.Config{Rows: 50, Columns: 64, Edges: bitgrid.Torus})
	check(t, err)
	soup := bitgrid.Soup{Density: 0.37}
	allocations := testing.AllocsPerRun(50, func() {
		soup.Seed++
		check(t, grid.FillSoup(background, grid.Bounds(), soup))
		_, err := grid.AdvanceToCycle(background, 10_000, bitgrid.CycleWatch{})
		check(t, err)
		grid.Hash()
	})
	if allocations > 0 {
		t.Errorf("a seed takes %v allocations", allocations)
	}
}
