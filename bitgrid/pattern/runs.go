package pattern

import (
	"iter"
	"math/bits"

	"lifeboard/bitgrid"
)

// A run is live cells side by side, placed from the top left of a box.
type run struct{ row, column, length int }

// liveRuns yields the longest runs in a box, in reading order.
func liveRuns(grid *bitgrid.Grid, box bitgrid.Rect) iter.Seq[run] {
	return func(yield func(run) bool) {
		var last run
		for strip := range grid.Strips(box) {
			row := strip.Row - box.Top
			for i, cells := range strip.Cells {
				for cells != 0 {
					start, carried := bits.TrailingZeros64(cells), cells+cells&-cells
					next := run{row, strip.Left - box.Left + 64*i + start, bits.TrailingZeros64(carried) - start}
					cells &= carried
					if next.column == last.column+last.length && row == last.row {
						last.length += next.length
						continue
					}
					if last.length > 0 && !yield(last) {
						return
					}
					last = next
				}
			}
		}
		if last.length > 0 {
			yield(last)
		}
	}
}
