package dense

import (
	"slices"
	"sync/atomic"

	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/collective"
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
	length        int     // of the last pass; what is known of sleeping rows holds only for it
	awake         []*tile // those with awake rows, in reading order
	knownChange   knownChange
	populations   populations
	counting      bool // whether the last pass counted populations
	removeEmptyAt int

	work         int // the awake groups, times the words of each
	spans        int
	changedParts int // the parts that the last pass changed, each a group of rows by a bit of every word

	// While cells change all over a bounded grid, each pass has the plan of the last, and
	// planning costs nothing.
	allAwake     bool
	partlyAsleep bool // whether the last pass left some rows unchanged, which can then sleep
}

// scheduling is what the schedule keeps in each tile.
type scheduling struct {
	awake groups // rows that the next pass must compute
	still groups // rows known not to change in the last generation of a pass

	// The result of a pass waits in next until every neighbour has read cells.
	next     []uint64
	nextLive marks
	readers  int32
	unread   atomic.Int32

	hint atomic.Uintptr // the cells if all are awake, safe to read while they are committed

	counts    *tileCounts // for the populations
	uncounted groups      // rows that have been computed since those
}

// resetReaders readies a tile for its readers.
func (t *tile) resetReaders() {
	t.unread.Store(t.readers)
	if t.awake == t.groups {
		t.hint.Store(kernel.AddressOf(t.cells))
	} else {
		t.hint.Store(0)
	}
}

// plan wakes the rows that a pass of some length must compute. It reports whether
// the plan is a new one.
func (p *schedule) plan(length int, counting bool) bool {
	recount := counting && !p.counting
	p.counting = counting
	if p.allAwake {
		p.length = length // with every row awake, any will do
		return recount
	}
	if length != p.length {
		p.length, p.knownChange = length, knownChange{}
		for _, t := range p.cells.tiles {
			p.dropCounts(t)
			p.cells.markChanged(t, t.live)
			t.still = 0
		}
	}

	changedTiles := p.cells.takeChanged()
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
	slices.SortFunc(p.awake, comparePlaces)
	p.removeEmpty()

	p.work, p.spans = 0, 0
	for _, t := range p.awake {
		t.readers = 0
		for other := range t.neighbours {
			if other.awake != 0 {
				t.readers++
			}
		}
		t.resetReaders()
		p.work += t.awake.count() * p.cells.words
		p.spans += t.awake.firsts().count()
	}
	return true
}

// lengthen makes the planned pass a long one if every row of every process is awake, and returns its
// length. No row sleeps after a long pass, so none follows a pass that left some rows unchanged.
func (p *schedule) lengthen(all collective.Group) int {
	if !all.Any(p.partlyAsleep || int64(p.work) != p.cells.allWork(p.cells.band)) {
		p.length = longPass
	}
	return p.length
}

// close ends a pass. Unless some rows can sleep, the next is of the whole grid again.
// A grid that is shared is always planned, since its halo exchange needs the list of changed tiles.
func (p *schedule) close(partlyAsleep, shared bool) {
	p.partlyAsleep = partlyAsleep
	p.allAwake = !partlyAsleep && !shared && p.cells.Edges != space.Open && int64(p.work) == p.cells.allWork(p.cells.band)
	if p.allAwake {
		return
	}
	for _, t := range p.awake {
		t.awake = 0
		if t.changed.rows != 0 {
			p.cells.changedTiles = append(p.cells.changedTiles, t)
		}
	}
	p.awake = p.awake[:0]
}

// removeEmpty removes the sleeping tiles that no live cell is near. It waits until the
// number of tiles has doubled, so that it costs little.
func (p *schedule) removeEmpty() {
	if len(p.cells.tiles) < p.removeEmptyAt {
		return
	}
	p.cells.removeEmpty(func(t *tile) bool {
		if t.awake != 0 || t == p.knownChange.tile {
			return true
		}
		p.dropCounts(t)
		return false
	})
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
	rows &= t.own
	if t.awake == 0 && rows != 0 {
		p.awake = append(p.awake, t)
	}
	t.awake |= rows
	t.still &^= rows
}
