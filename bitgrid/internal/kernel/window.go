package kernel

import "lifeboard/bitgrid/internal/kernel/geometry"

// Columns are those of a window or a tile, Pitch words apart.
type Columns struct {
	Cells []uint64
	Pitch int
}

// Word returns the cells from the start of one column on.
func (c Columns) Word(word int) []uint64 { return c.Cells[word*c.Pitch:] }

// A Window advances some columns where they lie, with dead cells all around them.
//
// A step takes the words from west to east, and each result replaces the word before, which no other
// needs any more. So the cells move by one column, and the first word into a column of the window's
// own. The next step goes backward, from east to west and from the last row to the first, and moves them back.
type Window struct {
	// A spare column, the window's own, those that were placed, and the spare again.
	columns        [geometry.MaxWords + 3][]uint64
	words, vectors int
	moved          int // 1 after an odd number of steps

	// Before each word of a step, so many cache lines are prefetched from an address, which then moves past them.
	Prefetch uintptr
	Lines    int
}

// NewWindow returns a window, which must be placed before anything else.
func NewWindow() *Window {
	room := Aligned(2 * stride)
	return &Window{columns: [len(Window{}.columns)][]uint64{room, room[stride:]}}
}

// Place gives the window its cells, or with no words takes them away.
func (w *Window) Place(cells Columns, words, vectors int) {
	clear(w.columns[2+min(words, w.words) : 3+w.words])
	for word := range words {
		w.columns[2+word] = cells.Word(word)
	}
	w.columns[2+words], w.words, w.vectors, w.moved = w.columns[0], words, vectors, 0
}

// Words returns the columns, wherever they are now.
func (w *Window) Words() [][]uint64 { return w.columns[2-w.moved:][:w.words] }

// Step advances the cells by one generation.
func (w *Window) Step(rule *Rule) {
	rule.step(w)
	w.moved ^= 1
}

// MoveBack makes sure that the cells lie where they were placed.
func (w *Window) MoveBack(k *Kernel) {
	for word := w.words; w.moved != 0 && word > 0; word-- {
		copy(w.columns[1+word][:w.vectors*k.Lanes], w.columns[word])
	}
	w.moved = 0
}
