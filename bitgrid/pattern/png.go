package pattern

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"

	"lifeboard/bitgrid/internal/space"
)

// readPNG reads a picture of two colours as a grid, with a cell for each pixel.
func readPNG(r *bufio.Reader, _ *input, to *sink) error {
	start, _ := r.Peek(r.Size()) // the input reports a failure
	config, err := png.DecodeConfig(bytes.NewReader(start))
	if err != nil {
		return damagedPNG(err)
	}
	if err := to.begin(header{grid: true, rows: int64(config.Height), columns: int64(config.Width)}); err != nil {
		return err
	}
	bytesUnpacked := int64(config.Height) * int64(config.Width) * pixelBytes(config.ColorModel, bytes.Contains(start, []byte("tRNS")))
	if err := to.reserve(bytesUnpacked); err != nil {
		return fmt.Errorf("a PNG is unpacked whole, as a PBM is not: %w", err)
	}
	to.explain(0, bytesUnpacked)
	picture, err := png.Decode(r)
	if err != nil {
		return damagedPNG(err)
	}
	alive, err := liveColour(picture)
	if err != nil {
		return err
	}
	cells := make([]uint64, space.WordsFor(config.Width))
	for row := range config.Height {
		clear(cells)
		for column := range config.Width {
			if colourAt(picture, column, row) == alive {
				cells[column/64] |= 1 << (column % 64)
			}
		}
		if err := to.addRows(int64(row), 0, 1, config.Width, cells); err != nil {
			return err
		}
	}
	return nil
}

func damagedPNG(err error) error { return fmt.Errorf("the PNG is damaged or cut short: %w", err) }

// pixelBytes returns what a decoded pixel takes. Grey that has a transparent shade is decoded as colour.
func pixelBytes(model color.Model, transparent bool) int64 {
	_, paletted := model.(color.Palette)
	switch {
	case paletted, model == color.GrayModel && !transparent:
		return 1
	case model == color.Gray16Model && !transparent:
		return 2
	case model == color.Gray16Model, model == color.RGBA64Model, model == color.NRGBA64Model:
		return 8
	}
	return 4
}

// colourAt returns a pixel's colour, which is the zero colour for any that is transparent.
func colourAt(picture image.Image, x, y int) color.RGBA64 {
	return picture.(image.RGBA64Image).RGBA64At(x, y) // as all that package png makes are
}

// liveColour returns black or, if the picture has none, the one colour that is drawn on
// white or on nothing.
func liveColour(picture image.Image) (color.RGBA64, error) {
	black, white := color.RGBA64{A: 0xffff}, color.RGBA64{R: 0xffff, G: 0xffff, B: 0xffff, A: 0xffff}
	var colours []color.RGBA64
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if colour := colourAt(picture, x, y); !slices.Contains(colours, colour) {
				colours = append(colours, colour)
				if len(colours) > 2 {
					return black, fmt.Errorf("the PNG has more than two colours, the third at row %d, column %d; save it in black and white, with a pixel for each cell", y, x)
				}
			}
		}
	}
	drawn := slices.DeleteFunc(slices.Clone(colours), func(c color.RGBA64) bool { return c == white || c == color.RGBA64{} })
	switch {
	case slices.Contains(colours, black), len(colours) == 1 && len(drawn) == 0:
		return black, nil
	case len(colours) == 2 && len(drawn) == 1:
		return drawn[0], nil
	}
	return black, errors.New("it is not clear which colour of the PNG is alive; make live cells black, and dead cells white")
}
