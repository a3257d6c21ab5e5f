package objects

import (
	"lifeboard/testdata/testenv"

	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/apgcode"
	"lifeboard/bitgrid/internal/space"
)

func trials(n int) int {
	if !testenv.Long() {
		return n / 5
	}
	return n
}

// randomRule returns Life, a relative of it, or Life with a few blocks changed, which has no symmetry.
func randomRule(r *rand.Rand) []bool {
	table := counting([]string{"3/23", "3/23", "3/23", "36/23", "368/245", "3678/34678", "36/125", "35/236", "3/013", "38/238"}[r.IntN(10)])
	for changes := r.IntN(12) - 8; changes > 0; changes-- {
		block := r.IntN(512) | r.IntN(512) | 0b010_000_101
		table[block] = !table[block]
	}
	return table
}

func randomUniverse(r *rand.Rand) (plain, cellSet) {
	config := bitgrid.Config{Rows: 1 + r.IntN(40), Columns: 1 + r.IntN(40), Edges: bitgrid.Edges(r.IntN(3))}
	if r.IntN(2) == 0 {
		config.Columns = config.Rows
	}
	u, cells := newPlain(config, randomRule(r)), cellSet{}
	corner := space.Point{Row: r.IntN(40), Column: r.IntN(40)}
	for range 60 {
		if p, inside := u.place(corner.Plus(space.Point{Row: r.IntN(10) - 20, Column: r.IntN(10) - 20})); inside {
			cells[p] = true
		} else {
			cells[space.Point{Row: r.IntN(min(u.Rows, 12)), Column: r.IntN(min(u.Columns, 12))}] = true
		}
	}
	return u, cells
}

// A placed is an object in its place, as the plain Life runs it alone.
type placed struct {
	phases []cellSet
	shift  space.Point
}

// place checks an object against its kind.
func place(t *testing.T, u plain, kind *Kind, cells cellSet) (p placed) {
	alone, bound := u, kind.Wall || kind.Wraps
	if bound {
		cells = u.moved(cells, space.Point{})
	} else {
		alone.Edges = bitgrid.Open
	}
	cornerOf := func(cells cellSet) space.Point { return space.BoxOf(slices.Collect(maps.Keys(cells))).Corner() }
	for next := cells; len(p.phases) == 0 || !maps.Equal(next, alone.moved(cells, p.shift)); {
		if p.phases, next = append(p.phases, next), alone.step(next); len(p.phases) > kind.Period {
			t.Fatalf("%v does not repeat", kind)
		}
		if !bound {
			p.shift = cornerOf(next).Minus(cornerOf(cells))
		}
	}
	if down, right := abs(p.shift.Row), abs(p.shift.Column); len(p.phases) != kind.Period || kind.Moves != [2]int{max(down, right), min(down, right)} {
		t.Fatalf("%v moves by %v in %d generations", kind, p.shift, len(p.phases))
	}
	spelled, found := must(apgcode.Cells(kind.Apgcode)), kind.Wraps
	for _, turn := range squareTurns {
		turned := cellSet{}
		for _, cell := range spelled {
			turned[turn.Of(cell)] = true
		}
		found = found || slices.ContainsFunc(p.phases, func(phase cellSet) bool { return slices.Equal(shapeOf(phase), shapeOf(turned)) })
	}
	if !found {
		t.Fatalf("%s is no phase of %v", kind.Apgcode, shapeOf(cells))
	}
	return p
}

// together returns the cells of objects at some time, or nil if they overlap.
func together(u plain, objects []placed, time int) cellSet {
	all, count := cellSet{}, 0
	for _, o := range objects {
		phase := o.phases[mod(time, len(o.phases))]
		maps.Copy(all, u.moved(phase, o.shift.Times(space.FloorDiv(time, len(o.phases)))))
		count += len(phase)
	}
	if count != len(all) {
		return nil
	}
	return all
}

// verify puts the objects of a universe back in their places. They must be the universe from
// its lifespan to long after, and not in the generation before.
func verify(t *testing.T, u plain, cells cellSet, generations int64) Result {
	grid := u.grid(cells)
	s := must(takeChecker(t.Context(), grid))
	result := must(s.count(grid, Options{Generations: generations, Detail: true}))
	if !result.Settled {
		return result
	}
	var objects []placed
	counts := map[Kind]int64{}
	for _, g := range s.groups {
		for _, part := range g.parts {
			objects = append(objects, place(t, u, part.kind, setOf(moved(part.cells, g.origin))))
			counts[*part.kind]++
		}
	}
	for _, o := range result.Objects {
		counts[o.Kind] -= o.Count
	}
	if slices.ContainsFunc(slices.Collect(maps.Values(counts)), func(n int64) bool { return n != 0 }) {
		t.Fatalf("the counts are off by %v", counts)
	}
	for generation := range result.Lifespan + 250 {
		if generation >= result.Lifespan-1 {
			all := together(u, objects, int(generation-s.generation))
			if same := all != nil && maps.Equal(all, cells); same != (generation >= result.Lifespan) {
				t.Fatalf("the lifespan is %d, but at %d being just the objects is %v", result.Lifespan, generation, same)
			}
		}
		cells = u.step(cells)
	}
	return result
}

// repeatsBy reports whether a universe is back at an earlier generation by some generation.
func repeatsBy(u plain, cells cellSet, generation int) bool {
	seen := map[string]bool{}
	for range generation {
		key := fmt.Sprint(cells)
		if seen[key] {
			return true
		}
		seen[key], cells = true, u.step(cells)
	}
	return false
}

func TestObjectsInTheirPlacesAreTheUniverse(t *testing.T) {
	const generations = 300
	settled := 0
	for seed := range trials(120) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			u, cells := randomUniverse(rand.New(rand.NewPCG(1, uint64(seed))))
			result := verify(t, u, cells, generations)
			if result.Settled {
				settled++
			} else if u.Edges != bitgrid.Open && u.Rows*u.Columns < 500 && repeatsBy(u, cells, generations) {
				t.Errorf("%+v repeats, but is unsettled", u.Config)
			}
		})
	}
	if settled < trials(120)/2 {
		t.Errorf("only %d settled", settled)
	}
}

// A velocityClass among still lifes has near misses, which a soup seldom does.
func TestSpaceshipsAreSettledOnlyIfTheyMeetNothing(t *testing.T) {
	shapes := []string{"-+- --+ +++", "-+- --+ +++", "+--+- ----+ +---+ -++++", "++ ++", "+++", "-++- +--+ -++-"}
	for seed := range trials(300) {
		r := rand.New(rand.NewPCG(2, uint64(seed)))
		side := 16 + r.IntN(16)
		u, cells := newPlain(bitgrid.Config{Rows: side, Columns: side << r.IntN(2), Edges: bitgrid.Torus + bitgrid.Edges(r.IntN(2))}, counting("3/23")), cellSet{}
		var ships []cellSet
		for range 2 + r.IntN(2) {
			turn, corner, shape := squareTurns[r.IntN(8)], space.Point{Row: r.IntN(side), Column: r.IntN(side)}, cellSet{}
			for _, p := range drawn(0, 0, shapes[r.IntN(len(shapes))]) {
				shape[turn.Of(p)] = true
			}
			ships = append(ships, u.moved(shape, corner))
			maps.Copy(cells, ships[len(ships)-1])
		}
		apart, whole := true, cells
		for generation := 0; apart && generation <= 8*side; generation++ {
			all := cellSet{}
			for i, ship := range ships {
				for p := range ship {
					apart, all[p] = apart && !all[p], true
				}
				ships[i] = u.step(ship)
			}
			apart, whole = apart && maps.Equal(all, whole), u.step(whole)
		}
		result := must(Count(t.Context(), u.grid(cells), Options{}))
		if apart && !result.Settled {
			t.Errorf("seed %d: they never meet, but are unsettled", seed)
		}
		if !apart && result.Settled {
			verify(t, u, cells, 0) // by chance they make one object
		}
	}
}

func TestDetailChangesNoObject(t *testing.T) {
	for seed := range uint64(trials(300)) {
		r := rand.New(rand.NewPCG(3, seed))
		u := newPlain(bitgrid.Config{Edges: bitgrid.Open}, counting([]string{"3/23", "36/23", "368/245"}[seed*3/uint64(trials(300))]))
		u.Kernel = bitgrid.Kernels()[int(seed)/10%len(bitgrid.Kernels())]
		var results [2]Result
		generations := []int64{5000, r.Int64N(1000)}[r.IntN(2)]
		for i := range results {
			grid := u.grid(nil)
			must(0, Catagolue("detail")(grid, seed))
			results[i] = must(Count(t.Context(), grid, Options{Generations: generations, Detail: i == 1}))
		}
		if results[0].Settled != results[1].Settled || results[0].Settled && !reflect.DeepEqual(results[0].Objects, results[1].Objects) {
			t.Errorf("seed %d: %v, but with detail %v", seed, results[0], results[1])
		}
	}
}
