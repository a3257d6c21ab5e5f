package sparse

import (
	"context"
	"hash/maphash"
	"slices"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel"
)

// After a small edit to ash, most tiles sleep until the universe repeats. That repeat is found without visiting those.
//
//  1. Passes are of one generation, so a tile that stays asleep has period 1 or 2. Each tile is saved before it is first computed.
//  2. In every second generation, a hash of the cells is brought up to date from the tiles that have been computed. Two equal
//     hashes show, to within one generation, where the cycle begins.
//  3. The saved tiles are put back, and advanced again. This time they are compared cell by cell with the two generations that may begin the cycle.

const (
	// Among fewTilesForRepeat, a search of all the cells is as quick.
	fewTilesForRepeat = 256
	// It is given up if more than one tile in awakeShare stays awake, or once it has computed each tile repeatPasses times on average.
	awakeShare, repeatPasses = 8, 64
)

// An attempt is some passes of one generation that can be taken back.
type attempt struct {
	*Store
	marked     int // the phase of its first generation
	generation int64
	saved      []*tile
	cells      []kernel.Rows // of those, in the first generation
	listed     []*tile       // for the pass under way
}

// FirstRepeat implements [store.Repeater].
func (s *Store) FirstRepeat(ctx context.Context, n int64, stay bool) (generations, period int64) {
	bytes := s.Bytes() // of which the three copies of each tile's cells take most
	if s.tileCount() < s.fewTilesForRepeat || s.config.Rule.Flashes() || s.fullPasses == 0 && s.length != 0 && s.isBusy() || s.config.Budget.Take(bytes) != nil {
		return 0, 0
	}
	defer s.config.Budget.Release(bytes)
	defer s.team.Stop()
	s.lostToSingles = 0
	a := attempt{Store: s, marked: s.phase}
	defer a.end()
	if begun, again, found := a.findEqualHashes(ctx, n); found {
		a.goBack()
		period = a.confirm(begun, again)
	}
	generations = a.generation
	if period == 0 || stay {
		a.goBack()
	}
	return generations, period
}

// isBusy reports whether too many tiles are awake for an attempt.
func (s *Store) isBusy() bool {
	return int64(s.Awake()) > max(s.tileCount()/awakeShare, fewTilesForRepeat/awakeShare)
}

// step advances by one generation, and returns by how much that has changed the hash of the marked phase.
func (a *attempt) step(hashes bool) (change uint64, ok bool) {
	if a.prepare() != nil {
		return 0, false
	}
	a.plan(1, store.Watch{})
	a.listed = a.listed[:0]
	for _, h := range a.shards {
		for _, awake := range h.awake {
			t := tileOf(awake)
			if t.lists&inSaved == 0 { // which also keeps it from being removed
				t.lists, a.saved, a.cells = t.lists|inSaved, append(a.saved, t), append(a.cells, t.Cells[a.marked])
			}
			if hashes && a.phase != a.marked {
				a.listed = append(a.listed, t)
			}
		}
	}
	before := a.hashOfListed()
	a.pass()
	a.generation++
	return a.hashOfListed() - before, true
}

var hashSeed = maphash.MakeSeed()

func (a *attempt) hashOfListed() (hash uint64) {
	for _, t := range a.listed {
		hash += maphash.Comparable(hashSeed, t.Cells[a.marked]) * (hashOf(t.Place) | 1)
	}
	return hash
}

// findEqualHashes returns the first two even generations, up to n, that have the same hash.
func (a *attempt) findEqualHashes(ctx context.Context, n int64) (begun, again int64, found bool) {
	const fullPasses = 4 // at most, in which all tiles may be awake
	seen, hash := map[uint64]int64{0: 0}, uint64(0)
	enough := a.Computed + repeatPasses*max(a.tileCount(), fewTilesForRepeat)
	for a.generation < n && a.Computed < enough && (a.generation < fullPasses || !a.isBusy()) && ctx.Err() == nil {
		change, ok := a.step(true)
		hash += change
		if !ok {
			break
		}
		if a.generation%2 != 0 {
			continue
		}
		if begun, found = seen[hash]; found {
			return begun, a.generation, true
		}
		seen[hash] = a.generation
	}
	return 0, 0, false
}

// confirm goes to the first repeat, given two generations with equal hashes, and returns the period. It returns 0 if the cells do not repeat.
func (a *attempt) confirm(begun, again int64) (period int64) {
	var starts [][]kernel.Rows // the saved tiles in the generations from first to begun
	first, othersAreStill := max(begun-1, 0), !a.othersBlink()
	for {
		for i, cells := range starts {
			period = a.generation - first - int64(i)
			if (period%2 == 0 || othersAreStill) && a.have(cells) {
				return period
			}
		}
		if a.generation >= first && a.generation <= begun {
			cells := make([]kernel.Rows, len(a.saved))
			for i, t := range a.saved {
				cells[i] = t.Cells[a.phase]
			}
			starts = append(starts, cells)
		}
		if a.generation == again {
			return 0
		}
		if _, ok := a.step(false); !ok {
			return 0
		}
	}
}

// have reports whether the first saved tiles have some cells. Any that were saved later have not changed: going back has only woken them.
func (a *attempt) have(cells []kernel.Rows) bool {
	return slices.EqualFunc(a.saved[:len(cells)], cells, func(t *tile, rows kernel.Rows) bool { return t.Cells[a.phase] == rows })
}

// othersBlink reports whether a tile that has not been saved has period 2.
func (a *attempt) othersBlink() bool {
	for t := range a.all {
		if t.lists&inSaved == 0 && t.Cells[0] != t.Cells[1] {
			return true
		}
	}
	return false
}

// goBack restores the first generation.
func (a *attempt) goBack() {
	a.phase, a.generation = a.marked, 0
	for i, t := range a.saved {
		t.Cells[a.marked] = a.cells[i]
		a.wakeTwice(t)
	}
}

// end removes the tiles that have been kept only because they were saved.
func (a *attempt) end() {
	for _, t := range a.saved {
		t.lists &^= inSaved
		if t.isDead(0) && t.isDead(1) && !t.hasLiveHalo(a.phase) {
			a.shards[t.shard].removeIfDead(t, false)
		}
	}
}
