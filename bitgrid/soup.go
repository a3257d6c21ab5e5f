package bitgrid

import (
	"context"
	"fmt"
	"math"
	"math/bits"
)

// A Soup is a random field of cells. Each cell is a function of the seed, the
// density, its row and its column alone, the same in every release.
//
// Let T be the density times 65536, rounded. The columns 64i to 64i+63 of a row
// draw sixteen words, with mix and γ as for [Hash]:
//
//	w[k] = mix(mix(Seed + γ) + γ·(row·2²⁸ + i·16 + k))
//
// Bit j of each w[k] is binary digit k of a number below 65536. The cell in
// column 64i+j is alive if that number plus T is at least 65536.
type Soup struct {
	Seed    uint64
	Density float64 // from 0 to 1
}

// drawRuns fills runs, which are all dead, with a row of a soup from run number
// first on. It adds the threshold to 64 numbers at once, and keeps the carries.
func drawRuns(runs []uint64, base uint64, threshold uint32, row, first int) {
	for k := bits.TrailingZeros32(threshold); k < 16; k++ {
		state := base + gamma*(uint64(row)<<28+uint64(first)<<4+uint64(k))
		addend := -uint64(threshold >> k & 1)
		for i, carry := range runs {
			digit := mix(state)
			runs[i] = digit&carry | addend&(digit|carry)
			state += gamma << 4 & math.MaxUint64
		}
	}
	if threshold == 1<<16 {
		for i := range runs {
			runs[i] = math.MaxUint64
		}
	}
}

// FillSoup replaces the cells in area with a soup, whose rows and columns count
// from the area's top left cell. If ctx ends first, the area is partly filled.
func (g *Grid) FillSoup(ctx context.Context, area Rect, soup Soup) error {
	if !(soup.Density >= 0 && soup.Density <= 1) {
		return fmt.Errorf("a density of %v is not possible: it must be from 0 to 1", soup.Density)
	}
	if max(area.Rows, area.Columns) > MaxSide {
		return fmt.Errorf("a soup may have at most %d cells a side", MaxSide)
	}
	if err := g.checkInside(area); err != nil {
		return err
	}
	base, threshold := mix(soup.Seed+gamma), uint32(math.Round(soup.Density*(1<<16)))
	own := area.Intersect(g.band.rect)
	tiles := g.liveTiles(own)
	if threshold > 0 {
		var err error
		if tiles, err = g.cover(own); err != nil {
			return err
		}
	}
	for _, t := range tiles {
		g.noteEdit(t, max(own.Top-t.rect.Top, 0), 1, 0) // puts the tile on a list, as workers must not
	}

	bands := g.cutBands(tiles)
	buffers := make([][]uint64, g.crew(len(bands), len(tiles)))
	g.share(len(bands), len(tiles), g.config.Workers, func(worker, band int) {
		for _, t := range bands[band] {
			if ctx.Err() != nil {
				return
			}
			b := newBitmap(t.rect.Intersect(own).alignedTo(area), buffers[worker])
			for row := range b.Rows {
				runs := b.cells[row*b.stride:][:b.stride]
				drawRuns(runs, base, threshold, b.Top+row-area.Top, (b.Left-area.Left)/64)
			}
			g.writeTile(t, b)
			buffers[worker] = b.cells
		}
	})
	return ctx.Err()
}

// cover returns the tiles of an area, all with storage.
func (g *Grid) cover(area Rect) (tiles []*tile, err error) {
	if err := g.CheckMemory(area); err != nil {
		return nil, err
	}
	for at := range g.placesIn(area.Intersect(g.area)) {
		t, err := g.editable(at.row*g.height, at.column*g.width, true)
		if err != nil {
			return nil, err
		}
		tiles = append(tiles, t)
	}
	return tiles, nil
}
