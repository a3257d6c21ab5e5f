package bitgrid_test

import (
	"math/rand/v2"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/lifetest"
	"lifeboard/bitgrid/pattern"
)

func TestAGreatestPopulationStopsAtTheFirstGenerationAboveIt(t *testing.T) {
	for _, maxMemory := range []int64{0, 200 << 10} { // in which a snapshot has no room
		for most := int64(700); most < 1000; most += 37 {
			u := lifetest.New(100, 400)
			u.Birth, u.Survival = []int{3, 4}, []int{3, 4}
			scatter(u, bitgrid.Rect{Top: 30, Left: 180, Rows: 30, Columns: 30}, 0.5, 1)
			grid := gridOf(t, u, bitgrid.Engine{MaxMemory: maxMemory})
			want, last := int64(0), int64(0)
			for ; u.Population() <= most; want++ {
				u.Step()
			}
			_, err := grid.AdvanceWatching(t.Context(), 1e9, bitgrid.Watch{MaxPopulation: most, Census: func(generation, _ int64) { last = generation }})
			if check(t, err); grid.Generation() != want || last != want {
				t.Fatalf("it stopped at %d and counted to %d, want %d", grid.Generation(), last, want)
			}
			sameCells(t, grid, 0, 0, u)
			if check(t, grid.Set(0, 0, true)); grid.Population() != u.Population()+1 {
				t.Fatalf("after an edit, the population is %d", grid.Population())
			}
		}
	}
}

// A pulsar has 48, 56 and 72 cells.
func TestAUniverseThatRepeatsBelowTheGreatestPopulationIsSkipped(t *testing.T) {
	for most, want := range map[int64]int64{71: 2, 72: 1e15} {
		grid := builtin(t, "pulsar", pattern.Options{})
		if _, err := grid.AdvanceWatching(t.Context(), 1e15, bitgrid.Watch{MaxPopulation: most}); err != nil || grid.Generation() != want {
			t.Errorf("up to %d cells, it stopped at %d: %v", most, grid.Generation(), err)
		}
	}
}

func TestAvalanchesInALargeGrid(t *testing.T) {
	const side = 440 // which is enough tiles for the sleeping ones to be left out of a search
	u, r := lifetest.New(side, side), rand.New(rand.NewPCG(1, 1))
	for place := range side / 11 * side / 11 {
		u.Draw(place/40*11+r.IntN(5)+1, place%40*11+r.IntN(5)+1, [][]string{{"++", "++"}, {"+++"}, {"-++-", "+--+", "-++-"}}[r.IntN(3)]...)
	}
	grid := gridOf(t, u, bitgrid.Engine{})
	for range 8 {
		before, err := grid.Clone()
		check(t, err)
		start, row, column := u.String(), r.IntN(40)*11+3, r.IntN(40)*11+3
		u.Cells[row][column] = !u.Cells[row][column]
		check(t, grid.Set(row, column, u.Cells[row][column]))
		var n, wantPeriod, wantDistance int64
		for seen := map[string]int64{}; n < 40; n++ {
			if earlier, repeated := seen[u.String()]; repeated {
				wantPeriod = n - earlier
				break
			}
			seen[u.String()] = n
			u.Step()
		}
		for i, mark := range []byte(u.String()) {
			if mark != start[i] {
				wantDistance++
			}
		}
		period, err := grid.AdvanceToCycle(t.Context(), 40, bitgrid.CycleWatch{})
		check(t, err)
		if distance, err := grid.Distance(before); period != wantPeriod || grid.Generation()-before.Generation() != n || distance != wantDistance || err != nil {
			t.Fatalf("period %d after %d, at a distance of %d; want %d, %d, %d: %v", period, grid.Generation()-before.Generation(), distance, wantPeriod, n, wantDistance, err)
		}
	}
	if _, err := grid.Distance(gridOf(t, lifetest.New(side, 9), bitgrid.Engine{})); err == nil {
		t.Error("grids of two sizes have a distance")
	}
}

func TestRowsAreTheSameOnSeveralWorkers(t *testing.T) {
	u := soupOf(1501, 2100, 0.3, 1)
	area := bitgrid.Rect{Top: -3, Left: 5, Rows: 1507, Columns: 2100}
	rows, err := gridOf(t, u, bitgrid.Engine{Workers: 3}).ReadRows(area, []uint64{1, 2, 3})
	check(t, err)
	for i := range area.Rows * area.Columns {
		row, column := i/area.Columns+area.Top, i%area.Columns+area.Left
		if got := rows[i/area.Columns*33+i%area.Columns/64]>>(i%area.Columns%64)&1 != 0; got != (row >= 0 && row < 1501 && column < 2100 && u.Cells[row][column]) {
			t.Fatalf("cell (%d, %d) is %v", row, column, got)
		}
	}
}
