package bitgrid

import (
	"errors"
	"fmt"
	"math"
	"math/bits"

	"lifeboard/bitgrid/internal/collective"
	"lifeboard/bitgrid/internal/plane"
)

// Crop returns a new grid of the cells in an area, with the same rule and generation. With
// open edges they keep their places, and with any others the area becomes the whole grid.
// A large crop shares the memory limit, as a clone does.
func (g *Grid) Crop(area Rect, edges Edges) (*Grid, error) {
	if err := g.config.CheckCrop(area); err != nil {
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
		err = g.copyArea(area, crop, to)
	}
	if err != nil {
		crop.Clear()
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

// copyArea writes the life in an area over dead cells of another grid.
func (g *Grid) copyArea(area Rect, other *Grid, to Rect) error {
	var b plane.Bitmap
	for _, patch := range g.cells.Patches(plane.Rect(area)) {
		b = plane.NewBitmap(patch.Intersect(plane.Rect(area)), b.Cells)
		g.cells.Read(b)
		if err := other.WriteRows(Rect{b.Top - area.Top + to.Top, b.Left - area.Left + to.Left, b.Rows, b.Columns}, b.Cells); err != nil {
			return err
		}
	}
	return nil
}

// CheckCrop returns an error if an area is no part of such a grid that one process could crop.
func (c Config) CheckCrop(area Rect) error {
	whole := Rect(plane.NewUniverse(c.Rows, c.Columns, plane.Edges(c.Edges)).Area)
	switch {
	case collective.Of(c.Cluster).Joined():
		return errors.New("a grid that several processes share cannot be cropped")
	case area.Empty() || max(area.Rows, area.Columns) > MaxSide:
		return fmt.Errorf("each side of a crop must be from 1 to %d", MaxSide)
	case whole.Contains(area):
		return nil
	case c.Edges == Open:
		return errors.New("the crop is too far from the origin")
	}
	return fmt.Errorf("a crop of %d rows and %d columns from row %d, column %d reaches outside the grid of %d rows and %d columns",
		area.Rows, area.Columns, area.Top, area.Left, c.Rows, c.Columns)
}
