// Package picture draws grids as captioned pictures of a viewable size: a PNG of
// one generation, or a GIF of many. A small grid is enlarged, and in a large one
// a pixel shows the density of its cells.
package picture

import (
	"io"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/render"
)

// PNG writes a picture of a grid or, with open edges, of the box around its live cells.
func PNG(w io.Writer, grid *bitgrid.Grid) error { return PNGOf(w, grid, grid.Bounds()) }

// PNGOf writes a picture of an area of a grid. Its time does not depend on the rest of the grid.
func PNGOf(w io.Writer, grid *bitgrid.Grid, area bitgrid.Rect) error {
	return render.PNG(w, grid, area)
}

// A GIF writes an animation a frame at a time, in constant memory. It plays ten
// frames a second, rests on the last, and repeats.
type GIF struct{ encoder *render.GIF }

// NewGIF begins an animation of an area.
func NewGIF(w io.Writer, area bitgrid.Rect) *GIF {
	return &GIF{render.NewGIF(w, render.View{Area: area})}
}

// Add adds a grid's current generation.
func (g *GIF) Add(grid *bitgrid.Grid) error { return g.encoder.Add(grid) }

// Close finishes the animation, which needs at least one frame.
func (g *GIF) Close() error { return g.encoder.Close() }
