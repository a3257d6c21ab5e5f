package bitgrid_test

import (
	"context"
	"errors"
	"math"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/lifetest"
)

// A first search is stopped at each generation in turn, up to the first repeat. A second goes on with its history.
func TestASearchForACycleGoesOnFromAnyGeneration(t *testing.T) {
	glider := func() *lifetest.Universe { // with a row that takes some generations to die out
		u := lifetest.New(25, 25)
		u.Torus = true
		u.Draw(0, 0, "-+-", "--+", "+++")
		u.Draw(4, 14, "++++++")
		return u
	}
	var repeat int64
	seen := map[string]int64{}
	u := glider()
	for ; seen[u.String()] == 0; u.Step() {
		repeat++
		seen[u.String()] = repeat
	}
	period := repeat + 1 - seen[u.String()]
	for stop := range repeat + 1 {
		grid, history := gridOf(t, glider(), bitgrid.Engine{}), new(bitgrid.CycleHistory)
		_, err := grid.AdvanceToCycle(t.Context(), repeat, bitgrid.CycleWatch{History: history, Follow: func(int64) error {
			return errors.Join(grid.Advance(t.Context(), stop), context.Canceled)
		}})
		if !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		got, err := grid.AdvanceToCycle(t.Context(), repeat-stop, bitgrid.CycleWatch{History: history, Start: gridOf(t, glider(), bitgrid.Engine{})})
		if got != period || grid.Generation() != repeat || err != nil {
			t.Fatalf("from %d: period %d at %d, want %d at %d: %v", stop, got, grid.Generation(), period, repeat, err)
		}
		sameCells(t, grid, 0, 0, u)
	}
}

func TestASearchForACycleReachesTheLastGeneration(t *testing.T) {
	for n, want := range []int64{0, 0, 2, 2, 2, 2} {
		u := lifetest.New(9, 9)
		u.Draw(4, 3, "+++")
		grid, first := gridOf(t, u, bitgrid.Engine{}), math.MaxInt64-int64(n)
		grid.SetGeneration(first)
		period, err := grid.AdvanceToCycle(t.Context(), int64(n), bitgrid.CycleWatch{})
		if period != want || grid.Generation() != first+min(int64(n), 2) || err != nil {
			t.Errorf("within %d: period %d after %d, want %d: %v", n, period, grid.Generation()-first, want, err)
		}
	}
}
