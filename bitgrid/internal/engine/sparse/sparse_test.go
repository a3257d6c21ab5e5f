package sparse

import (
	"io"
	"slices"
	"strings"
	"testing"

	"lifeboard/bitgrid/internal/engine/enginetest"
	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/memory"
)

func TestConformance(t *testing.T) {
	if !testing.Short() { // under the race detector, the next test finds more in the same time
		enginetest.Run(t, &Engine)
	}
}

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

// The mold has the period 4. So a pass of three generations, after a pass of one, writes what is already there.
func TestOnePassWithNoChangeIsNotSleep(t *testing.T) {
	p := enginetest.NewPair(t, &Engine, enginetest.Config(0, 0, space.Open), space.Rect{Rows: 12, Columns: 12})
	p.Draw(3, 3, enginetest.Mold...)
	p.Step(1, false, false)
	p.Step(3+18, false, false)
}

// In a thin soup, many tiles die and others are left with an oscillator at a side.
func TestLiveCellsAreLinkedToTheTilesThatTheyReach(t *testing.T) {
	for seed := range uint64(12) {
		config := enginetest.Config(500, 600, space.Torus)
		s, total := []*store.Engine{&Engine, &inShards}[seed%2].New(config).(*Store), int64(0)
		if err := s.Fill(t.Context(), s.Area, store.NewSoup(s.Area, seed, 0.04+0.005*float64(seed))); err != nil {
			t.Fatal(err)
		}
		for range 20 {
			if _, _, err := s.Advance(t.Context(), passLength, store.Watch{Counts: func(c store.Counts) { total = c.Population }}); err != nil {
				t.Fatal(err)
			}
			var counted [2][passLength]store.Counts
			for tile := range s.all {
				for direction, other := range tile.Near {
					if other == noTile && (tile.Reached(&tile.Cells[0])|tile.Reached(&tile.Cells[1]))>>direction&1 != 0 {
						t.Fatalf("seed %d: the tile at %v has no link in direction %d", seed, tile.Place, direction)
					}
				}
				for i := range 2 * passLength {
					counted[i%2][i/2].Add(tile.counts[i%2].of(i / 2))
				}
			}
			if counted != s.totals || total != s.Population() {
				t.Fatalf("seed %d: the populations are %v, and the tiles have %v", seed, s.totals, counted)
			}
		}
	}
}

// Under B3/S, three cells at the side of a tile give birth in the next, which is dead again by the end of the pass.
func TestCellsThatLiveOnlyWithinAPassAreCountedOnce(t *testing.T) {
	const lines = 3 * chunkTiles
	config := enginetest.Config(0, 0, space.Open)
	config.Rule = config.Kernel.Rule("B3/S")
	s := New(config)
	for i := range lines {
		// The first two edits put the next tile just before this one in the lists, at times at the end of a chunk.
		column := Side/2 - 1 - i%7/6*9
		for _, err := range []error{
			s.Set(i*Side, column+1, true), s.Set(i*Side, column+1, false),
			s.Set(i*Side, column, true), s.Set(i*Side+1, column, true), s.Set(i*Side+2, column, true),
		} {
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	var got []int64
	_, _, err := store.AdvanceBy(t.Context(), s, 9, store.Watch{Counts: func(c store.Counts) { got = append(got, c.Population) }})
	if err != nil || !slices.Equal(got, []int64{2 * lines, 0, 0, 0, 0, 0, 0, 0, 0}) {
		t.Errorf("the populations are %v: %v", got, err)
	}
}

// Under B1/S the live cells spread at the speed of light, so one pass needs many new tiles.
func TestNoPassMakesMoreTilesThanTheBudgetHas(t *testing.T) {
	const limit = 150 * tileBytes
	for _, engine := range []*store.Engine{&Engine, &inShards} {
		config := enginetest.Config(0, 0, space.Open)
		config.Rule, config.Budget = config.Kernel.Rule("B1/S"), memory.NewBudget(limit, func(_, _ int64) error { return io.ErrShortBuffer })
		s := engine.New(config)
		for i := range 60 {
			if err := s.Set(5*Side*i, 0, true); err != nil {
				t.Fatal(err)
			}
		}
		if _, _, err := store.AdvanceBy(t.Context(), s, 60, store.Watch{}); err == nil || s.Bytes() > limit {
			t.Errorf("it has %d bytes: %v", s.Bytes(), err)
		}
	}
}
