package dense

import (
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
)

// A shape holds what the kernel needs to know about the tiles of one width.
type shape struct {
	masks []uint64 // for each word, the bits that are the tile's own

	// westSide and eastSide hold, in any word, at least the bits within a pass
	// of those sides.
	westSide, eastSide uint64

	// seams are for a western neighbour of the full width, and for a narrower.
	seams [2][]kernel.Seam
}

func (l *layout) newShape(width, narrowWidth int) *shape {
	s := &shape{masks: make([]uint64, l.words)}
	for word := range l.words {
		s.masks[word] = l.bitsBefore(width, word) &^ l.bitsBefore(0, word)
		s.westSide |= s.masks[word] & l.bitsBefore(passLength, word)
		s.eastSide |= s.masks[word] &^ l.bitsBefore(max(width-passLength, 0), word)
	}
	// A column's position in the next tile east is its position here less the
	// width of this tile.
	for i, westWidth := range []int{l.Width, narrowWidth} {
		s.seams[i] = make([]kernel.Seam, l.words)
		for word := range l.words {
			west, eastShift := word+westWidth, space.CeilDiv(width-word, l.words)
			s.seams[i][word] = kernel.Seam{
				WestOffset: uint64(west % l.words * l.pitch),
				WestShift:  uint64(west / l.words),
				EastOffset: uint64((word - width + eastShift*l.words) * l.pitch),
				EastShift:  uint64(eastShift),
			}
			// A word with no bit of a halo takes nothing from a word that is in
			// the cache anyway.
			seam := &s.seams[i][word]
			if l.bitsBefore(0, word) == 0 {
				seam.WestOffset, seam.WestShift = s.seams[i][max(word-1, 0)].WestOffset, 64
			}
			if l.bitsBefore(width+l.margin, word) == l.bitsBefore(width, word) {
				seam.EastOffset, seam.EastShift = s.seams[i][max(word-1, 0)].EastOffset, 64
			}
		}
	}
	return s
}
