package viewer

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"sync"

	"lifeboard/bitgrid"
)

// mostPixels is a little more than an 8K screen has.
const mostPixels = 36 << 20

// A painter makes frames, one at a time.
type painter struct {
	sync.Mutex
	counts []uint32
}

// numbers reads those of a query, and keeps the last fault.
type numbers struct {
	url.Values
	err error
}

func (q *numbers) get(name string, least, most int) int {
	n, fault := strconv.Atoi(q.Get(name))
	if fault != nil || n < least || n > most {
		q.err = fmt.Errorf("%s must be a whole number from %d to %d", name, least, most)
		return 1
	}
	return n
}

// box reads "top", "left", "rows" and "columns".
func (q *numbers) box(longest int) bitgrid.Rect {
	return bitgrid.Rect{
		Top: q.get("top", -farthest, farthest), Left: q.get("left", -farthest, farthest),
		Rows: q.get("rows", 1, longest), Columns: q.get("columns", 1, longest),
	}
}

func parseBox(query url.Values) (bitgrid.Rect, error) {
	q := numbers{Values: query}
	area := q.box(bitgrid.MaxSide)
	return area, q.err
}

// parseView reads what a page has on screen: "rows" by "columns" pixels from the
// cell at "top" and "left", each for a square of "shrink" cells a side.
func parseView(query url.Values) (area bitgrid.Rect, shrink int, err error) {
	q := numbers{Values: query}
	shrink = q.get("shrink", 1, min(1<<38, farthest))
	area = q.box(min(1<<14, farthest/shrink))
	if area.Rows*area.Columns > mostPixels {
		q.err = errors.New("that is more pixels than a screen has")
	}
	area.Rows, area.Columns = area.Rows*shrink, area.Columns*shrink
	return area, shrink, q.err
}

// serveFrame sends a byte for each pixel, row after row: 0 for no live cells, and
// otherwise up to 255 by the square root of the density, so that ash shows. With
// "clip" in the query, it is of the pattern that is about to be placed.
func (w *Window) serveFrame(out http.ResponseWriter, r *http.Request) error {
	area, shrink, err := parseView(r.URL.Query())
	if err != nil {
		return err
	}
	pixels, err := w.paint(area, shrink, r.URL.Query().Has("clip"))
	if err != nil {
		return err
	}
	out.Header().Set("Content-Type", "application/octet-stream")
	out.Header().Set("Content-Length", strconv.Itoa(len(pixels)))
	_, _ = out.Write(pixels) // a page that has gone needs none
	return nil
}

func (w *Window) paint(area bitgrid.Rect, shrink int, ofClip bool) (pixels []byte, err error) {
	p := &w.painter
	p.Lock()
	defer p.Unlock()
	w.cells.RLock()
	grid := w.grid
	if ofClip {
		grid = w.clip
	}
	if grid == nil {
		w.cells.RUnlock()
		return nil, errors.New("there is no pattern to place")
	}
	p.counts, err = grid.Populations(area, shrink, p.counts)
	config := grid.Config()
	w.cells.RUnlock()

	// A thin grid fills only part of a square.
	square := float64(min(shrink, cmp.Or(config.Rows, shrink))) * float64(min(shrink, cmp.Or(config.Columns, shrink)))
	pixels, scale := make([]byte, len(p.counts)), 254/math.Sqrt(square)
	for i, count := range p.counts {
		pixels[i] = byte(min(count, 1)) + byte(scale*math.Sqrt(float64(count)))
	}
	return pixels, err
}
