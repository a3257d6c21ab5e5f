package apgcode

import (
	"slices"

	"lifeboard/bitgrid/internal/rule"
	"lifeboard/bitgrid/internal/space"
)

// A Lattice is square, with eight turns, or hexagonal, with twelve. A turn is a rotation or a reflection about the origin.
// A hexagonal lattice is stored in rows and columns too, but two opposite corners of a cell's block do not touch it.
type Lattice struct {
	Turns []space.Motion
	// Apart is the corner above a cell that does not touch it: 1 for the right, -1 for the left, or 0.
	Apart int
}

// Touches reports whether a cell of the 3 × 3 block around the origin touches the origin.
func (l Lattice) Touches(p space.Point) bool { return l.Apart == 0 || p.Row*p.Column != -l.Apart }

// LatticeOf returns a rule's lattice, with just the turns that make no difference to the rule.
// It is hexagonal if the rule ignores one pair of opposite corners, and not the other.
func LatticeOf(table rule.Table) (best Lattice) {
	for _, apart := range []int{0, 1, -1} {
		l := Lattice{Apart: apart}
		l.Turns = slices.DeleteFunc(l.allTurns(), func(turn space.Motion) bool { return !l.keeps(table, turn) })
		if apart == 0 || len(l.Turns) > 0 && needsCorners(table) {
			best = l
		}
	}
	return best
}

// needsCorners reports whether a rule looks at a corner of the block, and so is not von Neumann's.
func needsCorners(table rule.Table) bool {
	for block := range rule.Blocks {
		if table.Lives(block) != table.Lives(block&(int(rule.VonNeumann)|rule.Bit(0, 0))) {
			return true
		}
	}
	return false
}

// allTurns returns the rotations by a quarter or a sixth of a circle, and their mirror images.
func (l Lattice) allTurns() (turns []space.Motion) {
	rotation := space.Motion{Down: space.Point{Column: -1}, Right: space.Point{Row: 1}}
	if l.Apart != 0 {
		rotation = space.Motion{Down: space.Point{Column: -l.Apart}, Right: space.Point{Row: l.Apart, Column: 1}}
	}
	for t := space.Identity; turns == nil || t != space.Identity; t = t.Then(rotation) {
		turns = append(turns, t, space.Motion{Down: t.Right, Right: t.Down})
	}
	return turns
}

// keeps reports whether a rule does the same to every block and to the cells of that block
// that touch its centre, turned.
func (l Lattice) keeps(table rule.Table, turn space.Motion) bool {
	for block := range rule.Blocks {
		turned := 0
		for _, p := range space.Block {
			if l.Touches(p) && block&rule.Bit(p.Row, p.Column) != 0 {
				p = turn.Of(p)
				turned |= rule.Bit(p.Row, p.Column)
			}
		}
		if table.Lives(block) != table.Lives(turned) {
			return false
		}
	}
	return true
}
