package lanes

import (
	"testing"

	"lifeboard/bitgrid/internal/engine/enginetest"
	"lifeboard/bitgrid/internal/engine/store"
)

func TestConformance(t *testing.T) {
	enginetest.RunMany(t, Holds, func(config store.Config, goal enginetest.Goal, starts [][]uint64, end func(int, enginetest.End)) {
		r := New(config, Goal(goal))
		for _, part := range [][2]int{{0, 3}, {3, len(starts)}} { // the second meets what the first has left
			r.Run(t.Context(), part[1]-part[0], func(i int) []uint64 { return starts[part[0]+i] }, func(i int, e End) { end(part[0]+i, enginetest.End(e)) })
		}
	})
}
