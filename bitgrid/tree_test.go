package bitgrid_test

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/lifetest"
	"lifeboard/bitgrid/pattern"
)

var (
	onTree  = bitgrid.Engine{Algorithm: "hashlife"}
	onTiles = bitgrid.Engine{Algorithm: "tiles"}
)

func builtin(t fataler, name string, options pattern.Options) *bitgrid.Grid {
	found, err := pattern.FindBuiltin(name)
	check(t, err)
	loaded, err := found.Load(background, options)
	check(t, err)
	return loaded.Grid
}

// The walls fall at any offset in the leaves, as the tree has the grid in its middle.
func TestLongJumpsBetweenWallsEqualTheReference(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		u := soupOf(rapid.IntRange(1, 70).Draw(t, "rows"), rapid.IntRange(1, 70).Draw(t, "columns"), 0.35, rapid.Uint64().Draw(t, "seed"))
		engine := onTree
		engine.MaxMemory = rapid.SampledFrom([]int64{0, 60 << 10}).Draw(t, "memory")
		grid := gridOf(t, u, engine)
		for range 2 {
			advanceBoth(t, grid, u, rapid.Int64Range(0, 700).Draw(t, "n"), rapid.Bool().Draw(t, "static"), false)
			sameCells(t, grid, 0, 0, u)
			at := drawArea(t, len(u.Cells), len(u.Cells[0]))
			u.Cells[at.Top][at.Left] = true
			check(t, grid.Set(at.Top, at.Left, true))
		}
	})
}

// The table is far too small for all that it meets, and so collects all the time.
func TestATreeInLittleMemoryEqualsTheTiles(t *testing.T) {
	t.Parallel()
	for seed := range uint64(6) {
		var grids [2]*bitgrid.Grid
		for i, engine := range []bitgrid.Engine{onTiles, {Algorithm: "hashlife", MaxMemory: 200 << 10}} {
			config := bitgrid.Config{Rows: 40 + 30*int(seed), Columns: 90, Edges: bitgrid.Open - bitgrid.Edges(seed%2*2), Engine: engine}
			var err error
			grids[i], err = bitgrid.NewSoup(background, config, bitgrid.Soup{Seed: seed, Density: 0.4})
			check(t, err)
			check(t, grids[i].Advance(background, 5003))
		}
		if !grids[0].Equal(grids[1]) || !grids[1].Equal(grids[0]) || grids[0].Hash() != grids[1].Hash() || grids[0].LiveBounds() != grids[1].LiveBounds() {
			t.Errorf("seed %d: %d cells on tiles, and %d on the tree", seed, grids[0].Population(), grids[1].Population())
		}
	}
}

func TestATreeThatOutgrowsItsMemoryStaysWhole(t *testing.T) {
	rule, err := bitgrid.ParseRule("B34/S34")
	check(t, err)
	var grids [2]*bitgrid.Grid
	for i, engine := range []bitgrid.Engine{{Algorithm: "hashlife", MaxMemory: 60 << 10}, onTiles} {
		grids[i], err = bitgrid.NewSoup(background, bitgrid.Config{Rows: 40, Columns: 40, Edges: bitgrid.Open, Rule: rule, Engine: engine}, bitgrid.Soup{Density: 0.5})
		check(t, err)
	}
	if _, short := errors.AsType[*bitgrid.MemoryError](grids[0].Advance(background, 1e6)); !short {
		t.Fatal("there was no error of memory")
	}
	if check(t, grids[1].Advance(background, grids[0].Generation())); !grids[1].Equal(grids[0]) {
		t.Error("the cells differ")
	}
}

// Gosper's gun adds a glider every 30 generations, so the reference gives any generation.
func TestTheGunJumpsUnasked(t *testing.T) {
	const n = 1 << 40
	u := lifetest.New(80, 80)
	grid := builtin(t, "gosper-gun", pattern.Options{})
	for i := range 80 * 80 {
		u.Cells[i/80][i%80] = grid.Cell(i/80-30, i%80-30).Alive()
	}
	for range 30 + n%30 {
		u.Step()
	}
	check(t, grid.Advance(background, n))
	if want := u.Population() + 5*(n/30-1); grid.Population() != want || grid.Unfolds() || grid.Algorithm() != "hashlife" {
		t.Errorf("%d cells on %s, want %d", grid.Population(), grid.Algorithm(), want)
	}

	clone, err := grid.Clone()
	check(t, err)
	box := grid.Bounds()
	counts, err := clone.Populations(box, 1<<(bits.Len(uint(box.Rows))-3), nil)
	check(t, err)
	if !clone.Equal(grid) || counts[0] != 1<<32-1 || counts[2] != 0 {
		t.Errorf("the copy differs, or has the squares %v", counts)
	}
	if check(t, clone.Advance(background, 30)); clone.Equal(grid) {
		t.Error("a later generation is equal")
	}
}

func TestAPentadecathlonIsSkippedOnAnyEdges(t *testing.T) {
	t.Parallel()
	for _, side := range []int{20, 300} {
		for _, edges := range []bitgrid.Edges{bitgrid.Hard, bitgrid.Torus} {
			u := lifetest.New(side, side)
			u.Torus = edges == bitgrid.Torus
			u.Draw(8, 5, "--+----+--", "++-++++-++", "--+----+--")
			grid := gridOf(t, u, bitgrid.Engine{})
			for grid.Generation() < 1e12 { // with the pauses of a run
				_, err := grid.AdvanceWatching(background, 1e12-grid.Generation(), bitgrid.Watch{Static: true, Within: time.Millisecond})
				check(t, err)
			}
			for range int64(1e12) % 15 {
				u.Step()
			}
			sameCells(t, grid, 0, 0, u)
		}
	}
}

func TestEqualGridsHaveEqualTrees(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		u := drawSoup(t)
		var trees [2][]bitgrid.Node
		for i, engine := range []bitgrid.Engine{onTree, drawEngine(t)} {
			grid := gridOf(t, lifetest.New(len(u.Cells), len(u.Cells[0])), engine)
			check(t, grid.Advance(background, 1)) // which puts up the walls
			for row, column := range u.Live {
				if row%64 < 3 {
					check(t, grid.Set(row, column, true))
				}
			}
			check(t, grid.ReadTree(func(n bitgrid.Node) error {
				trees[i] = append(trees[i], n)
				return nil
			}))
			clone, err := grid.Clone()
			check(t, err)
			if check(t, clone.WriteTree(trees[0])); !clone.Equal(grid) {
				t.Fatalf("the tree does not read back")
			}
		}
		if !slices.Equal(trees[0], trees[1]) {
			t.Fatalf("the trees differ")
		}
	})
}

func TestBadTreesAreErrors(t *testing.T) {
	full := []bitgrid.Node{{Level: 3, Cells: 1<<64 - 1}}
	for level := 4; level <= 40; level++ {
		n := int32(len(full))
		full = append(full, bitgrid.Node{Level: level, Quarters: [4]int32{n, n, n, n}})
	}
	for _, nodes := range [][]bitgrid.Node{{{}}, {{Level: 4, Quarters: [4]int32{1}}}, {full[0], full[2]}, full} {
		grid, err := bitgrid.New(bitgrid.Config{Edges: bitgrid.Open})
		if check(t, err); grid.WriteTree(nodes) == nil || grid.Population() != 0 {
			t.Errorf("%v was taken", nodes)
		}
	}
}

// BenchmarkAlgorithms shows that the engine's choice is about as fast as the better algorithm.
func BenchmarkAlgorithms(b *testing.B) {
	for name, generations := range map[string]int64{"acorn": 100_000, "gosper-gun": 10_000, "r-pentomino": 1200} {
		for _, algorithm := range []string{"auto", "tiles", "hashlife"} {
			b.Run(fmt.Sprintf("pattern=%s/algorithm=%s", name, algorithm), func(b *testing.B) {
				for b.Loop() {
					check(b, builtin(b, name, pattern.Options{Engine: bitgrid.Engine{Algorithm: algorithm}}).Advance(background, generations))
				}
			})
		}
	}
}
