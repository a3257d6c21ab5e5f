package bitgrid

import (
	"slices"

	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/tiled"
)

// TileSize lets tests put things on the borders of tiles.
func (g *Grid) TileSize() (height, width int) { return g.cells.(*tiled.Store).TileSize() }

func init() { kernels = append(slices.Clip(kernels), kernel.Model()) }
