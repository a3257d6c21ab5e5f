// Package picture draws grids as captioned pictures of a viewable size: a PNG of
// one generation, or a GIF of many. A small grid is enlarged, and in a large one
// a pixel shows the density of its cells.
package picture

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
	"slices"

	"lifeboard/bitgrid"
)

// All in pixels.
const (
	longestSide  = 1024
	largestCell  = 24
	thinnestSide = 12
	margin       = 16
	leastWidth   = 560 // for the caption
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

// PNG writes a picture of a grid or, with open edges, of the box around its life.
func PNG(w io.Writer, grid *bitgrid.Grid) error {
	picture, err := newEasel(grid.Bounds()).draw(grid)
	if err != nil {
		return err
	}
	return png.Encode(w, picture)
}

// An easel draws pictures of one area.
type easel struct {
	area         bitgrid.Rect
	shrink       int // cells along the side of a square
	down, across int // squares
	plot, bounds image.Rectangle
	counts       []uint32
}

func newEasel(area bitgrid.Rect) *easel {
	area.Rows, area.Columns = max(area.Rows, 1), max(area.Columns, 1)
	e := &easel{area: area, shrink: 1}
	for (max(area.Rows, area.Columns)-1)/e.shrink >= longestSide {
		e.shrink *= 2
	}
	e.down, e.across = (area.Rows-1)/e.shrink+1, (area.Columns-1)/e.shrink+1
	side := min(longestSide/max(e.down, e.across), largestCell)
	size := image.Pt(max(e.across*side, thinnestSide), max(e.down*side, thinnestSide))
	width := max(size.X, leastWidth) + 2*margin
	e.plot = image.Rectangle{Max: size}.Add(image.Pt((width-size.X)/2, margin))
	e.bounds = image.Rect(0, 0, width, e.plot.Max.Y+captionHeight(e.shrink > 1))
	return e
}

// newSquareEasel returns the easel of a square around an area, with at least some
// cells a side. The pictures of all such squares have one size.
func newSquareEasel(area bitgrid.Rect, least int) *easel {
	side := 64 // the least power of two whose cells fill the longest side
	for side < max(area.Rows, area.Columns, least) && side < math.MaxInt/4 {
		side *= 2
	}
	e := newEasel(bitgrid.Rect{Top: area.Top - (side-area.Rows)/2, Left: area.Left - (side-area.Columns)/2, Rows: side, Columns: side})
	e.bounds.Max.Y = e.plot.Max.Y + captionHeight(true)
	return e
}

func (e *easel) draw(grid *bitgrid.Grid) (_ *image.Paletted, err error) {
	if e.counts, err = grid.Populations(e.area, e.shrink, e.counts); err != nil {
		return nil, err
	}
	densities := e.densities()
	s := scaleOf(densities)
	ink := image.NewAlpha(e.bounds)
	fill(ink, e.plot.Inset(-1), borderInk)
	side := e.plot.Dx() / e.across
	ruled := side >= 6 && e.plot.Dy() == side*e.down
	for y := range e.plot.Dy() {
		squares, pixels := densities[y*e.down/e.plot.Dy()*e.across:], ink.Pix[ink.PixOffset(e.plot.Min.X, e.plot.Min.Y+y):]
		for x := range e.plot.Dx() {
			pixels[x] = s.ink(squares[x*e.across/e.plot.Dx()])
			if ruled && (x > 0 && x%side == 0 || y > 0 && y%side == 0) {
				pixels[x] = lineInk
			}
		}
	}
	e.caption(ink, grid, s)
	return &image.Paletted{Pix: ink.Pix, Stride: ink.Stride, Rect: ink.Rect, Palette: palette}, nil
}

func fill(ink *image.Alpha, box image.Rectangle, amount uint8) {
	draw.Draw(ink, box, image.NewUniform(color.Alpha{amount}), image.Point{}, draw.Src)
}

// densities allows for the squares that the area cuts short.
func (e *easel) densities() []float32 {
	densities := make([]float32, len(e.counts))
	for i, count := range e.counts {
		rows, columns := min(e.shrink, e.area.Rows-i/e.across*e.shrink), min(e.shrink, e.area.Columns-i%e.across*e.shrink)
		densities[i] = float32(count) / float32(rows) / float32(columns)
	}
	return densities
}

// A scale is the range of densities that the ink is spread over.
type scale struct{ least, most float32 }

// scaleOf leaves out the extremes, which would flatten all the rest.
func scaleOf(densities []float32) scale {
	var live []float32
	for _, density := range densities {
		if density > 0 {
			live = append(live, density)
		}
	}
	if len(live) == 0 {
		return scale{0, 1}
	}
	slices.Sort(live)
	return scale{live[len(live)/200], live[len(live)-1-len(live)/200]}
}

// ink keeps to a few levels, which compress well, and always shows life.
func (s scale) ink(density float32) uint8 {
	const steps = 15
	switch {
	case density == 0:
		return 0
	case density >= s.most:
		return 255
	default:
		return uint8(faintestInk + int(steps*max(density-s.least, 0)/max(s.most-s.least, 1e-30)+0.5)*(255-faintestInk)/steps)
	}
}
