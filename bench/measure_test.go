package bench

import (
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"lifeboard/bitgrid"
)

// A job is a soup of density 0.5, to be advanced as "life run" would.
type job struct {
	bitgrid.Config
	generations int64
	watch       bitgrid.Watch
}

func soupJob(rows, columns, workers int, generations int64) job {
	config := bitgrid.Config{Rows: rows, Columns: columns, Engine: bitgrid.Engine{Workers: workers}}
	return job{config, generations, bitgrid.Watch{Static: true}}
}

func (j job) with(change func(*job)) job {
	change(&j)
	return j
}

func (j job) grid(b *testing.B) *bitgrid.Grid {
	b.Helper()
	runtime.GC() // the last grid's memory
	grid, err := bitgrid.New(j.Config)
	check(b, err)
	check(b, grid.FillSoup(b.Context(), grid.Bounds(), bitgrid.Soup{Seed: 1, Density: 0.5}))
	return grid
}

// rate runs the job and returns the cells a second of advancing alone.
func (j job) rate(b *testing.B) float64 {
	b.Helper()
	grid := j.grid(b)
	elapsed := seconds(func() {
		_, err := grid.AdvanceWatching(b.Context(), j.generations, j.watch)
		check(b, err)
	})
	return float64(j.Rows) * float64(j.Columns) * float64(grid.Generation()) / elapsed
}

// on returns the job's rate on one kernel.
func (j job) on(kernel string) rate {
	j.Kernel = kernel
	return func(b *testing.B) float64 {
		if !slices.Contains(bitgrid.Kernels(), kernel) {
			b.Skip("this processor has no", kernel)
		}
		return j.rate(b)
	}
}

// ceiling returns the logic ceiling of some cores: the cells a second that they
// would compute if they did nothing but the 19 gates of the usual circuit.
func ceiling(cores int) func(*testing.B) float64 {
	return func(b *testing.B) float64 {
		if !haveCeiling {
			b.Skip("the ceiling is measured with AVX2")
		}
		const calls, rounds, operations, cellsInVector, gates = 200, 100_000, 48, 256, 19
		var all sync.WaitGroup
		rates := make([]float64, cores)
		for core := range rates {
			all.Go(func() {
				rates[core] = 1.0 * calls * rounds * operations * cellsInVector / gates / seconds(func() {
					for range calls {
						spinLogic(rounds)
					}
				})
			})
		}
		all.Wait()
		total := 0.0
		for _, rate := range rates {
			total += rate
		}
		return total
	}
}

// alternate measures two rates in turn, once each for each of the benchmark's
// iterations, and reports their medians and the median of their ratios.
func alternate(b *testing.B, ours, theirs func(*testing.B) float64) {
	b.Helper()
	var a, c, ratios []float64
	for b.Loop() {
		their := theirs(b)
		our := ours(b)
		a, c, ratios = append(a, our), append(c, their), append(ratios, our/their)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(a), "ours/s")
	b.ReportMetric(median(c), "theirs/s")
	b.ReportMetric(median(ratios), "ratio")
}

func median(samples []float64) float64 {
	slices.Sort(samples)
	return (samples[(len(samples)-1)/2] + samples[len(samples)/2]) / 2
}

func seconds(do func()) float64 {
	start := time.Now()
	do()
	return time.Since(start).Seconds()
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
