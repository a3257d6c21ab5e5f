package bitgrid_test

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/engine/enginetest"
	"lifeboard/bitgrid/lifetest"
)

func drawArea(t *rapid.T, rows, columns int) bitgrid.Rect {
	top, left := rapid.IntRange(0, rows-1).Draw(t, "top"), rapid.IntRange(0, columns-1).Draw(t, "left")
	return bitgrid.Rect{Top: top, Left: left, Rows: rapid.IntRange(1, rows-top).Draw(t, "height"), Columns: rapid.IntRange(1, columns-left).Draw(t, "width")}
}

func drawSoup(t *rapid.T) *lifetest.Universe {
	rows := rapid.IntRange(1, 300).Draw(t, "rows")
	u := soupOf(rows, rapid.IntRange(1, min(3000, 100_000/rows)).Draw(t, "columns"), 0.3, rapid.Uint64().Draw(t, "seed"))
	u.Torus = rapid.Bool().Draw(t, "torus")
	return u
}

func TestWrittenRowsReadBack(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		u := drawSoup(t)
		grid := gridOf(t, u, drawEngine(t))
		area := drawArea(t, len(u.Cells), len(u.Cells[0]))
		scatter(u, area, rapid.SampledFrom([]float64{0, 0.001, 0.5}).Draw(t, "density"), 7)
		stride := (area.Columns + 63) / 64
		cells := slices.Repeat([]uint64{math.MaxUint64}, stride*area.Rows) // the padding must not count
		for row := range area.Rows {
			for column := range area.Columns {
				if !u.Cells[area.Top+row][area.Left+column] {
					cells[row*stride+column/64] &^= 1 << (column % 64)
				}
			}
		}
		check(t, grid.WriteRows(area, cells))
		sameCells(t, grid, 0, 0, u)
		for row, line := range u.Cells {
			for column, want := range line {
				if grid.Cell(row, column).Alive() != want {
					t.Fatalf("cell (%d, %d) is not %v", row, column, want)
				}
			}
		}
		drawPasses(t, grid, u, 2)
	})
}

func TestStripsHoldTheLiveCellsOfAnAreaInOrder(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		u := lifetest.New(300, 5000)
		for seed := range rapid.Uint64Range(0, 4).Draw(t, "patches") {
			patch := drawArea(t, 300, 5000)
			patch.Columns %= 200
			scatter(u, patch, 0.2, seed)
		}
		area := drawArea(t, 300, 5000)
		var got, want [][2]int
		for row, column := range u.Live {
			if area.Contains(bitgrid.Rect{Top: row, Left: column, Rows: 1, Columns: 1}) {
				want = append(want, [2]int{row, column})
			}
		}
		for strip := range gridOf(t, u, drawEngine(t)).Strips(area) {
			for i, word := range strip.Cells {
				for ; word != 0; word &= word - 1 {
					got = append(got, [2]int{strip.Row, strip.Left + 64*i + bits.TrailingZeros64(word)})
				}
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %d cells, want %d", len(got), len(want))
		}
	})
}

func TestClonesAreEqualUntilOneChanges(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		u := drawSoup(t)
		grid := gridOf(t, u, drawEngine(t))
		drawPasses(t, grid, u, 3)
		clone, err := grid.Clone()
		check(t, err)
		if !clone.Equal(grid) || clone.Generation() != grid.Generation() {
			t.Fatalf("a clone differs")
		}
		at := drawArea(t, len(u.Cells), len(u.Cells[0]))
		check(t, grid.Set(at.Top, at.Left, !u.Cells[at.Top][at.Left]))
		if clone.Equal(grid) || grid.Equal(clone) {
			t.Fatalf("a changed cell went unnoticed")
		}
		grid.Clear()
		sameCells(t, grid, 0, 0, lifetest.New(1, 1))
		drawPasses(t, clone, u, 13)
	})
}

func TestCellIsAView(t *testing.T) {
	grid := gridOf(t, lifetest.New(2, 2), bitgrid.Engine{})
	cell := grid.Cell(1, 0)
	before := cell.String()
	check(t, grid.Set(1, 0, true))
	if got := fmt.Sprint(before, cell, grid.Cell(-1, math.MaxInt), bitgrid.Cell{}); got != "-+ - -" {
		t.Errorf("got %q", got)
	}
}

func TestBadArgumentsAreErrors(t *testing.T) {
	for _, config := range []bitgrid.Config{
		{}, {Rows: -1, Columns: 1}, {Rows: 1, Columns: bitgrid.MaxSide + 1}, {Rows: 1, Columns: 1, Edges: 9},
		{Edges: bitgrid.Open, Engine: bitgrid.Engine{Kernel: "abacus"}}, {Edges: bitgrid.Open, Engine: bitgrid.Engine{Workers: -1}},
	} {
		if _, err := bitgrid.New(config); err == nil {
			t.Errorf("New(%+v) gave no error", config)
		}
	}
	grid := gridOf(t, lifetest.New(2, 2), bitgrid.Engine{})
	for i, err := range []error{
		grid.Set(2, 0, true), grid.Set(0, -1, false), grid.Set(math.MaxInt, math.MinInt, true),
		grid.WriteRows(bitgrid.Rect{Rows: 2, Columns: 3}, make([]uint64, 2)),
		grid.WriteRows(grid.Bounds(), make([]uint64, 1)),
		grid.FillSoup(background, grid.Bounds(), bitgrid.Soup{Density: math.NaN()}),
	} {
		if err == nil {
			t.Errorf("call %d gave no error", i)
		}
	}
}

func TestTheLargestGridIsFreeUntilFilled(t *testing.T) {
	grid, err := bitgrid.New(bitgrid.Config{Rows: bitgrid.MaxSide, Columns: bitgrid.MaxSide, Engine: bitgrid.Engine{MaxMemory: 1 << 20}})
	check(t, err)
	var tooBig *bitgrid.MemoryError
	if err := grid.FillSoup(background, grid.Bounds(), bitgrid.Soup{Density: 0.5}); !errors.As(err, &tooBig) || tooBig.Need < 1e18/8 {
		t.Fatalf("got %v", err)
	}
	u := lifetest.New(20, 20)
	u.Draw(10, 10, enginetest.Glider...) // it hits the far corner
	for row, column := range u.Live {
		check(t, grid.Set(bitgrid.MaxSide-20+row, bitgrid.MaxSide-20+column, true))
	}
	advanceBoth(t, grid, u, 100, true, true)
	sameCells(t, grid, bitgrid.MaxSide-20, bitgrid.MaxSide-20, u)
}

func TestAWideGridIsReadInLittleMemory(t *testing.T) {
	t.Parallel()
	for _, area := range []bitgrid.Rect{{Rows: 33, Columns: 600_000}, {Rows: 3, Columns: 9_000_000}} {
		grid, err := bitgrid.New(bitgrid.Config{Rows: area.Rows, Columns: area.Columns})
		check(t, err)
		check(t, grid.FillSoup(background, area, bitgrid.Soup{Seed: 1, Density: 0.5}))
		area.Left, area.Columns = 3, area.Columns-3
		want, err := grid.ReadRows(area, nil)
		check(t, err)
		var got []uint64
		for strip := range grid.Strips(area) {
			if got = append(got, strip.Cells...); cap(strip.Cells) > 1<<18 {
				t.Fatalf("a strip is in a buffer of %d words", cap(strip.Cells))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("the strips of %v are not its rows", area)
		}
	}
}

// Release 1 accepts each of these.
func TestThinSoupsAreNotRefused(t *testing.T) {
	for rows, mebibytes := range map[int]int64{1: 28, 8: 37, 16: 57, 32: 96, 64: 174} {
		area := bitgrid.Rect{Rows: rows, Columns: 20_000_000}
		grid, err := bitgrid.New(bitgrid.Config{Rows: area.Rows, Columns: area.Columns, Engine: bitgrid.Engine{MaxMemory: mebibytes << 20}})
		check(t, err)
		if err := grid.CheckMemory(area); err != nil {
			t.Errorf("%d rows: %v", rows, err)
		}
	}
}

func TestGridsOfASharedEngineHaveOneLimit(t *testing.T) {
	config := bitgrid.Config{Rows: 4000, Columns: 4000, Engine: bitgrid.Share(bitgrid.Engine{MaxMemory: 3 << 20})}
	soup := bitgrid.Soup{Density: 0.5}
	first, err := bitgrid.NewSoup(background, config, soup)
	check(t, err)
	var tooBig *bitgrid.MemoryError
	if _, err := bitgrid.NewSoup(background, first.Config(), soup); !errors.As(err, &tooBig) || tooBig.Limit != 3<<20 {
		t.Fatalf("got %v", err)
	}
	for range 50 {
		first.Clear()
		first, err = bitgrid.NewSoup(background, config, soup)
		check(t, err)
	}
}
