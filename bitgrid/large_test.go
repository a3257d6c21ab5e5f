package bitgrid_test

import (
	"slices"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/lifetest"
)

// These grids are large enough for long passes, and too large for the reference.

// A torus that is paved with copies of a small one stays so.
func TestALargeTorusEqualsItsPaving(t *testing.T) {
	t.Parallel()
	const rows, columns, down, across = 67, 64, 62, 65
	for i, setup := range [][2][]int{{{3}, {2, 3}}, {{5, 6, 7, 8}, {4, 5, 6, 7, 8}}} { // the second freezes
		u := soupOf(rows, columns, 0.5, 1)
		u.Torus, u.Birth, u.Survival = true, setup[0], setup[1]
		paving := func() (cells []uint64) {
			words, err := gridOf(t, u, bitgrid.Engine{}).ReadRows(bitgrid.Rect{Rows: rows, Columns: columns}, nil)
			check(t, err)
			for row := range rows * down {
				cells = append(cells, slices.Repeat(words[row%rows:][:1], across)...)
			}
			return cells
		}
		config := gridOf(t, u, bitgrid.Engine{Workers: 1 + i}).Config()
		config.Rows, config.Columns = rows*down, columns*across
		grid, err := bitgrid.New(config)
		check(t, err)
		check(t, grid.WriteRows(grid.Bounds(), paving()))
		for _, n := range []int64{4 * bitgrid.PassLength, 5, 5*bitgrid.PassLength + 1} {
			want, wantStatic := grid.Generation(), false
			for end := want + n; want < end && !wantStatic; want++ {
				wantStatic = !u.Step()
			}
			static, err := grid.AdvanceWatching(background, n, bitgrid.Watch{Static: true})
			check(t, err)
			cells, err := grid.ReadRows(grid.Bounds(), nil)
			if check(t, err); static != wantStatic || grid.Generation() != want || !slices.Equal(cells, paving()) {
				t.Fatalf("%s: wrong at generation %d, static %v; want %d, %v", u.Rule(), grid.Generation(), static, want, wantStatic)
			}
		}
	}
}

// After n generations, a cell depends only on those within n of it.
func TestPartsOfALargeGridEqualTheReference(t *testing.T) {
	t.Parallel()
	const n, side = 4*bitgrid.PassLength + 1, 60
	for _, kernel := range bitgrid.Kernels() {
		t.Run(kernel, func(t *testing.T) {
			start, err := bitgrid.NewSoup(background, bitgrid.Config{Rows: 4099, Columns: 4101, Engine: bitgrid.Engine{Kernel: kernel}}, bitgrid.Soup{Seed: 1, Density: 0.4})
			check(t, err)
			grid, err := start.Clone()
			check(t, err)
			check(t, grid.Advance(background, n))
			const height, width = 464, 848 // of its tiles
			for _, top := range []int{0, height - side/2, 4099 - side} {
				for _, left := range []int{0, width - side/2, 4101 - side} {
					part := bitgrid.Rect{Top: top - n, Left: left - n, Rows: side + 2*n, Columns: side + 2*n}.Intersect(grid.Bounds())
					u := lifetest.New(part.Rows, part.Columns)
					for i := range part.Rows * part.Columns {
						u.Cells[i/part.Columns][i%part.Columns] = start.Cell(part.Top+i/part.Columns, part.Left+i%part.Columns).Alive()
					}
					for range n {
						u.Step()
					}
					for i := range side * side {
						if row, column := top+i/side, left+i%side; grid.Cell(row, column).Alive() != u.Cells[row-part.Top][column-part.Left] {
							t.Fatalf("cell (%d, %d) is wrong", row, column)
						}
					}
				}
			}
		})
	}
}
