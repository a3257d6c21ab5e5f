// Package lanes runs many small universes of one size at once, side by side in the lanes of the kernel's vectors.
// Nearly all of them end with a period of 1 or 2, and it finds only those.
//
//  1. One block advances its universes a pass at a time. Two generations before the end of each, it takes a snapshot.
//  2. A universe that then equals its snapshot has repeated. It leaves, and the next takes its place.
//  3. It goes to a second block, from the snapshot of the pass before. That block compares every
//     generation, and so finds the first repeat. A universe that is near its limit goes there too.
//  4. A universe that has a longer period, or lasts very long, is left to the caller.
package lanes

import (
	"context"
	"slices"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/space"
)

const (
	passLength = 24
	// A universe that equals a snapshot which is taken once in so many passes has a longer period.
	passesForLong = 32
	// A universe is given up at this generation, unless fewer than that are left.
	mostGenerations = 8192
)

// Holds reports whether universes of some kind can be run.
func Holds(config store.Config) bool {
	return (config.Edges == space.Hard || config.Edges == space.Torus) && !config.Rule.Flashes() &&
		max(config.Area.Rows, config.Area.Columns) <= 64 && vectorsFor(config) <= geometry.BlockWords/geometry.MaxLanes
}

// A Goal says when a universe ends.
type Goal struct {
	Generations int64
	Static      bool // at the first generation that equals the one before
	Cycle       bool // at the first that equals any earlier one
}

// An End is how a universe has ended. Its rows are valid only during the call that it is given to.
type End struct {
	Generation    int64
	Period        int64    // 0 unless that has ended it
	Rows, AtLimit []uint64 // a word for each row of that generation, and of the goal's last
}

// A Runner runs universes of one kind.
type Runner struct {
	Goal
	rule        *kernel.Rule
	quick, slow *block // by passes, and by generations
	// The snapshots of the quick block, of this pass, of the one before, and for longer periods.
	snapshot, earlier, rare *kernel.Cells
	// The two generations before the slow block's.
	before, twoBefore *kernel.Cells
	rows              [3][]uint64
	end               func(number int, end End)
}

// New returns a runner for a config that the package holds.
func New(config store.Config, goal Goal) *Runner {
	l := newLayout(config)
	r := &Runner{Goal: goal, rule: config.Rule, quick: newBlock(l, config), slow: newBlock(l, config)}
	for _, cells := range []**kernel.Cells{&r.snapshot, &r.earlier, &r.rare, &r.before, &r.twoBefore} {
		*cells = (*kernel.Cells)(kernel.Aligned(geometry.BlockWords))
	}
	for i := range r.rows {
		r.rows[i] = make([]uint64, l.rows)
	}
	return r
}

// Run runs the universes from 0 to count-1. Start returns a word for each row of one, or nil to leave it out. End is
// called, in any order, for each that is not given up, unless ctx ends first.
func (r *Runner) Run(ctx context.Context, count int, start func(number int) []uint64, end func(number int, end End)) {
	r.end = end
	r.quick.empty()
	r.slow.empty()
	for next, passes := 0, 0; (next < count || !r.quick.isEmpty()) && ctx.Err() == nil; passes++ {
		for ; next < count && len(r.quick.free) > 0; next++ {
			if rows := start(next); rows == nil {
				continue
			} else if r.Generations < passLength {
				r.goSlowly(next, 0, rows)
			} else {
				r.quick.write(r.snapshot, r.quick.add(next, 0, rows), rows)
			}
		}
		if !r.quick.isEmpty() {
			r.pass(passes)
		}
	}
	r.finishSlowly()
}

// pass advances the quick block, and takes out the universes that are done there.
func (r *Runner) pass(number int) {
	b := r.quick
	if number%passesForLong == 0 {
		b.copy(r.rare, b.cells)
	}
	r.snapshot, r.earlier = r.earlier, r.snapshot
	b.Step(passLength-2, r.rule)
	b.copy(r.snapshot, b.cells)
	b.Step(2, r.rule)
	short, long := b.compare(b.cells, r.snapshot), b.compare(b.cells, r.rare)
	for i := range b.universes {
		u := &b.universes[i]
		if u.number == none {
			continue
		}
		u.generation += passLength
		switch left := r.Generations - u.generation; {
		case b.same(&short, i):
			r.goSlowly(u.number, max(u.generation-passLength-2, 0), b.read(r.rows[0], r.earlier, b.places[i]))
		case left < passLength:
			r.goSlowly(u.number, u.generation-2, b.read(r.rows[0], r.snapshot, b.places[i]))
		case !b.same(&long, i) && u.generation < mostGenerations:
			continue // it may yet get a short period
		case !r.Cycle && left < mostGenerations:
			continue // its period does not matter, and its limit is near
		}
		b.remove(i)
	}
}

// goSlowly puts a universe in the slow block, at a generation that is not past the start of a cycle of period 1 or 2.
func (r *Runner) goSlowly(number int, generation int64, rows []uint64) {
	if r.Generations == 0 {
		copy(r.rows[1], rows)
		for i := range r.rows[1] {
			r.rows[1][i] &= r.slow.row
		}
		r.end(number, End{Rows: r.rows[1], AtLimit: r.rows[1]})
		return
	}
	if r.slow.add(number, generation, rows); len(r.slow.free) == 0 {
		r.finishSlowly()
	}
}

// finishSlowly advances the slow block until it is empty.
func (r *Runner) finishSlowly() {
	for b := r.slow; !b.isEmpty(); {
		r.before, r.twoBefore = r.twoBefore, r.before
		b.copy(r.before, b.cells)
		last, _ := b.Step(1, r.rule)
		b.copy(b.cells, last)
		changed := b.compare(b.cells, r.twoBefore)
		for i := range b.universes {
			if u := &b.universes[i]; u.number != none {
				u.generation++
				if repeats := b.same(&changed, i) && u.generation >= u.since+2; repeats || u.generation == r.Generations {
					r.finish(*u, repeats, b.read(r.rows[1], b.cells, b.places[i]), b.read(r.rows[2], r.before, b.places[i]))
					b.remove(i)
				}
			}
		}
	}
}

// finish ends a universe that is at its limit, or for the first time repeats the generation two before.
func (r *Runner) finish(u universe, repeats bool, rows, before []uint64) {
	end, static := End{Generation: r.Generations, Rows: rows, AtLimit: rows}, slices.Equal(rows, before)
	if (r.Generations-u.generation)%2 != 0 {
		end.AtLimit = before
	}
	switch {
	case static && (r.Static || r.Cycle):
		end.Generation, end.Period = u.generation, 1
		if repeats {
			end.Generation--
		}
	case r.Cycle && repeats:
		end.Generation, end.Period = u.generation, 2
	case r.Cycle && r.Generations > 2:
		return // it may have a longer period
	default:
		end.Rows = end.AtLimit
	}
	r.end(u.number, end)
}
