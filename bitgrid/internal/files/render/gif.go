package render

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"io"
	"slices"

	"lifeboard/bitgrid"
)

// A GIF writes an animation a frame at a time, in constant memory. It plays ten
// frames a second, rests on the last, and repeats.
type GIF struct {
	// Run, unless it is empty, is written with each frame as part of its [Mark]. It has no spaces.
	Run string
	// Begun says that the writer follows earlier frames, and so needs no header.
	Begun bool

	to       io.Writer
	renderer *renderer
	widens   bool

	// The newest frame waits, as it may turn out to be the last. It is written as its
	// difference from the one that is shown.
	waiting, shown *image.Paletted
	mark           Mark // of the waiting frame
	lzwEncoder     *lzwEncoder
}

// A View is what an animation shows.
type View struct {
	Area bitgrid.Rect
	// Widens shows a square around the area. Whenever live cells leave the square, the
	// frames from then on show one twice as wide.
	Widens bool
}

// NewGIF begins an animation.
func NewGIF(w io.Writer, view View) *GIF {
	if view.Widens {
		return &GIF{to: w, renderer: newSquareRenderer(view.Area, 0), widens: true}
	}
	return &GIF{to: w, renderer: newRenderer(view.Area)}
}

// Add adds a grid's current generation.
func (g *GIF) Add(grid *bitgrid.Grid) error {
	if g.widens {
		if live := grid.LiveBounds(); !g.renderer.area.Contains(live) {
			g.renderer = newSquareRenderer(g.renderer.area.Union(live), 2*g.renderer.area.Rows)
		}
	}
	var spare *image.Paletted
	if g.waiting != nil { // and so takes the place of this one
		spare = g.shown
	}
	err := g.Flush()
	if err == nil {
		g.waiting, err = g.renderer.draw(grid, spare)
		g.mark = Mark{g.Run, grid.Generation(), View{g.renderer.area, g.widens}}
	}
	return err
}

// Flush writes the newest frame. At least one more must follow.
func (g *GIF) Flush() error { return g.flush(10, "") }

// Close finishes the animation, which needs at least one frame.
func (g *GIF) Close() error { return g.flush(200, Trailer) }

// Trailer is the last byte of a GIF.
const Trailer = ";"

// transparent is the ink that leaves a pixel as it was. None is as near to no ink.
const transparent = 1

// flush writes the waiting frame. Package gif would want all frames at once, and
// takes as long for a pixel that stays as for one that changes.
func (g *GIF) flush(hundredths uint16, trailer string) error {
	if g.waiting == nil {
		return nil
	}
	number := binary.LittleEndian.AppendUint16
	var text []byte
	size := g.waiting.Rect.Size()
	if !g.Begun {
		const fullPalette, repeatForever = "\xf7\x00\x00", "!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
		text = append(number(number(append(text, "GIF89a"...), uint16(size.X)), uint16(size.Y)), fullPalette...)
		for _, entry := range palette {
			c := entry.(color.RGBA)
			text = append(text, c.R, c.G, c.B)
		}
		text, g.Begun = append(text, repeatForever...), true
	}
	if g.Run != "" {
		text = g.mark.appendComment(text)
	}
	if g.shown == nil {
		g.lzwEncoder, g.shown = new(lzwEncoder), &image.Paletted{Pix: bytes.Repeat([]byte{transparent}, len(g.waiting.Pix))}
	}
	const overLastFrame, atTopLeft, ofBytes = "!\xf9\x04\x05", ",\x00\x00\x00\x00", "\x00\x08"
	text = append(number(append(text, overLastFrame...), hundredths), transparent, 0)
	text = append(number(number(append(text, atTopLeft...), uint16(size.X)), uint16(size.Y)), ofBytes...)
	for block := range slices.Chunk(g.lzwEncoder.pack(difference(g.shown.Pix, g.waiting.Pix)), 255) {
		text = append(append(text, byte(len(block))), block...)
	}
	g.shown, g.waiting = g.waiting, nil
	_, err := g.to.Write(append(append(text, 0), trailer...))
	return err
}

// difference turns the pixels of a frame into what must be laid over them to give the next.
func difference(pixels, next []uint8) []uint8 {
	for at := 0; at < len(pixels); at += len(unchanged) {
		end := min(at+len(unchanged), len(pixels))
		if bytes.Equal(pixels[at:end], next[at:end]) {
			copy(pixels[at:end], unchanged)
			continue
		}
		for i, ink := range next[at:end] {
			switch ink {
			case transparent:
				pixels[at+i] = 0
			case pixels[at+i]:
				pixels[at+i] = transparent
			default:
				pixels[at+i] = ink
			}
		}
	}
	return pixels
}

var unchanged = bytes.Repeat([]byte{transparent}, 64)
