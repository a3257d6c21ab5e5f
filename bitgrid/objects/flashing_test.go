package objects

import (
	"slices"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/apgcode"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/lifetest"
)

// Under a rule with B0, the objects of a settled torus, each run alone by the reference, must add up to the whole.
func TestObjectsUnderB0AreTheUniverse(t *testing.T) {
	const side = 36
	var objects [2]int // from a start at an even generation, and at an odd one
	for seed := range trials(150) {
		reference := func(cells []space.Point) *lifetest.Universe {
			u := lifetest.New(side, side)
			u.Torus, u.Birth, u.Survival = true, [][]int{{0, 1, 3, 4, 6, 8}, {0, 1, 3, 4, 6, 7, 8}, {0, 1, 2, 3, 4, 7, 8}}[seed%3], [][]int{{0, 2, 3}, {0, 2, 3}, {0, 1, 2, 3, 4, 6, 7, 8}}[seed%3]
			for _, p := range cells {
				u.Cells[mod(p.Row, side)][mod(p.Column, side)] = true
			}
			return u
		}
		config := bitgrid.Config{Rows: side, Columns: side, Edges: bitgrid.Torus, Rule: must(bitgrid.ParseRule(reference(nil).Rule()))}
		grid := must(bitgrid.New(config))
		must(0, grid.FillSoup(t.Context(), bitgrid.Rect{Rows: 10 + seed%27, Columns: 30}, bitgrid.Soup{Seed: uint64(seed), Density: 0.4}))
		whole, s := reference(appendLive(nil, grid)), must(takeChecker(t.Context(), grid))
		grid.SetGeneration(int64(seed / 3 % 2))
		whole.Odd = grid.Generation() == 1
		if !must(s.count(grid, Options{Generations: 501 + int64(seed)})).Settled {
			continue
		}
		var alone []*lifetest.Universe
		for _, g := range s.groups {
			for _, part := range g.parts {
				alone = append(alone, reference(moved(part.cells, g.origin)))
				if seed%3 < 2 {
					objects[seed/3%2]++
				}
				named := reference(must(apgcode.Cells(part.kind.Apgcode)))
				population := named.Population()
				for range part.kind.Period {
					named.Step()
				}
				if seed%3 < 2 && part.kind.Period%2 != 0 || !part.kind.Wraps && named.Population() != population {
					t.Errorf("seed %d: %v is not what its code says", seed, part.kind)
				}
			}
		}
		for range s.generation - int64(seed/3%2) {
			whole.Step()
		}
		for time := range 40 {
			var cells []space.Point
			for _, u := range alone {
				for row, column := range u.Live {
					cells = append(cells, space.Point{Row: row, Column: column})
				}
			}
			if int64(len(cells)) != whole.Population() || reference(cells).String() != whole.String() {
				t.Fatalf("seed %d: the objects are not the universe after %d generations", seed, time)
			}
			for _, u := range append(slices.Clip(alone), whole) {
				u.Step()
			}
		}
	}
	if min(objects[0], objects[1]) < max(objects[0], objects[1], trials(60))/4 {
		t.Errorf("there were %v objects", objects)
	}
}
