package bitgrid

import (
	"context"
	"fmt"

	"lifeboard/bitgrid/internal/engine/store"
)

// A Soup is a random field of cells. Each cell is a function of the seed, the
// density, its row and its column alone, the same in every release.
// docs/commands.md defines it.
type Soup struct {
	Seed    uint64
	Density float64 // from 0 to 1
}

// NewSoup returns a grid that is all soup or, where it is endless, has one of the config's rows and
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
		return store.Kill(g.state.Cells, own, new([]uint64))
	}
	if err := g.CheckMemory(area); err != nil {
		return err
	}
	return g.state.Cells.Fill(ctx, own, field)
}
