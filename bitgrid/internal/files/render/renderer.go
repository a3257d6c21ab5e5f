package render

import (
	"image"
	"math"
	"slices"

	"lifeboard/bitgrid"
)

// A renderer draws pictures of one area.
type renderer struct {
	area         bitgrid.Rect
	shrink       int // cells along the side of a square
	down, across int // squares
	plot, bounds image.Rectangle
	counts       []uint32
	glyphs       glyphs
}

func newRenderer(area bitgrid.Rect) *renderer {
	area.Rows, area.Columns = max(area.Rows, 1), max(area.Columns, 1)
	e := &renderer{area: area, shrink: 1, glyphs: glyphs{}}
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

// newSquareRenderer returns the renderer of a square around an area, with at least some
// cells a side. The pictures of all such squares have one size.
func newSquareRenderer(area bitgrid.Rect, least int) *renderer {
	side := 64 // the least power of two whose cells fill the longest side
	for side < max(area.Rows, area.Columns, least) && side < math.MaxInt/4 {
		side *= 2
	}
	e := newRenderer(bitgrid.Rect{Top: area.Top - (side-area.Rows)/2, Left: area.Left - (side-area.Columns)/2, Rows: side, Columns: side})
	e.bounds.Max.Y = e.plot.Max.Y + captionHeight(true)
	return e
}

// draw draws a grid, over an old picture of the same size if there is one.
func (e *renderer) draw(grid *bitgrid.Grid, old *image.Paletted) (picture *image.Paletted, err error) {
	if e.counts, err = grid.Populations(e.area, e.shrink, e.counts); err != nil {
		return nil, err
	}
	picture = old
	if picture == nil {
		picture = image.NewPaletted(e.bounds, palette)
	}
	clear(picture.Pix)
	ink, s := &image.Alpha{Pix: picture.Pix, Stride: picture.Stride, Rect: picture.Rect}, e.scale()
	fill(ink, e.plot.Inset(-1), borderInk)
	line := func(y int) []uint8 { return ink.Pix[ink.PixOffset(e.plot.Min.X, e.plot.Min.Y+y):][:e.plot.Dx()] }
	ruled := e.plot.Dx()/e.across >= leastRuledCell && e.plot.Dx()*e.down == e.plot.Dy()*e.across
	blank := make([]uint8, e.plot.Dx())
	for across := 1; ruled && across < e.across; across++ {
		blank[across*len(blank)/e.across] = lineInk
	}
	var population int64
	for down := range e.down {
		top, bottom := pixelsOf(down, e.down, e.plot.Dy())
		pixels := line(top)
		copy(pixels, blank)
		population += e.drawSquares(pixels, down, s, ruled)
		for y := top + 1; y < bottom; y++ {
			copy(line(y), pixels)
		}
		if ruled && down > 0 {
			fill(ink, image.Rect(0, top, len(pixels), top+1).Add(e.plot.Min), lineInk)
		}
	}
	e.caption(ink, grid, population, s)
	return picture, nil
}

// pixelsOf returns where one of some squares begins and ends along a side of the plot.
func pixelsOf(square, squares, side int) (from, to int) {
	return (square*side + squares - 1) / squares, ((square+1)*side + squares - 1) / squares
}

// drawSquares inks the live squares of a row on one line of pixels, and returns their population.
func (e *renderer) drawSquares(pixels []uint8, down int, s scale, ruled bool) (population int64) {
	for across, count := range e.counts[down*e.across:][:e.across] {
		if count == 0 {
			continue
		}
		population += int64(count)
		left, right := pixelsOf(across, e.across, len(pixels))
		if ruled && across > 0 {
			left++
		}
		for ink := s.ink(e.density(down, across)); left < right; left++ {
			pixels[left] = ink
		}
	}
	return population
}

func fill(ink *image.Alpha, box image.Rectangle, amount uint8) {
	box = box.Intersect(ink.Rect)
	if box.Empty() {
		return
	}
	line := ink.Pix[ink.PixOffset(box.Min.X, box.Min.Y):][:box.Dx()]
	for x := range line {
		line[x] = amount
	}
	for y := box.Min.Y + 1; y < box.Max.Y; y++ {
		copy(ink.Pix[ink.PixOffset(box.Min.X, y):], line)
	}
}

// density allows for the squares that the area cuts short.
func (e *renderer) density(down, across int) float32 {
	rows, columns := min(e.shrink, e.area.Rows-down*e.shrink), min(e.shrink, e.area.Columns-across*e.shrink)
	return float32(e.counts[down*e.across+across]) / float32(rows) / float32(columns)
}

// A scale is the range of densities that the ink is spread over.
type scale struct{ least, most float32 }

// scale leaves out the extremes, which would flatten all the rest.
func (e *renderer) scale() scale {
	var live []float32
	for i := 0; e.shrink > 1 && i < len(e.counts); i++ {
		if e.counts[i] > 0 {
			live = append(live, e.density(i/e.across, i%e.across))
		}
	}
	if len(live) == 0 {
		return scale{0, 1}
	}
	slices.Sort(live)
	extremes := len(live) / 200 // half a percent at each end
	return scale{live[extremes], live[len(live)-1-extremes]}
}

// ink keeps to a few levels, which compress well, and always shows live cells.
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
