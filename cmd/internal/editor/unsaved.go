package editor

import (
	"errors"
	"slices"
)

// Each edit leaves a drawing, which has a number. It takes the place of the drawing that was edited. An edit of an
// empty grid, as after Clear, begins a new drawing, so the one before is still to be saved.

// unsaved returns the latest unsaved drawing that the universe stems from, or that Undo could bring back. If there is none, it returns 0.
func (e *Editor) unsaved() int {
	if e.drawing != 0 && !e.saved[e.drawing] {
		return e.drawing
	}
	revised := map[int]bool{}
	for _, s := range slices.Backward(e.done) {
		drawing := s.other.drawing
		revised[drawing] = revised[drawing] || s.revises
		if drawing != 0 && !revised[drawing] && !e.saved[drawing] {
			return drawing
		}
	}
	return 0
}

// Unsaved reports whether there is an unsaved drawing.
func (e *Editor) Unsaved() bool { return e.unsaved() != 0 }

// Drawing returns the number of the drawing that the universe is, or 0. A later generation is none.
func (e *Editor) Drawing() int {
	if e.played {
		return 0
	}
	return e.drawing
}

// Saved notes that a drawing has been saved.
func (e *Editor) Saved(drawing int) { e.saved[drawing] = true }

// Recall undoes all that has happened since the latest unsaved drawing was made.
func (e *Editor) Recall() error {
	drawing := e.unsaved()
	isIt := func(v version) bool { return v.drawing == drawing && !v.played }
	if drawing == 0 {
		return nil
	}
	err := e.undoWhile(func() bool {
		return !isIt(e.version) && slices.ContainsFunc(e.done, func(s *step) bool { return isIt(s.other) })
	})
	if err != nil || isIt(e.version) {
		return err
	}
	return errors.New("there was no room to keep the drawing; Save can still give you this generation")
}
