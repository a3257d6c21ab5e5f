package dense

import (
	"testing"

	"lifeboard/bitgrid/internal/engine/enginetest"
	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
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
