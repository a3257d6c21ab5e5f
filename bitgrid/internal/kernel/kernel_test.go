package kernel

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/rule"
	"lifeboard/bitgrid/lifetest"
)

// everyForm returns the kernels, each in all its forms.
func everyForm() (all []*Kernel) {
	for _, k := range Available() {
		all = append(all, k)
		if k.other != nil {
			other := *k.other
			other.Name += "-other"
			all = append(all, &other)
		}
	}
	return all
}

// eachKernel tries every kernel, and the model of the one that this processor may lack.
func eachKernel(t *testing.T, try func(t *testing.T, k *Kernel, rng *rand.Rand)) {
	for _, k := range append(everyForm(), Model()) {
		t.Run(k.Name, func(t *testing.T) { try(t, k, rand.New(rand.NewPCG(1, 1))) })
	}
}

func randomWords(rng *rand.Rand, n int) []uint64 {
	words := make([]uint64, n)
	for i := range words {
		words[i] = rng.Uint64()
	}
	return words
}

// A testRule is a rule for the reference, and for a kernel.
type testRule struct {
	lifetest.Universe
	*Rule
}

func life(k *Kernel) testRule { return testRule{*lifetest.New(0, 0), k.Life()} }

func testRuleOf(k *Kernel, u lifetest.Universe) testRule {
	table, err := rule.Parse(u.Rule())
	if err != nil {
		panic(err)
	}
	return testRule{u, k.compile(table)}
}

func randomCounts(rng *rand.Rand) (u lifetest.Universe) {
	for n := range 9 {
		if rng.IntN(2) == 0 && n > 0 {
			u.Birth = append(u.Birth, n)
		}
		if rng.IntN(2) == 0 {
			u.Survival = append(u.Survival, n)
		}
	}
	return u
}

func randomTable(rng *rand.Rand) lifetest.Universe {
	u, density := lifetest.Universe{Table: make([]bool, 512)}, []float64{0.01, 0.2, 0.5}[rng.IntN(3)]
	for block := 1; block < 512; block++ {
		u.Table[block] = rng.Float64() < density
	}
	return u
}

// someRules returns Life, a rule that counts, and a table.
func someRules(k *Kernel, rng *rand.Rand) []testRule {
	return []testRule{life(k), testRuleOf(k, randomCounts(rng)), testRuleOf(k, randomTable(rng))}
}

// universeOf returns a universe whose cells are the lowest bits of some words.
func universeOf(rows, columns int, l testRule, word func(row, column int) uint64) *lifetest.Universe {
	u := &l.Universe
	u.Cells = lifetest.New(rows, columns).Cells
	for row, cells := range u.Cells {
		for column := range cells {
			cells[column] = word(row, column)&1 != 0
		}
	}
	return u
}

func differ(a, b *lifetest.Universe) bool { return !slices.EqualFunc(a.Cells, b.Cells, slices.Equal) }

func checkStep(t *testing.T, k *Kernel, window []uint64, vectors, words int, l testRule) {
	t.Helper()
	read := func(window []uint64) *lifetest.Universe {
		return universeOf(vectors*k.Lanes, 64*words, l, func(row, column int) uint64 {
			return window[column%words*stride+row%vectors*k.Lanes+row/vectors] >> (column / words)
		})
	}
	want, cells := read(window), slices.Clone(window)
	w := windowOn(cells, vectors, words)
	for _, steps := range []int{2, 1} {
		for range steps {
			want.Step()
			w.Step(l.Rule)
		}
		if w.MoveBack(k); differ(read(cells), want) {
			t.Fatalf("%d vectors of %d words differ under %s", vectors, words, want.Rule())
		}
	}
}

func windowOn(cells []uint64, vectors, words int) *Window {
	w := NewWindow()
	w.Place(Columns{cells, stride}, words, vectors)
	return w
}

// The circuits work on two cells at once, so they have 12 inputs: 4 rows of 3.
func TestStepOnEveryPairOfBlocks(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel, rng *rand.Rand) {
		const words, rows = 3, 64*4 + 32
		window, vectors := make([]uint64, words*stride), rows/k.Lanes
		for block := range 1 << 12 {
			for i := range 12 {
				row := 1 + block/64*4 + i/3 // so that the middle two are a pair
				window[i%3*stride+slotOf(row, vectors, k.Lanes)] |= uint64(block>>i&1) << (block % 64)
			}
		}
		rules := []testRule{life(k), testRuleOf(k, lifetest.Universe{}), testRuleOf(k, lifetest.Universe{Survival: []int{0, 1, 2, 3, 4, 5, 6, 7, 8}})}
		for range 25 {
			rules = append(rules, someRules(k, rng)[1:]...)
		}
		for _, l := range rules {
			checkStep(t, k, window, vectors, words, l)
		}
	})
}

func TestStepAtEveryWidth(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel, rng *rand.Rand) {
		rules := someRules(k, rng)
		for words := 2; words <= geometry.MaxWords; words++ {
			for _, l := range rules {
				checkStep(t, k, randomWords(rng, words*stride), quad*(1+rng.IntN(3)), words, l)
			}
		}
	})
}

func TestBlocksOfEveryHeight(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel, rng *rand.Rand) {
		rules := someRules(k, rng)
		for height := 1; height <= blockRows; height += 1 + height/100 {
			for _, l := range rules {
				width, generations := []int{64, 128, 192, 1 + rng.IntN(192), 1 + rng.IntN(192)}[rng.IntN(5)], 1+rng.IntN(4)
				ring := height%(2*k.Lanes) == 0 && rng.IntN(4) > 0
				b := k.NewBlock(width, ring)
				cells, slots := b.Begin(height)
				for row, slot := range slots {
					for word := range geometry.BlockWidth {
						at, mask := word*blockRows+int(slot), uint64(1)<<max(width-64*word, 0)-1
						if row >= height {
							mask = 0
						}
						cells[at] = rng.Uint64() & mask
						b.Mask(at, mask)
					}
				}
				read := func(cells *Cells) *lifetest.Universe {
					return universeOf(height, width, l, func(row, column int) uint64 {
						return cells[column/64*blockRows+int(slots[row])] >> (column % 64)
					})
				}
				want := read(cells)
				want.Torus = ring
				last, before := b.Step(generations, l.Rule)
				for range generations - 1 {
					want.Step()
				}
				wrong := differ(read(before), want)
				want.Step()
				if wrong || differ(read(last), want) {
					t.Fatalf("%d by %d differs under %s, with torus %v", height, width, want.Rule(), want.Torus)
				}
			}
		}
	})
}

func TestRowsGoThroughAWindow(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel, rng *rand.Rand) {
		for range 50 {
			words, vectors, pitch := 2+rng.IntN(geometry.MaxWords-1), quad*(1+rng.IntN(4)), 144
			rows, tile := vectors*k.Lanes, func() []uint64 { return randomWords(rng, words*pitch) }
			window, masks, kept, source, other := make([]uint64, words*stride), randomWords(rng, words), rng.Uint64(), tile(), tile()
			want := func(row, word int) uint64 {
				return source[word*pitch+row] & masks[word] & []uint64{kept, ^uint64(0)}[min(word, 1)]
			}
			k.Gather(window, vectors, words, source, pitch)
			k.Keep(window, rows, kept)

			skip := quad * rng.IntN(rows/quad)
			reports, counts, changes, next := make([]Report, 1+rng.IntN((rows-skip)/quad)), make([]uint64, rows/quad), randomWords(rng, rows/quad), tile()
			wantReports, wantCounts, wantChanges, wantNext := make([]Report, len(reports)), make([]uint64, len(counts)), make([]uint64, len(counts)), slices.Clone(next)
			for row := range rows {
				for word := range words {
					cells, here, flip := want(row, word), slotOf(row/quad, vectors/quad, k.Lanes), uint64(1)<<rng.IntN(4000)
					wantCounts[here] += uint64(bits.OnesCount64(cells))
					other[word*pitch+slotOf(row, vectors, k.Lanes)] = cells ^ flip | rng.Uint64()&^masks[word]
					wantChanges[here] |= flip & masks[word]
					if i, at := (row-skip)/quad, word*pitch+row-skip; row >= skip && i < len(reports) {
						next[at] = cells ^ flip | rng.Uint64()&^masks[word]
						wantNext[at], wantReports[i] = cells, Report{wantReports[i].Live | cells, wantReports[i].Changed | flip&masks[word]}
					}
				}
			}
			k.Scatter(next, pitch, window, vectors, skip, masks, reports)
			k.Compare(window, vectors, masks, changes, other, pitch)
			k.Count(windowOn(window, vectors, words).Words(), vectors, masks, counts)
			if !slices.Equal(next, wantNext) || !slices.Equal(reports, wantReports) || !slices.Equal(counts, wantCounts) || !slices.Equal(changes, wantChanges) {
				t.Fatalf("%d words of %d rows: reports %x, want %x; counts %v, want %v", words, rows, reports, wantReports, counts, wantCounts)
			}

			before, wantBefore := make([]uint64, len(window)), make([]uint64, len(window))
			for i := range rows * words {
				at, flips := i%words*stride+slotOf(i/words, vectors, k.Lanes), rng.Uint64()
				before[at], wantBefore[at] = want(i/words, i%words)^flips, want(i/words, i%words)
				wantCounts[slotOf(i/words/quad, vectors/quad, k.Lanes)] += uint64(bits.OnesCount64(flips)) << geometry.ChangesShift
			}
			if k.CountChanges(windowOn(window, vectors, words).Words(), vectors, masks, counts, before); !slices.Equal(counts, wantCounts) || !slices.Equal(before, wantBefore) {
				t.Fatalf("%d words of %d rows: counts with changes %x, want %x; or the cells are not kept", words, rows, counts, wantCounts)
			}
		}
	})
}

func TestCopyMovesOnlyTheMaskedBits(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *Kernel, rng *rand.Rand) {
		const toPitch, fromPitch, words = 40, 48, 4
		for range 50 {
			to, from, rows := randomWords(rng, words*toPitch), randomWords(rng, words*fromPitch), geometry.MaxLanes*(1+rng.IntN(4))
			want, moves := slices.Clone(to), make([]Move, 1+rng.IntN(6))
			for i := range moves {
				shift := rng.IntN(127) - 63
				m := Move{rng.IntN(words), rng.IntN(words), max(-shift, 0), max(shift, 0), rng.Uint64()}
				for row := range rows {
					cells := &want[m.To*toPitch+row]
					*cells = *cells&^m.Mask | from[m.From*fromPitch+row]>>m.Down<<m.Up&m.Mask
				}
				moves[i] = m
			}
			if k.Copy(to, toPitch, from, fromPitch, rows, moves); !slices.Equal(to, want) {
				t.Fatalf("%d rows differ after %x", rows, moves)
			}
		}
	})
}

// BenchmarkStep times the circuit alone, on a window that stays in cache.
func BenchmarkStep(b *testing.B) {
	for _, k := range everyForm() {
		for _, words := range []int{1, 2, 4, 16, 32} {
			for _, rows := range []int{64, 512, geometry.TileRows} {
				if words == 1 && rows > blockRows {
					continue
				}
				b.Run(fmt.Sprintf("kernel=%s/words=%d/rows=%d", k.Name, words, rows), func(b *testing.B) {
					const generations = geometry.PassLength
					room, block := Aligned(words*stride), k.NewBlock(64, false)
					window := windowOn(room, rows/k.Lanes, words)
					block.Begin(min(rows, blockRows))
					for b.Loop() {
						if words == 1 {
							block.Step(generations, k.Life())
						}
						for i := 0; i < generations && words > 1; i++ {
							window.Step(k.Life())
						}
					}
					b.ReportMetric(float64(b.N)*float64(64*words*rows*generations)/1e9/b.Elapsed().Seconds(), "Gcells/s")
				})
			}
		}
	}
}

func TestShuffleAndSpreadMoveEachBit(t *testing.T) {
	const height, toStride = geometry.ScratchRows, 7
	eachKernel(t, func(t *testing.T, k *Kernel, rng *rand.Rand) {
		for range 50 {
			block, rows := (*Scratch)(randomWords(rng, len(Scratch{}))), quad*(1+rng.IntN(height/quad))
			old, high, low, shift := *block, rng.IntN(32), 32+rng.IntN(32), rng.IntN(64)
			to, bit := make([]uint64, height*toStride), rng.IntN(64-shift)
			k.Spread(to, toStride, block[:], rows, shift)
			k.Shuffle(block, rows, []Swap{{uint64(high), uint64(low), uint64(shift), 1 << bit}})
			for row := range rows {
				flip := (old[high*height+row]>>(bit+shift) ^ old[low*height+row]>>bit) & 1
				if block[high*height+row] != old[high*height+row]^flip<<(bit+shift) || block[low*height+row] != old[low*height+row]^flip<<bit {
					t.Fatalf("row %d of %d is not swapped", row, rows)
				}
				for i := range 4 * 64 {
					if to[row*toStride+i/64]>>(i%64)&1 != old[(i+shift)/64*height+row]>>((i+shift)%64)&1 {
						t.Fatalf("cell %d of row %d is not spread from %d cells on", i, row, shift)
					}
				}
			}
		}
	})
}
