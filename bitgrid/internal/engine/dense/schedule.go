package dense

import (
	"slices"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
)

// A schedule is what is known about the work in the next pass.
//
// A cell's state after a pass depends only on the cells within the pass's
// length of it. If the last pass left all those as it found them, and the next
// is of the same length, it will leave the cell as it is too, so the cell's row
// sleeps. That covers empty space, still lifes, and every oscillator whose
// period divides the length.
type schedule struct {
	cells         *storage
	length        int          // of the last pass; what is known of sleeping rows holds only for it
	rule          *kernel.Rule // and only for these routines
	awake         []*tile      // those with awake rows, in reading order
	computed      []*tile      // those of the last pass
	witness       witness
	totals        totals
	counting      bool // whether the last pass counted
	changes       bool // whether the last that did so counted changes too
	removeEmptyAt int

	work         int // the awake groups, times the words of each
	spans        int
	changedParts int // the parts that the last pass changed, each a group of rows by a bit of every word
}

// scheduling is what the schedule keeps in each tile.
type scheduling struct {
	awake groups // rows that the next pass must compute
	still groups // rows known not to change in the last generation of a pass

	counts    *tileCounts // for the totals
	uncounted groups      // rows that have been computed since those
}

// A bounded grid is active once so many percent of its rows are near a change, and until fewer than
// the second figure are. All of its rows are then computed, which costs less than copying most.
const becomesActive, staysActive = 90, 80

// isActive reports whether the band is active.
func (p *schedule) isActive() bool {
	if p.cells.Edges == space.Open {
		return false
	}
	near, percent := int64(0), int64(becomesActive)
	for _, t := range p.cells.changedTiles {
		near += int64((t.changed.rows.spread() & t.groups).count())
	}
	if p.cells.interleaved {
		percent = staysActive
	}
	return near*100/percent >= p.cells.allGroups()
}

// plan wakes the rows that a pass of some length must compute, or all of them.
func (p *schedule) plan(rule *kernel.Rule, length int, watch store.Watch, all bool) {
	counting := watch.Counts != nil
	recount := counting && !p.counting
	p.counting = counting
	lacksChanges := counting && watch.Changes && !p.changes
	if counting {
		p.changes = watch.Changes
	}
	if length != p.length || rule != p.rule || lacksChanges {
		p.rule, p.length, p.witness = rule, length, witness{}
		for _, t := range p.cells.tiles {
			p.dropCounts(t)
			p.cells.markChanged(t, t.live)
			t.still = 0
		}
	}

	changedTiles := p.cells.changedTiles // valid until the next tile is marked
	p.cells.changedTiles = changedTiles[:0]
	// The changed tiles go first, as they are mostly in order already.
	for _, t := range changedTiles {
		p.wake(t, t.changed.rows.spread())
	}
	for _, t := range changedTiles {
		for j, changed := range [3]groups{t.changed.west, t.changed.rows, t.changed.east} {
			p.wakeBeside(t, j, changed)
		}
		t.changed = marks{}
	}
	if recount {
		for _, t := range p.cells.tiles {
			p.wake(t, t.uncounted)
		}
	}
	if p.addUp(); all && int64(p.work/p.cells.words) < p.cells.allGroups() {
		for at := range p.cells.PlacesIn(p.cells.Area) {
			p.wake(p.cells.tileAt(at), ^groups(0))
		}
		p.addUp()
	}
	slices.SortFunc(p.awake, comparePlaces)

	for _, t := range p.computed {
		p.cells.dropIfDead(t)
	}
	p.computed = p.computed[:0]
	p.removeEmpty()
}

func (p *schedule) addUp() {
	p.work, p.spans = 0, 0
	for _, t := range p.awake {
		p.work += t.awake.count() * p.cells.words
		p.spans += t.awake.firsts().count()
	}
}

// close ends a pass.
func (p *schedule) close(changedParts int) {
	for _, t := range p.awake {
		t.awake = 0
		if t.changed.rows != 0 {
			p.cells.changedTiles = append(p.cells.changedTiles, t)
		}
	}
	p.awake, p.computed, p.changedParts = p.computed, p.awake, changedParts
}

// removeEmpty removes the sleeping tiles that no live cell is near. It waits until the
// number of tiles has doubled, so that it costs little.
func (p *schedule) removeEmpty() {
	if len(p.cells.tiles) < p.removeEmptyAt {
		return
	}
	p.cells.extent = space.Rect{}
	for _, t := range p.cells.tiles {
		if t.awake != 0 || t == p.witness.tile || t.isNearLive() {
			p.cells.extent = p.cells.extent.Union(t.rect)
		} else {
			p.dropCounts(t)
			p.cells.removeTile(t)
		}
	}
	p.removeEmptyAt = 2*len(p.cells.tiles) + 16
}

// wakeBeside wakes the rows near a change in column j of the tiles around t.
func (p *schedule) wakeBeside(t *tile, j int, changed groups) {
	if changed == 0 {
		return
	}
	if level := p.cells.neighbour(t, 1, j); level != nil {
		p.wake(level, changed.spread())
	}
	if depth := passLength - changed.top(); depth > 0 {
		if above := p.cells.neighbour(t, 0, j); above != nil {
			p.wake(above, groupsOf(above.rect.Rows-depth, above.rect.Rows))
		}
	}
	if depth := changed.bottom() + passLength - t.rect.Rows; depth > 0 {
		if below := p.cells.neighbour(t, 2, j); below != nil {
			p.wake(below, groupsOf(0, depth))
		}
	}
}

func (p *schedule) wake(t *tile, rows groups) {
	rows &= t.groups
	if t.awake == 0 && rows != 0 {
		p.awake = append(p.awake, t)
	}
	t.awake |= rows
	t.still &^= rows
}
