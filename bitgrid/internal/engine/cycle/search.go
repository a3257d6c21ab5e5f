package cycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel/geometry"
)

// A Universe is a store at some generation.
type Universe[S store.Store] struct {
	Cells      S
	Generation int64
}

func (u *Universe[S]) advance(ctx context.Context, n int64, watch store.Watch) error {
	advanced, _, err := store.AdvanceBy(ctx, u.Cells, n, watch)
	if u.Generation += advanced; err != nil {
		return fmt.Errorf("at generation %d: %w", u.Generation, err)
	}
	return nil
}

func (u *Universe[S]) copy(from *Universe[S]) error {
	u.Generation = from.Generation
	return u.Cells.Copy(from.Cells)
}

// A Search takes a universe to its first repeat, and never past it. It reuses its memory from
// one search to the next.
//
//  1. A look-ahead copy runs in front of the universe, and takes the samples.
//  2. Samples alone may take long to match, if the period does not divide the stride. So now and
//     then the copy makes a full check: for one stride, it compares every generation with the
//     samples. If there was a repeat before the check, the same generations came one period
//     earlier, and one of those is a sample. A full check with no match therefore proves that
//     there is no repeat so far, and the universe may follow.
//  3. After a match, the period is found as the package describes.
//  4. Two copies, one period apart, then go a generation at a time from the last point that is
//     known to be before the cycle. The first repeat is where their cells are equal.
//
// Where memory is plentiful, it keeps snapshots of the last two samples, so that little is computed twice.
type Search[S store.Store] struct {
	finder
	memoryLimit int64

	universe, start, ahead *Universe[S]
	snapshots              [2]*Universe[S] // the later one first
	kept                   int             // how many of those are in use

	first       int64 // the generation of age 0
	noRepeat    int64 // there is no repeat up to this age
	beforeCycle int64 // the cycle does not begin before this one
}

const (
	// The first stride is long in a universe of tiles, whose fingerprints are slow.
	shortStride, longStride = 2 * geometry.PassLength, 8 * geometry.PassLength
	// In one of largeBytes, a full check begins with populations.
	largeBytes = 256 << 10

	// A full check is slow, so it comes after at least so many strides. The universe
	// advances only after a check. One under quickBytes runs so fast that its checks can be rarer still.
	checkStrides, quickCheckStrides = 16, 512
	quickBytes                      = 4 << 20

	// There are snapshots only if each takes no more than this share of the memory limit.
	snapshotShare = 16
)

// NewSearch returns a search of a universe. Empty makes the stores for its copies.
func NewSearch[S store.Store](universe *Universe[S], empty func() S, memoryLimit int64) *Search[S] {
	another := func() *Universe[S] { return &Universe[S]{Cells: empty()} }
	return &Search[S]{memoryLimit: memoryLimit, universe: universe, start: another(), ahead: another(), snapshots: [2]*Universe[S]{another(), another()}}
}

func (s *Search[S]) age(u *Universe[S]) int64 { return u.Generation - s.first }

func (s *Search[S]) advanceTo(ctx context.Context, u *Universe[S], age int64) error {
	return u.advance(ctx, age-s.age(u), store.Watch{})
}

func (s *Search[S]) isLarge() bool { return s.universe.Cells.Bytes() >= largeBytes }

// Find advances the universe to its first repeat, and returns the period. If there is none within limit
// generations, it advances by that many and returns 0. If follow is set, Find calls it to advance the
// universe to a generation, and never does so itself. Progress, if set, is told how far the search has looked.
func (s *Search[S]) Find(ctx context.Context, limit int64, follow func(generation int64) error, progress func(generation int64)) (period int64, err error) {
	defer func() {
		s.start.Cells.Clear()
		s.ahead.Cells.Clear()
		s.dropSnapshots()
	}()
	s.first, s.noRepeat, s.beforeCycle = s.universe.Generation, 0, 0
	if err := cmp.Or(s.start.copy(s.universe), s.ahead.copy(s.universe)); err != nil {
		return 0, err
	}
	s.begin(shortStride)
	if s.add(sampleOf(s.ahead.Cells, 0), false); s.universe.Cells.Bytes() > 0 {
		s.stride = longStride
	}
	for s.noRepeat < limit {
		earlier, err := s.lookAhead(ctx, limit, progress)
		if err != nil {
			return 0, err
		}
		if earlier >= 0 {
			return s.finish(ctx, earlier, limit, follow)
		}
		if err := s.follow(ctx, min(s.noRepeat, limit), follow); err != nil {
			return 0, err
		}
	}
	return 0, nil
}

// lookAhead takes some samples, and then makes a full check. At a match it stops, and
// returns the age of the earlier sample. Otherwise it returns -1.
func (s *Search[S]) lookAhead(ctx context.Context, limit int64, progress func(int64)) (earlier int64, err error) {
	distance := checkStrides * s.stride
	if s.ahead.Cells.Bytes() < quickBytes {
		distance = quickCheckStrides * s.stride
	}
	age := s.age(s.ahead)
	for end := age + min(max(age/4, distance), limit-age); age < end; age = s.age(s.ahead) {
		s.takeSnapshot()
		if err := s.advanceTo(ctx, s.ahead, age+s.stride); err != nil {
			return 0, err
		}
		if earlier := s.takeSample(); earlier >= 0 {
			s.beforeCycle = max(earlier-s.stride, 0) // or the sample before would have matched
			return earlier, nil
		}
		if progress != nil {
			progress(s.first + min(s.age(s.ahead), limit))
		}
	}
	if earlier, err = s.checkFully(ctx); earlier < 0 {
		s.noRepeat = age
	}
	return earlier, err
}

// takeSample returns the age of an earlier sample that equals the look-ahead copy, or -1.
func (s *Search[S]) takeSample() (earlier int64) {
	now := sampleOf(s.ahead.Cells, s.age(s.ahead))
	if earlier = s.match(now); earlier < 0 {
		s.add(now, false)
	}
	return earlier
}

// checkFully compares every generation of one stride with the samples, and returns the age of a match, or -1.
func (s *Search[S]) checkFully(ctx context.Context) (earlier int64, err error) {
	s.takeSnapshot()
	if s.kept > 0 && s.isLarge() { // populations, which whole passes give, mostly rule out a match
		possible := false
		err := s.ahead.advance(ctx, s.stride, store.Watch{Populations: func(population int64) { possible = possible || s.hasPopulation(population) }})
		if err != nil || !possible {
			return s.takeSample(), err
		}
		if err := s.ahead.copy(s.snapshots[0]); err != nil {
			return 0, err
		}
	}
	for end := s.age(s.ahead) + s.stride; ; {
		if err := s.ahead.advance(ctx, 1, store.Watch{}); err != nil || s.age(s.ahead) == end {
			return s.takeSample(), err
		}
		if s.hasPopulation(s.ahead.Cells.Population()) {
			if earlier := s.match(sampleOf(s.ahead.Cells, s.age(s.ahead))); earlier >= 0 {
				return earlier, nil
			}
		}
	}
}

// takeSnapshot replaces the earlier snapshot with one of the look-ahead copy.
func (s *Search[S]) takeSnapshot() {
	s.snapshots[0], s.snapshots[1] = s.snapshots[1], s.snapshots[0]
	s.kept = min(s.kept+1, len(s.snapshots))
	if s.ahead.Cells.Bytes() > s.memoryLimit/snapshotShare || s.snapshots[0].copy(s.ahead) != nil {
		s.dropSnapshots()
	}
}

func (s *Search[S]) dropSnapshots() {
	for _, u := range s.snapshots {
		u.Cells.Clear()
	}
	s.kept = 0
}

// latest returns the copy that is nearest to an age without being past it, or else the one given.
func (s *Search[S]) latest(age int64, best *Universe[S]) *Universe[S] {
	copies := [...]*Universe[S]{s.universe, s.ahead, s.snapshots[0], s.snapshots[1]}
	for _, u := range copies[:2+s.kept] {
		if s.age(u) <= age && s.age(u) > s.age(best) {
			best = u
		}
	}
	return best
}

// follow takes the universe to an age.
func (s *Search[S]) follow(ctx context.Context, age int64, follow func(int64) error) error {
	if follow != nil {
		return follow(s.first + age)
	}
	nearest := s.latest(age, s.universe)
	*s.universe, *nearest = *nearest, *s.universe
	return s.advanceTo(ctx, s.universe, age)
}

// finish ends a search whose look-ahead copy matches the sample of an earlier age.
func (s *Search[S]) finish(ctx context.Context, earlier, limit int64, follow func(int64) error) (int64, error) {
	matched, period := sampleOf(s.ahead.Cells, s.age(s.ahead)), s.nextPeriod()
	for ; len(s.periods) > 0; period = s.nextPeriod() { // the last needs no trying
		if err := s.advanceTo(ctx, s.ahead, matched.age+period); err != nil {
			return 0, err
		}
		if s.ahead.Cells.Population() == matched.population && s.ahead.Cells.Fingerprint() == matched.fingerprint {
			break
		}
	}
	repeat, err := s.firstRepeat(ctx, max(s.beforeCycle, s.noRepeat-period), earlier, period)
	if err != nil {
		return 0, err
	}
	if err := s.follow(ctx, min(repeat, limit), follow); err != nil || repeat > limit {
		return 0, err
	}
	return period, nil
}

// firstRepeat returns the first age whose cells are those of one period before, given bounds on
// that earlier age. It leaves the look-ahead copy there, and uses up the copy of the start.
func (s *Search[S]) firstRepeat(ctx context.Context, earliest, latest, period int64) (int64, error) {
	behind, ahead := s.start, s.ahead
	if from := s.latest(earliest, behind); s.age(from) > 0 {
		if err := behind.copy(from); err != nil {
			return 0, err
		}
	}
	if err := s.advanceTo(ctx, behind, earliest); err != nil {
		return 0, err
	}
	err := ahead.copy(behind)
	if err == nil {
		err = s.advanceTo(ctx, ahead, earliest+period)
	}
	for err == nil && !ahead.Cells.Equal(behind.Cells) {
		if s.age(behind) >= latest {
			return 0, errors.New("two different generations have the same fingerprint, so the search for a cycle cannot go on")
		}
		if err = behind.advance(ctx, 1, store.Watch{}); err == nil {
			err = ahead.advance(ctx, 1, store.Watch{})
		}
	}
	return s.age(ahead), err
}
