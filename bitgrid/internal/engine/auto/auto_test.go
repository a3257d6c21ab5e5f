package auto

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"lifeboard/bitgrid/internal/engine/dense"
	"lifeboard/bitgrid/internal/engine/enginetest"
	"lifeboard/bitgrid/internal/engine/sparse"
	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/memory"
)

var chooser = store.Engine{New: func(config store.Config) store.Store { return New(config, Either) }, Edges: dense.Engine.Edges}

func TestConformance(t *testing.T) { enginetest.Run(t, &chooser) }

// ChangeEngine implements [enginetest.Changer]. It goes from sparse tiles to dense ones, on to the
// tree, and back to sparse tiles, as far as the universe allows each.
func (s *Store) ChangeEngine() {
	if tiles, ok := s.Store.(*tileStore); ok && tiles.change() && !tiles.isSparse() {
		return
	}
	if s.tiles != nil && s.change(context.Background()) {
		s.timeBudget = 1 // so that it stays
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func advance(t testing.TB, s store.Store, n int64) {
	_, _, err := store.AdvanceBy(t.Context(), s, n, store.Watch{})
	must(t, err)
}

func fillSoup(t testing.TB, s store.Store, side int) {
	area := space.Rect{Rows: side, Columns: side}
	must(t, s.Fill(t.Context(), area, store.NewSoup(area, 1, 0.4)))
}

func TestTheTilesFollowThePattern(t *testing.T) {
	config := enginetest.Config(0, 0, space.Open)
	s := eitherTiles.New(config).(*tileStore)
	fillSoup(t, s, 1000)
	if advance(t, s, 120); s.isSparse() {
		t.Error("a soup is in sparse tiles")
	}
	if advance(t, s, 24_000); !s.isSparse() {
		t.Error("its ash is in dense tiles")
	}

	// Sparse tiles would outgrow the limit, where dense ones do not.
	config = enginetest.Config(8000, 8000, space.Hard)
	config.Rule, config.Budget = config.Kernel.Rule("B1/S012345678"), memory.NewBudget(15<<20, func(need, _ int64) error { return fmt.Errorf("it needs %d bytes", need) })
	s = eitherTiles.New(config).(*tileStore)
	must(t, s.Set(4000, 4000, true))
	began := s.isSparse()
	if advance(t, s, 4000); !began || s.isSparse() || s.LiveBounds() != config.Area {
		t.Errorf("sparse at first: %v; at last: %v", began, s.isSparse())
	}
}

// Once a pentadecathlon has been seen to repeat, each way to change the cells makes that period wrong.
func TestAKnownPeriodEndsWithTheCellsThatHadIt(t *testing.T) {
	config, row := enginetest.Config(20, 20, space.Hard), space.Rect{Top: 1, Left: 1, Rows: 1, Columns: 3}
	blinker := New(config, Either)
	must(t, blinker.Fill(t.Context(), row, store.NewSoup(row, 1, 1)))
	for name, edit := range map[string]func(*Store) error{
		"Set": func(s *Store) error {
			return errors.Join(s.Set(1, 1, true), s.Set(1, 2, true), s.Set(1, 3, true))
		},
		"Write": func(s *Store) error { return s.Write(row, space.Bitmap{Rect: row, Stride: 1, Cells: []uint64{7}}) },
		"Fill":  func(s *Store) error { return s.Fill(t.Context(), row, store.NewSoup(row, 1, 1)) },
		"Copy":  func(s *Store) error { return s.Copy(blinker) },
		"Clear": func(s *Store) error { s.Clear(); return t.Context().Err() },
	} {
		p := enginetest.NewPair(t, &chooser, config, config.Area)
		p.Draw(12, 5, "--+----+--", "++-++++-++", "--+----+--")
		advance(t, p.Store, 15e9)
		must(t, edit(p.Store.(*Store)))
		_, static, err := store.AdvanceBy(t.Context(), p.Store, 15, store.Watch{Static: true})
		if must(t, err); !static && !p.Alive(0, 2) {
			t.Errorf("after %s, a blinker or an empty grid has the period 15", name)
		}
	}
}

// The clock's readings are given: a tenth of a second has passed, and hours are to come.
func TestAFarGoalBringsAnEarlyTrialOnlyToARegularPattern(t *testing.T) {
	for density, want := range map[float64]bool{0.5: false, 1: true} {
		s := New(enginetest.Config(2048, 2048, space.Hard), Either)
		must(t, s.Fill(t.Context(), s.config.Area, store.NewSoup(s.config.Area, 1, density)))
		s.elapsed, s.generations, s.recent.seconds, s.recent.generations = 0.1, 2000, 0.1, 2000
		if s.choose(t.Context(), 1e9, false); s.Jumps() != want {
			t.Errorf("at the density %v, the trial is %v", density, s.Jumps())
		}
	}
}

// The clock's readings are given: the time of a generation stays the same, and seconds are to come.
func TestASparsePatternGetsALongTrialUnlessItIsYoungAndShrinks(t *testing.T) {
	for _, c := range []struct {
		generations, growth float64
		want                bool
	}{{200, 1, true}, {200, 0.8, false}, {soupGenerations, 0.8, true}} {
		s := New(enginetest.Config(0, 0, space.Open), Either)
		area := space.Rect{Rows: 200, Columns: 8000}
		must(t, s.Fill(t.Context(), area, store.NewSoup(area, 1, 0.4)))
		if tiles := s.tiles.(*tileStore); !tiles.isSparse() {
			tiles.change()
		}
		s.elapsed, s.generations, s.perGeneration, s.triedRegular = 0.01, c.generations, 50e-6, true
		s.recent.seconds, s.recent.generations, s.sparsePopulation = 0.005, 100, int64(float64(s.Population())/c.growth)
		if s.choose(t.Context(), 1e5, false); s.Jumps() != c.want {
			t.Errorf("%+v: the trial is %v", c, s.Jumps())
		}
	}
}

func TestShortCallsAddUpToSkipping(t *testing.T) {
	config := enginetest.Config(200, 200, space.Torus)
	p := enginetest.NewPair(t, &chooser, config, config.Area)
	p.Draw(12, 5, "--+----+--", "++-++++-++", "--+----+--")
	for range 30 {
		advance(t, p.Store, 15_000)
	}
	if advanced, _, err := p.Advance(t.Context(), 15_000, store.Watch{}); advanced != 15_000 {
		t.Errorf("one call advanced %d: %v", advanced, err)
	}
}

// BenchmarkTiles shows that the choice is about as fast as the better kind of tiles.
func BenchmarkTiles(b *testing.B) {
	for _, soup := range [][2]int{{32, 12_000}, {300, 1200}, {1024, 1200}, {1024, 24_000}} {
		for i, engine := range []*store.Engine{&eitherTiles, &dense.Engine, &sparse.Engine} {
			b.Run(fmt.Sprintf("side=%d/n=%d/tiles=%s", soup[0], soup[1], []string{"chosen", "dense", "sparse"}[i]), func(b *testing.B) {
				for b.Loop() {
					s := engine.New(enginetest.Config(0, 0, space.Open))
					fillSoup(b, s, soup[0])
					advance(b, s, int64(soup[1]))
				}
			})
		}
	}
}
