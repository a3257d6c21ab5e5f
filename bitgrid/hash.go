package bitgrid

import (
	"context"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"sync"

	"lifeboard/bitgrid/internal/engine/splitmix"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/workers"
)

// A Hash identifies the size of a grid and its live cells. It detects
// accidents, not forgery, and is the same in every release. docs/commands.md defines it.
type Hash struct{ High, Low uint64 }

// String returns the hash as 32 hexadecimal digits.
func (h Hash) String() string { return fmt.Sprintf("%016x%016x", h.High, h.Low) }

// MarshalText returns the same as String.
func (h Hash) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText reads what String returns.
func (h *Hash) UnmarshalText(text []byte) error {
	raw, err := hex.DecodeString(string(text))
	if err != nil || len(raw) != 16 {
		return fmt.Errorf("a hash is 32 hexadecimal digits, not %.40q", text)
	}
	*h = Hash{binary.BigEndian.Uint64(raw), binary.BigEndian.Uint64(raw[8:])}
	return nil
}

func (h Hash) plus(other Hash) Hash { return Hash{h.High + other.High, h.Low + other.Low} }

func hashTerm(key, cells uint64) Hash {
	p := splitmix.Mix(key + splitmix.Gamma)
	return Hash{splitmix.Mix(splitmix.Mix(p+splitmix.Gamma) + cells), splitmix.Mix(p ^ cells)}
}

// wideTerm is the term of a box with a side of 2³¹ or more, where one key cannot hold both numbers.
func wideTerm(first, second, cells uint64) Hash {
	inner := hashTerm(first, cells)
	return Hash{hashTerm(second, inner.High).High, hashTerm(second, inner.Low).Low}
}

func isWide(box space.Rect) bool { return int64(max(box.Rows, box.Columns)) >= 1<<31 }

// hashSize returns the term of a box's size.
func hashSize(box space.Rect) Hash {
	if isWide(box) {
		return wideTerm(uint64(box.Rows), uint64(box.Columns), 0)
	}
	return hashTerm(1<<63+uint64(box.Rows)<<32+uint64(box.Columns), 0)
}

// hashStrip adds up the terms of the words of a strip in a box.
func hashStrip(box space.Rect, s Strip) (sum Hash) {
	row, first, wide := uint64(s.Row-box.Top), uint64(s.Left-box.Left)/64, isWide(box)
	for i, cells := range s.Cells {
		switch word := first + uint64(i); {
		case cells == 0:
		case wide:
			sum = sum.plus(wideTerm(row, word, cells))
		default:
			sum = sum.plus(hashTerm(row<<32+word, cells))
		}
	}
	return sum
}

// Hash returns the hash of the grid, which must be one that [Grid.Unfolds].
func (g *Grid) Hash() Hash {
	hash, _ := g.HashContext(context.Background()) // which never ends
	return hash
}

// HashContext is [Grid.Hash] that gives up, with an error, when ctx ends.
func (g *Grid) HashContext(ctx context.Context) (Hash, error) {
	box := g.Bounds()
	sum := hashSize(box)
	if box.Rows <= tinySide && box.Columns <= tinySide && !g.setup.Band.Joined() {
		return sum.plus(g.hashTiny(box)), nil
	}
	sum = sum.plus(g.hashCells(ctx, box))
	if err := ctx.Err(); err != nil {
		return Hash{}, err
	}
	return sum, nil
}

// A box of up to this side is read at once and with no allocation, as a batch hashes millions.
const tinySide = 128

var tinyBuffers = sync.Pool{New: func() any { return new([tinySide * tinySide / 64]uint64) }}

func (g *Grid) hashTiny(box Rect) (sum Hash) {
	buffer := tinyBuffers.Get().(*[tinySide * tinySide / 64]uint64)
	defer tinyBuffers.Put(buffer)
	b := space.NewBitmap(box, buffer[:])
	g.state.Cells.Read(b)
	for row := box.Top; row < box.Bottom(); row++ {
		sum = sum.plus(hashStrip(box, Strip{row, box.Left, b.Row(row)}))
	}
	return sum
}

// hashCells adds up the terms of the words in a box.
func (g *Grid) hashCells(ctx context.Context, box space.Rect) Hash {
	var pieces []space.Rect
	words := 0
	for tileRow := range g.tileRowsOf(box) {
		for _, piece := range tileRow {
			pieces, words = append(pieces, piece), words+piece.Rows*space.WordsFor(piece.Columns)
		}
	}
	const mostWorkers, wordsForWorker = 16, 1 << 14 // each has a buffer
	buffers := make([][]uint64, workers.Count(min(g.config.Workers, mostWorkers), len(pieces), words/wordsForWorker))
	var total Hash
	var mu sync.Mutex
	workers.Share(len(pieces), len(buffers), 1, func(worker, i int) {
		if ctx.Err() != nil {
			return
		}
		var sum Hash
		g.stripsOf(pieces[i:i+1], &buffers[worker], func(s Strip) bool {
			sum = sum.plus(hashStrip(box, s))
			return true
		})
		mu.Lock()
		defer mu.Unlock()
		total = total.plus(sum)
	})
	halves := []uint64{total.High, total.Low}
	g.setup.Band.Sum(halves)
	return Hash{halves[0], halves[1]}
}
