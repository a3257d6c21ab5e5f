package bitgrid_test

import (
	"slices"
	"sync"
	"testing"

	"lifeboard/bitgrid"
)

// This grid is large enough for long passes, and too large for the reference. But a torus
// that is made of copies of a small one stays so.
func TestALargeTorusOfCopiesStaysOne(t *testing.T) {
	t.Parallel()
	for i, rule := range [][2][]int{{{3}, {2, 3}}, {{5, 6, 7, 8}, {4, 5, 6, 7, 8}}} { // the second freezes
		checkTorusOfCopies(t, rule, bitgrid.Engine{Workers: 1 + i})
		for _, ranks := range []int{1, 2, 3, 5} {
			var all sync.WaitGroup
			notes := make([]notebook, ranks)
			for rank, m := range members(ranks) {
				all.Go(func() { checkTorusOfCopies(&notes[rank], rule, bitgrid.Engine{Workers: 1, Cluster: m}) })
			}
			all.Wait()
			for rank, n := range notes {
				if n.failure != "" {
					t.Errorf("rank %d of %d: %s", rank, ranks, n.failure)
				}
			}
		}
	}
}

func checkTorusOfCopies(t fataler, rule [2][]int, engine bitgrid.Engine) {
	const rows, columns, down, across = 67, 64, 62, 65
	u := soupOf(rows, columns, 0.5, 1)
	u.Torus, u.Birth, u.Survival = true, rule[0], rule[1]
	copies := func(band bitgrid.Rect) (cells []uint64) {
		var words [rows]uint64
		for row, column := range u.Live {
			words[row] |= 1 << column
		}
		for row := band.Top; row < band.Bottom(); row++ {
			cells = append(cells, slices.Repeat(words[row%rows:][:1], across)...)
		}
		return cells
	}
	config := gridOf(t, u, bitgrid.Engine{}).Config()
	config.Rows, config.Columns, config.Engine = rows*down, columns*across, engine
	grid, err := bitgrid.New(config)
	check(t, err)
	check(t, grid.WriteRows(grid.Band(), copies(grid.Band())))
	for _, n := range []int64{4 * bitgrid.PassLength, 5, 5*bitgrid.PassLength + 1} {
		want, wantStatic := grid.Generation(), false
		for end := want + n; want < end && !wantStatic; want++ {
			wantStatic = !u.Step()
		}
		static, err := grid.AdvanceWatching(background, n, bitgrid.Watch{Static: true})
		check(t, err)
		cells, err := grid.ReadRows(grid.Band(), nil)
		if check(t, err); static != wantStatic || grid.Generation() != want || !slices.Equal(cells, copies(grid.Band())) {
			t.Fatalf("%s: wrong at generation %d, static %v; want %d, %v", u.Rule(), grid.Generation(), static, want, wantStatic)
		}
	}
}
