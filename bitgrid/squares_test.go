package bitgrid_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"lifeboard/bitgrid"
)

func TestPopulationsOfSquares(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		between := func(least, most int) int { return rapid.IntRange(least, most).Draw(t, "n") }
		u := soupOf(between(1, 300), rapid.SampledFrom([]int{1, 70, 1500}).Draw(t, "columns"), float64(between(0, 4))/4, 1)
		area, side := bitgrid.Rect{Top: between(-9, 40), Left: between(-70, 70), Rows: between(1, 320), Columns: between(1, 1600)}, 1<<between(0, 10)
		across := (area.Columns + side - 1) / side
		want := make([]uint32, (area.Rows+side-1)/side*across)
		for row, column := range u.Live {
			if area.Contains(bitgrid.Rect{Top: row, Left: column, Rows: 1, Columns: 1}) {
				want[(row-area.Top)/side*across+(column-area.Left)/side]++
			}
		}
		got, err := gridOf(t, u, drawEngine(t)).Populations(area, side, []uint32{7, 7})
		check(t, err)
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
