package bitgrid_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/auto"
	"lifeboard/bitgrid/lifetest"
)

var (
	glider         = []string{"-+-", "--+", "+++"} // heading down and right
	block          = []string{"++", "++"}
	blinker        = []string{"+++"}
	pentadecathlon = []string{"--+----+--", "++-++++-++", "--+----+--"}
	figureEight    = []string{"+++---", "+++---", "+++---", "---+++", "---+++", "---+++"}
	mold           = []string{"---++-", "--+--+", "+--+-+", "----+-", "+-++--", "-+----"} // of period 4
	diehard        = []string{"------+-", "++------", "-+---+++"}
)

// A corner is a small reference universe laid over the point where four tiles of
// a large grid meet.
type corner struct {
	*lifetest.Universe
	grid      *bitgrid.Grid
	top, left int
}

const cornerHalf = 50

func newCorner(t fataler, edges bitgrid.Edges, engine bitgrid.Engine) corner {
	grid, err := bitgrid.New(bitgrid.Config{Rows: 5000, Columns: 5000, Edges: edges, Engine: engine})
	check(t, err)
	height, width := grid.TileSize()
	height, width = 2*height, 2*width
	if edges == bitgrid.Open { // where the origin is in the middle of a tile
		height, width = height*3/4, width*3/4
	}
	return corner{lifetest.New(2*cornerHalf, 2*cornerHalf), grid, height - cornerHalf, width - cornerHalf}
}

// inBothTiles runs a test with large tiles, and with small ones.
func inBothTiles(t *testing.T, test func(t *testing.T, engine bitgrid.Engine)) {
	for name, layout := range map[string]auto.Layout{"large": auto.Large, "small": auto.Small} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, bitgrid.Engine{}.In(layout))
		})
	}
}

// draw adds a picture to both, at an offset from the corner.
func (c corner) draw(t fataler, down, right int, picture []string) {
	c.Draw(cornerHalf+down, cornerHalf+right, picture...)
	for row, column := range c.Live {
		check(t, c.grid.Set(c.top+row, c.left+column, true))
	}
}

func (c corner) advance(t fataler, n int64, static, census bool) {
	t.Helper()
	advanceBoth(t, c.grid, c.Universe, n, static, census)
	sameCells(t, c.grid, c.top, c.left, c.Universe)
}

func mirrored(picture []string, down, right int) []string {
	picture = slices.Clone(picture)
	if down < 0 {
		slices.Reverse(picture)
	}
	for i, line := range picture {
		if marks := []byte(line); right < 0 {
			slices.Reverse(marks)
			picture[i] = string(marks)
		}
	}
	return picture
}

func TestGlidersWakeSleepingTilesAcrossEverySideAndCorner(t *testing.T) {
	inBothTiles(t, func(t *testing.T, engine bitgrid.Engine) {
		for _, heading := range [][2]int{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
			for _, miss := range []int{-16, -2, -1, 0, 1, 2, 16} {
				t.Run(fmt.Sprint(heading, miss), func(t *testing.T) {
					down, right := heading[0], heading[1]
					c := newCorner(t, bitgrid.Hard, engine)
					c.draw(t, -22*down, -22*right+miss, mirrored(glider, down, right))
					c.draw(t, 8*down, 8*right+miss, block) // asleep until the glider hits it
					c.advance(t, 156, true, miss%2 == 0)
				})
			}
		}
	})
}

// Under B1 life spreads a cell a generation, as far as a halo is deep.
func TestChangesAtTheSpeedOfLightWakeTheirNeighbours(t *testing.T) {
	inBothTiles(t, func(t *testing.T, engine bitgrid.Engine) {
		rule, err := bitgrid.ParseRule("B1/S")
		check(t, err)
		for offset := -26; offset < 26; offset++ {
			grid, err := bitgrid.New(bitgrid.Config{Edges: bitgrid.Open, Rule: rule, Engine: engine})
			check(t, err)
			u := lifetest.New(75, 75)
			u.Birth, u.Survival, u.Cells[37][37] = []int{1}, nil, true
			height, width := grid.TileSize()
			row, column := height/2+offset, width/2+offset // near a corner of tiles
			check(t, grid.Set(row, column, true))
			advanceBoth(t, grid, u, 36, true, false)
			sameCells(t, grid, row-37, column-37, u)
		}
	})
}

func TestSkippingChangesNothing(t *testing.T) {
	t.Parallel()
	pictures := [][]string{block, blinker, pentadecathlon, figureEight, diehard, {"+"}}
	rapid.Check(t, func(t *rapid.T) {
		c := newCorner(t, rapid.SampledFrom([]bitgrid.Edges{bitgrid.Hard, bitgrid.Torus, bitgrid.Open}).Draw(t, "edges"), drawEngine(t))
		near := rapid.IntRange(-14, 6)
		// Nothing that grows from these reaches the reference's edges in the time.
		for left := int64(72); left > 0; {
			switch rapid.IntRange(0, 3).Draw(t, "edit") {
			case 0, 1:
				c.draw(t, near.Draw(t, "down"), near.Draw(t, "right"), rapid.SampledFrom(pictures).Draw(t, "picture"))
			case 2:
				row, column := cornerHalf+near.Draw(t, "down"), cornerHalf+near.Draw(t, "right")
				c.Cells[row][column] = !c.Cells[row][column]
				check(t, c.grid.Set(c.top+row, c.left+column, c.Cells[row][column]))
			}
			n := min(left, rapid.SampledFrom([]int64{1, 5, 12, 12, 24, 36, 29}).Draw(t, "n"))
			c.advance(t, n, rapid.Bool().Draw(t, "static"), rapid.Bool().Draw(t, "census"))
			left -= n
		}
	})
}

func TestOscillatorsOnBordersKeepTheirOwnPeriods(t *testing.T) {
	inBothTiles(t, func(t *testing.T, engine bitgrid.Engine) {
		for _, picture := range [][]string{pentadecathlon, figureEight, blinker} {
			c := newCorner(t, bitgrid.Hard, engine)
			c.draw(t, -1, -2, picture)
			for _, n := range []int64{120, 7, 48} {
				c.advance(t, n, true, true)
			}
		}
	})
}

func TestTheStaticGenerationIsExactAmongSleepers(t *testing.T) {
	inBothTiles(t, func(t *testing.T, engine bitgrid.Engine) {
		for first := range int64(bitgrid.PassLength) {
			c := newCorner(t, bitgrid.Hard, engine)
			c.draw(t, -1, -4, diehard)
			c.draw(t, 40, 40, block)
			c.advance(t, first, true, false)
			c.advance(t, 1000, true, false)
			if c.grid.Generation() != 131 { // diehard is gone at generation 130
				t.Fatalf("static at %d", c.grid.Generation())
			}
		}
	})
}

func TestSettledRowsSleepAndCanBeWoken(t *testing.T) {
	inBothTiles(t, func(t *testing.T, engine bitgrid.Engine) {
		c := newCorner(t, bitgrid.Hard, engine)
		c.draw(t, 0, -1, blinker)
		c.draw(t, 20, 20, block)
		c.advance(t, 36, true, false)
		check(t, c.grid.Advance(background, 2*bitgrid.PassLength))
		// An instant is time enough for one pass, or for any number if all rows sleep.
		_, err := c.grid.AdvanceWatching(background, 12e15, bitgrid.Watch{Within: 1})
		if check(t, err); c.grid.Generation() < 12e15 {
			t.Fatal("some rows are awake")
		}
		c.draw(t, 19, 20, []string{"+"})
		c.advance(t, 36, true, false)
	})
}
