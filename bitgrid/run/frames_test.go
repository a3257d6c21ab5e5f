package run_test

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/lifetest"
	"lifeboard/bitgrid/pattern"
	"lifeboard/bitgrid/run"
)

// plainFrames runs to the limit, and returns a PBM of an area for each sample.
func plainFrames(u *lifetest.Universe, area bitgrid.Rect, options run.Options) string {
	var frames strings.Builder
	for n := int64(0); ; n++ {
		if due(n, options) || n == options.Generations {
			fmt.Fprintf(&frames, "P4\n%d %d\n", area.Columns, area.Rows)
			for _, cells := range u.Cells[area.Top:area.Bottom()] {
				row := make([]byte, (area.Columns+7)/8)
				for column, alive := range cells[area.Left:area.Right()] {
					if alive {
						row[column/8] |= 128 >> (column % 8)
					}
				}
				frames.Write(row)
			}
		}
		if n == options.Generations {
			return frames.String()
		}
		u.Step()
	}
}

func TestFramesAndOutputsShowTheCrop(t *testing.T) {
	folder := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		config := bitgrid.Config{Rows: rapid.IntRange(1, 80).Draw(t, "rows"), Columns: rapid.IntRange(1, 400).Draw(t, "columns"), Edges: bitgrid.Torus}
		crop := bitgrid.Rect{Top: rapid.IntRange(0, config.Rows-1).Draw(t, "top"), Left: rapid.IntRange(0, config.Columns-1).Draw(t, "left")}
		crop.Rows, crop.Columns = rapid.IntRange(1, config.Rows-crop.Top).Draw(t, "height"), rapid.IntRange(1, config.Columns-crop.Left).Draw(t, "width")
		options := run.Options{Generations: 12, PerDecade: 3, Stop: run.StopNever, Crop: crop, Frames: filepath.Join(folder, "frames")}
		for _, format := range pattern.Writable() {
			options.Outputs = append(options.Outputs, filepath.Join(folder, "out."+string(format)))
		}
		options.Outputs = options.Outputs[rapid.IntRange(0, len(options.Outputs)-2).Draw(t, "outputs"):][:2]
		grid := soup(config, 1)
		u := referenceOf(grid)
		must(run.Run(background, grid, options))
		if textOf(options.Frames) != plainFrames(u, crop, options) {
			t.Fatal("the frames differ")
		}
		for _, path := range options.Outputs {
			saved := must(pattern.Load(background, path, pattern.Options{})).Grid
			if saved.Config().Edges == bitgrid.Open { // as plaintext is, with its top left at the origin
				saved = must(saved.Crop(context.Background(), bitgrid.Rect{Rows: crop.Rows, Columns: crop.Columns}, bitgrid.Hard))
			}
			if plainFrames(referenceOf(saved), saved.Bounds(), run.Options{}) != plainFrames(u, crop, run.Options{}) {
				t.Fatalf("%s differs", path)
			}
		}
	})
}
