package store

import (
	"cmp"
	"context"
	"math"
	"math/bits"

	"lifeboard/bitgrid/internal/engine/splitmix"
	"lifeboard/bitgrid/internal/space"
)

// A Soup is the random field that docs/commands.md defines, laid over an area.
type Soup struct {
	Area      space.Rect
	base      uint64
	threshold uint32
}

// NewSoup returns a soup whose density is from 0 to 1.
func NewSoup(area space.Rect, seed uint64, density float64) Soup {
	return Soup{area, splitmix.Mix(seed + splitmix.Gamma), uint32(math.Round(density * (1 << 16)))}
}

// SoupArea returns where a soup of some size lies: all over a grid, or around the origin where that is endless.
func SoupArea(rows, columns int, edges space.Edges) space.Rect {
	area := space.Rect{Rows: rows, Columns: columns}
	down, across := edges.Endless()
	if down {
		area.Top = -(rows / 2)
	}
	if across {
		area.Left = -(columns / 2)
	}
	return area
}

// Dead reports whether the soup has no live cells anywhere.
func (s Soup) Dead() bool { return s.threshold == 0 }

// Draw returns the cells of a part of the soup, in buffer if they fit. The bitmap
// may have more on either side.
func (s Soup) Draw(part space.Rect, buffer []uint64) space.Bitmap {
	const nextRow, nextWord = 1 << 28, 1 << 4
	b := space.NewBitmap(part.AlignedTo(s.Area), buffer)
	first := uint64(b.Top-s.Area.Top)*nextRow + uint64(b.Left-s.Area.Left)/64*nextWord
	if b.Stride > narrow {
		for row := range b.Rows {
			s.drawWords(b.Row(b.Top+row), 1, first+uint64(row)*nextRow, nextWord)
		}
		return b
	}
	for word := range b.Stride {
		s.drawWords(b.Cells[word:], b.Stride, first+uint64(word)*nextWord, nextRow)
	}
	return b
}

// Write gives write the soup's cells in an area, one tile of a tiling at a time, until ctx ends.
func (s Soup) Write(ctx context.Context, area space.Rect, tiling *space.Tiling, write func(space.Rect, space.Bitmap) error) error {
	var b space.Bitmap
	for at := range tiling.PlacesIn(area) {
		part := tiling.RectOf(at).Intersect(area)
		b = s.Draw(part, b.Cells)
		if err := cmp.Or(ctx.Err(), write(part, b)); err != nil {
			return err
		}
	}
	return nil
}

// narrow is the most words in a row that is too short for a loop of its own.
const narrow = 8

// drawWords fills every nth of some dead words, whose numbers lie step apart. It adds the
// threshold to 64 random numbers at once, and keeps the carries.
func (s Soup) drawWords(words []uint64, n int, first, step uint64) {
	for k := bits.TrailingZeros32(s.threshold); k < 16; k++ {
		state := s.base + splitmix.Gamma*(first+uint64(k))
		addend := -uint64(s.threshold >> k & 1)
		for i := 0; i < len(words); i += n {
			digit, carry := splitmix.Mix(state), words[i]
			words[i] = digit&carry | addend&(digit|carry)
			state += splitmix.Gamma * step
		}
	}
	if s.threshold == 1<<16 {
		for i := range words {
			words[i] = math.MaxUint64
		}
	}
}
