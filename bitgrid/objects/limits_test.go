package objects

import (
	"context"
	"errors"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/space"
)

func rowOf(count int, picture string, engine bitgrid.Engine) *bitgrid.Grid {
	var cells []space.Point
	for i := range count {
		cells = append(cells, drawn(0, 10*i, picture)...)
	}
	grid := must(bitgrid.New(bitgrid.Config{Edges: bitgrid.Open, Engine: engine}))
	must(0, draw(grid, cells))
	return grid
}

func TestCountingDrawsOnTheLimitThatGridsShare(t *testing.T) {
	// Counting 20,000 cells takes 3 MiB, and the cells themselves about 1 MiB.
	engine := bitgrid.Share(bitgrid.Engine{MaxMemory: 8 << 20, Algorithm: "tiles"})
	other := must(bitgrid.NewSoup(t.Context(), bitgrid.Config{Rows: 6000, Columns: 6000, Engine: engine}, bitgrid.Soup{Density: 0.5}))
	grid := rowOf(5000, "++ ++", engine)
	if _, err := Count(t.Context(), grid, Options{Generations: 100}); !errors.As(err, new(*bitgrid.MemoryError)) {
		t.Fatalf("beside a large grid, it gave %v", err)
	}
	other.Clear()
	for range 5 { // so it returns what it takes
		if got := describe(must(Count(t.Context(), grid, Options{Generations: 100}))); got != "0: 5000 xs4_33" {
			t.Fatal(got)
		}
	}
}

// A counter is a context that ends at some call of Err.
type counter struct {
	context.Context
	left *int
}

func (c counter) Err() error {
	if *c.left--; *c.left < 0 {
		return context.Canceled
	}
	return nil
}

// Looking for meetings may take quadratic time, so it must ask at each glider.
func TestLookingForMeetingsHeedsTheContext(t *testing.T) {
	const gliders = 1000
	_, err := Count(counter{t.Context(), new(gliders / 2)}, rowOf(gliders, "-+- --+ +++", bitgrid.Engine{}), Options{Generations: 100})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("it gave %v", err)
	}
}

func TestAGreatestPopulationGivesAUniverseUpAtTheFirstGenerationAboveIt(t *testing.T) {
	u, start := newPlain(bitgrid.Config{Edges: bitgrid.Open}, counting("3/23")), setOf(drawn(0, 0, "-++ ++- -+-"))
	for _, most := range []int{4, 5, 100, 250} {
		want := int64(0)
		for cells := start; len(cells) <= most; want++ {
			cells = u.step(cells)
		}
		for _, limit := range []int64{max(want-1, 0), want, 5000} {
			got := must(Count(t.Context(), u.grid(start), Options{Generations: limit, MaxPopulation: int64(most), Detail: limit == want}))
			if got.Settled || (got.Above != nil) != (limit >= want) || got.Above != nil && *got.Above != want {
				t.Errorf("up to %d cells and generation %d: got %+v, want %d", most, limit, got, want)
			}
		}
	}
	if got := must(Count(t.Context(), u.grid(start), Options{Generations: 5000, MaxPopulation: 319})); !got.Settled { // which is its greatest
		t.Errorf("got %+v", got)
	}
}
