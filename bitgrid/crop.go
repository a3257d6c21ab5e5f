package bitgrid

import (
	"context"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
)

// Crop returns a new grid of the cells in an area, with the same rule and generation. With
// open edges they keep their places, and with any others the area becomes the whole grid.
// The crop shares the memory limit, as a clone does.
//
// Every process of a [Cluster] must call it, and each gets the whole crop, as a grid that is not shared.
func (g *Grid) Crop(ctx context.Context, area Rect, edges Edges) (*Grid, error) {
	if err := g.setup.CheckCrop(area); err != nil {
		return nil, err
	}
	config := g.config
	config.Rows, config.Columns, config.Edges, config.Engine = area.Rows, area.Columns, edges, g.Share()
	config.Cluster = nil
	var by space.Point // from the area to its place in the crop
	if edges != Open {
		by = area.Corner().Times(-1)
	}
	if g.setup.Band.Joined() {
		return g.gather(ctx, area, by, config)
	}
	const tinyBytes = 1 << 20
	if g.state.Cells.Need(area) <= tinyBytes { // which is possible even if a tree has left no room at all
		config.budget, config.MaxMemory = nil, max(config.MaxMemory, 8*tinyBytes)
	} else if err := g.setup.Budget.Check(g.state.Cells.TileBytes(area)); err != nil {
		return nil, err
	}
	crop, err := New(config)
	if err != nil {
		return nil, err
	}
	crop.state.Generation = g.state.Generation
	if err := store.Transfer(crop.state.Cells, g.state.Cells, area, by, ctx.Err); err != nil {
		return nil, err
	}
	return crop, nil
}
