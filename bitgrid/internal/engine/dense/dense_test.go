package dense

import (
	"testing"

	"lifeboard/bitgrid/internal/engine/enginetest"
	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/lifetest"
)

func TestConformance(t *testing.T) { enginetest.Run(t, &Engine) }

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

// A grid that takes long passes is too large for the reference. But after n generations, a
// cell depends only on those within n of it.
func TestLongPassesAtTheCornersOfTilesAndOfTheGrid(t *testing.T) {
	const n, side = 2*longPass + 1, 60
	for _, k := range kernel.Available() {
		config := enginetest.Config(4099, 4101, space.Hard)
		config.Kernel, config.Rule = k, k.Life()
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
