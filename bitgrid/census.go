package bitgrid

// A census needs the population of every generation of a pass, sleeping rows
// included. So each tile remembers the counts of its groups of rows, and the
// grid's totals move by the difference whenever some are counted anew.

const countsBytes = 2 * PassLength * tileGroups

// count brings the census of one generation up to date with the worker's span.
func (w *worker) count(generation int) {
	t := w.tile
	if t.counts == nil {
		t.counts = new([PassLength][tileGroups]uint16)
		w.pool.extra.Add(countsBytes)
	}
	kept := t.counts[generation-1][w.span.top/group : w.span.bottom/group]
	counts := w.counts[:len(kept)]
	w.ownRows(generation, func(rows []uint64) { w.kernel.Count(rows, t.shape.masks, counts) })
	growth := 0
	for i, count := range counts {
		growth += int(count) - int(kept[i])
		kept[i] = count
	}
	w.growth[generation-1] += int64(growth)
}

// reportCensus gives the populations in the first generations of the last pass.
func (g *Grid) reportCensus(generations int, report func(generation, population int64)) {
	populations := make([]uint64, generations)
	for i := range populations {
		populations[i] = uint64(g.census[i])
	}
	g.sum(populations)
	for i, population := range populations {
		report(g.generation+int64(i)+1, int64(population))
	}
}

func (g *Grid) dropCounts(t *tile) {
	if t.counts != nil {
		t.counts = nil
		g.pool.extra.Add(-countsBytes)
	}
}
