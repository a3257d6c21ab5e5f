package bitgrid

import (
	"context"

	"lifeboard/bitgrid/internal/engine/store"
)

// A countingAdvance has every generation counted. An engine cannot stop within a pass, so one that passes
// the greatest population goes back to a snapshot, and advances again as far as the first generation above that.
type countingAdvance struct {
	advance
	counted, population int64 // the last generation that has been counted, and its live cells
	above               bool  // whether those are too many
}

// A snapshot may take this share of the memory limit.
const snapshotShare = 8

func (c *countingAdvance) run(ctx context.Context) (static bool, err error) {
	c.counted = c.state.Generation
	if c.Activity != nil {
		c.population = c.Population()
	}
	first, most := c.counted, c.goal-c.counted // generations in a step
	if c.MaxPopulation > 0 && most > 1 {
		if !c.takeSnapshot() {
			most = 1
			c.snapshot.Clear()
		}
		defer func() { c.snapshot.Clear() }()
	}
	sought, periodic := store.Watch{Counts: c.count, Changes: c.Activity != nil}, int64(0)
	for over := false; !over && !c.above; {
		from, period := c.state.Generation, c.state.Cells.Period()
		if period > 0 && periodic >= period && c.Census == nil && c.Activity == nil { // and so no later generation has more
			sought, most = store.Watch{}, c.goal-from
		}
		static, over, err = c.step(ctx, min(most, c.goal-from), sought)
		if period > 0 {
			periodic += c.state.Generation - from
		}
	}
	if c.above && c.counted < c.state.Generation {
		c.state.Cells, c.snapshot, c.state.Generation = c.snapshot, c.state.Cells, first
		c.snapshot.Clear()
		static, err = false, c.Advance(context.WithoutCancel(ctx), c.counted-first) // since those generations have been reported
	}
	if c.counted == c.state.Generation && c.counted > first {
		c.state.Cells.NotePopulation(c.population)
	}
	return static, err
}

func (c *countingAdvance) takeSnapshot() bool {
	if c.snapshot == nil {
		c.snapshot = c.emptyStore()
	}
	cells := c.state.Cells
	return !c.setup.Band.Joined() && cells.Bytes() <= c.setup.Budget.Limit()/snapshotShare && c.snapshot.Copy(cells) == nil
}

func (c *countingAdvance) count(counts store.Counts) {
	if c.above {
		return
	}
	growth := counts.Population - c.population
	c.counted, c.population, c.above = c.counted+1, counts.Population, c.MaxPopulation > 0 && counts.Population > c.MaxPopulation
	if c.Activity != nil {
		deaths := (counts.Changes - growth) / 2
		c.Activity(c.counted, deaths+growth, deaths)
	}
	if c.Census != nil {
		c.Census(c.counted, counts.Population)
	}
}
