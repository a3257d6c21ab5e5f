package cycle

import (
	"context"
	"errors"
	"slices"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel/geometry"
)

// After a match, the look-ahead copy is on the cycle. It can then stand for any generation that is on the cycle too, by
// advancing less than a period.
//
//  1. The period is found from fingerprints, as the package describes.
//  2. Of the copies, the latest that is not on the cycle is taken.
//  3. A copy of that goes a pass at a time until it is on the cycle. The original goes to one pass
//     before, and then a generation at a time. It stops where the cycle begins.
//  4. The look-ahead copy goes around the cycle once, to confirm the period on the cells.

var errSameFingerprint = errors.New("two different generations have the same fingerprint, so the search for a cycle cannot go on")

// A cycleOf is a search that has found a match.
type cycleOf[S store.Store] struct {
	*Search[S]
	period int64
	latest int64 // a generation that is on the cycle
}

// finish ends a search whose look-ahead copy matches the sample of an earlier generation.
func (s *Search[S]) finish(ctx context.Context, earlier int64) (period int64, err error) {
	c := cycleOf[S]{Search: s, latest: earlier}
	if err := c.findPeriod(ctx); err != nil {
		return 0, err
	}
	begins, err := c.findBeginning(ctx)
	if err != nil {
		return 0, err
	}
	end := s.limit
	if c.period <= s.limit-begins {
		end, period = begins+c.period, c.period
	}
	if s.Follow != nil {
		return period, s.Follow(end)
	}
	if err := c.standFor(ctx, end); err != nil {
		return 0, err
	}
	*s.universe, *s.ahead = *s.ahead, *s.universe
	return period, nil
}

func (c *cycleOf[S]) findPeriod(ctx context.Context) error {
	matched := c.ahead.Generation
	earlier := c.History.samples[slices.IndexFunc(c.History.samples, func(s sample) bool { return s.generation == c.latest })]
	for _, c.period = range c.History.periods(matched-c.latest, make([]int64, 64)) {
		if c.period == matched-c.latest {
			break // it needs no trying
		}
		if err := c.ahead.advanceTo(ctx, matched+c.period); err != nil || c.ahead.Cells.Fingerprint() == earlier.Fingerprint {
			return err
		}
	}
	return nil
}

// standFor gives the look-ahead copy the number of a generation, and the cells that it has if it is on the cycle.
func (c *cycleOf[S]) standFor(ctx context.Context, generation int64) error {
	err := c.ahead.advance(ctx, ((generation-c.ahead.Generation)%c.period+c.period)%c.period, store.Watch{})
	c.ahead.Generation = generation
	return err
}

// holds reports whether a copy is on the cycle.
func (c *cycleOf[S]) holds(ctx context.Context, u *Universe[S]) (bool, error) {
	err := c.standFor(ctx, u.Generation)
	return err == nil && u.Cells.Equal(c.ahead.Cells), err
}

// enter advances a copy, some generations at a time, until it is on the cycle.
func (c *cycleOf[S]) enter(ctx context.Context, u *Universe[S], step int64) error {
	for {
		if on, err := c.holds(ctx, u); on || err != nil {
			return err
		}
		if u.Generation >= c.latest {
			return errSameFingerprint
		}
		if err := u.advance(ctx, step, store.Watch{}); err != nil {
			return err
		}
	}
}

// findBeginning returns the first generation that is on the cycle.
func (c *cycleOf[S]) findBeginning(ctx context.Context) (int64, error) {
	behind, err := c.lastBefore(ctx)
	if err != nil {
		return 0, err
	}
	if err := behind.advanceTo(ctx, max(behind.Generation, c.beforeCycle, c.noRepeat-c.period)); err != nil {
		return 0, err
	}
	if trial := c.snapshots[0]; c.kept > 0 && trial.copy(behind) == nil {
		if err := c.enter(ctx, trial, geometry.PassLength); err != nil {
			return 0, err
		}
		if err := behind.advanceTo(ctx, max(behind.Generation, trial.Generation-geometry.PassLength)); err != nil {
			return 0, err
		}
	}
	c.dropSnapshots()
	if err := c.enter(ctx, behind, 1); err != nil {
		return 0, err
	}
	if err := c.ahead.advance(ctx, c.period, store.Watch{}); err != nil {
		return 0, err
	}
	if !behind.Cells.Equal(c.ahead.Cells) {
		return 0, errSameFingerprint
	}
	return behind.Generation, nil
}

// lastBefore puts the latest copy that is not on the cycle in the place of the start's, and returns that.
func (c *cycleOf[S]) lastBefore(ctx context.Context) (*Universe[S], error) {
	copies := [...]*Universe[S]{c.snapshots[0], c.snapshots[1], c.universe}
	for i, u := range copies {
		if i >= c.kept && u != c.universe || u.Generation >= c.latest || u.Generation <= c.start.Generation {
			continue
		}
		if u.Generation > max(c.beforeCycle, c.noRepeat-c.period) {
			if on, err := c.holds(ctx, u); err != nil {
				return nil, err
			} else if on {
				continue
			}
		}
		if u != c.universe {
			*c.start, *u = *u, *c.start
		} else if err := c.start.copy(u); err != nil {
			return nil, err
		}
	}
	return c.start, nil
}
