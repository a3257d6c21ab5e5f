package objects

import (
	"context"
	"math"

	"lifeboard/bitgrid/internal/space"
)

// A motion is how the box of a spaceship moves, as seen from that of something with another
// velocity. Time goes in steps, in each of which both go through whole periods.
type motion struct {
	step int // generations
	lap  int // steps, after which it repeats
	axes [2]axis
}

// An axis is a motion in rows or in columns. The boxes are near in step k if
// start + k*speed is from 0 to below width, give or take whole sides of a torus.
type axis struct{ start, speed, width, side int }

// never is the step of what does not happen.
const never = math.MaxInt

// motionOf returns the motion of a spaceship past a box that moves as a group does.
func (s geometry) motionOf(ship, other *group, box space.Rect) (c motion) {
	c.step = ship.period()
	if other.moves() {
		c.step = lcm(c.step, other.period())
	}
	sweptBox := func(g *group, box space.Rect) (space.Rect, space.Point) {
		periods := c.step / g.period()
		return box.Swept(g.shift.Times(periods - 1)), g.shift.Times(periods)
	}
	ours, ourSpeed := sweptBox(ship, ship.box.Grown(reach))
	theirs, theirSpeed := sweptBox(other, box)
	speed := ourSpeed.Minus(theirSpeed)
	c.lap = s.lap(speed)
	c.axes[0] = axis{start: ours.Bottom() - 1 - theirs.Top, speed: speed.Row, width: ours.Rows + theirs.Rows - 1}
	c.axes[1] = axis{start: ours.Right() - 1 - theirs.Left, speed: speed.Column, width: ours.Columns + theirs.Columns - 1}
	if s.Edges == space.Torus {
		c.axes[0].side, c.axes[1].side = s.Area.Rows, s.Area.Columns
	}
	for i, a := range c.axes {
		if a.speed < 0 { // seen in a mirror
			c.axes[i].start, c.axes[i].speed = a.width-1-a.start, -a.speed
		}
	}
	return c
}

// nextNear returns the first step from one on in which the boxes are near, or may be since
// it is too far off to tell, or since ctx has ended.
func (c motion) nextNear(ctx context.Context, from int) int {
	for k := from; k-from < c.lap || c.lap == forever; {
		if k >= forever/c.step || k > from && ctx.Err() != nil {
			return k
		}
		switch wait := max(c.axes[0].wait(k), c.axes[1].wait(k)); wait {
		case 0:
			return k
		case never:
			return never
		default:
			k += min(wait, forever)
		}
	}
	return never
}

// wait returns 0 if the boxes are near in a step, and otherwise steps in which they are not.
func (a axis) wait(k int) int {
	at := a.start + k*a.speed
	if a.side != 0 {
		at = mod(at, a.side)
		if at >= a.width {
			at -= a.side
		}
	}
	switch {
	case at >= a.width || at < 0 && a.speed == 0:
		return never
	case at < 0:
		return space.CeilDiv(-at, a.speed)
	default:
		return 0
	}
}
