package hashlife

import (
	"context"
	"flag"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"lifeboard/bitgrid/internal/engine/enginetest"
	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/memory"
)

// A square that the index lost would be made a second time, and equal trees would seem to differ.
func TestWhatIsKeptCanBeFoundAgain(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		table, kept := worker{table: newTable(memory.NewBudget(1<<30, nil), 1)}, map[leaf]ref{}
		var roots []ref
		for range 380 {
			var l leaf
			l.rows[0] = 1 | random.Uint32()
			if r := table.intern(&l); random.IntN(2) == 0 {
				kept[l], roots = r, append(roots, r)
			}
		}
		table.collect(roots, true)
		table.freeLeaves = stock{}
		for l, want := range kept {
			if got := table.intern(&l); got != want {
				t.Fatalf("a leaf was %x, and is now %x", want, got)
			}
		}
	}
}

func TestConformance(t *testing.T) {
	if !testing.Short() { // under the race detector, the next test finds more in the same time
		enginetest.Run(t, &Engine)
	}
}

// A crowded store has several workers in every jump, and so little room that it collects its garbage in many. On the open plane, most are in pairs.
type crowded struct {
	*Store
	collections *atomic.Int64
}

func (c crowded) Advance(ctx context.Context, n int64, watch store.Watch) (advanced int64, static bool, err error) {
	if c.spent = max(c.spent, 9*timeForHelper); n < 1e6 { // a longer jump needs room for its results
		c.most = max(c.reserved, 150<<10)
	} else {
		c.most = c.budget.Limit()
	}
	c.inPairs = c.Edges == space.Open && !c.rule.Flashes() && n%3 != 2
	before, helped := c.nodes.used, c.mostWorkers > 1
	if advanced, static, err = c.Store.Advance(ctx, n, watch); c.nodes.used < before && helped {
		c.collections.Add(1)
	}
	return advanced, static, err
}

func (c crowded) Copy(from store.Store) error { return c.Store.Copy(from.(crowded).Store) }

func TestConformanceOfSeveralWorkersInLittleRoom(t *testing.T) {
	engine, collections := Engine, new(atomic.Int64)
	engine.New = func(config store.Config) store.Store {
		config.Workers = 3
		return crowded{New(config), collections}
	}
	enginetest.Run(t, &engine)
	t.Cleanup(func() {
		if collections.Load() == 0 && !strings.Contains(flag.Lookup("test.run").Value.String(), "/") { // a part of the suite may need none
			t.Error("no garbage was collected")
		}
	})
}

// A glider flies north-west, into or past something else. That lies near the origin, where the borders of all squares meet.
func TestPairsEqualTheReference(t *testing.T) {
	others := [][]string{enginetest.Glider, enginetest.Glider, enginetest.Block, {"--+", "+-+", "-++"}, {"-+-", "+--", "+++"}, {"-++", "++-", "-+-"}}
	for seed := range 180 {
		if testing.Short() && seed%10 != 0 {
			continue
		}
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		p := enginetest.NewPair(t, &Engine, enginetest.Config(0, 0, space.Open), space.Rect{Top: -90, Left: -90, Rows: 200, Columns: 200})
		s, other := p.Store.(*Store), others[seed%len(others)]
		s.inPairs, s.nextLook = true, time.Hour
		row, column, miss := -1, -1, random.IntN(61)-30
		if seed%len(others) < 3 {
			row, column, miss = random.IntN(24)-20, random.IntN(24)-20, miss/4
		}
		p.Draw(row+30, column+30+miss, "+++", "+--", "-+-")
		if p.Step(4, false, false); s.split[1].root == 0 {
			t.Fatal("the glider has not been split off")
		}
		northbound := s.split[1]
		p.Draw(row, column, other...)
		alone := enginetest.NewPair(t, &Engine, enginetest.Config(0, 0, space.Open), space.Rect{Top: -90, Left: -90, Rows: 200, Columns: 200})
		alone.Draw(row, column, other...)
		rest := alone.Store.(*Store)
		s.split = [2]tree{{s.copySquare(rest.table, rest.root, map[ref]ref{}), rest.level}, northbound}
		p.Step(128, false, false)
		p.Step(7, true, false)
	}
}

func TestPairsAreChosenOnlyWhereStreamsPass(t *testing.T) {
	for name, test := range map[string]struct {
		second []string
		want   bool
	}{"passing": {[]string{"+++", "+--", "-+-"}, true}, "side by side": {enginetest.Glider, false}, "beside blocks": {enginetest.Block, false}} {
		p := enginetest.NewPair(t, &Engine, enginetest.Config(0, 0, space.Open), space.Rect{Top: -500, Left: -500, Rows: 1000, Columns: 1000})
		for at := -400; at < 400; at += 25 {
			p.Draw(at, at, enginetest.Glider...)
			p.Draw(at, at+50, test.second...)
		}
		s := p.Store.(*Store)
		s.prepare(sampleLevel, time.Time{})
		for s.nextLook == 0 {
			s.sample = s.root
			s.choose(firstLook)
		}
		if s.inPairs != test.want {
			t.Errorf("%s: the choice of pairs is %v", name, s.inPairs)
		}
	}
}
