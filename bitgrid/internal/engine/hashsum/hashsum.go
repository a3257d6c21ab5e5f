// Package hashsum computes the terms of the published hash, which docs/commands.md defines.
package hashsum

import (
	"lifeboard/bitgrid/internal/engine/splitmix"
	"lifeboard/bitgrid/internal/space"
)

// A Sum is that of some terms.
type Sum struct{ High, Low uint64 }

// Plus returns the sum of both.
func (s Sum) Plus(other Sum) Sum { return Sum{s.High + other.High, s.Low + other.Low} }

func term(key, cells uint64) Sum {
	p := splitmix.Mix(key + splitmix.Gamma)
	return Sum{splitmix.Mix(splitmix.Mix(p+splitmix.Gamma) + cells), splitmix.Mix(p ^ cells)}
}

// wideTerm is the term of a box with a side of 2³¹ or more, where one key cannot hold both numbers.
func wideTerm(first, second, cells uint64) Sum {
	inner := term(first, cells)
	return Sum{term(second, inner.High).High, term(second, inner.Low).Low}
}

func isWide(box space.Rect) bool { return int64(max(box.Rows, box.Columns)) >= 1<<31 }

// OfSize returns the term of a box's size.
func OfSize(box space.Rect) Sum {
	if isWide(box) {
		return wideTerm(uint64(box.Rows), uint64(box.Columns), 0)
	}
	return term(1<<63+uint64(box.Rows)<<32+uint64(box.Columns), 0)
}

// OfWords adds up the terms of some words of a row in a box, from some cell on.
func OfWords(box space.Rect, from space.Point, words []uint64) (sum Sum) {
	row, first, wide := uint64(from.Row-box.Top), uint64(from.Column-box.Left)/64, isWide(box)
	for i, cells := range words {
		switch word := first + uint64(i); {
		case cells == 0:
		case wide:
			sum = sum.Plus(wideTerm(row, word, cells))
		default:
			sum = sum.Plus(term(row<<32+word, cells))
		}
	}
	return sum
}

// OfBitmap returns the hash of a small box.
func OfBitmap(b space.Bitmap) Sum {
	sum := OfSize(b.Rect)
	for word := range b.Stride {
		for row := range b.Rows {
			if cells := b.Cells[row*b.Stride+word]; cells != 0 {
				sum = sum.Plus(term(uint64(row)<<32+uint64(word), cells))
			}
		}
	}
	return sum
}
