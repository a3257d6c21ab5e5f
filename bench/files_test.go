package bench

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"lifeboard/bitgrid/game"
	"lifeboard/bitgrid/pattern"
)

func BenchmarkText(b *testing.B) {
	const side, frames = 1024, 200
	sink, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	check(b, err)
	defer sink.Close()
	sample(b, "MB/s", 1e6, func(b *testing.B) float64 {
		g, err := game.FromGrid(soupJob(side, side, 0, 0).grid(b), game.NewText(sink))
		check(b, err)
		return frames * side * (side + 1) / seconds(func() { check(b, g.Play(frames-1)) })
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
	}{{"init", 4096}, {"rle", 4096}, {"pbm", 32768}} {
		j := soupJob(file.side, file.side, 0, 0)
		b.Run("load-"+string(file.format), func(b *testing.B) {
			path := savedSoup(b, j, file.format)
			sample(b, "MB/s", 1e6, func(b *testing.B) float64 { return fileSize(b, path) / loading(b, path) })
		})
		b.Run("write-"+string(file.format), func(b *testing.B) {
			grid, size := j.grid(b), fileSize(b, savedSoup(b, j, file.format))
			sample(b, "MB/s", 1e6, func(b *testing.B) float64 {
				return size / seconds(func() { check(b, file.format.Write(b.Context(), io.Discard, grid)) })
			})
		})
	}
}

// The rest return files a second, for the RLE of a 4096² soup.

func loadRLE(b *testing.B) float64 { return 1 / loading(b, savedSoup(b, oneCore, "rle")) }

func gollyLoadRLE(b *testing.B) float64 { return 1 / golly(b, savedSoup(b, oneCore, "rle"), 0) }

func saveRLE(b *testing.B) float64 {
	grid, path := oneCore.grid(b), filepath.Join(b.TempDir(), "saved.rle")
	return 1 / seconds(func() { check(b, pattern.RLE.Save(b.Context(), path, grid)) })
}

func gollySaveRLE(b *testing.B) float64 {
	file := savedSoup(b, oneCore, "rle")
	return 1 / (golly(b, file, 0, "-o", filepath.Join(b.TempDir(), "saved.rle")) - golly(b, file, 0))
}
