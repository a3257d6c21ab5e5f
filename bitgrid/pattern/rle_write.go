package pattern

import (
	"bufio"
	"fmt"
	"math"
	"strconv"

	"lifeboard/bitgrid"
)

func writeRLE(w *bufio.Writer, grid *bitgrid.Grid, comments []string) error {
	config, box := grid.Config(), grid.LiveBounds()
	x, y := box.Left-config.Columns/2, box.Top-config.Rows/2
	if box.Empty() {
		x, y = 0, 0
	}
	fmt.Fprintf(w, "#CXRLE Pos=%d,%d Gen=%d\n", x, y, grid.Generation())
	writeComments(w, "#C ", comments)
	fmt.Fprintf(w, "x = %d, y = %d, rule = %s\n", box.Columns, box.Rows, ruleText(config))

	e := rleEncoder{text: make([]byte, 0, bufferSize+4*lineLength)}
	row, column := 0, 0
	for run := range liveRuns(grid, box) {
		if run.row > row {
			e.put(run.row-row, '$')
			row, column = run.row, 0
		}
		if run.column > column {
			e.put(run.column-column, 'b')
		}
		e.put(run.length, 'o')
		column = run.column + run.length

		if len(e.text) >= bufferSize {
			if _, err := w.Write(e.text); err != nil {
				return err
			}
			e.text = e.text[:0]
		}
	}
	e.put(1, '!')
	_, err := w.Write(append(e.text, '\n'))
	return err
}

// beyondGolly reports whether a live cell has a coordinate that Golly's RLE reader cannot hold.
func beyondGolly(grid *bitgrid.Grid) bool {
	if grid.Config().Edges != bitgrid.Open {
		return false
	}
	box := grid.LiveBounds()
	return min(box.Top, box.Left) < math.MinInt32 || max(box.Bottom(), box.Right())-1 > math.MaxInt32
}

func rleBytes(_ bitgrid.Edges, box bitgrid.Rect) (int64, error) {
	if max(box.Rows, box.Columns) <= widestSaved {
		return 0, nil
	}
	return 0, checkSpan(int64(box.Rows), int64(box.Columns))
}

type rleEncoder struct {
	text []byte
	used int // of the current line
}

// put adds a tag with its count, on a new line if they do not fit on this one.
func (e *rleEncoder) put(count int, tag byte) {
	if count < 10 && e.used+2 <= lineLength {
		// Whether a soup's next count is 1 is unpredictable, so this does not branch on it.
		digits := min(count-1, 1)
		at := len(e.text) + digits
		e.text = append(e.text, byte('0'+count), tag)
		e.text[at] = tag
		e.text, e.used = e.text[:at+1], e.used+digits+1
		return
	}
	item := make([]byte, 0, 24)
	if count > 1 {
		item = strconv.AppendInt(item, int64(count), 10)
	}
	item = append(item, tag)
	if e.used+len(item) > lineLength {
		e.text, e.used = append(e.text, '\n'), 0
	}
	e.text, e.used = append(e.text, item...), e.used+len(item)
}
