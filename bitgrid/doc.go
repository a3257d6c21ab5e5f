// Package bitgrid is an exact, bit-parallel engine for Conway's Game of Life
// and every other two-state rule on the 3 × 3 block around a cell.
//
// Make a [Grid] with [New], fill it with [Grid.Set], [Grid.WriteRows] or
// [Grid.FillSoup], and call [Grid.Advance]. Row 0 is the top and column 0 the
// left. A large grid, unless it is very thin, takes little more than one bit a
// cell where there are live cells. It takes nothing where there are none, and regions
// that have settled cost no time. Results never depend on the algorithm, the
// kernel, the number of workers or the processor.
//
// Rows travel in and out as slices of uint64, in which bit i%64 of word i/64 is
// the i-th cell from the left, and each row starts on a new word. A grid may store them in another layout.
//
// Any number of goroutines may read a grid at once. A method that changes it
// needs it alone.
package bitgrid
