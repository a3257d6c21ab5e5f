package bitgrid

import "slices"

// A schedule is what a grid knows about the work in its next pass.
//
// A cell's state after a pass depends only on the cells within the pass's
// length of it. If the last pass left all those as it found them, and the next
// is of the same length, it will leave the cell as it is too, so the cell's row
// sleeps. That covers empty space, still lifes, and every oscillator whose
// period divides the length.
type schedule struct {
	kind     passKind
	stirred  []*tile    // those with changed rows
	awake    []*tile    // those with awake rows, in reading order
	upcoming [][]uint64 // the cells of each that is all awake, safe to read while others commit
	witness  witness
	census   [PassLength]int64 // the populations in the last pass, if it counted them
}

// What is known of sleeping rows holds only for passes of one kind.
type passKind struct {
	length int
	census bool
}

// plan wakes the rows that a pass of some kind must compute.
func (g *Grid) plan(kind passKind) {
	if kind != g.kind {
		g.kind, g.witness, g.census = kind, witness{}, [PassLength]int64{}
		for _, t := range g.tiles {
			g.dropCounts(t)
			if t.changed.rows == 0 && t.live.rows != 0 {
				g.stirred = append(g.stirred, t)
			}
			t.changed, t.still = t.changed.or(t.live), 0
		}
	}

	// The stirred tiles go first, as they are mostly in order already.
	for _, t := range g.stirred {
		g.wake(t, t.changed.rows.spread())
	}
	for _, t := range g.stirred {
		for j, changed := range [3]groups{t.changed.west, t.changed.rows, t.changed.east} {
			g.wakeBeside(t, j, changed)
		}
		t.changed = marks{}
	}
	g.stirred, g.recent = g.stirred[:0], nil
	slices.SortFunc(g.awake, comparePlaces)
	g.sweep()
}

// wakeBeside wakes the rows near a change in column j of the tiles around t.
func (g *Grid) wakeBeside(t *tile, j int, changed groups) {
	if changed == 0 {
		return
	}
	if level := g.neighbour(t, 1, j); level != nil {
		g.wake(level, changed.spread())
	}
	if depth := PassLength - changed.top(); depth > 0 {
		if above := g.neighbour(t, 0, j); above != nil {
			g.wake(above, groupsOf(above.rect.Rows-depth, above.rect.Rows))
		}
	}
	if depth := changed.bottom() + PassLength - t.rect.Rows; depth > 0 {
		if below := g.neighbour(t, 2, j); below != nil {
			g.wake(below, groupsOf(0, depth))
		}
	}
}

// neighbour returns t.near[i][j], which it makes unless an edge is in the way.
func (g *Grid) neighbour(t *tile, i, j int) *tile {
	if other := t.near[i][j]; other != nil {
		return other
	}
	if at, ok := g.beside(t.place, i, j); ok {
		return g.tileAt(at)
	}
	return nil
}

func (g *Grid) wake(t *tile, rows groups) {
	rows &= t.own
	if t.awake == 0 && rows != 0 {
		g.awake = append(g.awake, t)
	}
	t.awake |= rows
	t.still &^= rows
}
