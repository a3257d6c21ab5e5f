package objects

import (
	"math"
	"slices"

	"lifeboard/bitgrid/internal/rule"
	"lifeboard/bitgrid/internal/space"
)

const (
	// forever is a time past which nothing is worked out. What comes near then counts as meeting.
	forever = math.MaxInt >> 14
	// On a torus, to pass near more often than mostPassings before the universe repeats counts as meeting too.
	mostPassings = 4096
)

// A velocityClass is the groups that have one velocity.
type velocityClass struct {
	members []*group
	box     space.Rect
	stride  int // the farthest that any goes in one of its periods
}

func (s *checker) velocityClasses() (classes []velocityClass) {
	for _, g := range s.groups {
		i := slices.IndexFunc(classes, func(c velocityClass) bool { return g.sameVelocity(c.members[0]) })
		if i < 0 {
			i, classes = len(classes), append(classes, velocityClass{})
		}
		c := &classes[i]
		c.members, c.box, c.stride = append(c.members, g), c.box.Union(g.box.Swept(g.shift)), max(c.stride, abs(g.shift.Row), abs(g.shift.Column))
	}
	return classes
}

// anyMeet reports whether a spaceship meets something of another velocity between two times.
// Every group must repeat.
func (s *checker) anyMeet(from, to int) bool {
	for i, ours := range s.classes {
		for j, theirs := range s.classes {
			leader := theirs.members[0]
			if !ours.members[0].moves() || j <= i && leader.moves() {
				continue
			}
			for _, ship := range ours.members {
				if s.failed() {
					return true
				}
				c := s.motionOf(ship, leader, theirs.box.Swept(leader.shift.Times(-1)))
				if c.nextNear(s.ctx, space.FloorDiv(from, c.step)) == never {
					continue
				}
				for _, other := range theirs.members {
					if s.meet(ship, other, from, to) {
						return true
					}
				}
			}
		}
	}
	return false
}

// meet reports whether a spaceship meets anything while it is near one group. A quick check
// takes nearness for meeting.
func (s *checker) meet(ship, other *group, from, to int) bool {
	c := s.motionOf(ship, other, other.box)
	k := c.nextNear(s.ctx, space.FloorDiv(from, c.step))
	if k == never {
		return false
	}
	if to == forever && s.Edges == space.Torus {
		to = s.jointPeriod()
		if to/c.step/c.lap > mostPassings {
			return true
		}
	}
	for ; k != never && (k <= to/c.step || to == forever); k = c.nextNear(s.ctx, k+1) {
		if s.failed() || k >= forever/c.step || s.depth <= shortStride && from == 0 {
			return true
		}
		for time := max(k*c.step, from); time < min((k+1)*c.step, to); time++ {
			if s.failed() || s.disturbed(ship, time) {
				return true
			}
		}
	}
	return false
}

// jointPeriod returns the time after which every group on a torus is as it was.
func (s *checker) jointPeriod() int {
	joint := 1
	for _, g := range s.groups {
		joint = lcm(joint, min(s.lap(g.shift), forever/g.period())*g.period())
	}
	return joint
}

// lap returns how many times an offset must be added to end where it began. Only a torus has that.
func (s geometry) lap(offset space.Point) int {
	if s.Edges != space.Torus {
		return forever
	}
	return lcm(s.Area.Rows/gcd(s.Area.Rows, offset.Row), s.Area.Columns/gcd(s.Area.Columns, offset.Column))
}

// disturbed reports whether a group interacts with what is near it at some time.
func (s *checker) disturbed(one *group, time int) bool {
	box := one.box.Moved(one.movedBy(time))
	var near []*group
	for _, class := range s.classes { // all of which have gone about as far as its first
		leader := class.members[0]
		for g := range s.near(s.geometry, box.Moved(leader.movedBy(time).Times(-1)).Grown(class.stride)) {
			if g.sameVelocity(leader) && s.overlap(box.Grown(reach), g.box.Moved(g.movedBy(time))) {
				near = append(near, g)
			}
		}
	}
	return s.interact(near, one, time)
}

// interact reports whether any cell around one of some groups, after some time, is not what
// they would each make it alone.
func (c *formCache) interact(groups []*group, one *group, time int) bool {
	type outcome struct{ block, lives int }
	outcomes := map[space.Point]outcome{}
	for _, g := range groups {
		for _, p := range g.appendAt(nil, time) {
			for _, offset := range space.Block {
				cell, bit := c.wrap(p.Minus(offset)), rule.Bit(offset.Row, offset.Column)
				if outcomes[cell].block&bit != 0 {
					return true // two cells in one place
				}
				outcomes[cell] = outcome{outcomes[cell].block | bit, outcomes[cell].lives}
			}
		}
		for _, p := range g.appendAt(nil, time+1) {
			cell := c.wrap(p)
			outcomes[cell] = outcome{outcomes[cell].block, outcomes[cell].lives + 1}
		}
	}
	for _, p := range one.appendAt(nil, time) {
		for _, offset := range space.Block {
			if f := outcomes[c.wrap(p.Plus(offset))]; f.lives > 1 || c.steps[time&1].Lives(f.block) != (f.lives == 1) {
				return true
			}
		}
	}
	return false
}

// meetsSameVelocity reports whether a group meets any that have its velocity. To touch one counts as that, since they are then one object.
func (s *checker) meetsSameVelocity(g *group) bool {
	joint := 0 // the period of it and those whose swept cells are within reach
	var reached map[space.Point]bool
	var near []*group
	// The boxes of two spaceships move on at different times, each by its shift.
	for other := range s.near(s.geometry, g.box.Swept(g.shift).Swept(g.shift.Times(-1))) {
		if other == g || !g.sameVelocity(other) {
			continue
		}
		if s.failed() {
			return true
		}
		if reached == nil {
			reached = s.aroundSwept(g)
		}
		for p := range s.aroundSwept(other) {
			if reached[p] {
				joint, near = lcm(max(joint, g.period()), other.period()), append(near, other)
				break
			}
		}
	}
	for time := range joint {
		if joint > mostPeriod || s.failed() || s.disturbed(g, time) || s.touches(g, near, time) {
			return true
		}
	}
	return false
}

// touches reports whether a group touches any of some others, at a time or from then to the next generation.
func (s *checker) touches(g *group, others []*group, time int) (touches bool) {
	var both []numbered
	for i, one := range append(others, g) {
		for _, p := range one.appendAt(one.appendAt(nil, time), time+1) {
			both = append(both, numbered{s.wrap(p), i})
		}
	}
	s.linkNumbered(both, 1, s.lattice.Apart, func(i, j int) { touches = touches || (i == len(others)) != (j == len(others)) })
	return touches
}

// aroundSwept returns the cells that a group ever has or touches, with its movement taken off.
func (s geometry) aroundSwept(g *group) map[space.Point]bool {
	swept, around := map[space.Point]bool{}, map[space.Point]bool{}
	phases := g.phases
	if g.long != nil {
		phases = [][]space.Point{g.long.envelope}
	}
	for time, phase := range phases {
		gone := space.Point{Row: space.FloorDiv(g.shift.Row*time, g.period()), Column: space.FloorDiv(g.shift.Column*time, g.period())}
		for _, p := range phase {
			swept[p.Minus(gone)] = true
		}
	}
	for p := range swept {
		for _, offset := range space.Block {
			around[s.wrap(p.Plus(offset).Plus(g.origin))] = true
		}
	}
	return around
}
