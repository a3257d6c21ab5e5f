package bench

import (
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"lifeboard/bitgrid"
)

// A rate measures something once, and leaves out the time to prepare it.
type rate = func(*testing.B) float64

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

func (j job) grid(b *testing.B) *bitgrid.Grid {
	b.Helper()
	if need := int64(j.Rows) * int64(j.Columns) / 7; need > bitgrid.AvailableMemory() {
		b.Skipf("this needs %d MiB of memory", need>>20)
	} else if need > 1<<20 {
		runtime.GC() // the last grid's memory
	}
	grid, err := bitgrid.New(j.Config)
	check(b, err)
	check(b, grid.FillSoup(b.Context(), grid.Bounds(), bitgrid.Soup{Seed: 1, Density: 0.5}))
	return grid
}

func (j job) cells() float64 { return float64(j.Rows) * float64(j.Columns) * float64(j.generations) }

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

// ceiling returns the cells a second that some cores would compute if they did
// nothing but the gates of the shortest circuit in a kernel's instruction set.
func ceiling(kernel string, cores int) rate {
	return func(b *testing.B) float64 {
		set, known := instructionSets[kernel]
		if !known || !slices.Contains(bitgrid.Kernels(), kernel) {
			b.Skip("no ceiling is measured here for", kernel)
		}
		const calls, rounds, operations = 200, 100_000, 48
		var all sync.WaitGroup
		rates := make([]float64, cores)
		for core := range rates {
			all.Go(func() {
				rates[core] = calls * rounds * operations * set.cells / set.gates / seconds(func() {
					for range calls {
						set.logicLoop(rounds)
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

// sample reports the median of a figure, which is measured once an iteration.
func sample(b *testing.B, unit string, scale float64, measure rate) float64 {
	b.Helper()
	var figures []float64
	for b.Loop() {
		figures = append(figures, measure(b))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(figures)/scale, unit)
	return median(figures)
}

// sampleCells reports the median rate of an operation on some cells, and its time.
func sampleCells(b *testing.B, cells float64, measure rate) {
	b.Helper()
	b.ReportMetric(1e9*cells/sample(b, "Gcells/s", 1e9, measure), "ns/op")
}

// sampleBytes is sampleCells for an operation on some bytes.
func sampleBytes(b *testing.B, bytes float64, seconds func(*testing.B) float64) {
	b.Helper()
	b.ReportMetric(1e9*bytes/sample(b, "MB/s", 1e6, func(b *testing.B) float64 { return bytes / seconds(b) }), "ns/op")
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
