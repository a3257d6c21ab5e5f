package bitgrid_test

import (
	"slices"
	"testing"

	"lifeboard/bitgrid"
)

// These grids are large enough for long passes, and too large for the reference.

// A torus that is made of copies of a small one stays so.
func TestALargeTorusOfCopiesStaysOne(t *testing.T) {
	t.Parallel()
	const rows, columns, down, across = 67, 64, 62, 65
	for i, setup := range [][2][]int{{{3}, {2, 3}}, {{5, 6, 7, 8}, {4, 5, 6, 7, 8}}} { // the second freezes
		u := soupOf(rows, columns, 0.5, 1)
		u.Torus, u.Birth, u.Survival = true, setup[0], setup[1]
		copies := func() (cells []uint64) {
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
		check(t, grid.WriteRows(grid.Bounds(), copies()))
		for _, n := range []int64{4 * bitgrid.PassLength, 5, 5*bitgrid.PassLength + 1} {
			want, wantStatic := grid.Generation(), false
			for end := want + n; want < end && !wantStatic; want++ {
				wantStatic = !u.Step()
			}
			static, err := grid.AdvanceWatching(background, n, bitgrid.Watch{Static: true})
			check(t, err)
			cells, err := grid.ReadRows(grid.Bounds(), nil)
			if check(t, err); static != wantStatic || grid.Generation() != want || !slices.Equal(cells, copies()) {
				t.Fatalf("%s: wrong at generation %d, static %v; want %d, %v", u.Rule(), grid.Generation(), static, want, wantStatic)
			}
		}
	}
}
