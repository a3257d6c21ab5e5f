package bitgrid

import (
	"cmp"
	"context"

	"lifeboard/bitgrid/internal/files/raster"
	"lifeboard/bitgrid/internal/space"
)

// A Cluster is the processes that share a grid too large for one, as one of them
// sees it. If it fails, it must end them all.
//
// Every process makes a grid of the same size, edges and rule, and holds only
// its [Grid.Band] of rows. Edits elsewhere are ignored, and cells elsewhere read
// as dead. Advancing, [Grid.Crop], [Grid.Population] and [Grid.Hash] are about the whole
// grid: every process must call them, in the same order.
type Cluster interface {
	Rank() int // of this process, from 0
	Size() int

	// Sum replaces each value with its sum over all processes, modulo 2⁶⁴.
	Sum(values []uint64)
	// Shift sends words to one process, and returns those that another sends in
	// the same call, valid until the next. Either rank may be -1 for none.
	Shift(words []uint64, to, from int) []uint64
}

// Band returns the cells that this process holds: without a [Cluster], all.
func (g *Grid) Band() Rect { return g.setup.Band.Rect }

// gather is [Grid.Crop] for a grid that several processes share. If it fails for one, it fails for all.
func (g *Grid) gather(ctx context.Context, area Rect, by space.Point, config Config) (*Grid, error) {
	group := g.setup.Band.Group
	crop, err := New(config)
	if err == nil {
		crop.state.Generation, err = g.state.Generation, crop.CheckMemory(area.Moved(by))
	}
	if err := group.Agree(err); err != nil {
		return nil, err
	}
	var b space.Bitmap
	for chunk := range raster.Chunks(area) {
		b = space.NewBitmap(chunk, b.Cells)
		g.state.Cells.Read(b)
		group.Sum(b.Cells) // each row is dead in all processes but one
		if err := group.Agree(cmp.Or(ctx.Err(), crop.WriteRows(chunk.Moved(by), b.Cells))); err != nil {
			crop.Clear()
			return nil, err
		}
	}
	return crop, nil
}
