package editor

import (
	"cmp"
	"errors"
	"slices"

	"lifeboard/bitgrid"
)

// A history has at most so many steps, and so many plays that could be joined to the one before.
const mostSteps, mostPlays = 1000, 100

// A step is a change. Taking it exchanges the editor's version for the other, and so it
// is its own reverse.
type step struct {
	other version
	// An edit that leaves some cells has no grid in its version, but the cells that it flips, alive on the open plane.
	flips   *bitgrid.Grid
	stroke  int64 // not 0 for an edit that may go on
	revises bool  // whether it is an edit whose drawing takes the place of the one before
	play    bool
}

// fewCells is a population that is never given up for its memory, as it may be a drawing.
const fewCells = 4096

func (s *step) large() bool { return cmp.Or(s.flips, s.other.grid).Population() > fewCells }

// free hands the step's memory back.
func (s *step) free() {
	free(s.other.grid, s.flips)
	*s = step{}
}

func free(grids ...*bitgrid.Grid) {
	for _, grid := range grids {
		if grid != nil {
			grid.Clear()
		}
	}
}

// A history is the steps that led to a version, and those that have been undone, the nearest last.
type history struct {
	done, undone []*step
	playing      bool // whether the last step may take in more generations

	// Monitor follows the changes that may take long. It must not be nil.
	Monitor Monitor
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

// beginChange ends what a change ends: the play, the chance to redo, and a move that was under way.
func (e *Editor) beginChange() {
	for _, s := range e.undone {
		s.free()
	}
	e.undone = nil
	e.endPlayAndMove()
}

func (e *Editor) endPlayAndMove() {
	e.playing = false
	if !e.clip.from.Empty() {
		e.Drop()
	}
}

// record adds a step that is being taken.
func (e *Editor) record(s *step) {
	e.beginChange()
	e.done = append(e.done, s)
	switch joinable := e.joinable(); {
	case len(joinable) > mostPlays, len(joinable) > 0 && len(e.done) > mostSteps:
		drop(&e.done, joinable[0])
	case len(e.done) > mostSteps:
		drop(&e.done, 0)
	}
}

// joinable returns the places of the plays that follow another play.
func (h *history) joinable() (places []int) {
	for i := 1; i < len(h.done); i++ {
		if h.done[i].play && h.done[i-1].play {
			places = append(places, i)
		}
	}
	return places
}

// drop gives up a step, and the edits that could be reached only through it.
func drop(steps *[]*step, at int) {
	(*steps)[at].free()
	*steps = slices.Delete(*steps, at, at+1)
	dropEdits(steps, at)
}

// dropEdits gives up the edits that come straight before some place.
func dropEdits(steps *[]*step, end int) {
	for ; end > 0 && (*steps)[end-1].flips != nil; end-- {
		(*steps)[end-1].free()
		*steps = slices.Delete(*steps, end-1, end)
	}
}

// dropLarge gives up the large step that is needed least, and reports whether there was one. A play
// can be computed again, so joining two plays comes before losing the oldest step.
func (h *history) dropLarge() bool {
	if at := slices.IndexFunc(h.undone, (*step).large); at >= 0 {
		drop(&h.undone, at)
		return true
	}
	for _, at := range append(h.joinable(), slices.IndexFunc(h.done, (*step).large)) {
		if at >= 0 && h.done[at].large() {
			drop(&h.done, at)
			return true
		}
	}
	return false
}

// MakeRoom does something, which it may try again. It gives up large steps rather than run out of memory.
func (h *history) MakeRoom(do func() error) error {
	for {
		err := do()
		if _, short := errors.AsType[*bitgrid.MemoryError](err); !short || !h.dropLarge() {
			return err
		}
	}
}

// Undo takes back the last step, if there is one.
func (e *Editor) Undo() error { return e.applyStep(&e.done, &e.undone) }

// Redo takes the step that was undone last, if there is one.
func (e *Editor) Redo() error { return e.applyStep(&e.undone, &e.done) }

// undoWhile undoes steps while more says so. It cannot be stopped, as that would leave it half way.
func (e *Editor) undoWhile(more func() bool) (err error) {
	defer func(monitor Monitor) { e.Monitor = monitor }(e.Monitor)
	e.Monitor = noMonitor{}
	for err == nil && more() {
		err = e.Undo()
	}
	return err
}

func (e *Editor) applyStep(from, to *[]*step) error {
	if len(*from) == 0 {
		return nil
	}
	e.endPlayAndMove()
	s := (*from)[len(*from)-1]
	*from = (*from)[:len(*from)-1] // where making room cannot reach it
	if s.flips != nil {
		if err := e.flip(e.grid, s.flips); err != nil {
			*from = append(*from, s)
			return err
		}
		s.other.grid, e.grid, s.stroke = e.grid, nil, 0
	}
	e.version, s.other = s.other, e.version
	*to = append(*to, s)
	return nil
}
