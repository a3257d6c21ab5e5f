package pattern

import (
	"bufio"
	"fmt"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/raster"
)

// cellsSize is a comment that declares the length of a picture. Without it, a
// large one that is gzipped would be taken for a file without end.
const cellsSize = "lifeboard rows=%d columns=%d"

func writeCells(w *bufio.Writer, grid *bitgrid.Grid, comments []string) error {
	box := visibleBounds(grid)
	if size, _ := cellsBytes(0, box); size > freelyUnpacked/2 {
		fmt.Fprintf(w, "!"+cellsSize+"\n", box.Rows, box.Columns)
	}
	writeComments(w, "!", comments)
	return raster.NewText('.', 'O', "\n").Write(w, grid, box)
}

func cellsBytes(_ bitgrid.Edges, box bitgrid.Rect) (int64, error) {
	return int64(box.Rows) * (int64(box.Columns) + 1), checkSpan(int64(box.Rows), int64(box.Columns))
}
