package auto

import (
	"context"

	"lifeboard/bitgrid/internal/engine/dense"
	"lifeboard/bitgrid/internal/engine/sparse"
	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
)

// The choice between sparse and dense tiles goes by estimates of their memory and their work. Work
// is counted as package dense counts it. The estimates are reviewed when the memory has grown by
// half, or after a few times the work that a move takes. A move needs room for both copies, and
// is left out where there is none.

// BenchmarkTiles compares the choices that these figures make with each kind of tiles alone.
const (
	// narrow is the width up to which sparse tiles save too little.
	narrow = 256
	// tileWork is the work of a sparse tile, in one of its own passes.
	tileWork = 7
	// serialShare is the part of that, in percent, which more workers do not shorten.
	serialShare = 10
	// cellsForTile is how many cells of a dense tile's changed parts wake about one sparse tile.
	cellsForTile = 280

	// reviewWork is the work for each byte between two reviews. The first after cells are put in
	// comes so many times sooner, as their kind was chosen without knowing how active they are.
	reviewWork, firstReview = 2, 8
	// The other kind must save so many percent of the work to be taken.
	worthSaving = 25
	// A faster kind may take more memory: up to extraBytes, and one part in extraShare of the limit.
	extraBytes, extraShare = 64 << 20, 8
	// Each move back to dense tiles doubles the work between reviews, up to so many times.
	mostDoublings = 8
	// Below leastBytes, growth calls for no review.
	leastBytes = 32 << 10
)

// eitherTiles is the engine that changes between the two.
var eitherTiles = func() store.Engine {
	e := sparse.Engine
	e.LeastColumns = narrow + 1
	e.New = func(config store.Config) store.Store {
		s := &tileStore{config: config, sparse: sparse.New(config), dense: dense.New(config)}
		s.Clear()
		return s
	}
	return e
}()

type tileStore struct {
	store.Store // the one in use; the other is empty
	sparse      *sparse.Store
	dense       *dense.Store
	config      store.Config
	nextReview
}

// nextReview says when a review is due.
type nextReview struct {
	work, bytes int64 // the work left until then, and the memory that brings it on early
	doublings   int
	passed      bool // whether there has been a pass since the last review
}

func (s *tileStore) isSparse() bool { return s.Store == store.Store(s.sparse) }

// change moves the cells to the other kind of tiles, and reports whether there was room.
func (s *tileStore) change() bool {
	if s.isSparse() {
		return move(&s.Store, s.dense, s.config, nil)
	}
	return move(&s.Store, s.sparse, s.config, nil)
}

func (s *tileStore) Advance(ctx context.Context, n int64, watch store.Watch) (advanced int64, static bool, err error) {
	s.review()
	computed := s.sparse.Computed
	advanced, static, err = s.Store.Advance(ctx, n, watch)
	if err != nil && advanced == 0 && s.shrink() {
		return s.Store.Advance(ctx, n, watch)
	}
	s.passed = true
	if s.isSparse() {
		s.work -= (s.sparse.Computed - computed) * tileWork
	} else {
		s.work -= s.dense.Work()
	}
	return advanced, static, err
}

func (s *tileStore) Set(row, column int, alive bool) error {
	return s.edit(func() error { return s.Store.Set(row, column, alive) })
}

func (s *tileStore) Write(area space.Rect, from space.Bitmap) error {
	const side = 2048 // of a part, after each of which the kind may change
	for top := area.Top; top < area.Bottom(); top += side {
		for left := area.Left; left < area.Right(); left += side {
			part := space.Rect{Top: top, Left: left, Rows: side, Columns: side}.Intersect(area)
			if err := s.edit(func() error { return s.Store.Write(part, from) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// edit makes a change that may be made twice.
func (s *tileStore) edit(apply func() error) error {
	s.review()
	err := apply()
	if err != nil && s.shrink() {
		return apply()
	}
	return err
}

func (s *tileStore) Fill(ctx context.Context, area space.Rect, soup store.Soup) error {
	need := s.sparse.Need(area)
	denseIsFaster := min(area.Rows, area.Columns) > narrow && s.allows(s.dense.Need(area), need)
	if s.isSparse() && need > s.Bytes() && (denseIsFaster || need > s.dense.Need(area)) {
		s.change()
	}
	err := s.Store.Fill(ctx, area, soup)
	s.planReview()
	return err
}

func (s *tileStore) Need(area space.Rect) int64 { return min(s.sparse.Need(area), s.dense.Need(area)) }

func (s *tileStore) Equal(other store.Store) bool { return s.Store.Equal(inUse(other)) }

func (s *tileStore) Distance(other store.Store) int64 { return s.Store.Distance(inUse(other)) }

func (s *tileStore) Copy(from store.Store) error {
	original := from.(*tileStore)
	if s.isSparse() != original.isSparse() {
		s.Store.Clear()
		s.change()
	}
	s.nextReview = original.nextReview
	return s.Store.Copy(original.Store)
}

func (s *tileStore) Clear() {
	s.sparse.Clear()
	s.dense.Clear()
	s.Store, s.nextReview = s.sparse, nextReview{}
	s.planReview()
}

func (s *tileStore) planReview() {
	bytes := max(s.Bytes(), leastBytes)
	if s.work = reviewWork * bytes << min(s.doublings, mostDoublings); !s.passed {
		s.work /= firstReview
	}
	s.bytes, s.passed = bytes+bytes/2, false
}

// review changes the kind of tiles, if a review is due and finds the other kind better.
func (s *tileStore) review() {
	if s.work > 0 && s.Bytes() < s.bytes {
		return
	}
	if s.otherIsBetter() && s.change() && !s.isSparse() && s.passed {
		s.doublings++
	}
	s.planReview()
}

// shrink takes the other kind if it is smaller and there is room, and reports whether it did.
func (s *tileStore) shrink() bool {
	bytes, _ := s.other()
	return bytes < s.Bytes() && s.change()
}

func (s *tileStore) otherIsBetter() bool {
	if s.isSparse() {
		// A pattern that is getting denser must move while there is room for both.
		bytes, work := s.other()
		ours := s.Bytes() + s.Bytes()/2
		return !s.allows(ours, bytes) || s.allows(bytes, ours) && saves(work, s.sparseWork(int64(s.sparse.Awake())))
	}
	faster := s.passed && saves(s.sparseWork(s.dense.ChangedCells()/cellsForTile), s.dense.Work())
	if !faster && s.Bytes() < s.bytes {
		return false // without counting squares, which is slow
	}
	bytes, _ := s.other()
	return !s.allows(s.Bytes(), bytes) || faster && s.allows(bytes, s.Bytes())
}

// other returns the memory that the other kind would take and, if that is dense tiles, their work.
func (s *tileStore) other() (bytes, work int64) {
	if s.isSparse() {
		return s.dense.Estimate(s.sparse.Parts(), max(2*s.Bytes(), extraBytes))
	}
	most := s.Bytes() // past which the figure makes no difference
	if s.passed {
		most = max(most, extraBytes)
	}
	return s.dense.Squares(sparse.Side, most/sparse.LiveBytes) * sparse.LiveBytes, 0
}

// sparseWork returns the work of some awake sparse tiles, in a pass of dense ones.
func (s *tileStore) sparseWork(awake int64) int64 {
	work := awake * tileWork * sparse.PassesInOne
	if awake < 2*sparse.TilesForWorker {
		return work
	}
	return work * (100 + serialShare*int64(s.config.Workers-1)) / 100
}

func saves(work, ours int64) bool { return 100*work < (100-worthSaving)*ours }

// allows reports whether one kind may take some bytes, given those of the other.
func (s *tileStore) allows(bytes, other int64) bool {
	return bytes <= max(other, min(extraBytes, s.config.Budget.Limit()/extraShare))
}
