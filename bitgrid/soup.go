package bitgrid

import (
	"context"
	"fmt"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
)

// A Soup is a random field of cells. Each cell is a function of the seed, the
// density, its row and its column alone, the same in every release.
// docs/commands.md defines it.
type Soup struct {
	Seed    uint64
	Density float64 // from 0 to 1
}

// NewSoup returns a grid that is all soup or, with open edges, has one of the config's rows and
// columns around the origin.
func NewSoup(ctx context.Context, config Config, soup Soup) (*Grid, error) {
	g, err := New(config)
	if err != nil {
		return nil, err
	}
	if err := g.FillSoup(ctx, store.SoupArea(config.Rows, config.Columns, config.Edges), soup); err != nil {
		g.Clear()
		return nil, err
	}
	return g, nil
}

// FillSoup replaces the cells in area with a soup, whose rows and columns count
// from the area's top left cell. If ctx ends first, the area is partly filled.
func (g *Grid) FillSoup(ctx context.Context, area Rect, soup Soup) error {
	if !(soup.Density >= 0 && soup.Density <= 1) {
		return fmt.Errorf("a density of %v is not possible: it must be from 0 to 1", soup.Density)
	}
	if max(area.Rows, area.Columns) > MaxSide {
		return fmt.Errorf("a soup may have at most %d cells a side", MaxSide)
	}
	if err := g.checkInside(area); err != nil {
		return err
	}
	field, own := store.NewSoup(area, soup.Seed, soup.Density), area.Intersect(g.Band())
	if field.Dead() {
		return g.kill(own)
	}
	if err := g.CheckMemory(area); err != nil {
		return err
	}
	return g.state.Cells.Fill(ctx, own, field)
}

// kill kills the cells of an area, at no cost where there are none.
func (g *Grid) kill(area space.Rect) error {
	var dead space.Bitmap
	for _, patch := range g.state.Cells.Patches(area) {
		dead = space.NewBitmap(patch.Intersect(area), dead.Cells)
		if err := g.state.Cells.Write(dead.Rect, dead); err != nil {
			return err
		}
	}
	return nil
}
