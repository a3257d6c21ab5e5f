package auto

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"lifeboard/bitgrid/internal/engine/hashlife"
	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
)

// The choice between tiles and HashLife goes by the clock.
//
// On tiles, a trial of HashLife is due whenever the run's time has doubled. It takes place if it
// would cost only a small share of the run. HashLife then starts with a time budget. Each jump
// subtracts its own time, and adds the time that tiles would have needed for its generations.
// Once it has also lost the time that a move takes,
// the cells go back to tiles, if those need under half of the memory limit.

// timing is what that choice is made from. Times are in seconds.
type timing struct {
	elapsed, generations float64 // of the run so far
	triedRegular         bool
	nextTrial            float64
	recent               struct{ seconds, generations float64 } // on tiles, since the last trial was due
	sparsePopulation     int64                                  // at that time, or 0 unless the tiles were sparse and much of the run was left

	loaded        bool // whether the cells came as a tree, and have yet to advance
	timeBudget    float64
	perGeneration float64 // what tiles would take now
	perSquare     float64 // and what they took for each square of 64 × 64 with live cells
	sinceEstimate float64 // the generations on the tree since perGeneration was worked out

	edited, nextCheck int64 // the bytes that edits may have added to the tree since it advanced, and when to look at that
}

// BenchmarkAlgorithms compares the choices that these figures make with each algorithm alone.
// The past is the run's time so far, and the future is what tiles would yet take.
const (
	// No trial comes before firstTrial, or with fewer than leastGenerations to go.
	firstTrial, leastGenerations = 2e-3, 32
	// A trial may cost a share of the past, and a share of the future. The second part is at
	// most farGoalShare of the past, so that a far goal does not slow the start.
	pastShare, futureShare, farGoalShare = 0.01, 0.001, 0.02

	// A pattern whose tree is so many times smaller than its tiles is regular. For it, that
	// second part may be as much as the past. A move is given up as soon as the tree is larger than that, which
	// costs little. So a run tests once, early on, whether its pattern is regular.
	regularRatio = 10

	// A grid with sides must repeat in the end, and skipping that takes far less memory than a tree
	// of its ash. So one of largeBytes is long-lived only once skipping has had its chance.
	largeBytes, skippingGenerations = 4 << 20, 8 * store.TileStride
	// A sparse pattern is the likeliest to be regular, so it may have any trial that is brief.
	briefSeconds, briefShare = 5e-3, 0.15
	// If it is also long-lived, a trial may cost the lesser of two larger shares, where the past counts as at least longLivedSeconds.
	longLivedPastShare, longLivedFutureShare, longLivedSeconds = 0.5, 0.1, 1
	// A pattern is settling, and gets no trial, if the time of a generation or the population has fallen by these factors since the last trial was due.
	// One that was sparse then and is not settling is long-lived. So is any that is older than most soups get.
	settlingTime, settlingPopulation, soupGenerations = 0.85, 0.95, 20_000

	// A new tree is slow, and needs at least what tiles take for so many generations.
	buildGenerations = 256
	// Moving a byte of sparse or dense tiles to a tree and back takes about this long.
	sparseByteSeconds, denseByteSeconds = 10e-9, 30e-9
	// Cells that were loaded as a tree are most likely regular, and start with this time budget.
	// Their time on tiles has not been measured, and is taken to be the usual. A small pattern may take longer for a square, but would not once it has grown.
	loadedTreeSeconds, usualPerSquare = 0.1, 50e-9
	// A tree gains speed as it goes, so they may also lose a share of the future, up to some time.
	loadedFutureShare, mostLoadedSeconds = 0.2, 10

	longestCall = float64(hashlife.LongestCall) / float64(time.Second)

	// Edits may add this share of the memory limit to a tree.
	editShare = 32
)

func (s *Store) advanceTimed(ctx context.Context, n int64, watch store.Watch) (advanced int64, static bool, err error) {
	s.edited, s.nextCheck = 0, 0
	s.choose(ctx, n, watch.Counts != nil)
	start := time.Now()
	if s.Jumps() {
		advanced, static, err = s.Store.Advance(ctx, n, watch)
	} else {
		advanced, static, err = s.skipper.Advance(ctx, s.Store, n, watch)
	}
	if err != nil && advanced == 0 && s.change(ctx) {
		advanced, static, err = s.Store.Advance(ctx, n, watch)
	}
	if err != nil {
		return advanced, false, cmp.Or(ctx.Err(), err)
	}
	seconds := time.Since(start).Seconds()
	s.elapsed, s.generations = s.elapsed+seconds, s.generations+float64(advanced)
	if s.Jumps() {
		s.addTime(s.perGeneration*float64(advanced) - seconds)
		s.sinceEstimate += float64(advanced)
	} else {
		s.recent.seconds, s.recent.generations = s.recent.seconds+seconds, s.recent.generations+float64(advanced)
	}
	return advanced, static, nil
}

// addTime adds to the time budget, up to half of the time so far. That is then the most that HashLife can lose.
func (t *timing) addTime(seconds float64) {
	t.timeBudget = min(t.timeBudget+seconds, max(t.timeBudget, t.elapsed/2))
}

// pastAndFuture returns the run's time so far, and what tiles would take for n more generations. A caller
// that asks for few at a time is taken to go on for as long again.
func (t *timing) pastAndFuture(n int64) (past, future float64) {
	return max(t.elapsed, firstTrial), t.perGeneration * max(float64(n), t.generations)
}

// trialSeconds returns what a trial may cost.
func (t *timing) trialSeconds(n int64, sparse, longLived bool) float64 {
	past, future := t.pastAndFuture(n)
	seconds := pastShare*past + min(futureShare*future, farGoalShare*past)
	if sparse {
		seconds = max(seconds, min(briefSeconds, past, briefShare*future))
	}
	if sparse && longLived {
		seconds = max(seconds, min(longLivedPastShare*max(past, longLivedSeconds), longLivedFutureShare*future))
	}
	return seconds
}

func (s *Store) choose(ctx context.Context, n int64, everyGeneration bool) {
	if !s.Jumps() {
		if s.elapsed >= max(s.nextTrial, firstTrial) && n >= leastGenerations && !everyGeneration {
			s.tryTree(ctx, n)
		}
		return
	}
	if s.loaded {
		s.loaded, s.timeBudget = false, max(s.timeBudget, min(loadedFutureShare*s.perGeneration*float64(n), mostLoadedSeconds))
	}
	pending := float64(s.tree.Pending(n))
	if everyGeneration {
		pending = 1
	}
	if s.timeBudget+pending*s.perGeneration < 0 {
		s.reviewTree(ctx, n, pending)
	}
	s.tree.CallTime = time.Duration(1e9 * min(max(s.timeBudget+pending*s.perGeneration, 0), longestCall))
}

// tryTree moves the cells to a tree, if the time budget is enough for the tree to gain speed.
func (s *Store) tryTree(ctx context.Context, n int64) {
	tiles, _ := s.tiles.(*tileStore)
	sparse, bytes := tiles != nil && tiles.isSparse(), float64(s.Bytes())
	longLived := s.isLongLived()
	if s.nextTrial = 2 * s.elapsed; s.measureTiles(n, sparse) {
		return
	}
	moveSeconds := denseByteSeconds * bytes
	if sparse {
		moveSeconds = sparseByteSeconds * bytes
	}
	needed := moveSeconds + buildGenerations*s.perGeneration
	seconds, mostBytes := s.trialSeconds(n, sparse, longLived), s.mostTreeBytes()
	if seconds < needed { // then only a regular pattern gets a trial
		seconds, mostBytes = s.regularTrialSeconds(n, needed), int64(bytes)/regularRatio
	}
	s.timeBudget, s.sinceEstimate = seconds-moveSeconds, 0
	if seconds >= needed && s.toTree(ctx, mostBytes) {
		s.perSquare, s.tree.CallTime = min(s.perGeneration/max(s.liveSquares(), 1), usualPerSquare), 0
	}
}

// measureTiles brings what is known of the tiles up to date, and reports whether the pattern is settling.
func (s *Store) measureTiles(n int64, sparse bool) (settling bool) {
	before := s.timing
	s.perGeneration, s.sparsePopulation = s.recent.seconds/max(s.recent.generations, 1), 0
	s.recent.seconds, s.recent.generations = 0, 0
	// Counting takes about as long as a generation, and a short run could not afford the trial of a long-lived pattern.
	if sparse && longLivedFutureShare*max(float64(n), s.generations) >= buildGenerations {
		s.sparsePopulation = s.Store.Population()
	}
	shrinks := s.sparsePopulation > 0 && float64(s.sparsePopulation) < settlingPopulation*float64(before.sparsePopulation)
	return s.generations < soupGenerations && (shrinks || s.perGeneration < settlingTime*before.perGeneration)
}

func (s *Store) isLongLived() bool {
	if s.config.Edges != space.Open && s.Bytes() >= largeBytes {
		return s.generations >= skippingGenerations
	}
	return s.generations >= soupGenerations || s.sparsePopulation > 0
}

// regularTrialSeconds returns what the trial of a regular pattern may cost. Once in a run, that is all that it needs.
func (t *timing) regularTrialSeconds(n int64, needed float64) float64 {
	past, future := t.pastAndFuture(n)
	if !t.triedRegular && needed < min(regularRatio*past, longLivedFutureShare*future) {
		t.triedRegular = true
		return needed
	}
	return min(futureShare*future, past)
}

func (s *Store) liveSquares() float64 {
	squares, _ := s.tree.Squares(s.config.Area)
	return float64(squares)
}

// reviewTree decides about a tree whose time budget is used up. The pattern may have grown, so
// that tiles would take longer than was thought.
func (s *Store) reviewTree(ctx context.Context, n int64, pending float64) {
	now := s.perSquare * s.liveSquares()
	s.addTime(s.sinceEstimate * max(now-s.perGeneration, 0) / 2)
	s.perGeneration, s.sinceEstimate = now, 0
	// The move back is worth it only once the tree has lost as much time as the move takes.
	bytes := s.TileBytes(s.config.Area)
	if s.timeBudget+pending*s.perGeneration >= 0 || s.timeBudget+sparseByteSeconds*float64(bytes)/2 > 0 {
		return
	}
	if bytes < s.config.Budget.Limit()/2 && s.change(ctx) {
		s.nextTrial = 2 * s.elapsed
		return
	}
	s.timeBudget = max(s.trialSeconds(n, true, true), longestCall)
}

// prepareEdit may move the cells from the tree to tiles before an area is edited. Edited cells take
// more memory in a tree, and a move needs room for both. So it comes early: once the edits may have
// added as much as the tiles would take, or a small share of the limit.
func (s *Store) prepareEdit(ctx context.Context, area space.Rect) {
	s.edited = min(s.edited+s.tree.Need(area), math.MaxInt64/4)
	if share := s.config.Budget.Limit() / editShare; s.edited > max(s.nextCheck, min(s.Bytes(), share)) {
		s.nextCheck = s.edited + s.edited/2
		if s.edited > min(s.TileBytes(s.config.Area), share) {
			s.change(ctx)
		}
	}
}

var errIrregular = errors.New("the tree takes too much memory")

// mostTreeBytes returns what a new tree may take.
func (s *Store) mostTreeBytes() int64 {
	return max(min(extraBytes, s.config.Budget.Limit()/2), s.Bytes()/8)
}

// toTree moves the cells from tiles to a tree of up to some bytes, and reports whether it could.
func (s *Store) toTree(ctx context.Context, most int64) bool {
	if s.tree == nil {
		s.tree = hashlife.New(s.config)
	}
	moved := move(&s.Store, s.tree, s.config, func() error {
		if s.tree.Bytes() > most {
			return errIrregular
		}
		return ctx.Err()
	})
	if moved {
		s.skipper.Reset()
	}
	return moved
}

// change moves the cells from tiles to the tree or back, and reports whether it could.
func (s *Store) change(ctx context.Context) bool {
	switch limit := s.config.Budget.Limit(); {
	case !s.Jumps():
		return s.toTree(ctx, s.mostTreeBytes())
	case s.TileBytes(s.config.Area) > limit:
		return false
	case s.Bytes() > limit/editShare:
		s.tree.Compact()
	}
	return move(&s.Store, s.tiles, s.config, ctx.Err)
}

// useLoadedTree makes a loaded tree the store in use.
func (s *Store) useLoadedTree(tree *hashlife.Store) {
	s.Store, s.tree, s.loaded = tree, tree, true
	s.perSquare, s.perGeneration = usualPerSquare, usualPerSquare*s.liveSquares()
	s.timeBudget = max(loadedTreeSeconds, buildGenerations*s.perGeneration)
}
