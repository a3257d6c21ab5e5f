package bitgrid

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel/geometry"
)

// PassLength is the number of generations in a pass, the unit in which the engine advances.
// Settled regions are skipped only while passes stay the same length, so a long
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
	var start time.Time
	if watch.Within > 0 {
		start = time.Now()
	}
	group := g.setup.Band.Group
	sought := store.Watch{Static: watch.Static && !g.setup.Rule.Flashes()}
	if watch.Census != nil {
		generation := g.state.Generation
		sought.Counts = func(c store.Counts) {
			generation++
			watch.Census(generation, c.Population)
		}
	}
	for n > 0 && !static {
		if err := ctx.Err(); group.Any(err != nil) {
			return false, cmp.Or(err, context.Canceled)
		}
		var advanced int64
		advanced, static, err = g.state.Cells.Advance(ctx, n, sought.After(g.state.Generation))
		if g.state.Generation += advanced; err != nil {
			return false, fmt.Errorf("at generation %d: %w", g.state.Generation, err)
		}
		n -= advanced
		if watch.Within > 0 && n > 0 && group.Any(time.Since(start) >= watch.Within) {
			break
		}
	}
	return static, nil
}

func (g *Grid) checkAdvance(n int64) error {
	if n < 0 || g.state.Generation > math.MaxInt64-n {
		return fmt.Errorf("cannot advance %d generations from generation %d", n, g.state.Generation)
	}
	return nil
}
