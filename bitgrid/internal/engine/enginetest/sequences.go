package enginetest

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
)

// A sequence is random calls on a pair, with a comparison after each.
type sequence struct {
	*Pair
	r     *rand.Rand
	inner space.Rect  // where edits go
	left  int64       // generations
	other store.Store // for copies, with whatever it last held
}

// sequenceLength is in generations. With open edges, the reference has that much room on each side.
const sequenceLength = 60

// sequences runs every kernel, with every kind of edges and of rule.
func (s suite) sequences(t *testing.T) {
	seed := 0
	for _, k := range kernels {
		for _, edges := range s.Edges {
			for kind, makeRule := range ruleKinds {
				quick := s.sequencesEach
				if k.Name == "model" || testing.Short() { // the model is slow, and so is the race detector
					quick = 1
				}
				for range repeats(quick) {
					seed++
					t.Run(fmt.Sprint(k.Name, " ", edges, " rule ", kind, " seed ", seed), func(t *testing.T) {
						r := seeded(seed)
						side := func() int { return pick(r, 1+r.IntN(30), 1+r.IntN(130), 64, 65, 104, 105, 109, 128, 129, 157, 192) }
						rows := side()
						config := on(s.fit(rows, pick(r, side(), side(), 300, 1+rows/6), edges), k, pick(r, 1, 2, 3, 50))
						area, inner := config.Area, config.Area
						if edges == space.Open {
							inner = space.Rect{Top: pick(r, -30, -270, 1_000_000_000), Left: pick(r, -30, 470, -1_000_000_000), Rows: 60, Columns: 60}
							area = inner.Grown(sequenceLength)
						}
						q := sequence{Pair: NewPair(t, s.Engine, config, area), r: r, inner: inner, left: sequenceLength}
						q.useRule(makeRule(r))
						q.run()
					})
				}
			}
		}
	}
}

func (q *sequence) run() {
	q.other = q.engine.New(q.config)
	calls := []func(){q.advance, q.advance, q.advance, q.advance, q.advance, q.write, q.fill, q.set, q.set, q.copy, q.clear, q.cancel, q.runOut, q.runOut}
	for q.scatter(q.inner, 0.35, q.r); q.left > 0; {
		if changer, ok := q.Store.(Changer); ok && q.r.IntN(2) == 0 {
			changer.ChangeEngine()
		}
		pick(q.r, calls...)()
		if q.compare(); q.r.IntN(3) == 0 {
			q.compareReaders(q.part(q.area), 1<<q.r.IntN(8))
			q.compareWithFresh(q.r)
		}
	}
	q.Clear()
	q.other.Clear()
	if q.config.Budget.Take(q.config.Budget.Limit()) != nil || q.config.Budget.Take(1) == nil {
		q.t.Fatal("the cleared stores have not returned exactly the memory that they took")
	}
}

// part returns a random part of an area.
func (q *sequence) part(of space.Rect) space.Rect {
	top, left := q.r.IntN(of.Rows), q.r.IntN(of.Columns)
	return space.Rect{Top: of.Top + top, Left: of.Left + left, Rows: 1 + q.r.IntN(of.Rows-top), Columns: 1 + q.r.IntN(of.Columns-left)}
}

func (q *sequence) tryAdvance(ctx context.Context) error {
	advanced, err := q.tryStep(ctx, min(q.left, pick[int64](q.r, 1, 5, 6, 12, 12, 24, 29)), q.r.IntN(2) == 0, q.r.IntN(2) == 0)
	q.left -= advanced
	return err
}

func (q *sequence) advance() { q.must(q.tryAdvance(q.t.Context())) }

func (q *sequence) write() { q.scatter(q.part(q.inner), pick(q.r, 0, 0.02, 0.4), q.r) }

func (q *sequence) fill() {
	area := q.part(q.inner)
	soup := store.NewSoup(area, q.r.Uint64(), pick(q.r, 0.1, 0.4, 1))
	q.setCells(area, soup.Draw(area, nil))
	q.must(q.Fill(q.t.Context(), area, soup))
}

func (q *sequence) set() {
	picture, at := pick(q.r, Glider, Block, Blinker, pentadecathlon, Mold, []string{"+"}, []string{"-"}), q.part(q.inner)
	if q.inner.Contains(space.Rect{Top: at.Top, Left: at.Left, Rows: len(picture), Columns: len(picture[0])}) {
		q.Draw(at.Top, at.Left, picture...)
	}
}

// copy goes on with a copy, and changes the original.
func (q *sequence) copy() {
	q.must(q.other.Copy(q.Store))
	q.Store, q.other = q.other, q.Store
	q.must(q.other.Write(q.inner, randomCells(q.inner, 0.3, q.r)))
	_, _, err := q.other.Advance(q.t.Context(), 12, store.Watch{})
	q.must(err)
}

func (q *sequence) clear() {
	q.Clear()
	q.setCells(q.area, space.NewBitmap(q.area, nil))
	q.compare()
	q.write()
}

// takeOver gives the reference the store's cells in an area, which a failed edit has left uncertain.
func (q *sequence) takeOver(area space.Rect) {
	cells := space.NewBitmap(area, nil)
	q.Read(cells)
	q.setCells(area, cells)
}

// cancel makes calls whose context has ended.
func (q *sequence) cancel() {
	ctx, cancel := context.WithCancel(q.t.Context())
	cancel()
	area := q.part(q.inner)
	if err := q.Fill(ctx, area, store.NewSoup(area, 1, 0.5)); !errors.Is(err, context.Canceled) {
		q.t.Fatalf("a cancelled fill gave %v", err)
	}
	q.takeOver(area)
	advanced, _, _ := q.Advance(ctx, min(q.left, 7), store.Watch{Odd: q.plain.Odd}) // which need not heed it
	for q.left -= advanced; advanced > 0; advanced-- {
		q.plain.Step()
	}
}

// runOut makes a call with little or no memory left. It may fail, but must leave the cells whole.
func (q *sequence) runOut() {
	budget, taken := q.config.Budget, int64(0)
	for bytes := budget.Limit(); bytes > 0; bytes /= 2 {
		for budget.Take(bytes) == nil {
			taken += bytes
		}
	}
	spare := pick[int64](q.r, 0, 0, 3000, 40_000)
	budget.Overdraw(-spare)
	defer budget.Overdraw(spare - taken)

	var err error
	switch area := q.part(q.inner); q.r.IntN(4) {
	case 0:
		cells := randomCells(area, 0.4, q.r)
		q.setCells(area, cells)
		if err = q.Write(area, cells); err != nil {
			q.takeOver(area)
		}
	case 1:
		q.other.Clear()
		if err = q.other.Copy(q.Store); err == nil {
			q.Store, q.other = q.other, q.Store
		}
	default:
		err = q.tryAdvance(q.t.Context())
	}
	if err != nil && !errors.Is(err, errNoMemory) {
		q.t.Fatal(err)
	}
}
