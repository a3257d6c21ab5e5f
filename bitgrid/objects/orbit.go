package objects

import (
	"slices"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/space"
)

// An orbit is what some cells go through until they repeat. If they do not, it is empty.
type orbit struct {
	phases [][]space.Point // in reading order
	shift  space.Point     // in a period
	box    space.Rect      // of all phases
	long   *longOrbit      // in place of the phases, if they are too many
}

const (
	// mostOrbit is the most cells in all the phases of a period above 2.
	mostOrbit = 1 << 24
	// orbitBytes is about what it takes to keep and separate one of them.
	orbitBytes = 256
)

func (o *orbit) period() int {
	if o.long != nil {
		return len(o.long.populations)
	}
	return len(o.phases)
}

func (o *orbit) repeats() bool { return o.phases != nil || o.long != nil }
func (o *orbit) moves() bool   { return o.shift != space.Point{} }

// cellCount returns how many cells there are in all phases.
func (o *orbit) cellCount() (count int64) {
	for _, phase := range o.phases {
		count += int64(len(phase))
	}
	return count
}

// sameVelocity reports whether two groups have the same velocity.
func (g *group) sameVelocity(other *group) bool {
	return g.shift.Times(other.period()) == other.shift.Times(g.period())
}

// at returns the phase at a time, and how far it has moved by then.
func (o *orbit) at(time int) (phase []space.Point, moved space.Point) {
	if o.long != nil {
		return o.long.phase(time), moved
	}
	return o.phases[mod(time, o.period())], o.movedBy(time)
}

func (o *orbit) movedBy(time int) space.Point { return o.shift.Times(space.FloorDiv(time, o.period())) }

// population returns that of a phase.
func (o *orbit) population(phase int) int64 {
	if o.long != nil {
		return o.long.populations[phase]
	}
	return int64(len(o.phases[phase]))
}

// trace runs cells on an empty grid, to see whether they repeat within some generations.
// Only on the open plane may they have moved. It reserves orbitBytes for each cell of an orbit.
func (c *formCache) trace(grid *bitgrid.Grid, cells []space.Point, depth int) (o orbit, err error) {
	defer grid.Clear()
	if err := draw(grid, cells); err != nil {
		return o, err
	}
	var now []space.Point
	var shift space.Point
	period := 0
	for age, total := 1, int64(0); period == 0; age++ {
		if err := grid.Advance(c.ctx, 1); err != nil {
			return o, err
		}
		population := grid.Population()
		total += population
		if age > depth || population == 0 || total > mostOrbit && age > 2 {
			return o, nil
		}
		if population != int64(len(cells)) || age%c.unit != 0 {
			continue
		}
		now = appendLive(now[:0], grid)
		if grid.Config().Edges == bitgrid.Open {
			shift = now[0].Minus(cells[0])
		}
		if slices.EqualFunc(now, cells, func(p, q space.Point) bool { return p == q.Plus(shift) }) {
			period, err = age, c.reserve(total, orbitBytes)
		}
	}
	if err != nil {
		return o, err
	}
	o.shift = shift
	for range period {
		phase := moved(appendLive(now[:0], grid), shift.Times(-1))
		o.phases, o.box = append(o.phases, phase), o.box.Union(space.BoxOf(phase))
		if err := grid.Advance(c.ctx, 1); err != nil {
			return orbit{}, err
		}
	}
	return o, nil
}

func draw(grid *bitgrid.Grid, cells []space.Point) error {
	grid.SetGeneration(0)
	for _, p := range cells {
		if err := grid.Set(p.Row, p.Column, true); err != nil {
			return err
		}
	}
	return nil
}

// moved returns a copy of some cells, moved by an offset.
func moved(cells []space.Point, by space.Point) []space.Point {
	copied := make([]space.Point, len(cells))
	for i, p := range cells {
		copied[i] = p.Plus(by)
	}
	return copied
}

// appendAt adds to a list the cells that a group which repeats has at some time.
func (g *group) appendAt(cells []space.Point, time int) []space.Point {
	phase, moved := g.at(time)
	for _, p := range phase {
		cells = append(cells, p.Plus(moved).Plus(g.origin))
	}
	return cells
}
