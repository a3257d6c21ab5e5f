package dense

import "lifeboard/bitgrid/internal/sys/collective"

// A static universe stays static. So if any cell changes in the last generation
// of a pass, no generation of that pass is static, and the pass itself need
// compare nothing. The schedule looks ahead for one such cell, nearly always where
// it found one last time.

// A knownChange is a group of rows that changes in the last generation of a pass.
type knownChange struct {
	tile *tile
	rows groups
}

// firstStatic returns the first generation of the planned pass, counted from 1,
// that equals the one before it, or 0 if none does.
func (p *schedule) firstStatic(w *worker, all collective.Group) int {
	if all.Any(p.findChange(w)) {
		return 0
	}
	for generation := 1; generation < p.length; generation++ {
		if !all.Any(p.changesAt(w, generation)) {
			return generation
		}
	}
	return p.length
}

func (p *schedule) findChange(w *worker) bool {
	try := func(t *tile, rows groups) bool {
		rows &^= t.still
		changing := p.lookAhead(w, t, rows, p.length)
		if changing == 0 {
			t.still |= rows
			return false
		}
		p.knownChange = knownChange{t, changing & -changing}
		return true
	}
	// A known change that sleeps goes through the same pass again, and so still holds.
	if last := p.knownChange; last.tile != nil && (last.tile.awake&last.rows == 0 || try(last.tile, last.rows)) {
		return true
	}
	p.knownChange = knownChange{}
	for _, t := range p.awake {
		if try(t, t.awake) {
			return true
		}
	}
	for _, t := range p.cells.tiles {
		if try(t, t.own) {
			return true
		}
	}
	return false
}

// changesAt reports whether any cell changes in a generation of the planned pass.
func (p *schedule) changesAt(w *worker, generation int) bool {
	for _, t := range p.cells.tiles {
		if p.lookAhead(w, t, t.own, generation) != 0 {
			return true
		}
	}
	return false
}

// lookAhead returns some of the given rows of a tile that will change in a
// generation to come, if there are any. It leaves the tile as it is.
func (p *schedule) lookAhead(w *worker, t *tile, rows groups, generation int) groups {
	if rows == 0 {
		return 0
	}
	before := p.cells.pool.get(false)
	defer p.cells.pool.put(before)
	for part := range rows.spans() {
		w.gather(t, part, generation)
		for range generation - 1 {
			w.step()
		}
		w.scatter(before, before)
		w.step()
		if _, changing := w.scatter(before, before); changing.rows != 0 {
			return changing.rows
		}
	}
	return 0
}
