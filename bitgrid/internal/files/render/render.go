// Package render draws and encodes the pictures that package picture describes. It also has
// what only a run needs of them: an animation that zooms out, and one that can be resumed.
package render

import (
	"image/color"
	"image/png"
	"io"

	"lifeboard/bitgrid"
)

// All in pixels.
const (
	longestSide    = 1024
	largestCell    = 24
	leastRuledCell = 6
	thinnestSide   = 12
	margin         = 16
	leastWidth     = 560 // for the caption
)

// A picture is drawn in one ink. A pixel is how much of it there is, from 0 to 255.
const lineInk, borderInk, faintestInk = 28, 100, 40

var palette = func() (p color.Palette) {
	for ink := range 256 {
		// Red fades fastest, which takes the middle of the scale through blue.
		t := float64(ink) / 255
		mix := func(full, weight float64) uint8 { return uint8(255.5 - (255-full)*weight) }
		p = append(p, color.RGBA{mix(0x17, t*(1.6-0.6*t)), mix(0x3a, t), mix(0x6b, t*(0.3+0.7*t)), 0xff})
	}
	return p
}()

// PNG writes a picture of an area of a grid.
func PNG(w io.Writer, grid *bitgrid.Grid, area bitgrid.Rect) error {
	picture, err := newRenderer(area).draw(grid, nil)
	if err != nil {
		return err
	}
	return png.Encode(w, picture)
}
