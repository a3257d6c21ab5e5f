package bitgrid_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/auto"
	"lifeboard/bitgrid/lifetest"
	"lifeboard/bitgrid/run"
)

// A twin is a grid and its reference. With open edges, the reference has room to spare.
type twin struct {
	*lifetest.Universe
	grid      *bitgrid.Grid
	top, left int
	inner     bitgrid.Rect // of the reference, where edits go
}

const twinGenerations = 60

func drawTwin(t *rapid.T) *twin {
	side := rapid.SampledFrom([]int{64, 65, 70, 104, 105, 109, 110, 128, 129, 157})
	w := &twin{inner: bitgrid.Rect{Rows: side.Draw(t, "rows"), Columns: side.Draw(t, "columns")}}
	open := rapid.IntRange(0, 2).Draw(t, "open") == 0
	if open {
		w.inner = bitgrid.Rect{Top: twinGenerations, Left: twinGenerations, Rows: 60, Columns: 60}
		w.top, w.left = rapid.SampledFrom([]int{-90, -330, 1e9}).Draw(t, "top"), rapid.SampledFrom([]int{-90, 410, -1e9}).Draw(t, "left")
	}
	w.Universe = lifetest.New(w.inner.Rows+2*w.inner.Top, w.inner.Columns+2*w.inner.Left)
	drawLaws(t, w.Universe)
	w.grid = gridOf(t, w.Universe, drawEngine(t))
	if open {
		config := w.grid.Config()
		config.Edges, w.Torus = bitgrid.Open, false
		var err error
		w.grid, err = bitgrid.New(config)
		check(t, err)
	}
	return w
}

func (w *twin) fill(t *rapid.T) {
	area := drawArea(t, w.inner.Rows, w.inner.Columns)
	area.Top, area.Left = area.Top+w.inner.Top, area.Left+w.inner.Left
	soup := bitgrid.Soup{Seed: rapid.Uint64().Draw(t, "seed"), Density: rapid.SampledFrom([]float64{0, 0.1, 0.4, 0.4}).Draw(t, "density")}
	for i := range area.Rows * area.Columns {
		w.Cells[area.Top+i/area.Columns][area.Left+i%area.Columns] = soupCell(soup, i/area.Columns, i%area.Columns)
	}
	area.Top, area.Left = area.Top+w.top, area.Left+w.left
	check(t, w.grid.FillSoup(background, area, soup))
}

func (w *twin) draw(t *rapid.T) {
	at := drawArea(t, w.inner.Rows-10, w.inner.Columns-10)
	w.Draw(w.inner.Top+at.Top, w.inner.Left+at.Left, rapid.SampledFrom([][]string{glider, block, blinker, pentadecathlon, mold}).Draw(t, "picture")...)
	for i := range 100 {
		row, column := w.inner.Top+at.Top+i/10, w.inner.Left+at.Left+i%10
		check(t, w.grid.Set(w.top+row, w.left+column, w.Cells[row][column]))
	}
}

// resume replaces the grid with what a run saves, and goes on from.
func (w *twin) resume(t *rapid.T, file string, n int64) {
	engine := w.grid.Config().Engine
	_, err := run.Run(background, w.grid, run.Options{Generations: n, Stop: run.StopNever, Checkpoint: file})
	check(t, err)
	summary, err := run.Resume(background, engine, run.Options{Checkpoint: file})
	check(t, err)
	for range n {
		w.Step()
	}
	if summary.Population != w.Population() || summary.Hash != w.grid.Hash() {
		t.Fatalf("the checkpoint has %d cells, want %d", summary.Population, w.Population())
	}
}

func TestEveryLayoutEqualsTheReference(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		w := drawTwin(t)
		w.fill(t)
		for left := int64(twinGenerations); left > 0; {
			n := min(left, rapid.SampledFrom([]int64{1, 5, 6, 12, 12, 24, 29}).Draw(t, "n"))
			switch rapid.IntRange(0, 11).Draw(t, "action") {
			case 0:
				w.fill(t)
			case 1, 2, 3:
				w.draw(t)
			case 4:
				var err error
				w.grid, err = w.grid.Clone()
				check(t, err)
			case 5:
				w.resume(t, filepath.Join(folder, rapid.SampledFrom([]string{"checkpoint.mc", "checkpoint.mc.gz", "checkpoint.rle"}).Draw(t, "file")), n)
				left -= n
			default:
				advanceBoth(t, w.grid, w.Universe, n, rapid.Bool().Draw(t, "static"), rapid.Bool().Draw(t, "census"))
				left -= n
			}
			sameCells(t, w.grid, w.top, w.left, w.Universe)
		}
	})
}

// A census that comes and goes must count the rows that fell asleep without it.
func TestAnOccasionalCensusOfSettlingLife(t *testing.T) {
	t.Parallel()
	for i, layout := range layouts {
		u := lifetest.New(150, 300)
		scatter(u, bitgrid.Rect{Top: 30, Left: 40, Rows: 30, Columns: 80}, 0.3, uint64(i))
		u.Torus = i%2 == 0
		grid := gridOf(t, u, bitgrid.Engine{}.In(layout))
		for pass := range 60 {
			advanceBoth(t, grid, u, bitgrid.PassLength, true, pass%5 == 4)
		}
		sameCells(t, grid, 0, 0, u)
	}
}

func TestManyGlidersOnManyWorkers(t *testing.T) {
	t.Parallel()
	const side, apart, n = 40, 101, 240
	grid, err := bitgrid.New(bitgrid.Config{Edges: bitgrid.Open, Engine: bitgrid.Engine{Workers: 3}.In(auto.Small)})
	check(t, err)
	u := lifetest.New(3, 3)
	u.Draw(0, 0, glider...)
	each := func(do func(row, column int)) {
		for i := range side * side {
			for row, column := range u.Live {
				do(i/side*apart+row, i%side*apart+column)
			}
		}
	}
	each(func(row, column int) { check(t, grid.Set(row, column, true)) })
	check(t, grid.Advance(background, n))
	each(func(row, column int) {
		if !grid.Cell(row+n/4, column+n/4).Alive() {
			t.Fatalf("the glider from (%d, %d) is not whole", row, column)
		}
	})
	if grid.Population() != 5*side*side {
		t.Errorf("%d cells", grid.Population())
	}
}

func TestAPeriodOfFourIsSkippedInEveryLayout(t *testing.T) {
	for _, layout := range layouts[:3] {
		for _, side := range []int{20, 300} {
			u := lifetest.New(side, side)
			u.Draw(5, 5, mold...)
			grid := gridOf(t, u, bitgrid.Engine{}.In(layout))
			if bitgrid.PassLength%4 != 0 && layout == auto.Large {
				continue // whose rows sleep only through whole periods
			}
			check(t, grid.Advance(background, 12e15+1))
			u.Step()
			sameCells(t, grid, 0, 0, u)
		}
	}
}

func hasSmallTiles(grid *bitgrid.Grid) bool {
	height, _ := grid.TileSize()
	return height < 64
}

func TestTheLayoutFollowsTheLife(t *testing.T) {
	t.Parallel()
	grid, err := bitgrid.NewSoup(background, bitgrid.Config{Rows: 1000, Columns: 1000, Edges: bitgrid.Open, Engine: bitgrid.Engine{Algorithm: "tiles"}}, bitgrid.Soup{Seed: 1, Density: 0.4})
	check(t, err)
	for _, stage := range []struct {
		n     int64
		small bool
	}{{120, false}, {24_000, true}} {
		if check(t, grid.Advance(background, stage.n)); hasSmallTiles(grid) != stage.small {
			t.Errorf("at generation %d, small tiles: %v", grid.Generation(), !stage.small)
		}
	}

	// Small tiles would outgrow the limit, where large ones do not.
	rule, err := bitgrid.ParseRule("B1/S012345678")
	check(t, err)
	grid, err = bitgrid.New(bitgrid.Config{Rows: 8000, Columns: 8000, Rule: rule, Engine: bitgrid.Engine{MaxMemory: 15 << 20, Algorithm: "tiles", Workers: 1}})
	check(t, err)
	check(t, grid.Set(4000, 4000, true))
	began := hasSmallTiles(grid)
	if check(t, grid.Advance(background, 4000)); !began || hasSmallTiles(grid) || grid.LiveBounds() != grid.Bounds() {
		t.Errorf("small tiles at first: %v; at last: %v", began, hasSmallTiles(grid))
	}
}

func TestThinLifeTakesLittleMemory(t *testing.T) {
	grid, err := bitgrid.New(bitgrid.Config{Edges: bitgrid.Open, Engine: bitgrid.Engine{MaxMemory: 2 << 20}})
	check(t, err)
	for i := range 3000 {
		check(t, grid.Set(i/3*3001, i/3*1999+i%3, true))
	}
	if check(t, grid.Advance(background, 101)); grid.Population() != 3000 {
		t.Errorf("1,000 blinkers have %d cells", grid.Population())
	}
}

func TestCyclesInEveryLayout(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		u := lifetest.New(rapid.SampledFrom([]int{9, 64, 66}).Draw(t, "rows"), rapid.SampledFrom([]int{12, 64, 67}).Draw(t, "columns"))
		scatter(u, bitgrid.Rect{Rows: 7, Columns: 7}, 0.4, rapid.Uint64().Draw(t, "seed"))
		if len(u.Cells) > 9 && len(u.Cells[0]) > 12 && rapid.Bool().Draw(t, "odd period") {
			u.Draw(40, 40, pentadecathlon...)
		}
		u.Torus = rapid.Bool().Draw(t, "torus")
		engine := drawEngine(t)
		if engine.Algorithm != "hashlife" {
			engine.MaxMemory = rapid.SampledFrom([]int64{0, 40 << 10}).Draw(t, "memory") // too little for a trail
		}
		grid, limit := gridOf(t, u, engine), rapid.Int64Range(0, 400).Draw(t, "limit")
		checkCycle(t, grid, u, limit)
	})
}

// Regular words are the hardest for a quick hash.
func TestCyclesOfStripes(t *testing.T) {
	for _, columns := range []int{64, 128} {
		for _, period := range []int{1, 2, 4} {
			u := lifetest.New(20, columns)
			for column := 0; column < columns; column += period {
				u.Torus, u.Cells[3][column], u.Cells[4][column], u.Cells[5][column] = true, true, period > 1, period > 1
			}
			checkCycle(t, gridOf(t, u, bitgrid.Engine{}), u, 1000)
		}
	}
}

func TestTheCensusOfASmallUniverseThatHasSettled(t *testing.T) {
	u := lifetest.New(20, 20)
	u.Draw(5, 5, mold...)
	advanceBoth(t, gridOf(t, u, bitgrid.Engine{}), u, 1001, true, true)
}

// A large grid has a search of its own. Far-off blocks make this one large.
func TestCyclesOfALargeGrid(t *testing.T) {
	t.Parallel()
	for seed := range uint64(12) {
		u := lifetest.New(64, 64)
		scatter(u, bitgrid.Rect{Rows: 6, Columns: 6}, 0.4, seed)
		if seed%2 == 0 {
			u.Draw(2, 40, pentadecathlon...)
		}
		grid, err := bitgrid.New(bitgrid.Config{Rows: 64, Columns: 1 << 20, Engine: bitgrid.Engine{}.In(auto.Large)})
		check(t, err)
		for i := range 4 * 100 {
			check(t, grid.Set(i%2, 5000+i/4*5000+i/2%2, true))
		}
		wide := lifetest.New(64, 64+150)
		for row, column := range u.Live {
			wide.Cells[row][column] = true
			check(t, grid.Set(row, column, true))
		}
		checkCycle(t, grid, wide, 20+int64(seed)*23)
	}
}

func checkCycle(t fataler, grid *bitgrid.Grid, u *lifetest.Universe, limit int64) {
	t.Helper()
	var n, want int64
	extra := grid.Population() - u.Population()
	for seen := map[string]int64{}; ; n++ {
		text := u.String()
		if earlier, repeated := seen[text]; repeated {
			want = n - earlier
		}
		if want > 0 || n == limit {
			break
		}
		seen[text] = n
		u.Step()
	}
	period, err := grid.AdvanceToCycle(background, limit, bitgrid.CycleWatch{})
	if check(t, err); period != want || grid.Generation() != n || grid.Population() != u.Population()+extra {
		t.Fatalf("period %d at generation %d, want %d at %d", period, grid.Generation(), want, n)
	}
	if extra == 0 {
		sameCells(t, grid, 0, 0, u)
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

// BenchmarkLayouts shows that the engine's choice is about as fast as the better layout.
func BenchmarkLayouts(b *testing.B) {
	for _, soup := range []struct {
		side        int
		generations int64
	}{{32, 12_000}, {300, 1200}, {1024, 1200}, {1024, 24_000}} {
		for layout, name := range []string{auto.Best: "chosen", auto.Large: "large", auto.Small: "small"} {
			b.Run(fmt.Sprintf("side=%d/n=%d/layout=%s", soup.side, soup.generations, name), func(b *testing.B) {
				config := bitgrid.Config{Rows: soup.side, Columns: soup.side, Edges: bitgrid.Open, Engine: bitgrid.Engine{Algorithm: "tiles"}.In(auto.Layout(layout))}
				for b.Loop() {
					grid, err := bitgrid.NewSoup(background, config, bitgrid.Soup{Seed: 1, Density: 0.4})
					check(b, err)
					check(b, grid.Advance(background, soup.generations))
				}
			})
		}
	}
}
