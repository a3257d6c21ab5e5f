package bitgrid

import (
	"context"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"sync"

	"lifeboard/bitgrid/internal/engine/hashsum"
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

// Hash returns the hash of the grid, which must be one that [Grid.Unfolds].
func (g *Grid) Hash() Hash {
	hash, _ := g.HashContext(context.Background()) // which never ends
	return hash
}

// HashContext is [Grid.Hash] that gives up, with an error, when ctx ends.
func (g *Grid) HashContext(ctx context.Context) (Hash, error) {
	box := g.Bounds()
	if box.Rows <= tinySide && box.Columns <= tinySide && !g.setup.Band.Joined() {
		return Hash(g.hashTiny(box)), nil
	}
	sum := hashsum.OfSize(box).Plus(g.hashCells(ctx, box))
	if err := ctx.Err(); err != nil {
		return Hash{}, err
	}
	return Hash(sum), nil
}

// A box of up to this side is read at once and with no allocation, as a batch hashes millions.
const tinySide = 128

var tinyBuffers = sync.Pool{New: func() any { return new([tinySide * tinySide / 64]uint64) }}

func (g *Grid) hashTiny(box Rect) hashsum.Sum {
	buffer := tinyBuffers.Get().(*[tinySide * tinySide / 64]uint64)
	defer tinyBuffers.Put(buffer)
	b := space.NewBitmap(box, buffer[:])
	g.state.Cells.Read(b)
	return hashsum.OfBitmap(b)
}

// hashCells adds up the terms of the words in a box.
func (g *Grid) hashCells(ctx context.Context, box space.Rect) hashsum.Sum {
	var pieces []space.Rect
	words := 0
	for tileRow := range g.tileRowsOf(box) {
		for _, piece := range tileRow {
			pieces, words = append(pieces, piece), words+piece.Rows*space.WordsFor(piece.Columns)
		}
	}
	const mostWorkers, wordsForWorker = 16, 1 << 14 // each has a buffer
	buffers := make([][]uint64, workers.Count(min(g.config.Workers, mostWorkers), len(pieces), words/wordsForWorker))
	var total hashsum.Sum
	var mu sync.Mutex
	workers.Share(len(pieces), len(buffers), 1, func(worker, i int) {
		if ctx.Err() != nil {
			return
		}
		var sum hashsum.Sum
		g.stripsOf(pieces[i:i+1], &buffers[worker], func(s Strip) bool {
			sum = sum.Plus(hashsum.OfWords(box, space.Point{Row: s.Row, Column: s.Left}, s.Cells))
			return true
		})
		mu.Lock()
		defer mu.Unlock()
		total = total.Plus(sum)
	})
	halves := []uint64{total.High, total.Low}
	g.setup.Band.Sum(halves)
	return hashsum.Sum{High: halves[0], Low: halves[1]}
}
