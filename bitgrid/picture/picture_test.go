package picture_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"slices"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/render"
	"lifeboard/bitgrid/picture"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func inkAt(m image.Image, x, y int) uint8 { return m.(*image.Paletted).ColorIndexAt(x, y) }

func pngOf(grid *bitgrid.Grid) image.Image {
	var file bytes.Buffer
	must(0, picture.PNG(&file, grid))
	return must(png.Decode(&file))
}

// shown lays each frame of an animation over the one before, as a viewer does.
func shown(animation *gif.GIF) (frames []*image.Paletted) {
	for i, frame := range animation.Image {
		for at, ink := range frame.Pix {
			if _, _, _, alpha := frame.Palette[ink].RGBA(); alpha == 0 {
				frame.Pix[at] = frames[i-1].Pix[at]
			}
		}
		frames = append(frames, frame)
	}
	return frames
}

// Package gif reads what our own packer writes, and package png the same picture.
func TestEachFrameIsThePictureOfItsGeneration(t *testing.T) {
	for side, density := range map[int]float64{9: 0.4, 300: 0.5, 1000: 0.002, 2500: 0.3} {
		grid := must(bitgrid.NewSoup(t.Context(), bitgrid.Config{Rows: side / 3, Columns: side}, bitgrid.Soup{Density: density}))
		var file bytes.Buffer
		var stills []*image.Paletted
		animation := picture.NewGIF(&file, grid.Bounds())
		for range 4 {
			stills = append(stills, pngOf(grid).(*image.Paletted))
			must(0, errors.Join(animation.Add(grid), grid.Advance(t.Context(), 1)))
		}
		must(0, animation.Close())
		for i, frame := range shown(must(gif.DecodeAll(&file))) {
			if !bytes.Equal(frame.Pix, bytes.ReplaceAll(stills[i].Pix, []byte{1}, []byte{0})) { // the faintest ink is spared for transparency
				t.Errorf("frame %d of %d cells differs", i, side)
			}
		}
	}
}

func TestAPictureOfAnAreaShowsThatArea(t *testing.T) {
	grid := must(bitgrid.New(bitgrid.Config{Edges: bitgrid.Open}))
	must(0, errors.Join(grid.Set(-1000, 7, true), grid.Set(5000, 5000, true)))
	var file bytes.Buffer
	must(0, picture.PNGOf(&file, grid, bitgrid.Rect{Top: -1001, Left: 5, Rows: 3, Columns: 40}))
	if m := must(png.Decode(&file)); inkAt(m, 28+24*2, 28+24) != 255 || inkAt(m, 28+24, 28+24) != 0 {
		t.Error("the cell is not in its place")
	}
}

// The grid begins 16 pixels from the top and the left, where it is wide enough.
func TestAWideningAnimationKeepsLiveCellsInView(t *testing.T) {
	grid, err := bitgrid.New(bitgrid.Config{Edges: bitgrid.Open})
	var file bytes.Buffer
	animation := render.NewGIF(&file, render.View{Area: bitgrid.Rect{Rows: 1, Columns: 1}, Widens: true})
	for _, column := range []int{0, 500, -100_000} {
		grid.Clear()
		err = errors.Join(err, grid.Set(0, column, true), animation.Add(grid))
	}
	if err := errors.Join(err, animation.Close()); err != nil {
		t.Fatal(err)
	}
	frames, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	for i, frame := range shown(frames) {
		if frame.Rect != frames.Image[0].Rect || !slices.Contains(frame.Pix[:1040*frame.Stride], 255) {
			t.Errorf("frame %d is %v, or shows no life above its caption", i, frame.Rect)
		}
	}
}

func TestFramesShowTheCells(t *testing.T) {
	grid := must(bitgrid.New(bitgrid.Config{Rows: 5, Columns: 40}))
	must(0, grid.WriteRows(bitgrid.Rect{Top: 2, Left: 30, Rows: 1, Columns: 3}, []uint64{7}))
	var file bytes.Buffer
	still, animation := pngOf(grid), picture.NewGIF(&file, grid.Bounds())
	for range 3 {
		must(0, animation.Add(grid))
		must(0, grid.Advance(t.Context(), 1))
	}
	must(0, animation.Close())
	decoded := must(gif.DecodeAll(&file))
	if len(decoded.Image) != 3 || decoded.LoopCount != 0 {
		t.Fatalf("%d frames, and a loop count of %d", len(decoded.Image), decoded.LoopCount)
	}
	frames := shown(decoded)
	for i, frame := range []image.Image{still, frames[1], frames[2]} {
		for cell := range 200 {
			row, column := cell/40, cell%40
			along, across := column-31, row-2
			if i == 1 {
				along, across = across, along
			}
			if got := inkAt(frame, 28+24*column, 28+24*row); (got == 255) != (across == 0 && along*along <= 1) || got%255 != 0 {
				t.Fatalf("frame %d has ink %d for cell (%d, %d)", i, got, row, column)
			}
		}
	}
}

func TestAShrunkPictureShowsDensityAndLosesNoCell(t *testing.T) {
	grid := must(bitgrid.New(bitgrid.Config{Rows: 640, Columns: 65536}))
	for i, density := range []float64{0.1, 0.4, 0.9} {
		must(0, grid.FillSoup(t.Context(), bitgrid.Rect{Left: 6400 * i, Rows: 640, Columns: 6400}, bitgrid.Soup{Density: density}))
	}
	must(0, grid.WriteRows(bitgrid.Rect{Left: 64 * 500, Rows: 1, Columns: 1}, []uint64{1}))
	m := pngOf(grid)
	ink := func(square int) uint8 { return inkAt(m, 16+square, 16) }
	if ink(400) != 0 || ink(500) == 0 || ink(150) <= ink(50) || ink(250) <= ink(150) {
		t.Error(ink(400), ink(500), ink(50), ink(150), ink(250))
	}
}

func ExamplePNG() {
	grid, err := bitgrid.New(bitgrid.Config{Rows: 1_000_000, Columns: 1_000_000})
	if err != nil {
		panic(err)
	}
	var file bytes.Buffer
	if err := picture.PNG(&file, grid); err != nil {
		panic(err)
	}
	size, err := png.DecodeConfig(&file)
	fmt.Println(size.Width < 1100, err)
	// Output: true <nil>
}
