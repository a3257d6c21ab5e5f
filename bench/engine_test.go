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

func benchmarkSoup(b *testing.B, kernel string, workers, side int, generations int64) {
	j := soupJob(side, side, workers, generations)
	j.Kernel = kernel
	b.Run(fmt.Sprintf("kernel=%s/workers=%d/side=%d", kernel, workers, side), func(b *testing.B) { sampleCells(b, j.cells(), j.rate) })
}

// BenchmarkSoup advances a soup by 240 generations: in each size on the fastest
// kernel, and in one size on the others.
func BenchmarkSoup(b *testing.B) {
	kernels := bitgrid.Kernels()
	for _, side := range []int{64, 1024, 4096, 16384} {
		for _, workers := range workerCounts() {
			if workers == 1 || side >= 4096 {
				benchmarkSoup(b, kernels[0], workers, side, 240)
			}
		}
	}
	for _, kernel := range kernels[1:] {
		benchmarkSoup(b, kernel, 1, 4096, 240)
	}
}

// BenchmarkSettling counts the cells that sleep too.
func BenchmarkSettling(b *testing.B) {
	j := soupJob(1024, 1024, 1, 24_000)
	sampleCells(b, j.cells(), j.rate)
}

// BenchmarkAcorn runs a small pattern on the open plane.
func BenchmarkAcorn(b *testing.B) {
	const generations = 24_000
	for b.Loop() {
		grid, err := bitgrid.New(bitgrid.Config{Edges: bitgrid.Open})
		check(b, err)
		for _, cell := range [][2]int{{0, 1}, {1, 3}, {2, 0}, {2, 1}, {2, 4}, {2, 5}, {2, 6}} {
			check(b, grid.Set(cell[0], cell[1], true))
		}
		check(b, grid.Advance(b.Context(), generations))
	}
	b.ReportMetric(generations*float64(b.N)/b.Elapsed().Seconds(), "generations/s")
}

// BenchmarkCeiling gives the time that the 4096² soup would take at the ceiling.
func BenchmarkCeiling(b *testing.B) {
	for _, kernel := range bitgrid.Kernels() {
		for _, workers := range workerCounts() {
			b.Run(fmt.Sprintf("kernel=%s/workers=%d", kernel, workers), func(b *testing.B) {
				sampleCells(b, soupJob(4096, 4096, workers, 240).cells(), ceiling(kernel, workers))
			})
		}
	}
}

func BenchmarkReference(b *testing.B) {
	const side, generations = 512, 32
	grid := soupJob(side, side, 1, 0).grid(b)
	sampleCells(b, side*side*generations, func(*testing.B) float64 {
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
