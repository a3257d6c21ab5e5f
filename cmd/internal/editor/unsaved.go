package editor

import (
	"errors"
	"slices"
)

// A drawing is what some edits have left. It is unsaved until it has been saved as it was then, or further edits have made another
// of it. To erase all of it makes no other, unless edits go on from there.

// unsaved returns the latest unsaved drawing that the universe stems from, or that Undo could bring back. If there is none, it returns 0.
func (e *Editor) unsaved() int {
	if e.drawing != 0 && !e.saved[e.drawing] {
		return e.drawing
	}
	superseded, edited := map[int]bool{}, e.drawing != 0
	for _, s := range slices.Backward(e.done) {
		drawing := s.other.drawing
		if edited = edited && s.edit; edited {
			superseded[drawing] = true
		}
		if drawing != 0 && !superseded[drawing] && !e.saved[drawing] {
			return drawing
		}
		edited = edited || drawing != 0 || s.edit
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
func (e *Editor) Recall() (err error) {
	drawing := e.unsaved()
	isIt := func(v version) bool { return v.drawing == drawing && !v.played }
	if drawing == 0 || isIt(e.version) {
		return nil
	}
	for err == nil && slices.ContainsFunc(e.done, func(s *step) bool { return isIt(s.other) }) {
		if err = e.Undo(); isIt(e.version) {
			return nil
		}
	}
	if err != nil {
		return err
	}
	return errors.New("there was no room to keep the drawing; Save can still give you this generation")
}
