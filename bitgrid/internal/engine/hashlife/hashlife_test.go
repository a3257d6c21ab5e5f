package hashlife

import (
	"math/rand/v2"
	"testing"

	"lifeboard/bitgrid/internal/engine/enginetest"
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
