// Package enginetest is the conformance suite. An engine joins it with one line in its own tests:
//
//	func TestConformance(t *testing.T) { enginetest.Run(t, &Engine) }
//
// The suite runs the engine on all that it declares, against the plain reference of package lifetest.
package enginetest

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/lifetest"
	"lifeboard/testdata/testenv"
)

// A Changer is a store that can move its cells to another engine. The suite makes it do so at random.
type Changer interface{ ChangeEngine() }

// Pictures for [Pair.Draw].
var (
	Glider         = []string{"-+-", "--+", "+++"} // heading down and right
	Block          = []string{"++", "++"}
	Blinker        = []string{"+++"}
	Mold           = []string{"---++-", "--+--+", "+--+-+", "----+-", "+-++--", "-+----"}           // of period 4
	Jam            = []string{"---++-", "--+--+", "+--+-+", "+---+-", "+-----", "---+--", "-++---"} // of period 3
	pentadecathlon = []string{"--+----+--", "++-++++-++", "--+----+--"}                             // of period 15
	diehard        = []string{"------+-", "++------", "-+---+++"}                                   // gone at generation 130
)

// Run runs the whole suite.
func Run(t *testing.T, engine *store.Engine) {
	const leastSide = 110
	s := suite{Engine: new(*engine), sequencesEach: 4, sidesShare: 1}
	if len(s.boundedEdges()) == 0 && !s.Seams || s.MostSide > 0 && s.MostSide < leastSide {
		t.Fatalf("the suite needs an engine that holds bounded grids, with sides of up to %d or more", leastSide)
	}
	if s.Seams { // so many kinds of edges get fewer cases each
		s.Edges, s.sequencesEach, s.sidesShare = append(slices.Clip(s.Edges), seamEdges...), 1, 16
	}
	for name, test := range map[string]func(*testing.T){
		"sequences": s.sequences, "sides": s.sides, "workers": s.workers, "borders": s.borders, "speed of light": s.speedOfLight,
		"solid": s.solid, "static": s.static, "settling": s.settling, "first repeat": s.firstRepeat, "skipping": s.skipping,
		"flashing": s.flashing, "avalanches": s.avalanches,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t)
		})
	}
}

type suite struct {
	*store.Engine
	sequencesEach int // for each kernel, kind of edges and kind of rule
	sidesShare    int // sides runs one case in so many
}

// kernels has the model of AVX-512 too, which any processor runs.
var kernels = append(slices.Clip(kernel.Available()), kernel.Model())

// ruleKinds make a random rule of each kind that is compiled in its own way.
var ruleKinds = []func(*rand.Rand) lifetest.Universe{
	func(*rand.Rand) lifetest.Universe { return *lifetest.New(0, 0) },
	func(r *rand.Rand) (u lifetest.Universe) {
		for count := range 9 {
			if count > 0 && r.IntN(3) == 0 {
				u.Birth = append(u.Birth, count)
			}
			if r.IntN(2) == 0 {
				u.Survival = append(u.Survival, count)
			}
		}
		return u
	},
	func(r *rand.Rand) lifetest.Universe {
		table, density := make([]bool, 512), pick(r, 0.1, 0.5)
		for block := 1; block < len(table); block++ {
			table[block] = r.Float64() < density
		}
		return lifetest.Universe{Table: table}
	},
	func(r *rand.Rand) lifetest.Universe { // with B0, and most often flashing
		u := pick(r, lifetest.Universe{Birth: []int{0, 1, 3, 5, 6, 8}, Survival: []int{0, 1}}, lifetest.Universe{Birth: []int{0, 1, 2, 3, 4, 7, 8}, Survival: []int{0, 1, 2, 3, 4, 6, 7, 8}}, lifetest.Universe{})
		for block := 0; block < 512 && len(u.Birth) == 0; block++ {
			u.Table = append(u.Table, block == 0 || block < 511 && r.IntN(2) == 0)
		}
		return u
	},
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }

// repeats returns how often to repeat a seeded test.
func repeats(quick int) int {
	if testenv.Long() {
		return 3 * quick
	}
	return quick
}

// fit returns the config of the universe nearest to some size that the engine holds.
func (s suite) fit(rows, columns int, edges space.Edges) store.Config {
	if s.MostSide > 0 {
		rows, columns = min(rows, s.MostSide), min(columns, s.MostSide)
	}
	if edges == space.Sphere {
		columns = rows
	}
	if edges == space.Torus && s.PowerOfTwoTorus > 0 {
		rows, columns = max(1<<(bits.Len(uint(rows))-1), s.PowerOfTwoTorus), max(1<<(bits.Len(uint(columns))-1), s.PowerOfTwoTorus)
	}
	return Config(max(rows, s.LeastRows), max(columns, s.LeastColumns), edges)
}

func on(config store.Config, k *kernel.Kernel, workers int) store.Config {
	config.Kernel, config.Rule, config.Workers = k, k.Life(), workers
	return config
}

func (s suite) boundedEdges() []space.Edges {
	return slices.DeleteFunc(slices.Clone(s.Edges), func(e space.Edges) bool { return e == space.Open })
}

// sides runs grids with one side just under, at or over a length that matters to some engine: a vector, a pass,
// a word, a tile with and without its halo, and a last tile as thin as a halo. In those with few live cells,
// the cells of one tile must not show through in the next.
func (s suite) sides(t *testing.T) {
	var sizes [][2]int
	for near := -1; near <= 1; near++ {
		for _, rows := range []int{2, 4, 8, 12, 16, 32, 64, 104, 110, 128, 192, 256, 268, 488, 500, 512, 976, 1024, 1036, 32 * 256} {
			sizes = append(sizes, [2]int{rows + near, 1}, [2]int{rows + near, 9})
		}
		for _, columns := range []int{2, 12, 64, 104, 110, 128, 192, 232, 256, 1000, 1024, 1384, 1408, 2000, 2012, 2048, 2768, 32 * 1000} {
			sizes = append(sizes, [2]int{1, columns + near}, [2]int{5, columns + near})
		}
		sizes = append(sizes, [2]int{3 + near, 5000}, [2]int{8 + near, 5000}, [2]int{13 + near, 5000}, [2]int{64 + near, 2100})
	}
	for i, size := range sizes {
		for j, edges := range s.boundedEdges() {
			for k, kernel := range kernels {
				config := on(Config(size[0], size[1], edges), kernel, 1+i%7)
				if !s.Holds(config) && s.LeastRows > 0 || edges == space.Sphere {
					config = on(s.fit(size[0], size[1], edges), kernel, 1+i%7)
				}
				// Each sum varies with the size, the edges and the kernel, so that the cases that remain have some of each.
				leftOut := testenv.LeavesOut(i/2+j+k, len(kernels)) || (i+j+3*k)%s.sidesShare != 0 || testing.Short() && i%5 != 0
				tooSlow := config.Area.Rows*config.Area.Columns > 140_000 // for the reference
				if leftOut || tooSlow || !s.Holds(config) {
					continue
				}
				t.Run(fmt.Sprint(config.Area, edges, kernel.Name), func(t *testing.T) {
					p := NewPair(t, s.Engine, config, config.Area)
					p.scatter(p.area, []float64{0.4, 0.4, 0.03}[i%3], seeded(i))
					p.Step(12, false, false)
					p.Step(13, true, i%4 == 0)
				})
			}
		}
	}
}

// workers runs grids of many tiles, on several numbers of workers.
func (s suite) workers(t *testing.T) {
	bounded := s.boundedEdges()
	for i, size := range [][2]int{{1100, 2100}, {530, 4099}} {
		config := s.fit(size[0], size[1], bounded[i%len(bounded)])
		p := NewPair(t, s.Engine, config, config.Area)
		p.scatter(p.area, 0.3, seeded(i))
		start := p.cellsIn(p.area)
		p.Step(15, true, false)
		for k, kernel := range kernel.Available() {
			p.Clear()
			p.Store = s.New(on(config, kernel, 2+3*k))
			p.must(p.Write(p.area, start))
			_, _, err := store.AdvanceBy(t.Context(), p.Store, 15, store.Watch{})
			p.must(err)
			p.compare()
		}
	}
}
