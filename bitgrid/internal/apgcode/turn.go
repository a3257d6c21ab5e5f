package apgcode

import (
	"lifeboard/bitgrid/internal/plane"
	"lifeboard/bitgrid/internal/rule"
)

// A Turn is one of the eight ways to rotate and reflect a square.
type Turn uint8

// Apply turns a cell about the origin.
func (t Turn) Apply(p plane.Point) plane.Point {
	if t&1 != 0 {
		p.Row = -p.Row
	}
	if t&2 != 0 {
		p.Column = -p.Column
	}
	if t&4 != 0 {
		p.Row, p.Column = p.Column, p.Row
	}
	return p
}

// Symmetries returns the turns that make no difference to a rule.
func Symmetries(table rule.Table) (turns []Turn) {
	for turn := range Turn(8) {
		same := true
		for block := 0; same && block < rule.Blocks; block++ {
			turned := 0
			for _, p := range plane.Block {
				if block&rule.Bit(p.Row, p.Column) != 0 {
					p = turn.Apply(p)
					turned |= rule.Bit(p.Row, p.Column)
				}
			}
			same = table.Lives(block) == table.Lives(turned)
		}
		if same {
			turns = append(turns, turn)
		}
	}
	return turns
}
