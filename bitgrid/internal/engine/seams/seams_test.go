package seams

import (
	"testing"

	"lifeboard/bitgrid/internal/engine/dense"
	"lifeboard/bitgrid/internal/engine/enginetest"
	"lifeboard/bitgrid/internal/engine/small"
	"lifeboard/bitgrid/internal/engine/sparse"
	"lifeboard/bitgrid/internal/engine/store"
)

func TestConformance(t *testing.T) {
	enginetest.Run(t, new(Over(func(config store.Config) store.Store {
		for _, e := range []*store.Engine{&small.Engine, &sparse.Engine} {
			if e.Holds(config) && (config.Area.Rows+config.Area.Columns)%3 != 0 {
				return e.New(config)
			}
		}
		return dense.Engine.New(config)
	})))
}
