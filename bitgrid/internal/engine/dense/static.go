package dense

import (
	"sort"

	"lifeboard/bitgrid/internal/sys/collective"
)

// A static universe stays static. So if any cell changes in the last generation
// of a pass, no generation of that pass is static, and the pass itself need
// compare nothing. The schedule looks ahead for one such cell, nearly always where
// it found one last time.

// A witness is a group of rows that changes in the last generation of a pass.
type witness struct {
	tile *tile
	rows groups
}

// firstStatic returns the first generation of the planned pass, counted from 1,
// that equals the one before it, or 0 if none does.
func (p *schedule) firstStatic(w *worker, all collective.Group) int {
	if all.Any(p.findChange(w)) {
		return 0
	}
	return 1 + sort.Search(p.length-1, func(i int) bool { return !all.Any(p.changesAt(w, i+1)) })
}

func (p *schedule) findChange(w *worker) bool {
	try := func(t *tile, rows groups) bool {
		rows &^= t.still
		changing := w.lookAhead(t, rows, p.length)
		if changing == 0 {
			t.still |= rows
			return false
		}
		p.witness = witness{t, changing & -changing}
		return true
	}
	// A witness that sleeps goes through the same pass again, and so still holds.
	if last := p.witness; last.tile != nil {
		if last.tile.awake&last.rows == 0 || try(last.tile, last.rows) {
			return true
		}
	}
	p.witness = witness{}
	for _, t := range p.awake {
		if try(t, t.awake&-t.awake) || try(t, t.awake) {
			return true
		}
	}
	for _, t := range p.cells.tiles {
		if try(t, t.groups) {
			return true
		}
	}
	return false
}

// changesAt reports whether any cell changes in a generation of the planned pass.
func (p *schedule) changesAt(w *worker, generation int) bool {
	for _, t := range p.cells.tiles {
		if w.lookAhead(t, t.groups, generation) != 0 {
			return true
		}
	}
	return false
}

// lookAhead returns some of the given rows of a tile that will change in a
// generation to come, if there are any. It leaves the tile as it is.
func (w *worker) lookAhead(t *tile, rows groups, generation int) groups {
	for part := range rows.spans() {
		w.fetch(t, part, generation)
		if changing, _ := w.changesIn(generation, 1); changing.rows != 0 {
			return changing.rows
		}
	}
	return 0
}

// fetch fills the room with a span of a tile and a halo of some depth, between passes.
func (w *worker) fetch(t *tile, part span, depth int) {
	w.begin(t, part, depth, w.room)
	top, bottom := t.around(part, depth)
	for j, other := range &t.near[1] {
		if from := w.view(other); !t.walls[1][j] {
			w.cells.moveRows(max(top, 0), min(bottom, t.rect.Rows), &from, 0, t.movesFrom(other, j))
		}
	}
	w.fetchHalo(depth, false)
}

// changesIn advances the room by some generations, and compares it with what it was so many before the end.
func (w *worker) changesIn(generations, apart int) (changed marks, parts int) {
	for range generations - apart {
		w.step()
	}
	before := w.before()
	for word, column := range w.window.Words() {
		copy(before.Word(word)[:w.cells.rows()], column)
	}
	for range apart {
		w.step()
	}
	w.window.MoveBack(w.kernel)
	return w.compare(before)
}

// rowsForGeneration is how many rows can be copied and compared in the time that looking ahead takes for each generation.
const rowsForGeneration = 32

// passIfChanging makes the planned pass of a grid that is one small interleaved tile, unless its last generation
// changes nothing, and reports whether it did. To look ahead at all of it and keep the result is quickest.
func (s *Store) passIfChanging() bool {
	p, w := &s.schedule, s.passWorkers[0]
	if !s.interleaved || !s.lone || s.Height > rowsForGeneration*p.length || p.counting {
		return false
	}
	t := p.awake[0]
	s.countReaders(p.awake, p.length)
	s.fillMargins(t, s.passNumber)
	w.begin(t, t.whole(), s.deepest, w.room)
	w.copyWindow(w.room, s.columnsOf(t))
	w.fetchHalo(p.length, true)
	if _, parts := w.changesIn(p.length, 1); parts == 0 {
		return false
	}
	changed, parts := w.compare(s.columnsOf(t))
	w.copyWindow(s.columnsOf(t), w.room)
	t.live, t.changed, t.still, t.uncounted = everywhere(t.groups), changed, 0, t.groups
	s.marginsFilled, p.witness = false, witness{}
	p.close(parts)
	return true
}
