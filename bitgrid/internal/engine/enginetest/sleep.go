package enginetest

import (
	"fmt"
	"slices"
	"testing"

	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/lifetest"
)

// These tests are of what an engine may skip: settled cells, and the borders between its tiles.

// atCorner returns a pair whose reference lies around a point where four of the engine's tiles
// meet, and that point. It finds the point from the first patch of a full area.
func (s suite) atCorner(t *testing.T, edges space.Edges) (*Pair, space.Point) {
	const half = 50
	config := s.fit(5000, 5000, edges)
	probe, area := s.New(config), space.Rect{Top: 200, Left: 200, Rows: 900, Columns: 2000}
	corner := space.Point{Row: config.Area.Rows / 2, Column: config.Area.Columns / 2}
	if config.Area.Contains(area) {
		defer probe.Clear()
		if err := probe.Write(area, randomCells(area, 1, seeded(0))); err != nil {
			t.Fatal(err)
		}
		patch := probe.Patches(area)[0]
		corner = space.Point{Row: patch.Bottom(), Column: patch.Right()}
	}
	return NewPair(t, s.Engine, config, space.Rect{Top: corner.Row - half, Left: corner.Column - half, Rows: 2 * half, Columns: 2 * half}), corner
}

func mirrored(picture []string, down, right int) []string {
	picture = slices.Clone(picture)
	if down < 0 {
		slices.Reverse(picture)
	}
	for i, line := range picture {
		if marks := []byte(line); right < 0 {
			slices.Reverse(marks)
			picture[i] = string(marks)
		}
	}
	return picture
}

// borders sends gliders at sleeping blocks across every side and corner, and puts oscillators on the corner.
func (s suite) borders(t *testing.T) {
	for i, heading := range [][2]int{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
		for j, miss := range []int{-16, -2, -1, 0, 1, 2, 16} {
			t.Run(fmt.Sprint(heading, miss), func(t *testing.T) {
				down, right := heading[0], heading[1]
				p, c := s.atCorner(t, s.Edges[(i+j)%len(s.Edges)])
				p.Draw(c.Row-22*down, c.Column-22*right+miss, mirrored(Glider, down, right)...)
				p.Draw(c.Row+8*down, c.Column+8*right+miss, Block...)
				p.Step(156, true, miss%2 == 0)
			})
		}
	}
	for _, picture := range [][]string{pentadecathlon, Mold, Blinker} {
		p, c := s.atCorner(t, s.Edges[0])
		p.Draw(c.Row-1, c.Column-2, picture...)
		p.Draw(c.Row+20, c.Column+20, Block...)
		for _, n := range []int64{120, 7, 48} {
			p.Step(n, true, true)
		}
		p.Draw(c.Row+19, c.Column+20, "+") // an edit wakes the block
		p.Step(24, true, false)
	}
}

// solid runs S8 on a torus of live cells. They all sleep until one dies, and any other
// that is taken for dead spreads as fast as that hole.
func (s suite) solid(t *testing.T) {
	if config := s.fit(230, 300, space.Torus); s.Holds(config) {
		p := NewPair(t, s.Engine, config, config.Area)
		p.useRule(lifetest.Universe{Survival: []int{8}})
		p.scatter(p.area, 1, seeded(1))
		p.Step(240, false, false)
		p.Draw(config.Area.Rows/2, 5, "-")
		p.Step(48, true, false)
	}
}

// speedOfLight runs B1, in which live cells spread as far in a pass as a halo is deep.
func (s suite) speedOfLight(t *testing.T) {
	for offset := -13; offset < 13; offset++ {
		p, c := s.atCorner(t, s.Edges[len(s.Edges)-1])
		p.useRule(lifetest.Universe{Birth: []int{1}})
		p.Draw(c.Row+offset, c.Column+offset, "+")
		p.Step(36, true, false)
	}
}

// static lets the static generation fall at every point of a pass.
func (s suite) static(t *testing.T) {
	for first := range int64(12) {
		p, c := s.atCorner(t, s.Edges[int(first)%len(s.Edges)])
		p.Draw(c.Row-1, c.Column-4, diehard...)
		p.Draw(c.Row+40, c.Column+40, Block...)
		if generation := p.Step(first, true, false) + p.Step(1000, true, false); generation != 131 {
			t.Fatalf("static at %d", generation)
		}
	}
}

// settling asks for populations only now and then, so they must include cells that fell asleep in between.
// It ends with long advances, in which an engine may jump.
func (s suite) settling(t *testing.T) {
	for counted := range int64(6) {
		p, c := s.atCorner(t, s.Edges[0])
		p.Draw(c.Row+9, c.Column+9, "+++", "-+-") // which is four blinkers from generation 9 on
		p.Step(3*counted, false, true)
		p.Step(24, false, false)
		p.Step(12, false, true)
	}
	for i, edges := range s.boundedEdges() {
		if i > 3 {
			break // the others of an engine with seams differ too little
		}
		config := s.fit(110, 140, edges)
		p := NewPair(t, s.Engine, config, config.Area)
		p.scatter(space.Rect{Top: 30, Left: 30, Rows: 30, Columns: 80}, 0.3, seeded(i))
		for pass := range 60 {
			p.Step(12, true, pass%5 == 4)
		}
		p.scatter(space.Rect{Rows: 20, Columns: 20}, 0.4, seeded(i))
		p.Step(700, true, false)
		p.Step(333, false, false)
	}
}
