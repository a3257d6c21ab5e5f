package bench

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/lifetest"
)

func workerCounts() []int { return slices.Compact([]int{1, runtime.GOMAXPROCS(0)}) }

// sample reports the median of a rate, which is measured once an iteration.
func sample(b *testing.B, unit string, scale float64, rate func(*testing.B) float64) {
	b.Helper()
	var rates []float64
	for b.Loop() {
		rates = append(rates, rate(b))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(rates)/scale, unit)
}

func BenchmarkSoup(b *testing.B) {
	for _, kernel := range bitgrid.Kernels() {
		for _, workers := range workerCounts() {
			for _, side := range []int{64, 256, 1024, 4096, 16384, 65536} {
				j := soupJob(side, side, workers, 256)
				if j.Kernel = kernel; side == 65536 {
					j.generations = 24
				}
				b.Run(fmt.Sprintf("kernel=%s/workers=%d/side=%d", kernel, workers, side), func(b *testing.B) {
					sample(b, "Gcells/s", 1e9, j.rate)
				})
			}
		}
	}
}

func BenchmarkCeiling(b *testing.B) {
	for _, workers := range workerCounts() {
		b.Run(fmt.Sprint("workers=", workers), func(b *testing.B) { sample(b, "Gcells/s", 1e9, ceiling(workers)) })
	}
}

func BenchmarkReference(b *testing.B) {
	const side, generations = 512, 32
	grid := soupJob(side, side, 1, 0).grid(b)
	sample(b, "Gcells/s", 1e9, func(*testing.B) float64 {
		u := lifetest.New(side, side)
		for row, cells := range u.Cells {
			for column := range cells {
				cells[column] = grid.Cell(row, column).Alive()
			}
		}
		return side * side * generations / seconds(func() {
			for range generations {
				u.Step()
			}
		})
	})
}
