package viewer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/bits"
	"net/http"
	"net/url"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
	"lifeboard/cmd/internal/cli"
)

// mostCopied is the largest population for a clipboard.
const mostCopied = 10_000_000

var errNothingToCopy = errors.New("there are no live cells to copy")

// serveCopy sends cells as plain RLE, with no grid, place or generation.
func (p *player) serveCopy(out http.ResponseWriter, r *http.Request) error {
	crop, err := p.cropToCopy(r.Context(), r.URL.Query())
	if err != nil {
		return err
	}
	defer crop.Clear()
	var text bytes.Buffer
	if err := pattern.RLE.Write(r.Context(), &text, crop); err != nil {
		return fmt.Errorf("cannot copy: %w", err)
	}
	_, _ = text.ReadBytes('\n') // which has the place and the generation
	out.Header().Set("Content-Type", "text/plain")
	_, _ = text.WriteTo(out) // a page that has gone needs none
	return nil
}

// cropToCopy returns the cells in a query's box, or with no query all the live cells that there are now.
// It counts them first, as a crop of too many can take minutes.
func (p *player) cropToCopy(ctx context.Context, query url.Values) (crop *bitgrid.Grid, err error) {
	p.cells.RLock()
	defer p.cells.RUnlock()
	state, _ := p.current()
	if state.Population == 0 {
		return nil, errNothingToCopy
	}
	area := bitgrid.Rect(state.Live)
	if len(query) > 0 {
		area, err = parseBox(query)
	}
	side := max(area.Rows, area.Columns)
	if err != nil || side > bitgrid.MaxSide {
		return nil, errors.New("that is too large or too far away to copy; save it instead")
	}
	count, err := p.grid.Populations(area, 1<<bits.Len(uint(side)), nil) // in one square
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot copy: %w", err)
	case count[0] == 0:
		return nil, errNothingToCopy
	case count[0] > mostCopied:
		return nil, fmt.Errorf("more than %s cells cannot be copied; save them instead", cli.Grouped(mostCopied))
	}
	if crop, err = p.grid.Crop(ctx, area, bitgrid.Open); err != nil {
		return nil, fmt.Errorf("cannot copy: %w", err)
	}
	return crop, nil
}
