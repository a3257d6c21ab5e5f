package bitgrid_test

import (
	"math"
	"math/bits"
	"testing"

	"pgregory.net/rapid"

	"lifeboard/bitgrid"
)

// The vectors come from a separate cell-by-cell program that follows the
// documented definitions. They must never change.
func TestSoupAndHashVectors(t *testing.T) {
	for _, test := range []struct {
		rows, columns int
		soup          bitgrid.Soup
		population    int64
		hash          string
	}{
		{1, 1, bitgrid.Soup{Seed: 1, Density: 0}, 0, "ac3e3c142a5e0f76cc768c1f3d80e5ca"},
		{3, 5, bitgrid.Soup{Seed: 1, Density: 1}, 15, "5b01043480e5a0c8c1b9a31d9263e228"},
		{64, 64, bitgrid.Soup{Seed: 1, Density: 0.5}, 2039, "c748151d2371de54840ad549a694308f"},
		{10, 130, bitgrid.Soup{Seed: 42, Density: 0.37}, 464, "8857cc5a5532c5504408e059448a97d1"},
		{300, 1500, bitgrid.Soup{Seed: 18446744073709551615, Density: 0.01}, 4392, "de4d0b6b28e8419373f3472e71eaf04b"},
	} {
		for _, edges := range []bitgrid.Edges{bitgrid.Hard, bitgrid.Torus} {
			grid, err := bitgrid.New(bitgrid.Config{Rows: test.rows, Columns: test.columns, Edges: edges})
			check(t, err)
			check(t, grid.FillSoup(background, grid.Bounds(), test.soup))
			if grid.Population() != test.population || grid.Hash().String() != test.hash {
				t.Errorf("%+v, %v: got %d cells and %v", test, edges, grid.Population(), grid.Hash())
			}
		}
	}
}

func splitMix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func soupCell(soup bitgrid.Soup, row, column int) bool {
	const gamma = 0x9e3779b97f4a7c15
	var number uint64
	for k := range uint64(16) {
		word := splitMix(splitMix(soup.Seed+gamma) + gamma*(uint64(row)<<28+uint64(column/64)*16+k))
		number |= word >> (column % 64) & 1 << k
	}
	return float64(number)+math.Round(soup.Density*65536) >= 65536
}

func TestSoupFollowsItsDefinitionAnywhere(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		u := drawSoup(t)
		grid := gridOf(t, u, drawEngine(t))
		area := drawArea(t, len(u.Cells), len(u.Cells[0]))
		soup := bitgrid.Soup{Seed: rapid.Uint64().Draw(t, "soup"), Density: float64(rapid.IntRange(0, 100).Draw(t, "percent")) / 100}
		check(t, grid.FillSoup(background, area, soup))
		for row := range area.Rows {
			for column := range area.Columns {
				u.Cells[area.Top+row][area.Left+column] = soupCell(soup, row, column)
			}
		}
		sameCells(t, grid, 0, 0, u)
		drawPasses(t, grid, u, 2)
	})
}

func TestAnOpenPatternHashesAsItsBox(t *testing.T) {
	area, soup := bitgrid.Rect{Top: -7, Left: -1033, Rows: 10, Columns: 130}, bitgrid.Soup{Seed: 42, Density: 0.37}
	open, err := bitgrid.New(bitgrid.Config{Edges: bitgrid.Open})
	check(t, err)
	check(t, open.FillSoup(background, area, soup))
	hard, err := bitgrid.New(bitgrid.Config{Rows: 10, Columns: 130})
	check(t, err)
	check(t, hard.FillSoup(background, hard.Bounds(), soup))
	if open.Bounds() != area || open.Hash() != hard.Hash() {
		t.Errorf("%v in %v, want %v", open.Hash(), open.Bounds(), hard.Hash())
	}
}

// The expected hashes follow docs/commands.md, cell by cell.
func TestTheHashOfAWideBoxHasEveryBitOfEachPlace(t *testing.T) {
	if bits.UintSize < 64 {
		t.Skip("the plane is too small")
	}
	term := func(key, cells uint64) (high, low uint64) {
		p := splitMix(key + 0x9e3779b97f4a7c15)
		return splitMix(splitMix(p+0x9e3779b97f4a7c15) + cells), splitMix(p ^ cells)
	}
	seen := map[bitgrid.Hash]bool{}
	for _, cells := range [][][2]uint64{
		{{0, 0}, {100, 5}, {1 << 33, 9}}, {{0, 0}, {100 + 1<<32, 5}, {1 << 33, 9}},
		{{0, 0}, {1, 5}, {9, 1 << 40}}, {{0, 0}, {0, 1<<38 + 5}, {9, 1 << 40}},
		{{0, 0}, {1<<31 - 1, 0}}, {{0, 0}, {1<<31 - 2, 1<<31 - 2}},
	} {
		grid, err := bitgrid.New(bitgrid.Config{Edges: bitgrid.Open})
		check(t, err)
		rows, columns := cells[len(cells)-1][0]+1, cells[len(cells)-1][1]+1
		var want bitgrid.Hash
		add := func(key, first, second, word uint64) {
			high, low := term(key, word)
			if max(rows, columns) >= 1<<31 {
				high, low = term(first, word)
				high, _ = term(second, high)
				_, low = term(second, low)
			}
			want.High, want.Low = want.High+high, want.Low+low
		}
		add(1<<63+rows<<32+columns, rows, columns, 0)
		for _, cell := range cells {
			check(t, grid.Set(int(cell[0]), int(cell[1]), true))
			add(cell[0]<<32+cell[1]/64, cell[0], cell[1]/64, 1<<(cell[1]%64))
		}
		if got := grid.Hash(); got != want || seen[got] {
			t.Errorf("%v has the hash %v, want %v and no other's", cells, got, want)
		}
		seen[want] = true
	}
}
