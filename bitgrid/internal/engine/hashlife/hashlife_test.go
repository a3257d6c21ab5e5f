package hashlife

import (
	"context"
	"math/rand/v2"
	"sync/atomic"
	"testing"

	"lifeboard/bitgrid/internal/engine/enginetest"
	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/sys/memory"
)

// A square that the index lost would be made a second time, and equal trees would seem to differ.
func TestWhatIsKeptCanBeFoundAgain(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		table, kept := worker{table: newTable(memory.NewBudget(1<<30, nil))}, map[leaf]ref{}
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

func TestConformance(t *testing.T) { enginetest.Run(t, &Engine) }

// A crowded store has several workers in every jump, and so little room that it collects its garbage in many.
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
		if collections.Load() == 0 {
			t.Error("no garbage was collected")
		}
	})
}
