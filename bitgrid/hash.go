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

// Hash returns the hash of the grid. It visits every live cell.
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
	sum := g.hashCells(ctx, box, box)
	halves := []uint64{sum.High, sum.Low}
	g.setup.Band.Sum(halves)
	if err := ctx.Err(); err != nil {
		return Hash{}, err
	}
	return Hash(hashsum.OfSize(box).Plus(hashsum.Sum{High: halves[0], Low: halves[1]})), nil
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

// hashCells adds up the terms of the words in a part of a box. It halves a part of a tree whose pieces would take much memory.
func (g *Grid) hashCells(ctx context.Context, box, part space.Rect) hashsum.Sum {
	const manyBytes = 16 << 20
	if ctx.Err() != nil {
		return hashsum.Sum{}
	}
	if first, second := part, part; g.state.Cells.TileBytes(part) > manyBytes {
		if part.Rows > part.Columns {
			first.Rows /= 2
			second.Top, second.Rows = first.Bottom(), part.Rows-first.Rows
		} else {
			first.Columns = part.Columns / 128 * 64
			second.Left, second.Columns = first.Right(), part.Columns-first.Columns
		}
		return g.hashCells(ctx, box, first).Plus(g.hashCells(ctx, box, second))
	}
	var pieces []space.Rect
	words := 0
	for tileRow := range g.tileRowsOf(part) {
		for _, piece := range tileRow {
			pieces, words = append(pieces, piece), words+piece.Rows*space.WordsFor(piece.Columns)
		}
	}
	const mostWorkers, wordsForWorker = 16, 1 << 14 // each has a buffer
	buffers := make([][]uint64, workers.Count(min(g.config.Workers, mostWorkers), len(pieces), words/wordsForWorker))
	var total hashsum.Sum
	var mu sync.Mutex
	workers.Share(len(pieces), len(buffers), func(worker, i int) {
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
	return total
}
