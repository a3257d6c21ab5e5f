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

	// These copy the tile's own cells to the same place, and to the margin of the tile east of
	// it, and those of that tile to its own margin.
	own, toEast, fromEast []kernel.Move
}

func (l *layout) newShape(width int) *shape {
	s := &shape{masks: make([]uint64, l.words)}
	for word := range l.words {
		s.masks[word] = l.bitsBefore(width, word) &^ l.bitsBefore(0, word)
		s.westSide |= s.masks[word] & l.bitsBefore(passLength, word)
		s.eastSide |= s.masks[word] &^ l.bitsBefore(max(width-passLength, 0), word)
	}
	depth := min(l.margin, width)
	s.own, s.toEast, s.fromEast = l.moves(0, width, 0), l.moves(-depth, 0, width), l.moves(width, width+depth, -width)
	return s
}

// moves returns the moves that fill some columns of a tile from those at an offset in another.
func (l *layout) moves(left, right, offset int) (moves []kernel.Move) {
	for word := range l.words {
		if mask := l.bitsBefore(right, word) &^ l.bitsBefore(left, word); mask != 0 {
			shift := space.FloorDiv(word+offset, l.words)
			moves = append(moves, kernel.Move{To: word, From: word + offset - shift*l.words, Down: max(shift, 0), Up: max(-shift, 0), Mask: mask})
		}
	}
	return moves
}
