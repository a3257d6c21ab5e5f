package jit

import (
	"slices"

	"lifeboard/bitgrid/internal/kernel/circuit"
)

const none = -1

// An allocator finds registers for straight code. When it has none left, it frees the
// one whose value is needed last.
type allocator struct {
	*compiler
	places map[circuit.Value]home  // slot 0 stands for none
	uses   map[circuit.Value][]int // the instructions that have yet to read each
	holds  []circuit.Value         // by register

	nextSlot  int
	freeSlots []int
}

func (a *allocator) instruction(in circuit.Instruction) {
	inputs := in.Inputs()
	from, at := a.fetch(inputs...), in.At.Cursor
	a.used(inputs...)
	switch in.Op {
	case circuit.ToLast, circuit.ToFirst:
		a.seek(in.Op)
	case circuit.Store:
		a.store(from[0], at, 8*in.At.Offset(a.lanes))
	case circuit.Load:
		a.load(a.give(in.Dst, a.spare(nil)), at, 8*in.At.Offset(a.lanes))
	case circuit.Gate:
		// The result replaces an input that is done with, or else a copy of one.
		order := [3]int{0, 1, 2}
		if i := slices.IndexFunc(from[:], func(r int) bool { return r < len(a.holds) && a.holds[r] == 0 }); i >= 0 {
			order[0], order[i] = i, 0
		} else {
			copied := a.spare(inputs)
			a.move(copied, from[0])
			from[0] = copied
		}
		a.compute(in.Op, circuit.Reordered(in.Table, order), a.give(in.Dst, from[order[0]]), [3]int{from[order[0]], from[order[1]], from[order[2]]})
	default:
		a.compute(in.Op, 0, a.give(in.Dst, a.spare(nil)), from)
	}
}

// fetch returns the registers of some values, which it loads if need be.
func (a *allocator) fetch(values ...circuit.Value) (registers [3]int) {
	for i, v := range values {
		place := a.places[v]
		if place.register == none {
			place.register = a.spare(values)
			a.load(place.register, frame, 8*a.lanes*place.slot)
			a.holds[place.register], a.places[v] = v, place
		}
		registers[i] = place.register
	}
	return registers
}

// used notes that some values have been read, and frees the places of those that are done with.
func (a *allocator) used(values ...circuit.Value) {
	for _, v := range values {
		a.uses[v] = a.uses[v][1:]
		if len(a.uses[v]) > 0 {
			continue
		}
		place := a.places[v]
		if place.register < len(a.holds) {
			a.holds[place.register] = 0
		}
		if place.slot >= a.slots {
			a.freeSlots = append(a.freeSlots, place.slot)
		}
	}
}

func (a *allocator) give(v circuit.Value, register int) int {
	a.places[v] = home{register: register}
	if len(a.uses[v]) > 0 {
		a.holds[register] = v
	}
	return register
}

// spare returns a free register, other than those of some values.
func (a *allocator) spare(kept []circuit.Value) int {
	best := none
	for register, v := range a.holds {
		if v == 0 {
			return register
		}
		if !slices.Contains(kept, v) && (best == none || a.uses[v][0] > a.uses[a.holds[best]][0]) {
			best = register
		}
	}
	evicted := a.holds[best]
	slot := a.places[evicted].slot
	if slot == 0 {
		slot = a.takeSlot()
		a.store(best, frame, 8*a.lanes*slot)
	}
	a.holds[best], a.places[evicted] = 0, home{none, slot}
	return best
}

func (a *allocator) takeSlot() (slot int) {
	if last := len(a.freeSlots) - 1; last >= 0 {
		slot, a.freeSlots = a.freeSlots[last], a.freeSlots[:last]
		return slot
	}
	a.nextSlot++
	return a.nextSlot - 1
}
