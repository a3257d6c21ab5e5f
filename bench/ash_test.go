//go:build full

package bench

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"lifeboard/bitgrid"
)

// settled returns what a soup of some side leaves, as a file of it would load.
func settled(b *testing.B, side, workers int) *bitgrid.Grid {
	grid, err := bitgrid.NewSoup(b.Context(), bitgrid.Config{Rows: side, Columns: side, Engine: bitgrid.Engine{Workers: workers}}, bitgrid.Soup{Seed: 1, Density: 0.37})
	check(b, err)
	_, err = grid.AdvanceToCycle(b.Context(), 1e6, bitgrid.CycleWatch{})
	check(b, err)
	rows, err := grid.ReadRows(grid.Bounds(), nil)
	check(b, err)
	grid.Clear()
	check(b, grid.WriteRows(grid.Bounds(), rows))
	return grid
}

// BenchmarkSteps takes 4096² ash through 1,200 generations, so many at a time.
func BenchmarkSteps(b *testing.B) {
	for _, n := range []int64{1, 5, 12} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			sample(b, "ms", 1e-3, func(b *testing.B) float64 {
				grid := settled(b, 4096, 1)
				return seconds(func() {
					for range 1200 / n {
						check(b, grid.Advance(b.Context(), n))
					}
				})
			})
		})
	}
}

// avalanches returns how many a second follow single flips. With damage, each is compared with a clone.
func avalanches(side int, damage bool) rate {
	const flips = 1000
	return func(b *testing.B) float64 {
		grid, random := settled(b, side, 1), rand.New(rand.NewPCG(1, 1))
		return flips / seconds(func() {
			for range flips {
				var before *bitgrid.Grid
				var err error
				if damage {
					before, err = grid.Clone()
					check(b, err)
				}
				row, column := random.IntN(side), random.IntN(side)
				check(b, grid.Set(row, column, !grid.Cell(row, column).Alive()))
				_, err = grid.AdvanceToCycle(b.Context(), 1e6, bitgrid.CycleWatch{})
				if check(b, err); damage {
					check(b, before.Advance(b.Context(), grid.Generation()-before.Generation()))
					_, err = grid.Distance(before)
					check(b, err)
					before.Clear()
				}
			}
		})
	}
}

// everySecond returns how often a second something is done.
func everySecond(do func()) float64 {
	const times = 200
	return times / seconds(func() {
		for range times {
			do()
		}
	})
}

// readingRows returns how often a second all of a 4096² soup is read, once it has some age.
func readingRows(generations int64, workers int) rate {
	return func(b *testing.B) float64 {
		grid, rows := soupJob(4096, 4096, workers, 0).grid(b), make([]uint64, 4096*64)
		check(b, grid.Advance(b.Context(), generations))
		return everySecond(func() {
			_, err := grid.ReadRows(grid.Bounds(), rows)
			check(b, err)
		})
	}
}

func copyingRows(*testing.B) float64 {
	to, from := make([]uint64, 4096*64), slices.Repeat([]uint64{1}, 4096*64)
	return everySecond(func() { copy(to, from) })
}
