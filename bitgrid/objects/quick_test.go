package objects

import (
	"math/bits"
	"math/rand/v2"
	"reflect"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/space"
)

// compareQuick counts a universe in a quick run, and on its grid, which [verify] tests against the plain Life. It reports whether the first settled it.
func compareQuick(t *testing.T, grid *bitgrid.Grid, options Options) bool {
	t.Helper()
	s := must(takeChecker(t.Context(), grid))
	defer s.release()
	got := must(s.countQuickly(grid, options))
	if !got.Settled {
		return false
	}
	want := must(s.count(grid, Options{Generations: options.Generations, Detail: true}))
	if !want.Settled || !reflect.DeepEqual(got.Objects, want.Objects) {
		t.Fatalf("got %v, want %v", got, want)
	}
	if bar := options.LongerThan; bar != nil && max(got.Lifespan, *bar) != max(want.Lifespan, *bar) {
		t.Fatalf("the lifespan over %d is %d, want %d", *bar, got.Lifespan, want.Lifespan)
	}
	return true
}

func TestAQuickRunCountsSoupsAsTheirGridDoes(t *testing.T) {
	rules := []string{"B3/S23", "B3/S23", "B3/S23", "B36/S23", "B368/S245", "B3678/S34678", "B36/S125", "B3/S23-e", "B2/S34H", "B0123478/S01234678"}
	settled, all := 0, trials(1500)
	for seed := range uint64(all) {
		r := rand.New(rand.NewPCG(4, seed))
		config := bitgrid.Config{Edges: bitgrid.Open, Rule: must(bitgrid.ParseRule(rules[int(seed)*len(rules)/all]))}
		config.Kernel = bitgrid.Kernels()[int(seed)/10%len(bitgrid.Kernels())]
		grid := must(bitgrid.New(config))
		must(0, must(SymmetricCatagolue("quick", Symmetries()[r.IntN(2)*r.IntN(len(symmetries))]))(grid, seed))
		options := Options{Generations: []int64{6000, 6000, r.Int64N(1000)}[r.IntN(3)]}
		if r.IntN(2) == 0 {
			options.LongerThan = new(r.Int64N(2000))
		}
		if compareQuick(t, grid, options) {
			settled++
		}
	}
	if settled < all*3/4 {
		t.Errorf("only %d of %d settled", settled, all)
	}
}

// Here ships that have been taken out often meet each other, or come back to the rest.
func TestAQuickRunMissesNoCollision(t *testing.T) {
	shapes := []string{"-+- --+ +++", "-+- --+ +++", "+--+- ----+ +---+ -++++", "++ ++", "+++", "-++ ++- -+-"}
	u, settled := newPlain(bitgrid.Config{Edges: bitgrid.Open}, counting("3/23")), 0
	for seed := range uint64(trials(1000)) {
		r, cells := rand.New(rand.NewPCG(5, seed)), cellSet{}
		for range 2 + r.IntN(8) {
			// Each begins near a diagonal or an axis, on its way to the centre.
			shape, far := r.IntN(len(shapes)), 20+r.IntN(90)
			top, left := r.IntN(16)-far, r.IntN(16)-far
			if shape == 2 {
				top += far
			}
			turn := squareTurns[r.IntN(8)]
			for _, p := range drawn(top, left, shapes[shape]) {
				cells[turn.Of(p)] = true
			}
		}
		if compareQuick(t, u.grid(cells), Options{Generations: 20_000}) {
			settled++
		}
	}
	if settled < trials(1000)*9/10 {
		t.Errorf("only %d settled", settled)
	}
}

// In rules with many small oscillators, one often keeps a cell beside another from being born.
func TestAQuickRunKeepsIslandsTogetherThatNeedEachOther(t *testing.T) {
	settled := 0
	for seed := range uint64(trials(40)) {
		r, table := rand.New(rand.NewPCG(6, seed)), make([]bool, 512)
		for block := range table {
			table[block] = block&16 != 0 && r.IntN(5) < 3 || bits.OnesCount(uint(block)) == 3 && r.IntN(3) == 0
		}
		u := newPlain(bitgrid.Config{Edges: bitgrid.Open}, table)
		for range 40 {
			cells := cellSet{}
			for range 30 {
				cells[space.Point{Row: r.IntN(9), Column: r.IntN(9)}] = true
			}
			if compareQuick(t, u.grid(cells), Options{Generations: 200}) {
				settled++
			}
		}
	}
	if settled < 10*trials(40) {
		t.Errorf("only %d settled", settled)
	}
}
