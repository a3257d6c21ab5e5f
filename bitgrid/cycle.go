package bitgrid

import (
	"context"
	"errors"
	"time"

	"lifeboard/bitgrid/internal/engine/auto"
	"lifeboard/bitgrid/internal/engine/cycle"
)

// A CycleWatch takes part in the search for a cycle. Any part may be left out.
type CycleWatch struct {
	// Follow must advance the grid to a generation, which is not past the first repeat.
	// If it is set, nothing else moves the grid, so it sees every generation.
	Follow func(generation int64) error
	// Progress is told how far the search has looked.
	Progress func(generation int64)
	// MaxPopulation, if it is above 0, stops at the first new generation that has more live cells, unless a repeat comes before.
	MaxPopulation int64

	// Pause is called whenever the grid has moved on, which it then does about once in Within or more often.
	Pause  func() error
	Within time.Duration
	// History, if set, is kept up to date. A later search of the same run can go on with it, from wherever the grid
	// then stands. That one needs Start, the grid at which the first search began, and clears it.
	History *CycleHistory
	Start   *Grid
}

// A CycleHistory is what a search for a cycle knows of earlier generations. It has the methods MarshalText and UnmarshalText.
type CycleHistory = cycle.History

// AdvanceToCycle moves the grid on to the first generation that equals an earlier one,
// from the current one on, and returns the least period. If there is none within n
// generations, it moves the grid n on and returns 0. A moved copy is no repeat.
//
// It needs the memory for three grids. After an error the grid is whole, at a
// generation that is not past the first repeat.
func (g *Grid) AdvanceToCycle(ctx context.Context, n int64, watch CycleWatch) (period int64, err error) {
	if err := g.checkAdvance(n); err != nil {
		return 0, err
	}
	if g.setup.Band.Joined() {
		return 0, errors.New("a grid that several processes share cannot be searched for a cycle")
	}
	if g.search == nil {
		g.search = cycle.NewSearch(&g.state, g.emptyStore, g.setup.Rule, g.setup.Budget.Limit())
	}
	options := cycle.Options[*auto.Store]{Follow: watch.Follow, Progress: watch.Progress, Pause: watch.Pause, Within: watch.Within, History: watch.History, MaxPopulation: watch.MaxPopulation}
	if start := watch.Start; start != nil {
		if start.config != g.config {
			return 0, errors.New("the grid at which the search began has other settings")
		}
		options.Start = &start.state
	}
	return g.search.Find(ctx, n, options)
}
