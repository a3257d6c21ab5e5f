package objects

import (
	"math/rand/v2"
	"slices"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/apgcode"
	"lifeboard/bitgrid/internal/space"
)

func countUnder(t *testing.T, rule string, cells []space.Point) Result {
	grid := must(bitgrid.New(bitgrid.Config{Edges: bitgrid.Open, Rule: must(bitgrid.ParseRule(rule))}))
	must(0, draw(grid, cells))
	return must(Count(t.Context(), grid, Options{Generations: 500, Detail: true}))
}

// hexagonalViews returns some cells in all twelve orientations of Golly's hexagonal lattice.
func hexagonalViews(cells []space.Point) (views [][]space.Point) {
	for i := range 12 {
		cells = slices.Clone(cells)
		for j, p := range cells {
			if cells[j] = (space.Point{Row: p.Column, Column: p.Column - p.Row}); i == 6 {
				cells[j] = space.Point{Row: p.Column, Column: p.Row}
			}
		}
		views = append(views, cells)
	}
	return views
}

func TestAHexagonalSpaceshipIsOneKindInEveryDirection(t *testing.T) {
	const rule = "MAPEUQAMyIAVQARRAAzIgBVAACIREQAIogAAIhERAAiiAAAACKIiEQiAAAAIoiIRCIAmQAAiAAAiACZAACIAACIAA"
	want := []Object{{Kind{Apgcode: "xq4_1u", Period: 4, Moves: [2]int{2, 0}}, 1}}
	for _, cells := range hexagonalViews(must(apgcode.Cells("xq4_1u"))) {
		if got := countUnder(t, rule, cells).Objects; !slices.Equal(got, want) {
			t.Errorf("%v is %v", cells, got)
		}
	}
}

func TestAHexagonalDominoHasOneCode(t *testing.T) {
	for _, cells := range hexagonalViews([]space.Point{{}, {Column: 1}}) {
		if got := describe(countUnder(t, "B2/S34H", cells)); got != "0: 1 xp2_3" {
			t.Errorf("%v is %s", cells, got)
		}
	}
}

func TestAHexagonalCensusIsTheSameInEveryOrientation(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 60 {
		rule := []string{"B2/S34H", "B3/S123H", "B245/S3H"}[i%3]
		var soup []space.Point
		for cell := range 64 {
			if r.IntN(3) == 0 {
				soup = append(soup, space.Point{Row: cell / 8, Column: cell % 8})
			}
		}
		want := countUnder(t, rule, soup)
		if !want.Settled {
			t.Fatalf("%s, %v does not settle", rule, soup)
		}
		for _, cells := range hexagonalViews(soup) {
			if got := countUnder(t, rule, cells); got.Lifespan != want.Lifespan || !slices.Equal(got.Objects, want.Objects) {
				t.Fatalf("%s, %v:\n got %v\nwant %v", rule, cells, got, want)
			}
		}
	}
}

func TestOnlyWhatBehavesAsInLifeHasLifesName(t *testing.T) {
	for _, test := range []struct{ rule, picture, code, name string }{
		{"B4/S1", "--+- +-+- -+-+ -+--", "xp2_2a54", ""},
		{"B3/S23", "--+- +-+- -+-+ -+--", "xp2_2a54", "Clock"},
		{"B36/S23", "-+- --+ +++", "xq4_153", "Glider"},
		{"B/S3", "++ ++", "xs4_33", "Block"},
	} {
		got := countUnder(t, test.rule, drawn(0, 0, test.picture)).Objects
		if len(got) != 1 || got[0].Apgcode != test.code || got[0].Name != test.name {
			t.Errorf("%v gave %v", test, got)
		}
	}
}
