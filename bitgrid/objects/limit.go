package objects

import (
	"errors"

	"lifeboard/bitgrid"
)

// A populationLimit notes the first generation, up to some last one, that has too many live cells.
type populationLimit struct {
	most, until int64 // with most at 0, there is no limit
	above       *int64
}

var errAbove = errors.New("the population is above the greatest")

func (l *populationLimit) note(generation, population int64) {
	if l.most > 0 && population > l.most && generation <= l.until && l.above == nil {
		l.above = new(generation)
	}
}

// advance advances the universe that is being counted, or a copy of it. It returns errAbove once that has had too many live cells.
func (s *checker) advance(grid *bitgrid.Grid, n int64) error {
	if s.most <= 0 {
		return grid.Advance(s.ctx, n)
	}
	// In short steps, since a population may grow quickly.
	for ; n > 0 && s.above == nil; n -= shortStride {
		if _, err := grid.AdvanceWatching(s.ctx, min(n, shortStride), bitgrid.Watch{Census: s.note}); err != nil {
			return err
		}
	}
	if s.above != nil {
		return errAbove
	}
	return nil
}
