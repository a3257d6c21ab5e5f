package dense

import (
	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/sys/collective"
)

// totals holds the counts of each generation of a pass, sleeping rows
// included. So each tile remembers the counts of its groups of rows, and the
// totals move by the difference whenever some are counted anew.
type totals [passLength]store.Counts

// tileCounts have the live and the changed cells in one figure, as the kernel gives them.
type tileCounts [passLength][tileGroups]uint32

const countsBytes = 4 * passLength * tileGroups

// update takes in the new counts of some groups of a tile, in one generation.
func (c *totals) update(t *tile, rows span, generation int, counts []uint32) {
	const live = 1<<geometry.ChangesShift - 1
	kept := t.counts[generation-1][rows.top/group:][:len(counts)]
	var growth store.Counts
	for i, count := range counts {
		growth.Population += int64(count&live) - int64(kept[i]&live)
		growth.Changes += int64(count>>geometry.ChangesShift) - int64(kept[i]>>geometry.ChangesShift)
		kept[i] = count
	}
	c[generation-1].Add(growth)
}

// report gives the counts of the first generations, over all processes.
func (c *totals) report(generations int, all collective.Group, report func(store.Counts)) {
	figures := make([]uint64, 0, 2*generations)
	for _, counts := range c[:generations] {
		figures = append(figures, uint64(counts.Population), uint64(counts.Changes))
	}
	for all.Sum(figures); len(figures) > 0; figures = figures[2:] {
		report(store.Counts{Population: int64(figures[0]), Changes: int64(figures[1])})
	}
}

// dropCounts takes a tile out of the totals.
func (p *schedule) dropCounts(t *tile) {
	if t.counts == nil {
		return
	}
	var none [tileGroups]uint32
	for generation := range t.counts {
		p.totals.update(t, span{}, generation+1, none[:])
	}
	t.counts = nil
	p.cells.pool.budget.Release(countsBytes)
}
