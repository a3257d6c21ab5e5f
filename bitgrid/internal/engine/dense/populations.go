package dense

import "lifeboard/bitgrid/internal/sys/collective"

// populations holds the population in each generation of a pass, sleeping rows
// included. So each tile remembers the counts of its groups of rows, and the
// totals move by the difference whenever some are counted anew.
type populations [passLength]int64

type tileCounts [passLength][tileGroups]uint16

const countsBytes = 2 * passLength * tileGroups

// update takes in the new counts of a span of a tile, in one generation.
func (c *populations) update(t *tile, rows span, generation int, counts []uint16) {
	kept := t.counts[generation-1][rows.top/group:][:len(counts)]
	growth := 0
	for i, count := range counts {
		growth += int(count) - int(kept[i])
		kept[i] = count
	}
	c[generation-1] += int64(growth)
}

// report gives the populations of the first generations, over all processes.
func (c *populations) report(generations int, all collective.Group, report func(population int64)) {
	populations := make([]uint64, generations)
	for i := range populations {
		populations[i] = uint64(c[i])
	}
	all.Sum(populations)
	for _, population := range populations {
		report(int64(population))
	}
}

// dropCounts takes a tile out of the populations.
func (p *schedule) dropCounts(t *tile) {
	if t.counts == nil {
		return
	}
	for generation := range t.counts {
		for _, count := range &t.counts[generation] {
			p.populations[generation] -= int64(count)
		}
	}
	t.counts = nil
	p.cells.pool.budget.Release(countsBytes)
}
