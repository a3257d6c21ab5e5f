package enginetest

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"lifeboard/bitgrid/internal/engine/cycle"
	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/lifetest"
)

// firstRepeat runs the search for a cycle on the engine's fingerprints.
func (s suite) firstRepeat(t *testing.T) {
	for seed := range repeats(30) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := seeded(seed)
			config := s.fit(pick(r, 9, 64, 66), pick(r, 12, 64, 128), pick(r, s.boundedEdges()...))
			p := NewPair(t, s.Engine, config, config.Area)
			p.scatter(space.Rect{Rows: 7, Columns: 7}, 0.4, r)
			switch {
			case seed%5 == 0: // regular words are the hardest for a quick hash
				for column := 0; column < p.area.Columns; column += 1 << (seed % 3) {
					p.Draw(3, column, "+", "+", "+")
				}
			case seed%2 == 0 && min(p.area.Rows, p.area.Columns) >= 64:
				p.Draw(40, 40, pentadecathlon...)
			}
			p.FindRepeat(r.Int64N(400), pick(r, 0, config.Budget.Limit())) // with snapshots, or with no room for them
		})
	}
}

// avalanches flips a cell of some ash, takes it to its next repeat, and so on.
func (s suite) avalanches(t *testing.T) {
	for seed := range repeats(4) {
		r := seeded(seed)
		config := s.fit(pick(r, 64, 70), pick(r, 64, 90), pick(r, s.boundedEdges()...))
		p := NewPair(t, s.Engine, config, config.Area)
		ash := [][]string{Block, Blinker, Jam, Mold}[:1+seed%4] // whose periods are 1, 2, 3 and 4
		for i := range 12 {
			p.Draw(3+i/4*20+r.IntN(9), 3+i%4*14+r.IntN(4), pick(r, ash...)...)
		}
		for range 12 {
			p.FindRepeat(pick[int64](r, 1, 2, 3, 6, 150, 150, 151, 152), config.Budget.Limit())
			p.Step(pick[int64](r, 0, 0, 1, 12), false, r.IntN(2) == 0)
			for range 1 + r.IntN(8) {
				p.Draw(r.IntN(p.area.Rows), r.IntN(p.area.Columns), pick(r, "+", "+", "-"))
			}
		}
	}
}

// FindRepeat takes both to their first repeat within some generations, and compares them. The limit also
// picks one of three ways to search, so that random limits try them all.
func (p *Pair) FindRepeat(limit, memoryLimit int64) {
	p.t.Helper()
	var n, want int64
	for seen := map[string]int64{}; ; n++ {
		text := fmt.Sprint(p.plain, p.plain.Odd && p.config.Rule.Flashes())
		if earlier, repeated := seen[text]; repeated {
			want = n - earlier
		}
		if seen[text] = n; want > 0 || n == limit {
			break
		}
		p.plain.Step()
	}
	universe, first := &cycle.Universe[store.Store]{Cells: p.Store}, p.engine.New(p.config)
	options := cycle.Options[store.Store]{History: new(cycle.History)}
	switch limit % 3 {
	case 1: // it stops at each pause, and a new search goes on
		options.Pause, options.Within = func() error { return context.Canceled }, 1
	case 2:
		options.Within = 1 // so that every other stride is a full check
		options.Follow = func(generation int64) error {
			advanced, _, err := store.AdvanceBy(p.t.Context(), universe.Cells, generation-universe.Generation, store.Watch{}.After(universe.Generation))
			universe.Generation += advanced
			return err
		}
	}
	var period int64
	err := first.Copy(p.Store)
	for searching := err == nil; searching; searching = errors.Is(err, context.Canceled) {
		if err = nil; universe.Generation > 0 {
			options.Start = &cycle.Universe[store.Store]{Cells: p.engine.New(p.config)}
			err = options.Start.Cells.Copy(first)
		}
		if err == nil {
			period, err = cycle.NewSearch(universe, func() store.Store { return p.engine.New(p.config) }, p.config.Rule, memoryLimit).Find(p.t.Context(), limit-universe.Generation, options)
		}
		if universe.Generation == limit {
			options.Pause = nil
		}
	}
	first.Clear()
	if p.Store = universe.Cells; err != nil || period != want || universe.Generation != n {
		p.t.Fatalf("period %d at generation %d, want %d at %d: %v", period, universe.Generation, want, n, err)
	}
	p.compare()
}

// flashing runs a rule whose empty space flashes, and whose soups settle. Cells that sleep under the steps in one order must not in the other.
func (s suite) flashing(t *testing.T) {
	for seed := range repeats(4) {
		r := seeded(seed)
		config := s.fit(pick(r, 9, 64, 66), pick(r, 12, 64, 128), pick(r, s.boundedEdges()...))
		p := NewPair(t, s.Engine, config, config.Area)
		p.useRule(lifetest.Universe{Birth: []int{0, 1, 3, 4, 6, 8}, Survival: []int{0, 2, 3}})
		p.scatter(p.area, 0.4, r)
		p.FindRepeat(r.Int64N(900), config.Budget.Limit())
		for _, n := range []int64{48, 1, 48, 3, 3, 3, 24} {
			p.Step(n, true, seed%2 == 0)
		}
		p.plain.Odd = !p.plain.Odd // as when the generation is renumbered
		p.Step(24, false, false)
	}
}

// skipping is a store that advances through a Skipper.
type skipping struct {
	store.Store
	skipper cycle.Skipper
}

func (s *skipping) Advance(ctx context.Context, n int64, watch store.Watch) (int64, bool, error) {
	return s.skipper.Advance(ctx, s.Store, n, watch)
}

// skipping takes oscillators through far more generations than could be computed.
func (s suite) skipping(t *testing.T) {
	const period = 60 // of both together
	for _, edges := range s.Edges {
		config := s.fit(64, 64, edges)
		p := NewPair(t, s.Engine, config, space.Rect{Rows: 40, Columns: 40})
		p.Draw(8, 8, pentadecathlon...)
		p.Draw(25, 25, Mold...)
		p.Store = &skipping{p.Store, cycle.NewSkipper(s.Engine, config)}
		p.Step(1001, true, true)
		if advanced, static, err := store.AdvanceBy(t.Context(), p.Store, period*1e14+7, store.Watch{Static: true}); advanced != period*1e14+7 || static || err != nil {
			t.Fatalf("advanced %d, static %v: %v", advanced, static, err)
		}
		for range 7 {
			p.plain.Step()
		}
		p.compare()
		p.Step(1001, true, true) // whose populations may now be replayed
	}
}
