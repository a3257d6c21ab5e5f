package objects

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/pattern"
)

func describe(r Result) string {
	var words []string
	for _, o := range r.Objects {
		words = append(words, fmt.Sprint(o.Count, " ", o.Apgcode, map[bool]string{true: " wall"}[o.Wall], map[bool]string{true: " wraps"}[o.Wraps]))
	}
	if !r.Settled {
		return "unsettled: " + strings.Join(words, ", ")
	}
	return fmt.Sprintf("%d: %s", r.Lifespan, strings.Join(words, ", "))
}

func builtin(t *testing.T, name string) *bitgrid.Grid {
	return must(must(pattern.FindBuiltin(name)).Load(t.Context(), pattern.Options{})).Grid
}

// The figures are the patterns' published ones.
func TestPatternsSettleAsTheyAreKnownTo(t *testing.T) {
	const pentomino = "1103: 8 xs4_33, 6 xq4_153, 4 xp2_7, 4 xs6_696, 1 xs5_253, 1 xs6_356, 1 xs7_2596"
	for _, c := range []struct {
		name        string
		generations int64
		want        string
	}{
		{"r-pentomino", 100_000, pentomino},
		{"r-pentomino", 1103, pentomino},
		{"r-pentomino", 1102, "unsettled"},
		{"acorn", 100_000, "5206: 41 xp2_7, 34 xs4_33, 30 xs6_696, 13 xq4_153, 8 xs5_253, 5 xs7_2596, 3 xs6_356, 2 xs6_25a4, 2 xs8_6996, 1 xs8_69ic"},
		{"diehard", 130, "130: "},
		{"lwss", 0, "0: 1 xq4_6frc"},
		{"gosper-gun", 3015, "unsettled: 100 xq4_153"},
	} {
		for _, algorithm := range []string{"tiles", "hashlife"} {
			grid := must(must(pattern.FindBuiltin(c.name)).Load(t.Context(), pattern.Options{Engine: bitgrid.Engine{Algorithm: algorithm}})).Grid
			if got := describe(must(Count(t.Context(), grid, Options{Generations: c.generations, Detail: true}))); !strings.HasPrefix(got, c.want) {
				t.Errorf("%s for %d on %s is %s", c.name, c.generations, algorithm, got)
			}
		}
	}
}

func TestEachCommonObjectIsItselfInEveryPhase(t *testing.T) {
	if len(pattern.CommonObjects()) != 100 {
		t.Error("they are not a hundred")
	}
	for _, common := range pattern.CommonObjects() {
		for phase := range int64(15) {
			grid := builtin(t, common.Name)
			must(0, grid.Advance(t.Context(), phase))
			result := must(Count(t.Context(), grid, Options{}))
			if describe(result) != "0: 1 "+common.Description || must(pattern.FindBuiltin(result.Objects[0].Name)).Name == "" {
				t.Errorf("%s in phase %d is %s", common.Name, phase, describe(result))
			}
		}
	}
}

func TestArrangements(t *testing.T) {
	const glider, block = "-+- --+ +++", "++ ++"
	open, hard := bitgrid.Config{Edges: bitgrid.Open}, bitgrid.Config{Rows: 50, Columns: 50}
	torus := func(rows, columns int) bitgrid.Config {
		return bitgrid.Config{Rows: rows, Columns: columns, Edges: bitgrid.Torus}
	}
	passing := func(top, left int) []space.Point { return slices.Concat(drawn(5, 5, glider), drawn(top, left, block)) }
	gun := appendLive(nil, builtin(t, "gosper-gun"))
	gun = moved(gun, space.BoxOf(gun).Corner().Times(-1))
	for _, c := range []struct {
		name   string
		config bitgrid.Config
		cells  []space.Point
		want   string
	}{
		{"nothing", open, nil, "0: "},
		{"a bi-block", open, drawn(0, 0, "++-++ ++-++"), "0: 2 xs4_33"},
		{"an aircraft carrier", open, drawn(0, 0, "++-- +--+ --++"), "0: 1 xs6_39c"},
		{"a glider far from the block that it hits", open, passing(1e9, 1e9), "unsettled: 1 xq4_153, 1 xs4_33"},
		{"and one that misses it", open, passing(1e9, 1e9+20), "0: 1 xq4_153, 1 xs4_33"},
		{"a block behind a glider", open, passing(-9, -9), "0: 1 xq4_153, 1 xs4_33"},
		{"the same on a torus", torus(1e6, 1e6), passing(999_991, 999_991), "unsettled: 1 xq4_153, 1 xs4_33"},
		{"a block beside its lane", torus(1e6, 1e6), passing(5000, 9000), "0: 1 xq4_153, 1 xs4_33"},
		{"a torus with just one lane", torus(1e6, 1e6+1), passing(5000, 9000), "unsettled: 1 xq4_153, 1 xs4_33"},
		{"a glider on its way to a wall", hard, drawn(5, 5, glider), "unsettled: 1 xq4_153"},
		{"a block in a corner", hard, drawn(0, 0, block), "0: 1 xs4_33"},
		{"a bookend that a wall holds", hard, drawn(0, 9, "-+++ +--+ ++--"), "0: 1 xs7_39e wall"},
		{"a block across both seams", torus(20, 20), drawn(19, 19, block), "0: 1 xs4_33"},
		{"a block that fills all but a line of a torus", torus(3, 3), drawn(0, 0, block), "0: 1 xs4_33"},
		{"a spaceship that just fits its torus", torus(6, 4000), drawn(0, 0, "+--+- ----+ +---+ -++++"), "0: 1 xq4_6frc"},
		{"stripes around a torus", torus(4, 6), drawn(0, 0, "++++++ ------ ++++++"), "0: 1 xs12_555555 wraps"},
	} {
		u := newPlain(c.config, counting("3/23"))
		if got := describe(verify(t, u, u.moved(setOf(c.cells), space.Point{}), 100)); got != c.want {
			t.Errorf("%s: %s", c.name, got)
		}
	}

	eaten := setOf(slices.Concat(gun, drawn(30, 44, "++-- +-+- --+- --++")))
	result := verify(t, newPlain(open, counting("3/23")), eaten, 100_000)
	if !result.Settled || len(result.Objects) != 1 || result.Objects[0].Period != 30 {
		t.Errorf("a gun and its eater: %s", describe(result))
	}
}

func TestAnOscillatorInPiecesStandsAloneInEveryPhase(t *testing.T) {
	u := newPlain(bitgrid.Config{Edges: bitgrid.Open}, counting("3/23"))
	cells := setOf(slices.Concat(appendLive(nil, builtin(t, "gosper-gun")), moved(appendLive(nil, builtin(t, "pentadecathlon")), space.Point{Row: -300})))
	for generations := int64(100); generations < 115; generations++ {
		if got := describe(must(Count(t.Context(), u.grid(cells), Options{Generations: generations, Detail: true}))); !strings.Contains(got, "1 xp15_4r4z4r4") {
			t.Errorf("after %d: %s", generations, got)
		}
	}
}

func TestObjectsDoNotDependOnWhereATorusIsCut(t *testing.T) {
	u, wrapping := newPlain(bitgrid.Config{Rows: 6, Columns: 14, Edges: bitgrid.Torus}, counting("3/23")), 0
	for seed := range uint64(200) {
		cells := setOf(appendLive(nil, must(bitgrid.NewSoup(t.Context(), u.Config, bitgrid.Soup{Seed: seed, Density: 0.4}))))
		want := describe(must(Count(t.Context(), u.grid(cells), Options{Generations: 1000})))
		shifted := u.moved(u.step(cells), space.Point{Row: int(seed), Column: int(seed / 6)})
		if got := describe(must(Count(t.Context(), u.grid(shifted), Options{Generations: 1000}))); got != want {
			t.Errorf("seed %d is %s, and moved %s", seed, want, got)
		}
		wrapping += strings.Count(want, "wraps")
	}
	if wrapping == 0 {
		t.Error("nothing wraps")
	}
}

// Each cell further on makes the same collision four generations later.
func TestTheLifespanOfALateCollision(t *testing.T) {
	const further = 100_000
	u := newPlain(bitgrid.Config{Edges: bitgrid.Open}, counting("3/23"))
	apart := func(cells int) cellSet {
		return setOf(slices.Concat(drawn(0, 0, "-+- --+ +++"), drawn(cells, cells, "++ ++")))
	}
	want := verify(t, u, apart(20), 1000).Lifespan + 4*further
	if got := must(Count(t.Context(), u.grid(apart(20+further)), Options{Generations: 1e7, Detail: true})); got.Lifespan != want {
		t.Errorf("it is %s, not %d", describe(got), want)
	}
}

func TestSpeeds(t *testing.T) {
	for want, k := range map[string][3]int{
		"": {2, 0, 0}, "c/2 orthogonal": {4, 2, 0}, "c/4 diagonal": {4, 1, 1}, "2c/5 orthogonal": {10, 4, 0}, "c orthogonal": {2, 2, 0}, "(2,1)c/6 oblique": {6, 2, 1},
	} {
		if got := (Kind{Period: k[0], Moves: [2]int{k[1], k[2]}}).Speed(); got != want {
			t.Errorf("%v is %q", k, got)
		}
	}
}

func TestACountEndsWithItsContextOrItsMemory(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Count(ctx, builtin(t, "acorn"), Options{Generations: 1e6, Progress: func(int64) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("after a cancel: %v", err)
	}
	config := bitgrid.Config{Rows: 1000, Columns: 1000, Engine: bitgrid.Engine{MaxMemory: 4 << 20}}
	_, err = Count(t.Context(), must(bitgrid.NewSoup(t.Context(), config, bitgrid.Soup{Density: 0.5})), Options{})
	if _, short := errors.AsType[*bitgrid.MemoryError](err); !short {
		t.Errorf("with too little memory: %v", err)
	}
}

func BenchmarkCensus(b *testing.B) {
	grid, fill := must(bitgrid.New(bitgrid.Config{Edges: bitgrid.Open, Engine: bitgrid.Engine{Workers: 1}})), Catagolue("lifeboard")
	for seed := uint64(0); b.Loop(); seed++ {
		grid.Clear()
		grid.SetGeneration(0)
		must(0, fill(grid, seed))
		must(Count(b.Context(), grid, Options{Generations: 100_000}))
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "soups/s")
}
