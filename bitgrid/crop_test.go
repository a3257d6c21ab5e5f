package bitgrid_test

import (
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/lifetest"
)

func TestACropAndTheLiveCellsOfAnAreaAreTheReferences(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const rows, columns = 90, 1300
		u := soupOf(rows, columns, rapid.SampledFrom([]float64{0.001, 0.4}).Draw(t, "density"), 1)
		grid := gridOf(t, u, drawEngine(t))
		area := bitgrid.Rect{Top: rapid.IntRange(0, rows-1).Draw(t, "top"), Left: rapid.IntRange(0, columns-1).Draw(t, "left")}
		area.Rows, area.Columns = rapid.IntRange(1, rows-area.Top).Draw(t, "rows"), rapid.IntRange(1, columns-area.Left).Draw(t, "columns")
		part := lifetest.New(area.Rows, area.Columns)
		for row := range part.Cells {
			part.Cells[row] = u.Cells[area.Top+row][area.Left:area.Right()]
		}
		var got, want [][2]int
		for row, column := range part.Live {
			want = append(want, [2]int{area.Top + row, area.Left + column})
		}
		for row, column := range grid.LiveCells(area) {
			got = append(got, [2]int{row, column})
		}
		if !slices.Equal(got, want) {
			t.Fatalf("the live cells differ")
		}
		for edges, at := range map[bitgrid.Edges]bitgrid.Rect{bitgrid.Hard: {}, bitgrid.Open: area} {
			crop, err := grid.Crop(context.Background(), area, edges)
			check(t, err)
			if sameCells(t, crop, at.Top, at.Left, part); crop.Population() != part.Population() {
				t.Fatalf("a crop with %v edges has %d cells", edges, crop.Population())
			}
		}
	})
}
