package enginetest

import (
	"context"
	"errors"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/rule"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/collective"
	"lifeboard/bitgrid/internal/sys/memory"
	"lifeboard/bitgrid/lifetest"
)

var errNoMemory = errors.New("the budget is used up")

// Config returns the config of a universe in B3/S23, on the fastest kernel and with plenty of memory.
func Config(rows, columns int, edges space.Edges) store.Config {
	universe, k := space.NewUniverse(rows, columns, edges), kernel.Available()[0]
	return store.Config{
		Universe: universe, Kernel: k, Rule: k.Life(), Workers: 1, Band: collective.Of(nil).Band(universe),
		Budget: memory.NewBudget(math.MaxInt32, func(_, _ int64) error { return errNoMemory }),
	}
}

// A Pair is a store and the plain reference, which are kept alike. The reference covers an area
// of the universe. If that is not all of it, the test must keep live cells from reaching its sides.
type Pair struct {
	store.Store
	t      testing.TB
	engine *store.Engine
	config store.Config
	plain  *lifetest.Universe
	area   space.Rect

	counted int // how many steps have asked for counts; some of them ask for changes too
}

// NewPair returns a pair of dead cells.
func NewPair(t testing.TB, engine *store.Engine, config store.Config, area space.Rect) *Pair {
	plain := lifetest.New(area.Rows, area.Columns)
	plain.Torus = config.Edges == space.Torus && area == config.Area
	if !config.Edges.IsPlain() && area == config.Area {
		plain.Beyond = beyond(config.Edges, area.Rows, area.Columns)
	}
	return &Pair{engine.New(config), t, engine, config, plain, area, 0}
}

// useRule gives both halves of a new pair the rule of a reference.
func (p *Pair) useRule(of lifetest.Universe) {
	p.plain.Birth, p.plain.Survival, p.plain.Table = of.Birth, of.Survival, of.Table
	table, err := rule.Parse(of.Rule())
	p.must(err)
	p.config.Rule = p.config.Kernel.Rule(table.String())
	p.Store = p.engine.New(p.config)
}

func (p *Pair) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *Pair) cell(row, column int) *bool { return &p.plain.Cells[row-p.area.Top][column-p.area.Left] }

// cellsIn returns the reference's cells in a part of its area.
func (p *Pair) cellsIn(part space.Rect) space.Bitmap {
	b := space.NewBitmap(part, nil)
	for row := part.Top; row < part.Bottom(); row++ {
		for column := part.Left; column < part.Right(); column++ {
			if *p.cell(row, column) {
				b.AddRun(row, column, 1)
			}
		}
	}
	return b
}

// setCells gives the reference the cells of a bitmap, in an area.
func (p *Pair) setCells(area space.Rect, from space.Bitmap) {
	for row := area.Top; row < area.Bottom(); row++ {
		for column := area.Left; column < area.Right(); column++ {
			*p.cell(row, column) = from.Run(row, column, 1) != 0
		}
	}
}

// Draw sets the cells of a picture one by one, where "+" is alive.
func (p *Pair) Draw(top, left int, picture ...string) {
	for row, line := range picture {
		for column, mark := range line {
			*p.cell(top+row, left+column) = mark == '+'
			p.must(p.Set(top+row, left+column, mark == '+'))
		}
	}
}

func randomCells(area space.Rect, density float64, r *rand.Rand) space.Bitmap {
	return store.NewSoup(area, r.Uint64(), density).Draw(area, nil) // with cells in the padding too, which must not count
}

// scatter writes random cells over an area.
func (p *Pair) scatter(area space.Rect, density float64, r *rand.Rand) {
	cells := randomCells(area, density, r)
	p.setCells(area, cells)
	p.must(p.Write(area, cells))
}

// Step advances both by n generations, and compares them and what the watch saw. It returns how far they got.
func (p *Pair) Step(n int64, static, populations bool) int64 {
	p.t.Helper()
	advanced, err := p.tryStep(p.t.Context(), n, static, populations)
	p.must(err)
	return advanced
}

// tryStep is Step for a store that may fail part of the way.
func (p *Pair) tryStep(ctx context.Context, n int64, static, populations bool) (int64, error) {
	p.t.Helper()
	var got, want []store.Counts
	watch := store.Watch{Odd: p.plain.Odd, Static: static && !p.config.Rule.Flashes()}
	if populations {
		watch.Changes, p.counted = p.counted%5 < 3, p.counted+1
		watch.Counts = func(c store.Counts) {
			if !watch.Changes {
				c.Changes = 0
			}
			got = append(got, c)
		}
	}
	advanced, gotStatic, err := store.AdvanceBy(ctx, p.Store, n, watch)
	if err != nil {
		n = advanced
	}
	steps, wantStatic := int64(0), false
	for ; steps < n && !wantStatic; steps++ {
		var before [][]bool
		for i := 0; watch.Changes && i < len(p.plain.Cells); i++ {
			before = append(before, slices.Clone(p.plain.Cells[i]))
		}
		if wantStatic = !p.plain.Step() && static; populations {
			want = append(want, store.Counts{Population: p.plain.Population(), Changes: differences(before, p.plain.Cells)})
		}
	}
	if advanced != steps || gotStatic != wantStatic || !slices.Equal(got, want) {
		p.t.Fatalf("advanced %d, static %v, with the counts %v\nwant %d, %v, %v", advanced, gotStatic, got, steps, wantStatic, want)
	}
	p.compare()
	return advanced, err
}

func differences(one, other [][]bool) (count int64) {
	for row, cells := range one {
		for column, alive := range cells {
			if alive != other[row][column] {
				count++
			}
		}
	}
	return count
}

// compare fails unless the store has the cells of the reference, and no others.
func (p *Pair) compare() {
	p.t.Helper()
	got, want := space.NewBitmap(p.area, nil), p.cellsIn(p.area)
	p.Read(got)
	for i, cells := range got.Cells {
		if cells != want.Cells[i] {
			p.t.Fatalf("row %d from column %d is %#x, want %#x", p.area.Top+i/got.Stride, p.area.Left+i%got.Stride*64, cells, want.Cells[i])
		}
	}
	if got, want := p.Population(), p.plain.Population(); got != want {
		p.t.Fatalf("the population is %d, want %d", got, want)
	}
}

// compareReaders checks every other way to read the cells, in some part of the area.
func (p *Pair) compareReaders(part space.Rect, side int) {
	p.t.Helper()
	patches, got := p.Patches(part), space.NewCounts(space.Rect{Rows: space.CeilDiv(part.Rows, side), Columns: space.CeilDiv(part.Columns, side)}, nil)
	p.Count(part, side, got)
	want := make([]uint32, len(got.Of))
	var box space.Rect
	for row, column := range p.plain.Live {
		row, column = row+p.area.Top, column+p.area.Left
		if box = box.Union(space.Rect{Top: row, Left: column, Rows: 1, Columns: 1}); !part.Holds(row, column) {
			continue
		}
		want[(row-part.Top)/side*got.Columns+(column-part.Left)/side]++
		if !p.Alive(row, column) || !slices.ContainsFunc(patches, func(patch store.Patch) bool { return patch.Holds(row, column) }) {
			p.t.Fatalf("the live cell (%d, %d) reads as dead, or is in no patch", row, column)
		}
	}
	if p.Alive(part.Top, part.Left) != *p.cell(part.Top, part.Left) || p.LiveBounds() != box || !slices.Equal(got.Of, want) {
		p.t.Fatalf("in %v: the box is %v and the squares %v\nwant %v and %v; or the first cell is wrong", part, p.LiveBounds(), got.Of, box, want)
	}
	for i, patch := range patches {
		if slices.ContainsFunc(patches[:i], func(earlier store.Patch) bool {
			return earlier.Compare(patch) >= 0 || !earlier.Intersect(patch.Rect).Empty()
		}) {
			p.t.Fatalf("the patches %v overlap, or are out of order", patches)
		}
	}
}

// compareWithFresh checks equality, distance and the fingerprint against a store with no past: first with
// the same cells, and then with one live cell moved to a dead one.
func (p *Pair) compareWithFresh(r *rand.Rand) {
	p.t.Helper()
	fresh := p.engine.New(p.config)
	defer fresh.Clear()
	p.must(fresh.Write(p.area, p.cellsIn(p.area)))
	if !p.Equal(fresh) || !fresh.Equal(p.Store) || p.Fingerprint() != fresh.Fingerprint() {
		p.t.Fatal("a store of the same cells is not equal, or has another fingerprint")
	}
	if want := store.SumOf(p.cellsIn(p.area)); p.Fingerprint() != (store.Fingerprint{Population: p.Population(), Sum: want}) {
		p.t.Fatalf("the fingerprint is %x, and the sum of the cells %x", p.Fingerprint(), want)
	}
	for _, alive := range []bool{true, false} {
		for i, start := 0, r.IntN(p.area.Rows*p.area.Columns); i < p.area.Rows*p.area.Columns; i++ {
			if row, column := p.area.Top+(start+i)/p.area.Columns%p.area.Rows, p.area.Left+(start+i)%p.area.Columns; *p.cell(row, column) == alive {
				p.must(fresh.Set(row, column, !alive))
				break
			}
		}
	}
	if p.Equal(fresh) || fresh.Equal(p.Store) || p.Fingerprint() == fresh.Fingerprint() {
		p.t.Fatal("a store of other cells is equal, or has the same fingerprint")
	}
	theirs, part := space.NewBitmap(p.area, nil), space.Rect{Top: p.area.Top + r.IntN(p.area.Rows), Left: p.area.Left, Rows: 40, Columns: 90}.Intersect(p.area)
	p.must(fresh.Write(part, randomCells(part, pick(r, 0, 0.3), r)))
	fresh.Read(theirs)
	var want int64
	for i, cells := range p.cellsIn(p.area).Cells {
		want += int64(bits.OnesCount64(cells ^ theirs.Cells[i]))
	}
	if p.Distance(fresh) != want || fresh.Distance(p.Store) != want {
		p.t.Fatalf("the distance is %d and back %d, want %d", p.Distance(fresh), fresh.Distance(p.Store), want)
	}
}
