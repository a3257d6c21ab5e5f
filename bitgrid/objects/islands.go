package objects

import "lifeboard/bitgrid/internal/engine/tilearray"

// Nearly all ash has period 1 or 2, and falls into islands of a few hundred shapes. Clusters have far more, since
// they join the objects that lie close together. So a quick run first tries to count the islands.

// checkIslands reports whether the sleeping cells have period 2, and each island does alone what it does among the
// others. The groups are then those and the ships, with no more than their forms.
func (r *quickRun) checkIslands() bool {
	islands, settled := r.array.TakeClusters(1)
	r.room, r.groups = r.room[:0], r.groups[:0]
	for i := 0; i < len(islands) && settled; i++ {
		f := r.formOfIsland(islands[i])
		r.room, settled = append(r.room, group{form: f}), f.repeats()
	}
	if !settled {
		r.cells = r.cells[:0]
		for _, island := range islands {
			r.cells = island.AppendCells(r.cells)
		}
		r.array.Add(r.cells)
		return false
	}
	for i := range r.room {
		r.groups = append(r.groups, &r.room[i])
	}
	for i := range r.ships {
		r.groups = append(r.groups, &r.ships[i].group)
	}
	return true
}

// formOfIsland returns the form of an island, if it is small, has the same next generation alone, and then comes back.
func (r *quickRun) formOfIsland(island tilearray.Cluster) *form {
	const shapeBytes = 160
	var shape tilearray.Shape
	if !island.Shape(&shape) {
		return unknown
	}
	f := r.islands[shape]
	if f == nil {
		r.cells = island.AppendCells(r.cells[:0])
		// Every live neighbour of its cells is its own, so alone it can differ only by having more births.
		f, _ = r.findFree(r.cells, 2)
		if !f.repeats() || f.moves() || f.population(f.period()-1) != island.NextPopulation() {
			f = unknown
		}
		r.islands[shape] = f
		r.grow(shapeBytes)
	}
	return f
}
