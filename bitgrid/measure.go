package bitgrid

import (
	"errors"
	"fmt"
	"math"

	"lifeboard/bitgrid/internal/space"
)

// Population returns the number of live cells.
func (g *Grid) Population() int64 {
	return int64(g.setup.Band.Total(uint64(g.state.Cells.Population())))
}

// LiveBounds returns the smallest rectangle that holds every live cell.
func (g *Grid) LiveBounds() Rect { return g.state.Cells.LiveBounds() }

// Equal reports whether two grids have the same size and edges, and the same
// live cells in the same places.
func (g *Grid) Equal(other *Grid) bool {
	return other != nil && g.setup.Universe == other.setup.Universe && g.state.Cells.Equal(other.state.Cells)
}

// Populations cuts an area into squares from its top left, and returns the
// number of live cells in each, row after row. Their side is a power of two,
// and squares at the right and bottom may be cut short. A count stops at the
// largest uint32. It uses buffer if that has the capacity.
func (g *Grid) Populations(area Rect, side int, buffer []uint32) ([]uint32, error) {
	if side < 1 || side&(side-1) != 0 {
		return nil, fmt.Errorf("the side of a square must be a power of two, not %d", side)
	}
	if area.Empty() {
		return buffer[:0], nil
	}
	down, across := (area.Rows-1)/side+1, (area.Columns-1)/side+1
	if down > math.MaxInt32/4/across {
		return nil, fmt.Errorf("%d by %d squares are too many", down, across)
	}
	counts := space.NewCounts(space.Rect{Rows: down, Columns: across}, buffer)
	g.state.Cells.Count(area, side, counts)
	return counts.Of, nil
}

// Distance returns the number of cells in which two grids of the same size and edges differ.
func (g *Grid) Distance(other *Grid) (int64, error) {
	if other == nil || g.setup.Universe != other.setup.Universe || g.setup.Band.Rect != other.setup.Band.Rect {
		return 0, errors.New("only grids of the same size and edges have a distance")
	}
	return int64(g.setup.Band.Total(uint64(g.state.Cells.Distance(other.state.Cells)))), nil
}
