package kernel

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"lifeboard/bitgrid/internal/geometry"
)

const lifeBirth, lifeSurvival = 1 << 3, 1<<2 | 1<<3

func randomWords(rng *rand.Rand, n int) []uint64 {
	words := make([]uint64, n)
	for i := range words {
		words[i] = rng.Uint64()
	}
	return words
}

func cellAt(window []uint64, words, row, column int) int {
	if column < 0 || column >= 64*words {
		return 0
	}
	return int(window[column%words*stride+row] >> (column / words) & 1)
}

// checkStep compares a step with counting each cell's neighbours.
func checkStep(t *testing.T, k *Kernel, before []uint64, words, rows int, birth, survival uint16) {
	t.Helper()
	after := slices.Clone(before)
	k.Step(after, words, rows, NewRule(birth, survival), new(Hints))
	for row := range rows {
		for column := range 64 * words {
			centre := cellAt(before, words, row+1, column)
			neighbours := -centre
			for i := range 9 {
				neighbours += cellAt(before, words, row+i/3, column-1+i%3)
			}
			want := int([]uint16{birth, survival}[centre] >> neighbours & 1)
			if got := cellAt(after, words, row, column); got != want {
				t.Fatalf("%s, %d words, B%09b/S%09b: cell (%d, %d) is %d, want %d", k.Name, words, birth, survival, row, column, got, want)
			}
		}
	}
}

// The circuits work on two cells at once, so they have 12 inputs: 3 rows of 4.
func TestStepOnEveryPairOfBlocks(t *testing.T) {
	const words, rows = 6, 192 // the block is in words 1 to 4: the middle pair and its neighbours
	window := make([]uint64, words*stride)
	for block := range 1 << 12 {
		for i := range 12 {
			window[(1+i%4)*stride+block/64*3+i/4] |= uint64(block>>i&1) << (block % 64)
		}
	}
	for _, k := range Available() {
		checkStep(t, k, window, words, rows, lifeBirth, lifeSurvival)
		for n := range 9 {
			checkStep(t, k, window, words, rows, 1<<n&^1, 0)
			checkStep(t, k, window, words, rows, 0, 1<<n)
		}
	}
}

func TestStepAtEveryWidth(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, k := range Available() {
		for words := 2; words <= geometry.MaxWords; words += 2 {
			window, rows := randomWords(rng, words*stride), group*(1+rng.IntN(5))
			checkStep(t, k, window, words, rows, lifeBirth, lifeSurvival)
			checkStep(t, k, window, words, rows, uint16(rng.IntN(512))&^1, uint16(rng.IntN(512)))
		}
	}
}

func TestHelpersMatchTheirPortableTwins(t *testing.T) {
	run := func(k *Kernel, seed uint64) string {
		rng := rand.New(rand.NewPCG(seed, 2))
		words, groups, pitch := 2+2*rng.IntN(geometry.MaxWords/2), 1+rng.IntN(8), 40
		tile := func() []uint64 { return randomWords(rng, words*pitch) }
		seams := make([]Seam, words)
		for i := range seams {
			offset := func() uint64 { return uint64(rng.IntN(words) * pitch) }
			seams[i] = Seam{offset(), rng.Uint64N(65), offset(), rng.Uint64N(65)}
		}
		window, masks, next := make([]uint64, words*stride), randomWords(rng, words), tile()
		reports, counts := make([]Report, groups), make([]uint16, groups)
		k.Gather(window, tile(), tile(), tile(), pitch, groups*group, seams)
		k.Keep(window[stride:], groups*group, rng.Uint64())
		k.Scatter(next, tile(), window, pitch, masks, reports)
		k.Count(window, masks, counts)
		block := tile()
		k.Shuffle(block, groups*group, []Swap{{0, 1, rng.Uint64N(64), rng.Uint64()}, {1, 0, rng.Uint64N(64), rng.Uint64()}})
		return fmt.Sprint(window, next, reports, counts, block)
	}
	for _, k := range Available() {
		for seed := range uint64(50) {
			if run(k, seed) != run(&portable, seed) {
				t.Fatalf("%s differs from portable with seed %d", k.Name, seed)
			}
		}
	}
}

// BenchmarkStep times the circuit alone, on a window that stays in cache.
func BenchmarkStep(b *testing.B) {
	rule := NewRule(lifeBirth, lifeSurvival)
	for _, k := range Available() {
		for _, words := range []int{2, 4, 8, 12, 16, 22} {
			for _, rows := range []int{96, 272} {
				b.Run(fmt.Sprintf("kernel=%s/words=%d/rows=%d", k.Name, words, rows), func(b *testing.B) {
					window := make([]uint64, max(words*stride, 8192))
					for b.Loop() {
						k.Step(window, words, rows, rule, &Hints{})
					}
					b.ReportMetric(float64(b.N)*float64(64*words*rows)/1e9/b.Elapsed().Seconds(), "Gcells/s")
				})
			}
		}
	}
}
