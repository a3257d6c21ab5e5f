package dense

import (
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/kernel/geometry"
)

// A prefetchList is the memory that a worker will need soon, which can travel from main
// memory while the adders are busy. Its addresses are only ever prefetched, and 0
// stands for none.
type prefetchList struct {
	tile, target uintptr // a tile to come, and the buffer for the result of this one
	above, below uintptr // the tiles that hold its halo
}

// lineWords is the words in a cache line.
const lineWords = 8

// prefetchListOf returns the prefetch list of a tile, if all of it is awake.
func prefetchListOf(t *tile) prefetchList {
	cellsOf := func(t *tile) uintptr {
		if t == nil {
			return 0
		}
		return t.hint.Load()
	}
	return prefetchList{tile: cellsOf(t), above: cellsOf(t.near[0][1]), below: cellsOf(t.near[2][1])}
}

// hintsAt sets the part of the prefetch list that is fetched during a step of the pass.
func (w *worker) hintsAt(step int) *kernel.Hints {
	within := func(buffer uintptr, words int) uintptr {
		if buffer == 0 {
			return kernel.AddressOf(w.room)
		}
		return buffer + 8*uintptr(words)
	}
	done := min(step*geometry.Fetched*lineWords, w.pitch) * w.words
	w.hints.Tiles = [2]uintptr{within(w.prefetchList.tile, done), within(w.prefetchList.target, done)}
	w.hints.Pitch = 8 * uintptr(w.pitch)
	haloLines := w.depth/lineWords + 2
	if line := step % (2 * haloLines); line < haloLines {
		w.hints.Rows = within(w.prefetchList.below, line*lineWords)
	} else {
		w.hints.Rows = within(w.prefetchList.above, w.Height-1-(line-haloLines)*lineWords)
	}
	return &w.hints
}
