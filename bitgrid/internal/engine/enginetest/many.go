package enginetest

import (
	"fmt"
	"slices"
	"testing"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
)

// A Goal says when a universe ends.
type Goal struct {
	Generations   int64
	Static, Cycle bool
}

// An End is how a universe has ended, with a word for each row then and at the limit.
type End struct {
	Generation, Period int64
	Rows, AtLimit      []uint64
}

// RunMany is the suite for an engine that runs many small universes at once. It may leave out those that
// it cannot judge: a period above 2 is possible, and the goal is a cycle or far away.
func RunMany(t *testing.T, holds func(store.Config) bool, run func(config store.Config, goal Goal, starts [][]uint64, end func(int, End))) {
	seed := 0
	for _, k := range kernels {
		for _, edges := range []space.Edges{space.Hard, space.Torus} {
			for kind := range repeats(12) {
				seed++
				r := seeded(seed)
				side := func() int { return pick(r, 1+r.IntN(4), 1+r.IntN(20), 1+r.IntN(20), 15, 16, 21, 32, 63, 64) }
				config := on(Config(side(), side(), edges), k, 1)
				goal := Goal{pick[int64](r, 0, 1, 2, 3, 23, 24, 25, 47, 48, 49, 150, 301), kind%3 == 1, kind%3 == 2}
				if !holds(config) {
					continue
				}
				t.Run(fmt.Sprint("sequences ", k.Name, config.Universe, goal, seed), func(t *testing.T) {
					t.Parallel()
					p := NewPair(t, &store.Engine{New: func(store.Config) store.Store { return nil }}, config, config.Area)
					p.useRule(ruleKinds[max(kind/3%4-1, 0)](r))
					starts := make([][]uint64, 4+min(150, 20_000/config.Area.Rows/config.Area.Columns))
					for i := range starts {
						starts[i] = randomCells(config.Area, pick(r, 0.1, 0.2, 0.5), r).Cells
					}
					ends := map[int]End{}
					run(p.config, goal, starts, func(i int, e End) {
						ends[i] = End{e.Generation, e.Period, slices.Clone(e.Rows), slices.Clone(e.AtLimit)}
					})
					for i, start := range starts {
						want := p.plainEnd(start, goal)
						got, ended := ends[i]
						if mayLeave := goal.Cycle && goal.Generations > 2 && want.Period != 1 && want.Period != 2; (ended || !mayLeave) && fmt.Sprint(got) != fmt.Sprint(want) {
							t.Fatalf("universe %d ends as\n%v, want\n%v", i, got, want)
						}
					}
				})
			}
		}
	}
}

// plainEnd runs the reference from some rows.
func (p *Pair) plainEnd(start []uint64, goal Goal) (end End) {
	p.setCells(p.area, space.Bitmap{Rect: p.area, Stride: 1, Cells: start})
	seen := map[string]int64{}
	for generation := int64(0); ; generation++ {
		rows := p.cellsIn(p.area).Cells
		key := fmt.Sprint(rows)
		if earlier, repeats := seen[key]; end.Rows == nil && repeats && (goal.Cycle || goal.Static && earlier == generation-1) {
			end = End{Generation: generation, Period: generation - earlier, Rows: rows}
		}
		if seen[key] = generation; generation == goal.Generations {
			if end.AtLimit = rows; end.Rows == nil {
				end.Generation, end.Rows = generation, rows
			}
			return end
		}
		p.plain.Step()
	}
}
