package sparse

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
	if advanced, _, err := p.Advance(t.Context(), 12e15, store.Watch{}); advanced != 12e15 {
		t.Errorf("one call advanced %d: %v", advanced, err)
	}
}
