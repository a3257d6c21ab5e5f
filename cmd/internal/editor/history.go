package editor

import (
	"errors"
	"slices"

	"lifeboard/bitgrid"
)

// A history has at most so many steps, and so many spells that could be joined to the one before.
const mostSteps, mostSpells = 1000, 100

// A step is a change. Taking it exchanges the editor's take for the other, and so it
// is its own reverse.
type step struct {
	other take
	// An edit has no grid in its take, but the cells that it flips, alive on the open plane.
	flips  *bitgrid.Grid
	stroke int64 // not 0 for an edit that may go on
	spell  bool
}

// free hands the step's memory back.
func (s *step) free() {
	for _, grid := range []*bitgrid.Grid{s.other.grid, s.flips} {
		if grid != nil {
			grid.Clear()
		}
	}
	*s = step{}
}

// A history is the steps that led to a take, and those that have been undone, the nearest last.
type history struct {
	done, undone []*step
	playing      bool // whether the last step may take in more generations
}

// Steps returns how many times Undo and Redo would do something.
func (h *history) Steps() (undo, redo int) { return len(h.done), len(h.undone) }

func (h *history) last() *step {
	if len(h.done) == 0 {
		return nil
	}
	return h.done[len(h.done)-1]
}

func (h *history) holds(s *step) bool { return slices.Contains(h.done, s) }

// moveOn ends what a change ends: the spell of play, the chance to redo, and a move that was under way.
func (e *Editor) moveOn() {
	for _, s := range e.undone {
		s.free()
	}
	e.undone = nil
	e.settle()
}

func (e *Editor) settle() {
	e.playing = false
	if !e.clip.from.Empty() {
		e.Drop()
	}
}

// record adds a step that is being taken.
func (e *Editor) record(s *step) {
	e.moveOn()
	e.done = append(e.done, s)
	if len(e.done) > mostSteps || len(e.joinable()) > mostSpells {
		e.forget()
	}
}

// joinable returns the places of the spells that follow another spell.
func (h *history) joinable() (places []int) {
	for i := 1; i < len(h.done); i++ {
		if h.done[i].spell && h.done[i-1].spell {
			places = append(places, i)
		}
	}
	return places
}

// forget gives up the step that is needed least, and reports whether there was one. Play
// can be played again, so joining two spells comes before losing the oldest step.
func (h *history) forget() bool {
	from, at := &h.done, 0
	switch joinable := h.joinable(); {
	case len(joinable) > 0:
		at = joinable[0]
	case len(h.done) == 0:
		from = &h.undone
	}
	if len(*from) == 0 {
		return false
	}
	(*from)[at].free()
	*from = slices.Delete(*from, at, at+1)
	return true
}

// makeRoom makes a change, which it may try again. It gives up steps rather than run out of memory.
func (h *history) makeRoom(change func() error) error {
	for {
		err := change()
		if _, short := errors.AsType[*bitgrid.MemoryError](err); !short || !h.forget() {
			return err
		}
	}
}

// Undo takes back the last step, if there is one.
func (e *Editor) Undo() error { return e.retrace(&e.done, &e.undone) }

// Redo takes the step that was undone last, if there is one.
func (e *Editor) Redo() error { return e.retrace(&e.undone, &e.done) }

func (e *Editor) retrace(from, to *[]*step) error {
	if len(*from) == 0 {
		return nil
	}
	e.settle()
	s := (*from)[len(*from)-1]
	*from = (*from)[:len(*from)-1] // where making room cannot reach it
	if s.flips != nil {
		if err := e.flip(e.grid, s.flips); err != nil {
			*from = append(*from, s)
			return err
		}
		s.other.grid, e.grid, s.stroke = e.grid, nil, 0
	}
	e.take, s.other = s.other, e.take
	*to = append(*to, s)
	return nil
}
