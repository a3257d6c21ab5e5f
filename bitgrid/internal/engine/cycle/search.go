package cycle

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/kernel/geometry"
)

// A Search takes a universe to its first repeat, and never past it. It reuses its memory from
// one search to the next.
//
//  1. A look-ahead copy runs in front of the universe, and takes the samples.
//  2. Samples alone may take long to match, if the period does not divide the stride. So now and
//     then the copy makes a full check: for one stride, it compares every generation with the
//     samples. If there was a repeat before the check, the same generations came one period
//     earlier, and one of those is a sample. A full check with no match therefore proves that
//     there is no repeat so far, and the universe may follow.
//  3. After a match, it goes back for the first repeat. See repeat.go.
//
// Where memory is plentiful, it keeps snapshots of the last two samples, so that little is computed twice.
type Search[S store.Store] struct {
	memoryLimit, unit int64

	universe, start, ahead *Universe[S]
	snapshots              [2]*Universe[S] // the later one first
	kept                   int             // how many of those are in use
	ownHistory             History

	Options[S]
	limit       int64 // the last generation that may be the first repeat
	noRepeat    int64 // there is no repeat up to this one
	beforeCycle int64 // the cycle does not begin before this one
	times
}

// Options take part in a search. Each may be left out.
type Options[S store.Store] struct {
	// Follow advances the universe to a generation. If it is set, the search never does so itself.
	Follow func(generation int64) error
	// Progress is told how far the search has looked.
	Progress func(generation int64)
	// Pause is called whenever the universe has followed a full check, which is about once in Within or more often.
	Pause  func() error
	Within time.Duration
	// MaxPopulation, if it is above 0, ends the search at the first new generation that has more live cells.
	MaxPopulation int64

	// History is kept up to date. If it has samples from before the universe's generation, the search
	// goes on with them. Start must then be the universe at the first of them, and is used up.
	History *History
	Start   *Universe[S]
}

// times are what the stride and the full checks are chosen from. They are in seconds since the search began.
type times struct {
	began          time.Time
	perGeneration  float64    // in the last stride
	sampling       [2]float64 // what each of the last two samples took, with its snapshot
	checked, check float64    // when the last full check ended, and what it took
}

func (t *times) now() float64 { return time.Since(t.began).Seconds() }

const (
	firstStride = 4 * geometry.PassLength
	// The end of a search takes about as long as endStrides. The stride grows so that all the samples take as much.
	endStrides = 2
	// A full check may be far slower than its stride was. So the stride is at most so many times the number of samples.
	mostForSample = 512

	// A full check is slow, so it comes after at least checkStrides, and takes at most one part in checkShare of the time.
	// A universe under quickBytes runs so fast that its checks can be rarer still.
	checkStrides, quickCheckStrides, checkShare = 64, 512, 16
	quickBytes                                  = 1 << 20
	// Pauses may be more frequent than Options.Within: so often that one part in pauseShare of the work is lost to an interruption, and as much goes to checks.
	pauseShare, leastPauseSeconds = 8, 0.1
	// Options.Within is at least so many strides.
	stridesWithin = 32

	// There are snapshots only if each takes no more than this share of the memory limit.
	snapshotShare = 16
)

// NewSearch returns a search of a universe. Empty makes the stores for its copies.
func NewSearch[S store.Store](universe *Universe[S], empty func() S, rule *kernel.Rule, memoryLimit int64) *Search[S] {
	another := func() *Universe[S] { return &Universe[S]{Cells: empty()} }
	return &Search[S]{memoryLimit: memoryLimit, unit: unitOf(rule), universe: universe, start: another(), ahead: another(), snapshots: [2]*Universe[S]{another(), another()}}
}

// Find advances the universe to its first repeat, and returns the period. If there is none within n
// generations, it advances by that many and returns 0.
func (s *Search[S]) Find(ctx context.Context, n int64, options Options[S]) (period int64, err error) {
	if period, err := s.askStore(ctx, n, options); period > 0 {
		return period, err
	}
	defer func() {
		s.start.Cells.Clear()
		s.ahead.Cells.Clear()
		s.dropSnapshots()
	}()
	earlier, err := s.begin(n, options)
	for err == nil && earlier < 0 && s.noRepeat < s.limit {
		if earlier, err = s.lookAhead(ctx); err == nil && earlier < 0 {
			err = s.follow(ctx)
		}
	}
	if errors.Is(err, errAbove) { // which no earlier generation was, and so there has been no repeat
		s.dropSnapshots()
		s.Pause, s.noRepeat = nil, s.limit
		return 0, s.follow(ctx)
	}
	if err != nil || earlier < 0 {
		return 0, err
	}
	return s.finish(ctx, earlier)
}

// askStore is Find for a store that finds the repeat by itself. Otherwise it returns 0.
func (s *Search[S]) askStore(ctx context.Context, n int64, options Options[S]) (period int64, err error) {
	repeater, ok := any(s.universe.Cells).(store.Repeater)
	if !ok || options.MaxPopulation > 0 || options.Start != nil || options.History != nil && len(options.History.samples) > 0 {
		return 0, nil
	}
	generations, period := repeater.FirstRepeat(ctx, n, options.Follow != nil)
	switch {
	case period == 0:
	case options.Follow != nil:
		err = options.Follow(s.universe.Generation + generations)
	default:
		s.universe.Generation += generations
	}
	return period, err
}

// begin makes the copies, and takes a sample. It returns the generation of an earlier one that is equal, or -1.
func (s *Search[S]) begin(n int64, options Options[S]) (earlier int64, err error) {
	now := s.universe.Generation
	s.Options, s.ownHistory.samples = options, s.ownHistory.samples[:0]
	s.History, s.times = cmp.Or(s.History, &s.ownHistory), times{began: time.Now()}
	s.limit, s.noRepeat, s.beforeCycle = now+n, now, 0
	h, start := s.History, s.universe
	h.unit = s.unit
	h.samples = slices.DeleteFunc(h.samples, func(s sample) bool { return s.generation >= now })
	switch {
	case len(h.samples) == 0:
		h.stride = firstStride
	case s.Start == nil || s.Start.Generation != h.samples[0].generation:
		return 0, errors.New("a search for a cycle can go on only with the grid that it began with")
	default:
		start = s.Start
		s.noRepeat-- // the earlier search may have taken the universe right to the first repeat
	}
	err = s.start.copy(start)
	if s.Start != nil {
		s.Start.Cells.Clear()
	}
	if err := cmp.Or(err, s.ahead.copy(s.universe)); err != nil {
		return 0, err
	}
	return s.takeSample(), nil
}

// lookAhead takes some samples, and then makes a full check. At a match it stops, and
// returns the generation of the earlier sample. Otherwise it returns -1.
func (s *Search[S]) lookAhead(ctx context.Context) (earlier int64, err error) {
	now := s.now()
	for strides := 0; s.ahead.Generation < s.limit && !s.checkIsDue(strides, now); strides++ {
		s.fitStride(now)
		from, began := s.ahead.Generation, now
		due := s.History.due(from)
		if err := s.advanceAhead(ctx, from+min(due-from, s.limit-from), nil); err != nil {
			return 0, err
		}
		advanced := s.now()
		if earlier := s.takeSample(); earlier >= 0 {
			if s.ahead.Generation == due && s.History.due(earlier-1) == earlier {
				s.beforeCycle = earlier - s.History.stride // or the sample before would have matched
			}
			return earlier, nil
		}
		s.takeSnapshot()
		now = s.now()
		s.perGeneration, s.sampling = (advanced-began)/float64(s.ahead.Generation-from), [2]float64{now - advanced, s.sampling[0]}
		if s.Progress != nil {
			s.Progress(s.ahead.Generation)
		}
	}
	from := s.ahead.Generation
	if earlier, err = s.checkFully(ctx); earlier < 0 {
		s.noRepeat = from
	}
	s.checked = s.now()
	s.check = s.checked - now
	return earlier, err
}

var errAbove = errors.New("the population is above the greatest")

// advanceAhead advances the look-ahead copy, and gives any count those of each generation. Soon after
// one within the limit has too many live cells, it makes that the limit and returns errAbove.
func (s *Search[S]) advanceAhead(ctx context.Context, to int64, count func(store.Counts)) error {
	if s.MaxPopulation <= 0 {
		return s.ahead.advance(ctx, to-s.ahead.Generation, store.Watch{Counts: count})
	}
	generation := s.ahead.Generation
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	err := s.ahead.advance(ctx, to-generation, store.Watch{Counts: func(counts store.Counts) {
		generation++
		if counts.Population > s.MaxPopulation && s.limit-generation >= 0 { // a difference, as in checkFully
			s.limit = generation
			cancel(errAbove)
		}
		if count != nil {
			count(counts)
		}
	}})
	if errors.Is(context.Cause(ctx), errAbove) {
		return errAbove
	}
	return err
}

func (s *Search[S]) checkIsDue(strides int, now float64) bool {
	since, least := now-s.checked, checkStrides
	if s.ahead.Cells.Bytes() < quickBytes {
		least = quickCheckStrides
	}
	switch {
	case strides == 0 || s.limit-s.ahead.Generation < s.History.stride: // the check at the limit is next
		return false
	case s.Within > 0:
		return since >= min(s.Within.Seconds(), max(now/pauseShare, pauseShare*s.check, leastPauseSeconds))
	}
	return strides >= least && since >= checkShare*s.check
}

// fitStride lengthens the stride, so that it is at least the number of samples, and takes as long as endStrides asks for.
func (s *Search[S]) fitStride(now float64) {
	h, seconds := s.History, math.Sqrt(2*min(s.sampling[0], s.sampling[1])*now/endStrides)
	if s.Within > 0 {
		seconds = min(seconds, s.Within.Seconds()/stridesWithin)
	}
	longest := int64(seconds / math.Sqrt2 / max(s.perGeneration, 1e-12))
	if tree, ok := any(s.ahead.Cells).(store.Jumper); ok && tree.Jumps() {
		longest = 0 // a generation of a full check takes about as long as a sample, whatever a stride takes
	}
	tooShort := func(samples int64) bool {
		return samples >= mostSamples-1 || samples > 4 && h.stride < max(min(longest, mostForSample*samples), samples)
	}
	for tooShort(int64(len(h.samples))) {
		h.lengthen()
	}
}

// takeSample returns the generation of an earlier sample that equals the look-ahead copy, or -1.
func (s *Search[S]) takeSample() (earlier int64) {
	now := s.ahead.sample()
	if earlier = s.History.match(now); earlier < 0 {
		s.History.samples = append(s.History.samples, now)
	}
	return earlier
}

// checkFully compares every generation of one stride with the samples, and returns that of a match, or -1.
// The stride may end past the largest generation, where the numbers wrap around. So only their differences are used.
func (s *Search[S]) checkFully(ctx context.Context) (earlier int64, err error) {
	from, end := s.ahead.Generation, s.ahead.Generation+s.History.stride
	// With a snapshot to go back to, whole passes first give the populations. Those rule out most generations.
	var possible []bool
	if s.kept > 0 {
		count := func(c store.Counts) { possible = append(possible, s.History.hasPopulation(c.Population)) }
		if err := s.advanceAhead(ctx, end, count); err != nil {
			return 0, err
		}
	}
	for offset := int64(1); offset < s.History.stride; offset++ {
		if possible != nil && !possible[offset-1] {
			continue
		}
		if s.ahead.Generation == end { // go back, for the first generation that is possible
			err = s.ahead.copy(s.snapshots[0])
		}
		if err := cmp.Or(err, s.advanceAhead(ctx, from+offset, nil)); err != nil {
			return 0, err
		}
		if s.History.hasPopulation(s.ahead.Cells.Population()) {
			if earlier := s.History.match(s.ahead.sample()); earlier >= 0 {
				return earlier, nil
			}
		}
	}
	if from == s.limit {
		return -1, nil
	}
	if err := s.advanceAhead(ctx, end, nil); err != nil {
		return 0, err
	}
	return s.takeSample(), nil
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

// follow takes the universe as far as there is no repeat.
func (s *Search[S]) follow(ctx context.Context) (err error) {
	switch {
	case s.Follow != nil:
		err = s.Follow(s.noRepeat)
	case s.kept > 0:
		*s.universe, *s.snapshots[0] = *s.snapshots[0], *s.universe
	default:
		err = s.universe.advanceTo(ctx, s.noRepeat)
	}
	if s.noRepeat < s.limit {
		s.takeSnapshot()
	}
	if err != nil || s.Pause == nil {
		return err
	}
	return s.Pause()
}
