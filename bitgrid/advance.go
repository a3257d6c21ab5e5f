package bitgrid

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/words"
)

// PassLength is the number of generations in a pass, the unit in which the engine advances.
// In a dense pattern, settled regions are skipped only while passes stay the same length, so a long
// run that is advanced piece by piece is fastest in multiples of it. Its value may
// change from one release to the next.
const PassLength = geometry.PassLength

// Advance moves the grid n generations on.
//
// If ctx ends, or the universe outgrows its memory or the plane, it returns an
// error and leaves the grid whole at the generation that it reached.
func (g *Grid) Advance(ctx context.Context, n int64) error {
	_, err := g.AdvanceWatching(ctx, n, Watch{})
	return err
}

// A Watch says what to look for in the generations that a grid goes through.
type Watch struct {
	// Static stops at the first generation that equals the one before it. None does under a rule
	// with B0 and without S8, whose empty space flashes.
	Static bool
	// Census, if set, is given the population of each new generation, in order.
	// It must not use the grid.
	Census func(generation, population int64)
	// Activity, if set, is likewise given the cells that were born and that died in the step into each, just before Census.
	Activity func(generation, births, deaths int64)
	// MaxPopulation, if it is above 0, stops at the first new generation that has more live cells. That takes a copy of
	// the grid during the call, or else single steps.
	MaxPopulation int64
	// Within, if it is not 0, stops early once about this much time has passed,
	// perhaps within a long jump and so with no generation done. A caller that goes on from there
	// loses no speed.
	Within time.Duration
}

// AdvanceWatching is [Grid.Advance] with a watch. It reports whether it stopped
// at a static generation, which may be the last that it was asked for.
func (g *Grid) AdvanceWatching(ctx context.Context, n int64, watch Watch) (static bool, err error) {
	if err := g.checkAdvance(n); err != nil {
		return false, err
	}
	a := advance{Grid: g, Watch: watch, goal: g.state.Generation + n}
	if watch.Within > 0 {
		a.start = time.Now()
	}
	if n > 0 && (watch.Census != nil || watch.Activity != nil || watch.MaxPopulation > 0) {
		return (&countingAdvance{advance: a}).run(ctx)
	}
	for over := n == 0; !over; {
		static, over, err = a.step(ctx, a.goal-g.state.Generation, store.Watch{})
	}
	return static, err
}

// An advance is one call of [Grid.AdvanceWatching].
type advance struct {
	*Grid
	Watch
	goal  int64
	start time.Time
}

// step advances by as many generations as suit the engine, up to n, and reports whether the advance is then over.
func (a *advance) step(ctx context.Context, n int64, sought store.Watch) (static, over bool, err error) {
	group := a.setup.Band.Group
	if err := ctx.Err(); group.Any(err != nil) {
		return false, true, cmp.Or(err, context.Canceled)
	}
	sought.Static = a.Static && !a.setup.Rule.Flashes()
	advanced, static, err := a.state.Cells.Advance(ctx, n, sought.After(a.state.Generation))
	a.state.Generation += advanced
	if err != nil {
		return false, true, fmt.Errorf("at generation %d: %w", a.state.Generation, err)
	}
	return static, static || a.state.Generation == a.goal || a.Within > 0 && group.Any(time.Since(a.start) >= a.Within), nil
}

func (g *Grid) checkAdvance(n int64) error {
	if n < 0 || g.state.Generation > math.MaxInt64-n {
		return fmt.Errorf("cannot advance %s from generation %d", words.Counted(n, "generation"), g.state.Generation)
	}
	return nil
}
