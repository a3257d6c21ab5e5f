package objects

import (
	"cmp"
	"math"
	"slices"

	"lifeboard/bitgrid/internal/plane"
	"lifeboard/bitgrid/internal/rule"
)

const (
	// forever is a time past which nothing is worked out. What comes near then counts as meeting.
	forever = math.MaxInt >> 14
	// So does what passes near more often than this, before all is as it was on a torus.
	mostPassings = 4096
)

// A fleet is the groups that keep pace with each other.
type fleet struct {
	members []*group
	box     plane.Rect
}

func (s *survey) fleets() (fleets []fleet) {
	for _, g := range s.groups {
		i := 0
		for i < len(fleets) && !g.keepsPace(fleets[i].members[0]) {
			i++
		}
		if i == len(fleets) {
			fleets = append(fleets, fleet{})
		}
		fleets[i].members, fleets[i].box = append(fleets[i].members, g), fleets[i].box.Union(g.box.Union(g.box.Moved(g.shift)))
	}
	return fleets
}

// firstToMeet returns a spaceship that meets something of another fleet between two times,
// or nil. Every group must repeat.
func (s *survey) firstToMeet(from, to int) *group {
	if !slices.ContainsFunc(s.groups, (*group).moves) {
		return nil
	}
	fleets := s.fleets()
	for i, ours := range fleets {
		for j, theirs := range fleets {
			leader := theirs.members[0]
			if !ours.members[0].moves() || j <= i && leader.moves() {
				continue
			}
			for _, ship := range ours.members {
				if s.err = cmp.Or(s.err, s.ctx.Err()); s.err != nil {
					return ship
				}
				c := s.courseOf(ship, leader, theirs.box.Union(theirs.box.Moved(leader.shift.Times(-1))))
				if c.nextNear(plane.FloorDiv(from, c.step)) == never {
					continue
				}
				for _, other := range theirs.members {
					if s.meet(ship, other, from, to) {
						return ship
					}
				}
			}
		}
	}
	return nil
}

// meet reports whether a spaceship meets anything while it is near one group.
func (s *survey) meet(ship, other *group, from, to int) bool {
	c := s.courseOf(ship, other, other.box)
	k := c.nextNear(plane.FloorDiv(from, c.step))
	if k == never {
		return false
	}
	if to == forever && s.Edges == plane.Torus {
		to = s.jointPeriod()
		if to/c.step/c.lap > mostPassings {
			return true
		}
	}
	for ; k != never && (k <= to/c.step || to == forever); k = c.nextNear(k + 1) {
		if k >= forever/c.step || s.shallow() && from == 0 {
			return true
		}
		for time := max(k*c.step, from); time < min((k+1)*c.step, to); time++ {
			if s.disturbed(ship, time) {
				return true
			}
		}
	}
	return false
}

// jointPeriod returns the time after which every group on a torus is as it was.
func (s *survey) jointPeriod() int {
	joint := 1
	for _, g := range s.groups {
		joint = lcm(joint, min(s.lap(g.shift), forever/g.period())*g.period())
	}
	return joint
}

// lap returns how many times a way must be gone to end where it began. Only a torus has that.
func (s space) lap(way plane.Point) int {
	if s.Edges != plane.Torus {
		return forever
	}
	return lcm(s.Area.Rows/gcd(s.Area.Rows, way.Row), s.Area.Columns/gcd(s.Area.Columns, way.Column))
}

// disturbed reports whether any cell around a spaceship, after some time, is not what the
// groups would each make it alone.
func (s *survey) disturbed(ship *group, time int) bool {
	type fate struct{ block, lives int }
	fates := map[plane.Point]fate{}
	_, moved := ship.at(time)
	box, doubled := ship.box.Moved(moved), false
	add := func(g *group) {
		for _, p := range g.appendAt(nil, time) {
			for _, way := range plane.Block {
				cell, bit := s.wrap(p.Minus(way)), rule.Bit(way.Row, way.Column)
				f := fates[cell]
				doubled = doubled || f.block&bit != 0
				fates[cell] = fate{f.block | bit, f.lives}
			}
		}
		for _, p := range g.appendAt(nil, time+1) {
			f := fates[s.wrap(p)]
			fates[s.wrap(p)] = fate{f.block, f.lives + 1}
		}
	}
	for g := range s.near(box, reach) {
		if !g.moves() {
			add(g)
		}
	}
	for _, g := range s.groups {
		if _, moved := g.at(time); g.moves() && s.overlap(box.Grown(reach), g.box.Moved(moved)) {
			add(g)
		}
	}
	for _, p := range ship.appendAt(nil, time) {
		for _, way := range plane.Block {
			if f := fates[s.wrap(p.Plus(way))]; f.lives > 1 || s.table.Lives(f.block) != (f.lives == 1) {
				return true
			}
		}
	}
	return doubled
}
