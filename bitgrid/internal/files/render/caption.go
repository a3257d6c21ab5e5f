package render

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"lifeboard/bitgrid"
)

const lineHeight = 24

var typeface = sync.OnceValue(func() *opentype.Font {
	parsed, _ := opentype.Parse(goregular.TTF) // it is built in
	return parsed
})

func captionHeight(shrunk bool) int {
	if shrunk {
		return 3*lineHeight + margin
	}
	return 2*lineHeight + margin
}

// glyphs keeps the letters that have been drawn, since outlines are slow to fill.
type glyphs map[rune]glyph

type glyph struct {
	ink     *image.Alpha // around the pen's place
	advance int
}

// write writes a text from a place on its baseline, and returns where it ends.
func (all glyphs) write(ink *image.Alpha, pen image.Point, text string) image.Point {
	var face font.Face
	for _, letter := range text {
		g, known := all[letter]
		if !known {
			if face == nil {
				face, _ = opentype.NewFace(typeface(), &opentype.FaceOptions{Size: 15, DPI: 72, Hinting: font.HintingFull}) // the options are valid
			}
			box, mask, at, advance, _ := face.Glyph(fixed.Point26_6{}, letter) // it has all of ours
			g = glyph{image.NewAlpha(box), advance.Round()}
			draw.Draw(g.ink, box, mask, at, draw.Src)
			all[letter] = g
		}
		draw.Draw(ink, g.ink.Rect.Add(pen), g.ink, g.ink.Rect.Min, draw.Over)
		pen.X += g.advance
	}
	return pen
}

// caption says what the picture is of and, if it is shrunk, what its ink means.
func (e *renderer) caption(ink *image.Alpha, grid *bitgrid.Grid, inView int64, s scale) {
	pen := e.plot.Max
	line := func(format string, args ...any) {
		pen = e.glyphs.write(ink, image.Pt(margin, pen.Y+lineHeight), fmt.Sprintf(format, args...))
	}
	switch {
	case e.area.Contains(grid.Bounds()):
		line("Generation %d, population %d", grid.Generation(), grid.Population())
	case e.shrink > math.MaxUint16 && slices.Contains(e.counts, math.MaxUint32):
		line("Generation %d, population %d or more in view", grid.Generation(), inView)
	default:
		line("Generation %d, population %d in view", grid.Generation(), inView)
	}
	config, place := grid.Config(), ""
	if !config.Edges.IsFinite() || e.area != grid.Bounds() {
		place = fmt.Sprintf(" from row %d, column %d", e.area.Top, e.area.Left)
	}
	line("%d × %d cells%s, %v edges, %v", e.area.Rows, e.area.Columns, place, config.Edges, config.Rule)
	if e.shrink == 1 {
		return
	}

	const barWidth, gap = 128, 8
	percent := func(density float32) string {
		text := strconv.FormatFloat(100*float64(density), 'g', 3, 32) + "%"
		if float64(density)*float64(e.shrink)*float64(e.shrink) >= 0.999*math.MaxUint32 { // where a count stops
			return text + " or more"
		}
		return text
	}
	line("Density in squares of %d × %[1]d:   %s", e.shrink, percent(s.least))
	left := pen.X + gap
	for x := range barWidth {
		fill(ink, image.Rect(left+x, pen.Y-11, left+x+1, pen.Y+1), s.ink(s.least+(s.most-s.least)*float32(x)/(barWidth-1)))
	}
	e.glyphs.write(ink, image.Pt(left+barWidth+gap, pen.Y), percent(s.most))
}
