package bitgrid

import (
	"context"

	"lifeboard/bitgrid/internal/store"
)

// An echo lets a grid that has no tree skip through a cycle. It is a copy of an earlier
// generation, which the grid is compared with now and then. The copy is renewed after ever
// longer waits, so that it comes to lie on any cycle, and waits for its whole period.
type echo struct {
	copied     *Grid
	next, wait int64 // the generation of the next comparison, and how many the copy gets
	compared   int64
}

const (
	// echoStride is a multiple of the usual periods, beside which a comparison costs nothing.
	echoStride = 16 * 9 * 5 * 7 * 11
	// mostEcho is the most memory for the copy.
	mostEcho = 64 << 20
)

func (e *echo) forget() {
	if e.copied != nil {
		e.copied.Clear()
		*e = echo{}
	}
}

// echoes reports whether the grid should listen for a cycle, with n generations to go.
func (g *Grid) echoes(n int64, watch store.Watch) bool {
	if n < 4*echoStride || watch.Census != nil || g.setup.Band.Joined() {
		return false
	}
	return (g.block() != nil || g.config.Edges == Torus) && g.cells.Bytes() <= min(mostEcho, g.setup.Budget.Limit()/8)
}

// leap is the store's, with whole cycles skipped.
func (g *Grid) leap(ctx context.Context, n int64, watch store.Watch) (advanced int64, static bool, err error) {
	e := &g.echo
	if !g.echoes(n, watch) {
		e.forget()
		return g.cells.Leap(ctx, n, watch)
	}
	if e.copied != nil && g.generation == e.next {
		period := g.generation - e.copied.generation
		if period <= n && g.Equal(e.copied) {
			e.forget()
			return n - n%period, false, nil
		}
		e.compared, e.next = e.compared+1, g.generation+echoStride
	}
	if e.compared >= e.wait {
		wait := 2*e.wait + 1
		e.forget()
		copied, err := g.Clone()
		if err != nil {
			return g.cells.Leap(ctx, n, watch)
		}
		*e = echo{copied: copied, next: g.generation + echoStride, wait: wait}
	}
	return g.cells.Leap(ctx, e.next-g.generation, watch)
}
