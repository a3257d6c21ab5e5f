package bitgrid

import (
	"context"
	"errors"

	"lifeboard/bitgrid/internal/cycle"
)

// A CycleWatch takes part in the search for a cycle. Either function may be nil.
type CycleWatch struct {
	// Follow must advance the grid to a generation, which is not past the first repeat.
	// If it is set, nothing else moves the grid, so it sees every generation.
	Follow func(generation int64) error
	// Progress is told how far the search has looked.
	Progress func(generation int64)
}

// AdvanceToCycle moves the grid on to the first generation that equals an earlier one,
// from the current one on, and returns the least period. If there is none within n
// generations, it moves the grid n on and returns 0. A moved copy is no repeat.
//
// It needs the memory for three grids. After an error the grid is whole, at a
// generation that is not past the first repeat.
func (g *Grid) AdvanceToCycle(ctx context.Context, n int64, watch CycleWatch) (period int64, err error) {
	if err := g.checkAdvance(n); err != nil {
		return 0, err
	}
	if g.setup.Band.Joined() {
		return 0, errors.New("a grid that several processes share cannot be searched for a cycle")
	}
	if g.search == nil {
		g.search = cycle.New(searched{g})
	}
	return g.search.Find(ctx, n, watch.Follow, watch.Progress)
}

// searched is a grid as a [cycle.Universe].
type searched struct{ *Grid }

func (s searched) Glance() uint64 {
	if s.block() != nil {
		return s.block().Fingerprint()
	}
	return uint64(s.Population())
}

func (s searched) Mark() uint64 {
	if s.block() != nil {
		return 0 // a glance has told all
	}
	if !s.Unfolds() {
		return s.foldedMark()
	}
	box := s.Bounds()
	return hashTerm(s.Hash().High+uint64(box.Top), uint64(box.Left)).High
}

// foldedMark is the mark of a tree. Where memory runs short it covers only a part, which is
// no worse than any hash: a match is confirmed on the cells.
func (s searched) foldedMark() (mark uint64) {
	_ = s.ReadTree(func(n Node) error {
		for _, quarter := range n.Quarters {
			mark = hashTerm(mark, n.Cells+uint64(quarter)).High
		}
		return nil
	})
	return mark
}

func (s searched) Skim(ctx context.Context, n int64, known func(glance uint64) bool) (doubt bool, err error) {
	doubt = s.block() != nil // whose glance is not its population
	_, err = s.AdvanceWatching(ctx, n, Watch{Census: func(_, population int64) { doubt = doubt || known(uint64(population)) }})
	return doubt, err
}

func (s searched) Equal(other searched) bool { return s.Grid.Equal(other.Grid) }

func (s searched) Bytes() (own, limit int64) { return s.cells.Bytes(), s.setup.Budget.Limit() }

func (s searched) Blank() searched { return searched{s.blank()} }

func (s searched) Copy(from searched) error { return s.copy(from.Grid) }

func (s searched) Swap(with searched) {
	s.echo.forget()
	with.echo.forget()
	s.cells, with.cells = with.cells, s.cells
	s.generation, with.generation = with.generation, s.generation
}
