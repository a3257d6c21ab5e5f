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

// parseView reads what a page has on screen: "rows" by "columns" pixels from the
// cell at "top" and "left", each for a square of "shrink" cells a side.
func parseView(query url.Values) (area bitgrid.Rect, shrink int, err error) {
	number := func(name string, least, most int) int {
		n, fault := strconv.Atoi(query.Get(name))
		if fault != nil || n < least || n > most {
			err = fmt.Errorf("%s must be a whole number from %d to %d", name, least, most)
			return 1
		}
		return n
	}
	shrink = number("shrink", 1, min(1<<30, farthest))
	longest := min(1<<14, farthest/shrink)
	rows, columns := number("rows", 1, longest), number("columns", 1, longest)
	area = bitgrid.Rect{Top: number("top", -farthest, farthest), Left: number("left", -farthest, farthest), Rows: rows * shrink, Columns: columns * shrink}
	if rows*columns > mostPixels {
		err = errors.New("that is more pixels than a screen has")
	}
	return area, shrink, err
}

// serveFrame sends a byte for each pixel, row after row: 0 for no life, and
// otherwise up to 255 by the square root of the density, so that ash shows.
func (w *Window) serveFrame(out http.ResponseWriter, r *http.Request) error {
	area, shrink, err := parseView(r.URL.Query())
	if err != nil {
		return err
	}
	pixels, err := w.paint(area, shrink)
	if err != nil {
		return err
	}
	out.Header().Set("Content-Type", "application/octet-stream")
	out.Header().Set("Content-Length", strconv.Itoa(len(pixels)))
	_, _ = out.Write(pixels) // a page that has gone needs none
	return nil
}

func (w *Window) paint(area bitgrid.Rect, shrink int) (pixels []byte, err error) {
	p := &w.painter
	p.Lock()
	defer p.Unlock()
	w.cells.RLock()
	p.counts, err = w.grid.Populations(area, shrink, p.counts)
	config := w.grid.Config()
	w.cells.RUnlock()

	// A thin grid fills only part of a square.
	square := float64(min(shrink, cmp.Or(config.Rows, shrink))) * float64(min(shrink, cmp.Or(config.Columns, shrink)))
	pixels, scale := make([]byte, len(p.counts)), 254/math.Sqrt(square)
	for i, count := range p.counts {
		pixels[i] = byte(min(count, 1)) + byte(scale*math.Sqrt(float64(count)))
	}
	return pixels, err
}
