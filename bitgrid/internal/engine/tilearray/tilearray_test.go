package tilearray

import (
	"math/rand/v2"
	"slices"
	"testing"

	"lifeboard/bitgrid/internal/engine/enginetest"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/lifetest"
)

// A pair is an array, and the reference for a part of it.
type pair struct {
	*testing.T
	*Array
	want lifetest.Universe
	part space.Rect
}

func newPair(t *testing.T, k *kernel.Kernel, reference lifetest.Universe, part space.Rect) *pair {
	reference.Cells = lifetest.New(part.Rows, part.Columns).Cells
	return &pair{t, New(k, k.Rule(reference.Rule())), reference, part}
}

func (p *pair) set(cells []space.Point, alive bool) {
	for _, at := range cells {
		p.want.Cells[at.Row-p.part.Top][at.Column-p.part.Left] = alive
	}
}

func (p *pair) cellsOf(u lifetest.Universe) (cells []space.Point) {
	for row, column := range u.Live {
		cells = append(cells, p.part.Corner().Plus(space.Point{Row: row, Column: column}))
	}
	return cells
}

// after returns the reference's cells some generations on.
func (p *pair) after(generations int) []space.Point {
	u := p.want
	u.Cells = slices.Clone(u.Cells)
	for i := range u.Cells {
		u.Cells[i] = slices.Clone(u.Cells[i])
	}
	for range generations {
		u.Step()
	}
	return p.cellsOf(u)
}

func (p *pair) draw(corner space.Point, picture []string) {
	var cells []space.Point
	for row, line := range picture {
		for column, mark := range line {
			if mark == '+' {
				cells = append(cells, corner.Plus(space.Point{Row: row, Column: column}))
			}
		}
	}
	p.set(cells, true)
	p.Add(cells)
}

func (p *pair) scatter(area space.Rect, r *rand.Rand) {
	b := space.NewBitmap(area, nil)
	for range area.Rows * area.Columns / 2 {
		at := area.Corner().Plus(space.Point{Row: r.IntN(area.Rows), Column: r.IntN(area.Columns)})
		b.AddRun(at.Row, at.Column, 1)
		p.set([]space.Point{at}, true)
	}
	p.AddBitmap(b)
}

// advance checks that no generation has a live cell in a guarded area.
func (p *pair) advance(n int, guarded space.Rect) (advanced int) {
	advanced = p.Advance(n)
	for range advanced {
		p.want.Step()
		if slices.ContainsFunc(p.after(0), func(at space.Point) bool { return guarded.Holds(at.Row, at.Column) }) {
			p.Fatalf("a cell has come alive in the guarded %v", guarded)
		}
	}
	if p.Asleep() && !slices.Equal(p.after(0), p.after(6)) {
		p.Fatal("the cells sleep, but do not repeat")
	}
	if cells := p.after(0); len(cells) > 0 && !p.Extent().Contains(space.BoxOf(cells)) {
		p.Fatalf("the extent %v does not hold %v", p.Extent(), space.BoxOf(cells))
	}
	return advanced
}

// compare takes the clusters out, checks them, and puts them back.
func (p *pair) compare(distance int) (periodTwo bool) {
	clusters, periodTwo := p.TakeClusters(distance)
	var cells []space.Point
	var nextPopulation int64
	clusterOf := map[space.Point]int{}
	for i, c := range clusters {
		own := c.AppendCells(nil)
		for _, at := range own {
			clusterOf[at] = i
		}
		cells, nextPopulation = append(cells, own...), nextPopulation+c.NextPopulation()
	}
	slices.SortFunc(cells, space.Point.Compare)
	if !slices.Equal(cells, p.after(0)) || nextPopulation != int64(len(p.after(1))) {
		p.Fatalf("it has %d cells and then %d, want %d and %d", len(cells), nextPopulation, len(p.after(0)), len(p.after(1)))
	}
	for at, i := range clusterOf {
		for step := range (2*distance + 1) * (distance + 1) {
			near := at.Plus(space.Point{Row: step / (2*distance + 1), Column: step%(2*distance+1) - distance})
			if j, alive := clusterOf[near]; alive && i != j {
				p.Fatalf("%v and %v are in two clusters", at, near)
			}
		}
	}
	if periodTwo && !slices.Equal(cells, p.after(2)) {
		p.Fatal("the period is not 2")
	}
	p.Add(cells)
	return periodTwo
}

func TestConformance(t *testing.T) {
	const generations, margin = 72, 72 + 8
	inner := space.Point{Row: Middle, Column: Middle}.Square(45)
	enginetest.RunRules(t, func(t *testing.T, k *kernel.Kernel, reference lifetest.Universe, r *rand.Rand) {
		p := newPair(t, k, reference, inner.Grown(margin))
		randomArea := func(most int) space.Rect {
			return space.Rect{Top: inner.Top + r.IntN(inner.Rows), Left: inner.Left + r.IntN(inner.Columns), Rows: 1 + r.IntN(most), Columns: 1 + r.IntN(most)}.Intersect(inner)
		}
		for range 2 {
			for age := 0; age < generations-12; {
				switch r.IntN(8) {
				case 0:
					p.scatter(randomArea(40), r)
				case 1, 2:
					p.draw(randomArea(1).Corner(), [][]string{enginetest.Glider, enginetest.Block, enginetest.Blinker}[r.IntN(3)])
				case 3:
					p.compare(1 + r.IntN(2))
				case 4:
					p.TakeOut(func(cells []space.Point) bool {
						taken := r.IntN(2) == 0
						p.set(cells, !taken)
						return taken
					})
				default:
					guarded := randomArea(20)
					if !p.Guard(guarded) {
						guarded = space.Rect{}
					}
					age += p.advance(r.IntN(13), guarded)
					p.Unguard()
				}
			}
			p.compare(2)
			p.Clear()
			p.set(p.after(0), false)
		}
	})
}

func lifeAround(t *testing.T, centre space.Point) *pair {
	return newPair(t, kernel.Available()[0], *lifetest.New(0, 0), centre.Square(60))
}

func TestAGliderStopsBeforeAGuardAndBeforeTheBorder(t *testing.T) {
	start := space.Point{Row: Area.Bottom() - 50, Column: Area.Right() - 50}
	p, guarded := lifeAround(t, start), start.Plus(space.Point{Row: 30, Column: 30}).Square(1)
	p.draw(start, enginetest.Glider)
	if p.Guard(start.Square(0)) || !p.Guard(guarded) {
		t.Fatal("the glider's place must not be guarded, and its path must")
	}
	if advanced := p.advance(300, guarded); advanced < 60 || p.Outgrown() {
		t.Errorf("it stopped after %d generations", advanced)
	}
	if p.Unguard(); p.advance(300, space.Rect{}) == 300 || !p.Outgrown() || !Area.Contains(space.BoxOf(p.after(0))) {
		t.Errorf("it has come to %v", p.after(0))
	}
	p.compare(2)
}

func TestOnlyPeriodsOneAndTwoAreProved(t *testing.T) {
	centre := space.Point{Row: Middle + 10, Column: Middle + 10}
	for i, picture := range [][]string{enginetest.Block, enginetest.Blinker, enginetest.Jam, enginetest.Mold} {
		p := lifeAround(t, centre)
		p.draw(centre, picture)
		p.advance(51, space.Rect{})
		if asleep, periodTwo := p.Asleep(), p.compare(1); asleep != (i < 3) || periodTwo != (i < 2) {
			t.Errorf("%v: asleep is %v, and period two %v", picture, asleep, periodTwo)
		}
	}
}

func TestOnlyCellsThatAreAloneAreOffered(t *testing.T) {
	centre := space.Point{Row: Middle, Column: Middle}
	for _, c := range []struct{ apart, offers int }{{tileSide, 0}, {2 * tileSide, 2}} {
		p, offers := lifeAround(t, centre), 0
		p.draw(centre, enginetest.Block)
		p.draw(centre.Plus(space.Point{Column: c.apart}), enginetest.Block)
		p.TakeOut(func([]space.Point) bool {
			offers++
			return false
		})
		if offers != c.offers {
			t.Errorf("%d of two blocks are offered, %d cells apart", offers, c.apart)
		}
	}
}
