package bitgrid_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/auto"
	"lifeboard/bitgrid/internal/effort"
	"lifeboard/bitgrid/lifetest"
)

var background = context.Background()

func TestSmallGridsEqualTheReference(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.OneOf(rapid.IntRange(1, 30), rapid.IntRange(1, 130))
		for range 5 {
			u := soupOf(side.Draw(t, "rows"), side.Draw(t, "columns"), 0.4, rapid.Uint64().Draw(t, "seed"))
			drawLaws(t, u)
			drawPasses(t, gridOf(t, u, drawEngine(t)), u, 60)
		}
	})
}

// In a thin grid most of a window lies beyond the edges, and with little life
// most of it is passed over, where the tile before must not show through.
func TestThinSparseGridsEqualTheReference(t *testing.T) {
	t.Parallel()
	for i := range 14 * 8 {
		rows, columns := 1+i/8, 5000
		if i%4 == 3 {
			rows, columns = columns, rows
		}
		u := soupOf(rows, columns, 0.02, uint64(i))
		u.Torus = i%8 > 5
		grid := gridOf(t, u, bitgrid.Engine{Workers: 1 + i%2})
		for range 2 {
			advanceBoth(t, grid, u, 12, false, false)
			sameCells(t, grid, 0, 0, u)
		}
	}
}

func TestABlockInAThinGridIsNotCopiedToTheNextTile(t *testing.T) {
	u := lifetest.New(2, 2000)
	u.Draw(0, 444, "+")
	u.Draw(0, 1261, "++", "++")
	grid := gridOf(t, u, bitgrid.Engine{Workers: 1})
	advanceBoth(t, grid, u, 24, false, false)
	sameCells(t, grid, 0, 0, u)
}

// Each side is just under, at and over a size that matters somewhere: a vector, a
// pass, a word, the widths of tiles with and without halos, the height of a
// tile with and without padding, a last tile as thin as a halo, and a band.
func TestEveryCriticalSideEqualsTheReference(t *testing.T) {
	t.Parallel()
	var sizes [][2]int
	for near := -1; near <= 1; near++ {
		for _, rows := range []int{2, 4, 8, 12, 16, 32, 256, 268, 488, 500, 512, 976, 32 * 256} {
			sizes = append(sizes, [2]int{rows + near, 1}, [2]int{rows + near, 9})
		}
		for _, columns := range []int{2, 12, 64, 104, 128, 232, 256, 1000, 1024, 1384, 1408, 2000, 2012, 2048, 2768, 32 * 1000} {
			sizes = append(sizes, [2]int{1, columns + near}, [2]int{5, columns + near})
		}
		sizes = append(sizes, [2]int{8 + near, 2100}, [2]int{64 + near, 2100})
	}
	for i, size := range sizes {
		for k, kernel := range bitgrid.Kernels() {
			if effort.Spares(i/2+k, len(bitgrid.Kernels())) {
				continue
			}
			for _, torus := range []bool{false, true} {
				t.Run(fmt.Sprint(size, kernel, torus), func(t *testing.T) {
					u := soupOf(size[0], size[1], 0.4, uint64(i))
					u.Torus = torus
					grid := gridOf(t, u, bitgrid.Engine{Kernel: kernel, Workers: 1 + i%7}.In(auto.Large))
					advanceBoth(t, grid, u, 17, true, i%3 == 0)
					sameCells(t, grid, 0, 0, u)
				})
			}
		}
	}
}

func TestManyTilesEqualTheReferenceOnAnyNumberOfWorkers(t *testing.T) {
	t.Parallel()
	for i, size := range [][2]int{{770, 1500}, {261, 4099}} {
		for j, torus := range []bool{false, true} {
			if effort.Spares(i+j, 2) {
				continue
			}
			u := soupOf(size[0], size[1], 0.3, uint64(i))
			u.Torus = torus
			var grids []*bitgrid.Grid
			for _, kernel := range bitgrid.Kernels() {
				for _, workers := range []int{1, 2, 5} {
					grids = append(grids, gridOf(t, u, bitgrid.Engine{Kernel: kernel, Workers: workers}.In(layouts[workers%3])))
				}
			}
			for range 27 {
				u.Step()
			}
			for _, grid := range grids {
				check(t, grid.Advance(background, 27))
				sameCells(t, grid, 0, 0, u)
			}
		}
	}
}

func TestMiddlingGridsEqualTheReference(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.IntRange(1, 600).Draw(t, "rows")
		u := soupOf(rows, rapid.IntRange(1, min(3000, 100_000/rows)).Draw(t, "columns"), 0.3, rapid.Uint64().Draw(t, "seed"))
		drawLaws(t, u)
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

func TestOpenEdgesEqualAReferenceWithRoomToSpare(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		const room, side = 40, 20
		u := lifetest.New(side+2*room, side+2*room)
		scatter(u, bitgrid.Rect{Top: room, Left: room, Rows: side, Columns: side}, 0.4, rapid.Uint64().Draw(t, "seed"))
		drawLaws(t, u)
		rule, err := bitgrid.ParseRule(u.Rule())
		check(t, err)
		grid, err := bitgrid.New(bitgrid.Config{Edges: bitgrid.Open, Rule: rule, Engine: drawEngine(t)})
		check(t, err)
		top, left := rapid.IntRange(-100, 0).Draw(t, "top"), rapid.IntRange(-100, 0).Draw(t, "left")
		for row, column := range u.Live {
			check(t, grid.Set(top+row, left+column, true))
		}
		advanceBoth(t, grid, u, rapid.Int64Range(0, room-1).Draw(t, "n"), true, rapid.Bool().Draw(t, "census"))
		sameCells(t, grid, top, left, u)

		var box bitgrid.Rect
		for row, column := range u.Live {
			box = box.Union(bitgrid.Rect{Top: top + row, Left: left + column, Rows: 1, Columns: 1})
		}
		if grid.Bounds() != box {
			t.Fatalf("bounds %v, want %v", grid.Bounds(), box)
		}
	})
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
		u.Draw(0, 0, glider...)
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
