package bitgrid

import (
	"lifeboard/bitgrid/internal/auto"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/sparse"
	"lifeboard/bitgrid/internal/tiled"
)

// TileSize lets tests put things on the borders of tiles.
func (g *Grid) TileSize() (height, width int) {
	cells := auto.Engine(g.cells)
	if g.tree() != nil {
		return 256, 256
	}
	if small, ok := cells.(*sparse.Store); ok {
		return small.Height, small.Width
	}
	return cells.(*tiled.Store).Height, cells.(*tiled.Store).Width
}

// In returns an engine that keeps to a layout.
func (e Engine) In(layout auto.Layout) Engine {
	e.layout = layout
	return e
}

func init() { kernel.OfferModel() }
