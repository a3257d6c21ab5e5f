package sparse

import (
	"strings"
	"testing"

	"lifeboard/bitgrid/internal/engine/enginetest"
	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
)

func TestConformance(t *testing.T) { enginetest.Run(t, &Engine) }

// At this scale even the suite's small patterns have several workers, and most links lead to other shards.
var inShards = func() store.Engine {
	e := Engine
	e.New = func(config store.Config) store.Store {
		config.Workers++
		s := New(config)
		s.scale = scale{tilesForWorker: 2, squareShift: 1, cachedTiles: 8}
		return s
	}
	return e
}()

func TestConformanceInShards(t *testing.T) { enginetest.Run(t, &inShards) }

func TestOscillatorsWhosePeriodDividesSixSleep(t *testing.T) {
	for period, picture := range map[int]string{
		1: "++ ++",
		2: "+++",
		3: "--+----- +---++++ +---+--- +------- ---+---- -++-----",                   // the caterer
		6: "-++----- -++----- -------- -+------ +-+----- +--+--++ ----+-++ --++----", // the unix
	} {
		for offset := range Side {
			p := enginetest.NewPair(t, &Engine, enginetest.Config(0, 0, space.Open), space.Rect{Top: -9, Left: -9, Rows: 60, Columns: 60})
			p.Draw(offset, offset*7%Side, strings.Fields(picture)...)
			if advanced, _, err := p.Advance(t.Context(), 12e15, store.Watch{}); advanced != 12e15 {
				t.Fatalf("period %d: one call advanced %d: %v", period, advanced, err)
			}
			p.Step(7, false, true)
		}
	}
}

func TestGlidersLeaveNoTilesBehind(t *testing.T) {
	const gliders = 5
	for _, engine := range []*store.Engine{&Engine, &inShards} {
		for _, edges := range Engine.Edges {
			for _, steps := range [][2]int64{{600, 600}, {1, 2}} {
				p := enginetest.NewPair(t, engine, enginetest.Config(703, 1015, edges), space.Rect{Rows: 9, Columns: 90 * gliders})
				for i := range gliders {
					p.Draw(0, 83*i, enginetest.Glider...)
				}
				for done := int64(0); done < 2400; done += steps[0] + steps[1] {
					for _, n := range steps {
						if _, _, err := store.AdvanceBy(t.Context(), p.Store, n, store.Watch{}); err != nil {
							t.Fatal(err)
						}
					}
				}
				if tiles := p.Store.(*Store).tileCount(); tiles > 4*gliders || p.Population() != 5*gliders {
					t.Errorf("%v, in steps of %v: %d tiles have %d cells", edges, steps, tiles, p.Population())
				}
			}
		}
	}
}

// The last tile of a torus may be of any size from a halo's depth up, and take cells from the one before.
func TestEverySeamOfATorus(t *testing.T) {
	for extra := range Side {
		config := enginetest.Config(3*Side+extra, 4*Side-extra, space.Torus)
		p := enginetest.NewPair(t, &Engine, config, config.Area)
		soup := store.NewSoup(space.Rect{Rows: 16, Columns: 16}, uint64(extra), 0.4).Draw(space.Rect{Rows: 16, Columns: 16}, nil)
		for row := range soup.Rows {
			for column := range soup.Columns {
				if soup.Run(row, column, 1) != 0 {
					p.Draw((row+config.Area.Rows-8)%config.Area.Rows, (column+config.Area.Columns-8)%config.Area.Columns, "+")
				}
			}
		}
		for range 4 {
			p.Step(30, true, extra%2 == 0)
		}
	}
}
