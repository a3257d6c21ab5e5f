package bitgrid

// A static universe stays static. So if any cell changes in the last generation
// of a pass, no generation of that pass is static, and the pass itself need
// compare nothing. The grid looks ahead for one such cell, nearly always where
// it found one last time.

// A witness is a group of rows that changes in the last generation of a pass.
type witness struct {
	tile *tile
	rows groups
}

// firstStatic returns the first generation of the planned pass, counted from 1,
// that equals the one before it, or 0 if none does.
func (g *Grid) firstStatic() int {
	if g.anywhere(g.findWitness()) {
		return 0
	}
	for generation := 1; generation < g.kind.length; generation++ {
		if !g.anywhere(g.changesAt(generation)) {
			return generation
		}
	}
	return g.kind.length
}

func (g *Grid) findWitness() bool {
	try := func(t *tile, rows groups) bool {
		rows &^= t.still
		changing := g.lookAhead(t, rows, g.kind.length)
		if changing == 0 {
			t.still |= rows
			return false
		}
		g.witness = witness{t, changing & -changing}
		return true
	}
	// A witness that sleeps goes through the same pass again, and so still holds.
	if last := g.witness; last.tile != nil && (last.tile.awake&last.rows == 0 || try(last.tile, last.rows)) {
		return true
	}
	g.witness = witness{}
	for _, t := range g.awake {
		if try(t, t.awake) {
			return true
		}
	}
	for _, t := range g.tiles {
		if try(t, t.own) {
			return true
		}
	}
	return false
}

// changesAt reports whether any cell changes in a generation of the planned pass.
func (g *Grid) changesAt(generation int) bool {
	for _, t := range g.tiles {
		if g.lookAhead(t, t.own, generation) != 0 {
			return true
		}
	}
	return false
}

// lookAhead returns some of the given rows of a tile that will change in a
// generation to come, if there are any. It leaves the tile as it is.
func (g *Grid) lookAhead(t *tile, rows groups, generation int) groups {
	if rows == 0 {
		return 0
	}
	g.hire(1)
	w, before := g.workers[0], g.pool.get()
	defer g.pool.put(before)
	for s := range rows.spans() {
		w.gather(t, s, generation)
		for earlier := 1; earlier < generation; earlier++ {
			w.step(earlier)
		}
		w.scatter(generation-1, before, before)
		w.step(generation)
		if _, changing := w.scatter(generation, before, before); changing.rows != 0 {
			return changing.rows
		}
	}
	return 0
}
