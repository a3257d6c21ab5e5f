package dense

import (
	"testing"

	"lifeboard/bitgrid/internal/engine/enginetest"
	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/lifetest"
)

func TestConformance(t *testing.T) {
	if !testing.Short() { // under the race detector, the next test finds more in the same time
		enginetest.Run(t, &Engine)
	}
}

// At this scale the suite's grids have many tiles, take long passes, and soon find out which rows can sleep.
var smallScale = scale{mostRows: 72, mostWords: 2, largeSide: 100, generationsForCheck: 24}

func TestConformanceAtASmallScale(t *testing.T) {
	small := Engine
	small.New = func(config store.Config) store.Store {
		return newAtScale(config, smallScale)
	}
	enginetest.Run(t, &small)
}

// A soup that freezes in patches goes from interleaved tiles to sleeping rows, and an edit takes it back.
func TestRowsChangeTheirOrderBothWays(t *testing.T) {
	for i, edges := range []space.Edges{space.Hard, space.Torus, space.Hard, space.Torus} {
		engine, config := Engine, enginetest.Config(203+i, 330+i, edges)
		config.Workers = 1 + i/2*2
		engine.New = func(config store.Config) store.Store {
			return newAtScale(config, smallScale)
		}
		p := enginetest.NewPair(t, &engine, config, config.Area)
		for range 2 {
			for row := 0; row+3 <= config.Area.Rows; row += 7 { // three cells in a diagonal last for two generations
				for column := row % 5; column+3 <= config.Area.Columns; column += 40 {
					p.Draw(row, column, "+--", "-+-", "--+")
				}
			}
			p.Draw(60, 70, "-++", "++-", "-+-") // the R-pentomino, at a corner of four tiles
			for _, interleaved := range []bool{true, false} {
				p.Step(map[bool]int64{true: 2, false: 96}[interleaved], i%2 == 0, false)
				if got := p.Store.(*Store).interleaved; got != interleaved {
					t.Fatalf("%v: interleaved is %v", config.Universe, got)
				}
			}
		}
	}
}

func TestSettledRowsSleep(t *testing.T) {
	p := enginetest.NewPair(t, &Engine, enginetest.Config(0, 0, space.Open), space.Rect{Rows: 9, Columns: 9})
	p.Draw(4, 3, enginetest.Blinker...)
	p.Step(2*passLength, false, false)
	if advanced, _, err := p.Advance(t.Context(), 12e15, store.Watch{}); advanced != 12e15 {
		t.Errorf("one call advanced %d: %v", advanced, err)
	}
}

// A search of a large universe rules out matches by populations first. Tiles this wide are large with few live cells.
func TestTheFirstRepeatOfALargeUniverse(t *testing.T) {
	for limit := int64(20); limit < 300; limit += 46 {
		config := enginetest.Config(500, 5000, space.Hard)
		p := enginetest.NewPair(t, &Engine, config, space.Rect{Rows: 16, Columns: 5000})
		p.Draw(6, 20, "++++++++++") // which becomes a pentadecathlon
		for column := 500; column < 5000; column += 900 {
			p.Draw(0, column, enginetest.Block...)
		}
		p.FindRepeat(limit, config.Budget.Limit())
	}
}

// A grid that takes long passes at full scale is too large for the reference. But after n generations, a
// cell depends only on those within n of it.
func TestLongPassesAtTheCornersOfTilesAndOfTheGrid(t *testing.T) {
	const n, side = 2*longPass + 1, 60
	for _, k := range kernel.Available() {
		config := enginetest.Config(4099, 4101, space.Hard)
		config.Kernel, config.Rule, config.Workers = k, k.Life(), 2
		s, soup := New(config), store.NewSoup(config.Area, 1, 0.4)
		filled := s.Fill(t.Context(), s.Area, soup)
		if _, _, err := store.AdvanceBy(t.Context(), s, n, store.Watch{}); filled != nil || err != nil || s.deepest != longPass {
			t.Fatalf("in passes of up to %d: %v, %v", s.deepest, filled, err)
		}
		for _, top := range []int{0, s.Height - side/2, s.Area.Rows - side} {
			for _, left := range []int{0, s.Width - side/2, s.Area.Columns - side} {
				part := space.Rect{Top: top, Left: left, Rows: side, Columns: side}.Grown(n).Intersect(s.Area)
				u, start := lifetest.New(part.Rows, part.Columns), soup.Draw(part, nil)
				for i := range part.Rows * part.Columns {
					u.Cells[i/part.Columns][i%part.Columns] = start.Run(part.Top+i/part.Columns, part.Left+i%part.Columns, 1) != 0
				}
				for range n {
					u.Step()
				}
				for i := range side * side {
					if row, column := top+i/side, left+i%side; s.Alive(row, column) != u.Cells[row-part.Top][column-part.Left] {
						t.Fatalf("%s: cell (%d, %d) is wrong", k.Name, row, column)
					}
				}
			}
		}
	}
}

func TestTilesThatHaveDiedGiveUpTheirBuffers(t *testing.T) {
	config := enginetest.Config(300, 700, space.Hard)
	s := newAtScale(config, smallScale)
	if err := s.Fill(t.Context(), s.Area, store.NewSoup(s.Area, 1, 1)); err != nil {
		t.Fatal(err)
	}
	for range 20 { // the cells are gone after two generations
		if _, _, err := store.AdvanceBy(t.Context(), s, passLength, store.Watch{}); err != nil {
			t.Fatal(err)
		}
	}
	if s.pool.inUse != 0 {
		t.Errorf("%d buffers are in use", s.pool.inUse)
	}
}

// The number of workers decides how wide the margins are.
func TestStoresOfOtherMarginsAreEqual(t *testing.T) {
	var stores [2]*Store
	for i := range stores {
		config := enginetest.Config(16384, 1024, space.Torus)
		config.Workers = 1 + i
		stores[i] = New(config)
		if err := stores[i].Set(5, 5, true); err != nil {
			t.Fatal(err)
		}
	}
	if !stores[0].Equal(stores[1]) {
		t.Error("they differ")
	}
}
