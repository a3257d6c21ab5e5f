package bitgrid

import (
	"math"
	"math/bits"

	"lifeboard/bitgrid/internal/plane"
	"lifeboard/bitgrid/internal/store"
)

// Crop returns a new grid of the cells in an area, with the same rule and generation. With
// open edges they keep their places, and with any others the area becomes the whole grid.
// A large crop shares the memory limit, as a clone does.
func (g *Grid) Crop(area Rect, edges Edges) (*Grid, error) {
	if err := g.setup.Band.CheckCrop(g.setup.Universe, plane.Rect(area)); err != nil {
		return nil, err
	}
	config := g.config
	config.Rows, config.Columns, config.Edges, config.budget = area.Rows, area.Columns, edges, g.setup.Budget
	if g.cells.Need(plane.Rect(area)) <= smallBytes { // a tree may have left no room at all
		config.budget, config.MaxMemory = nil, max(config.MaxMemory, 4*smallBytes)
	}
	crop, err := New(config)
	if err != nil {
		return nil, err
	}
	crop.generation = g.generation
	to := area
	if edges != Open {
		to = crop.Bounds()
	}
	if !g.Unfolds() && !g.isSparseIn(area) {
		err = crop.CheckMemory(to)
	}
	if err == nil {
		err = store.Transfer(crop.cells, g.cells, plane.Rect(area), plane.Rect(to).Corner().Minus(plane.Rect(area).Corner()), nil)
	}
	if err != nil {
		return nil, err
	}
	return crop, nil
}

// isSparseIn reports whether an area has so few live cells that there is room to list their patches.
func (g *Grid) isSparseIn(area Rect) bool {
	const squares, patchBytes = 64, 128
	counts, err := g.Populations(area, 1<<bits.Len(uint(max(area.Rows, area.Columns)/squares)), nil)
	var population int64
	for _, count := range counts {
		population += int64(count)
	}
	return err == nil && population < min(math.MaxUint32, g.setup.Budget.Limit()/patchBytes)
}
