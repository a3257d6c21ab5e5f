package objects

import (
	"slices"

	"lifeboard/bitgrid/internal/engine/tilearray"
	"lifeboard/bitgrid/internal/space"
)

// Spaceships that fly off would be two fifths of a soup's work, and would soon leave the array. So a quick run takes them
// out, and keeps only their forms and places. That is exact, since nothing can come near one unseen:
//
//   - A spaceship is not taken out if it could ever come near another that is out.
//   - Before each stride, the tiles that it will cross are guarded. If other cells are too near for that, it is put back.

// A ship is a group that moves, and that has been out of the array since some age.
type ship struct {
	group
	since int
}

// mostShip is the most cells of a spaceship that is taken out.
const mostShip = 24

// swept returns a box that holds it from one age to another.
func (s *ship) swept(from, to int) space.Rect {
	return s.box.Moved(s.movedBy(from - s.since)).Union(s.box.Moved(s.movedBy(to - s.since)))
}

// takeOut makes a ship of some cells, if they are a known spaceship that will not come near any other ship.
func (r *quickRun) takeOut(cells []space.Point) bool {
	if len(cells) > mostShip {
		return false
	}
	origin := space.BoxOf(cells).Corner()
	f := r.known(r.open, cells, origin)
	if !f.moves() {
		return false
	}
	ours := ship{group{form: f, origin: origin, box: f.box.Moved(origin)}, r.age}
	for i := range r.ships {
		other := &r.ships[i] // whose box moves on at other times than a group's, as its period began earlier
		if r.motionOf(&ours.group, &other.group, other.swept(r.age, r.age+other.period())).nextNear(r.ctx, 0) != never {
			return false
		}
	}
	r.ships = append(r.ships, ours)
	return true
}

// takeOutClusters takes out the clusters that are known spaceships, or that prove to be spaceships near the array's border.
func (r *quickRun) takeOutClusters() {
	clusters, _ := r.array.TakeClusters(reach)
	inner, rest := tilearray.Area.Grown(-2*shortStride), r.cells[:0]
	for _, cluster := range clusters {
		all := cluster.AppendCells(rest)
		cells := all[len(rest):]
		if len(cells) <= mostShip && !inner.Holds(cells[0].Row, cells[0].Column) {
			r.findFree(cells, shortStride)
		}
		if !r.takeOut(cells) {
			rest = all
		}
	}
	r.cells = rest
	r.array.Add(rest)
}

// guardShips guards the path of each ship for a stride, or puts it back. It reports false if one would have to go back outside the array.
func (r *quickRun) guardShips() bool {
	r.array.Unguard()
	for i := 0; i < len(r.ships); i++ {
		s := &r.ships[i]
		if r.array.Guard(s.swept(r.age, r.age+shortStride).Grown(reach)) {
			continue
		}
		r.cells = s.appendAt(r.cells[:0], r.age-s.since)
		if !tilearray.Area.Contains(space.BoxOf(r.cells)) {
			return false
		}
		r.array.Add(r.cells)
		r.array.Unguard()
		r.ships, i = slices.Delete(r.ships, i, i+1), -1 // it may be too near the paths of those before it
	}
	return true
}

// stillGroup stands for anything that stays in place.
var stillGroup = &group{form: &form{orbit: orbit{phases: make([][]space.Point, 1)}}}

// shipsAreLeaving reports whether no ship will ever come near the place that the array's cells take now.
func (r *quickRun) shipsAreLeaving() bool {
	extent := r.array.Extent()
	for i := range r.ships {
		if s := &r.ships[i]; r.motionOf(&s.group, stillGroup, extent).nextNear(r.ctx, (r.age-s.since)/s.period()) != never {
			return false
		}
	}
	return true
}
