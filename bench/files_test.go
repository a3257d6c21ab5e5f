package bench

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/game"
	"lifeboard/bitgrid/pattern"
	"lifeboard/bitgrid/picture"
	"lifeboard/bitgrid/run"
)

func BenchmarkText(b *testing.B) {
	const side, frames = 1024, 200
	sink, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	check(b, err)
	defer sink.Close()
	sampleBytes(b, frames*side*(side+1), func(b *testing.B) float64 {
		g, err := game.FromGrid(soupJob(side, side, 0, 0).grid(b), game.NewText(sink))
		check(b, err)
		return seconds(func() { check(b, g.Play(frames-1)) })
	})
}

func fileSize(b *testing.B, path string) float64 {
	info, err := os.Stat(path)
	check(b, err)
	return float64(info.Size())
}

// loading returns the seconds that a file takes to load.
func loading(b *testing.B, file string) float64 {
	return seconds(func() {
		_, err := pattern.Load(b.Context(), file, pattern.Options{})
		check(b, err)
	})
}

func BenchmarkFiles(b *testing.B) {
	for _, file := range []struct {
		format pattern.Format
		side   int
	}{{"init", 4096}, {"rle", 4096}, {"pbm", 16384}, {"npy", 16384}} {
		j := soupJob(file.side, file.side, 0, 0)
		b.Run("load-"+string(file.format), func(b *testing.B) {
			path := savedSoup(b, j, file.format)
			sampleBytes(b, fileSize(b, path), func(b *testing.B) float64 { return loading(b, path) })
		})
		b.Run("write-"+string(file.format), func(b *testing.B) {
			grid, size := j.grid(b), fileSize(b, savedSoup(b, j, file.format))
			sampleBytes(b, size, func(b *testing.B) float64 {
				return seconds(func() { check(b, file.format.Write(b.Context(), io.Discard, grid)) })
			})
		})
	}
}

func savedSoup(b *testing.B, j job, format pattern.Format) string {
	path := filepath.Join(b.TempDir(), "soup."+string(format))
	check(b, format.Save(b.Context(), path, j.grid(b)))
	return path
}

// A square soup's array with this header is its mirror image, column after column.
func BenchmarkFortranOrder(b *testing.B) {
	path := savedSoup(b, soupJob(8192, 8192, 0, 0), pattern.NPY)
	array, err := os.ReadFile(path)
	check(b, err)
	check(b, os.WriteFile(path, bytes.Replace(array, []byte("False"), []byte("True "), 1), 0o600))
	sampleBytes(b, float64(len(array)), func(b *testing.B) float64 { return loading(b, path) })
}

// BenchmarkFrames includes the advancing between them.
func BenchmarkFrames(b *testing.B) {
	for _, side := range []int{1024, 16384} {
		b.Run(fmt.Sprint("side=", side), func(b *testing.B) {
			const size = 1 << 28
			options := run.Options{Generations: size/int64(side*side/8) - 1, Frames: os.DevNull, Stop: run.StopNever, NoHash: true}
			sampleBytes(b, size, func(b *testing.B) float64 {
				grid := soupJob(side, side, 0, 0).grid(b)
				return seconds(func() {
					_, err := run.Run(b.Context(), grid, options)
					check(b, err)
				})
			})
		})
	}
}

func BenchmarkCrop(b *testing.B) {
	for _, whole := range []int{4096, 32768} {
		for _, side := range []int{256, 2048} {
			b.Run(fmt.Sprintf("side=%d/of=%d", side, whole), func(b *testing.B) {
				grid := soupJob(whole, whole, 0, 0).grid(b)
				for b.Loop() {
					crop, err := pattern.PBM.Crop(context.Background(), grid, bitgrid.Rect{Top: 1000, Left: 1001, Rows: side, Columns: side})
					check(b, err)
					check(b, pattern.PBM.Write(b.Context(), io.Discard, crop))
					crop.Clear()
				}
			})
		}
	}
}

// BenchmarkGIF times a frame of a 64² soup, which fills the picture.
func BenchmarkGIF(b *testing.B) {
	const frames = 100
	sample(b, "ms/frame", frames/1e3, func(b *testing.B) float64 {
		grid := soupJob(64, 64, 0, 0).grid(b)
		animation := picture.NewGIF(io.Discard, grid.Bounds())
		return seconds(func() {
			for range frames {
				check(b, animation.Add(grid))
				check(b, grid.Advance(b.Context(), 1))
			}
		})
	})
}
