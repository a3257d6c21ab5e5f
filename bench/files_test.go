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
	}{{"init", 4096}, {"rle", 4096}, {"pbm", 16384}} {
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
