package bitgrid

import (
	"context"
	"fmt"
	"math"
	"math/bits"

	"lifeboard/bitgrid/internal/plane"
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

// NewSoup returns a grid that is full of a soup. With open edges, the soup has
// the config's rows and columns, and lies around the origin.
func NewSoup(ctx context.Context, config Config, soup Soup) (*Grid, error) {
	g, err := New(config)
	if err != nil {
		return nil, err
	}
	area := Rect{Rows: config.Rows, Columns: config.Columns}
	if config.Edges == Open {
		area.Top, area.Left = -(area.Rows / 2), -(area.Columns / 2)
	}
	if err := g.FillSoup(ctx, area, soup); err != nil {
		g.Clear()
		return nil, err
	}
	return g, nil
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
	own := plane.Rect(area.Intersect(g.Band()))
	if threshold == 0 {
		return g.kill(own)
	}
	if err := g.CheckMemory(area); err != nil {
		return err
	}
	return g.cells.Fill(ctx, own, func(b plane.Bitmap) {
		for row := range b.Rows {
			drawRuns(b.Row(b.Top+row), base, threshold, b.Top+row-area.Top, (b.Left-area.Left)/64)
		}
	})
}

// kill kills the cells of an area, at no cost where there are none.
func (g *Grid) kill(area plane.Rect) error {
	var dead plane.Bitmap
	for _, patch := range g.cells.Patches(area) {
		dead = plane.NewBitmap(patch.Intersect(area), dead.Cells)
		if err := g.cells.Write(dead.Rect, dead); err != nil {
			return err
		}
	}
	return nil
}
