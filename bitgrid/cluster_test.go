package bitgrid_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/lifetest"
)

// A member is a goroutine that stands in for a process of a cluster.
type member struct {
	rank  int
	wires [][]chan []uint64 // by sender, then receiver
}

func (m member) Rank() int { return m.rank }
func (m member) Size() int { return len(m.wires) }

func (m member) Shift(words []uint64, to, from int) []uint64 {
	if to >= 0 {
		m.wires[m.rank][to] <- slices.Clone(words)
	}
	if from < 0 {
		return nil
	}
	return <-m.wires[from][m.rank]
}

func (m member) Sum(values []uint64) {
	own := slices.Clone(values)
	for distance := 1; distance < m.Size(); distance++ {
		for i, value := range m.Shift(own, (m.rank+distance)%m.Size(), (m.rank+m.Size()-distance)%m.Size()) {
			values[i] += value
		}
	}
}

func members(n int) (all []member) {
	wires := make([][]chan []uint64, n)
	for rank := range wires {
		for range n {
			wires[rank] = append(wires[rank], make(chan []uint64, 4))
		}
		all = append(all, member{rank, wires})
	}
	return all
}

// A notebook keeps the first failure of a goroutine that must go on, or the
// others would wait for it.
type notebook struct{ failure string }

func (*notebook) Helper() {}

func (n *notebook) Fatalf(format string, args ...any) {
	if n.failure == "" {
		n.failure = fmt.Sprintf(format, args...)
	}
}

func TestBandsOfAClusterEqualTheReference(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.SampledFrom([][2]int{{5, 9}, {24, 20}, {25, 7}, {38, 30}, {63, 64}, {26, 1500}, {530, 12}}).Draw(t, "size")
		setup := lifetest.New(1, 1)
		drawRuleAndEdges(t, setup)
		seed, density := rapid.Uint64().Draw(t, "seed"), rapid.SampledFrom([]float64{0.03, 0.1, 0.4}).Draw(t, "density")
		steps := rapid.SliceOfN(rapid.IntRange(0, 399), 1, 3).Draw(t, "steps")
		cluster := members(rapid.IntRange(1, 7).Draw(t, "ranks"))

		var all sync.WaitGroup
		notes := make([]notebook, len(cluster))
		for rank, m := range cluster {
			all.Go(func() {
				n, u := &notes[rank], soupOf(size[0], size[1], density, seed)
				u.Torus, u.Birth, u.Survival = setup.Torus, setup.Birth, setup.Survival
				grid := gridOf(n, u, bitgrid.Engine{Cluster: m})
				for _, step := range steps {
					advanceBoth(n, grid, u, int64(step/4), step&1 != 0, step&2 != 0)
					if grid.Population() != u.Population() {
						n.Fatalf("the population differs at generation %d", grid.Generation())
					}
					if grid.Hash() != gridOf(n, u, bitgrid.Engine{}).Hash() {
						n.Fatalf("the cells differ at generation %d", grid.Generation())
					}
					for column := range 3 { // an edit, which may be in a halo
						check(n, grid.Set(step%size[0], column, true))
						u.Cells[step%size[0]][column] = true
					}
				}
			})
		}
		all.Wait()
		for rank, n := range notes {
			if n.failure != "" {
				t.Fatalf("rank %d: %s", rank, n.failure)
			}
		}
	})
}
