package bitgrid

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"
)

// Advance moves the grid n generations on.
//
// If ctx ends, or the universe outgrows its memory or [MaxSide], it returns an
// error and leaves the grid whole at the generation that it reached.
func (g *Grid) Advance(ctx context.Context, n int64) error {
	_, err := g.AdvanceWatching(ctx, n, Watch{})
	return err
}

// A Watch says what to look for in the generations that a grid goes through.
type Watch struct {
	// Static stops at the first generation that equals the one before it.
	Static bool
	// Census, if set, is given the population of each new generation, in order.
	// It must not use the grid.
	Census func(generation, population int64)
	// Within, if it is not 0, stops early once about this much time has passed,
	// but not before some generations have. A caller that goes on from there
	// loses no speed.
	Within time.Duration
}

// AdvanceWatching is [Grid.Advance] with a watch. It reports whether it stopped
// at a static generation, which may be the last that it was asked for.
func (g *Grid) AdvanceWatching(ctx context.Context, n int64, watch Watch) (static bool, err error) {
	if n < 0 || g.generation > math.MaxInt64-n {
		return false, fmt.Errorf("cannot advance %d generations from generation %d", n, g.generation)
	}
	start := time.Now()
	for n > 0 && !static {
		if err := ctx.Err(); g.anywhere(err != nil) {
			return false, cmp.Or(err, context.Canceled)
		}
		length := int(min(n, int64(g.reach)))
		if err = g.exchangeHalos(); err == nil {
			g.plan(passKind{length, watch.Census != nil})
			err = g.checkRoom()
		}
		if err != nil {
			return false, fmt.Errorf("at generation %d: %w", g.generation, err)
		}

		// A universe that turns static stays so, and the whole pass does no harm.
		advanced := int64(length)
		if !watch.Static {
			g.witness = witness{} // nothing keeps it true through this pass
		} else if first := g.firstStatic(); first > 0 {
			static, advanced = true, int64(first)
		}
		if !static && watch.Census == nil && !g.anywhere(len(g.awake) > 0) {
			advanced = n - n%advanced // every further pass would end as the last did
		}
		g.pass()

		if watch.Census != nil {
			g.reportCensus(int(advanced), watch.Census)
		}
		g.generation += advanced
		n -= advanced
		if watch.Within > 0 && g.anywhere(time.Since(start) >= watch.Within) {
			break
		}
	}
	return static, nil
}

// checkRoom makes sure that the planned pass can finish.
func (g *Grid) checkRoom() error {
	if g.config.Edges == Open && max(g.extent.Rows, g.extent.Columns) > MaxSide {
		if box := g.LiveBounds(); max(box.Rows, box.Columns) > MaxSide {
			return fmt.Errorf("the pattern has spread over more than %d cells a side", MaxSide)
		}
	}
	if g.config.Edges == Open && !g.area.Contains(g.extent) {
		return fmt.Errorf("the pattern has moved more than %d cells from the origin", maxCoordinate)
	}

	// A result waits until the tiles below it are done, so the results of two
	// rows of tiles can be waiting, and of three more for each further lane,
	// besides those around each worker's band.
	var empty, uncounted, inRow, waiting, above int
	for i, t := range g.awake {
		if t.cells == nil {
			empty++
		}
		if g.kind.census && t.counts == nil {
			uncounted++
		}
		if i > 0 && t.row != g.awake[i-1].row {
			above, inRow = inRow, 0
		}
		inRow++
		waiting = max(waiting, 2*min(above, inRow))
	}
	crew := g.crew(len(g.awake), len(g.awake))
	waiting = min(waiting*(min(g.lanes(), crew)*3-1)/2+3*g.longestBand()*crew, len(g.awake)-empty)
	return g.pool.check(int64(empty+waiting), int64(uncounted)*countsBytes)
}
