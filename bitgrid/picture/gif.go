package picture

import (
	"bytes"
	"image"
	"image/gif"
	"io"

	"lifeboard/bitgrid"
)

// A GIF writes an animation a frame at a time, in constant memory. It plays ten
// frames a second, rests on the last, and repeats.
type GIF struct {
	to      io.Writer
	easel   *easel
	waiting *image.Paletted // the newest frame, which may turn out to be the last
	begun   bool
	widens  bool
}

// NewGIF begins an animation of an area.
func NewGIF(w io.Writer, area bitgrid.Rect) *GIF { return &GIF{to: w, easel: newEasel(area)} }

// NewWideningGIF begins an animation of a square around an area. Whenever life
// leaves the square, the frames from then on show one twice as wide.
func NewWideningGIF(w io.Writer, area bitgrid.Rect) *GIF {
	return &GIF{to: w, easel: newSquareEasel(area, 0), widens: true}
}

// Add adds a grid's current generation.
func (g *GIF) Add(grid *bitgrid.Grid) error {
	if g.widens {
		if life := grid.LiveBounds(); !g.easel.area.Contains(life) {
			g.easel = newSquareEasel(g.easel.area.Union(life), 2*g.easel.area.Rows)
		}
	}
	frame, err := g.easel.draw(grid)
	if err == nil {
		err = g.flush(10, "")
	}
	g.waiting = frame
	return err
}

// Close finishes the animation, which needs at least one frame.
func (g *GIF) Close() error { return g.flush(200, ";") }

// flush writes the waiting frame. Package gif wants all frames at once, so this
// has it encode a file of one, and keeps the header of only the first.
func (g *GIF) flush(hundredths int, trailer string) error {
	const headerBytes, repeatForever = 13 + 3*256, "!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	if g.waiting == nil {
		return nil
	}
	var file bytes.Buffer
	config := image.Config{ColorModel: palette, Width: g.waiting.Rect.Dx(), Height: g.waiting.Rect.Dy()}
	if err := gif.EncodeAll(&file, &gif.GIF{Image: []*image.Paletted{g.waiting}, Delay: []int{hundredths}, Config: config}); err != nil {
		return err
	}
	header, frame := file.String()[:headerBytes]+repeatForever, file.String()[headerBytes:file.Len()-1]
	if g.begun {
		header = ""
	}
	g.begun, g.waiting = true, nil
	_, err := io.WriteString(g.to, header+frame+trailer)
	return err
}
