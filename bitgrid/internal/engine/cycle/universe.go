package cycle

import (
	"context"
	"fmt"

	"lifeboard/bitgrid/internal/engine/store"
)

// A Universe is a store at some generation.
type Universe[S store.Store] struct {
	Cells      S
	Generation int64
}

func (u *Universe[S]) advance(ctx context.Context, n int64, watch store.Watch) error {
	advanced, _, err := store.AdvanceBy(ctx, u.Cells, n, watch.After(u.Generation))
	u.Generation += advanced
	if err != nil {
		return fmt.Errorf("at generation %d: %w", u.Generation, err)
	}
	return nil
}

func (u *Universe[S]) advanceTo(ctx context.Context, generation int64) error {
	return u.advance(ctx, generation-u.Generation, store.Watch{})
}

func (u *Universe[S]) copy(from *Universe[S]) error {
	u.Generation = from.Generation
	return u.Cells.Copy(from.Cells)
}

func (u *Universe[S]) sample() sample {
	return sample{u.Generation, u.Cells.Fingerprint()}
}
