package picture

import (
	"fmt"
	"image"
	"math"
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

// caption says what the picture is of and, if it is shrunk, what its ink means.
func (e *easel) caption(ink *image.Alpha, grid *bitgrid.Grid, s scale) {
	face, _ := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: 15, DPI: 72, Hinting: font.HintingFull}) // the options are valid
	pen := font.Drawer{Dst: ink, Src: image.Opaque, Face: face}
	baseline := e.plot.Max.Y
	line := func(format string, args ...any) {
		baseline += lineHeight
		pen.Dot = fixed.P(margin, baseline)
		pen.DrawString(fmt.Sprintf(format, args...))
	}
	config := grid.Config()
	line("Generation %d, population %d", grid.Generation(), grid.Population())
	line("%d × %d cells, %v edges, %v", e.area.Rows, e.area.Columns, config.Edges, config.Rule)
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
	left := pen.Dot.X.Ceil() + gap
	for x := range barWidth {
		fill(ink, image.Rect(left+x, baseline-11, left+x+1, baseline+1), s.ink(s.least+(s.most-s.least)*float32(x)/(barWidth-1)))
	}
	pen.Dot.X = fixed.I(left + barWidth + gap)
	pen.DrawString(percent(s.most))
}
