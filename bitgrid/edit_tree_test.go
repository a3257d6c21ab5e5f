package bitgrid_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
)

// gunOnTree returns Gosper's gun at some generation, held as a tree by the automatic choice.
func gunOnTree(t *testing.T, options pattern.Options, generations int64) *bitgrid.Grid {
	t.Helper()
	gun := builtin(t, "gosper-gun", options)
	for range 2 { // the second time in case the clock has chosen tiles
		var nodes []bitgrid.Node
		check(t, gun.ReadTree(func(n bitgrid.Node) error { nodes = append(nodes, n); return nil }))
		check(t, gun.WriteTree(nodes))
		if check(t, gun.Advance(background, generations)); gun.Algorithm() == "hashlife" {
			break
		}
		generations = 0
	}
	return gun
}

func TestWhatFitsInTilesCanBeWrittenOverATree(t *testing.T) {
	const side, stride = 8192, 8192 / 64
	r, cells := rand.New(rand.NewPCG(1, 1)), make([]uint64, side*stride)
	for i := range cells {
		cells[i] = r.Uint64()
	}
	for _, rows := range []int{1, 100, side} {
		grid := gunOnTree(t, pattern.Options{Rows: side, Columns: side, Engine: bitgrid.Engine{MaxMemory: 12 << 20}}, 100_000)
		for top := 0; top < side; top += rows {
			check(t, grid.WriteRows(bitgrid.Rect{Top: top, Rows: min(rows, side-top), Columns: side}, cells[top*stride:]))
		}
		if got, err := grid.ReadRows(grid.Bounds(), nil); !slices.Equal(got, cells) {
			t.Errorf("written %d rows at a time, the cells differ: %v", rows, err)
		}
	}
}

func TestACellBeyondTheReachOfATreeCanBeSet(t *testing.T) {
	const far = math.MaxInt / 8 * 3
	grid := gunOnTree(t, pattern.Options{}, 3000)
	check(t, grid.Set(0, far, true))
	if !grid.Cell(0, far).Alive() || grid.Population() != 36+100*5+1 {
		t.Errorf("there are %d cells", grid.Population())
	}
}

func TestACropOfATreeNeedsOnlyTheMemoryOfItsLiveCells(t *testing.T) {
	crop := func(side int, limit int64) (*bitgrid.Grid, error) {
		gun := gunOnTree(t, pattern.Options{Engine: bitgrid.Engine{MaxMemory: limit}}, 30<<35)
		return gun.Crop(context.Background(), bitgrid.Rect{Rows: side, Columns: side}, bitgrid.Open)
	}
	// The gun has 36 cells. Its gliders have 5, and are 7½ cells apart.
	part, err := crop(1_000_000, 64<<20)
	check(t, err)
	if missing := 36 + 5*1_000_000*2/15 - part.Population(); missing < 0 || missing > 30 {
		t.Errorf("the crop has %d cells", part.Population())
	}
	_, err = crop(1_000_000, 4<<20)
	if short, ok := errors.AsType[*bitgrid.MemoryError](err); !ok || short.Need > 64<<20 {
		t.Errorf("what fits in 64 MiB gave %v", err)
	}
}

func TestACropCountsAgainstTheLimit(t *testing.T) {
	grid, err := bitgrid.NewSoup(background, bitgrid.Config{Rows: 8192, Columns: 8192, Engine: bitgrid.Engine{MaxMemory: 12 << 20}}, bitgrid.Soup{Density: 0.5})
	check(t, err)
	if _, err := grid.Crop(context.Background(), bitgrid.Rect{Rows: 6000, Columns: 6000}, bitgrid.Hard); !errors.As(err, new(*bitgrid.MemoryError)) {
		t.Errorf("it gave %v", err)
	}
}
