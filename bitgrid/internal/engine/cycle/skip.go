package cycle

import (
	"context"
	"slices"
	"time"

	"lifeboard/bitgrid/internal/engine/store"
)

// A Skipper advances a store, and passes over whole periods once its universe has repeated. It
// takes a period only from cells that equal a snapshot, never from fingerprints.
type Skipper struct {
	history History
	periods []int64 // that are yet to be tried
	engine  *store.Engine
	config  store.Config

	begun, odd bool
	before     int64     // the generations before it began, since the cells last changed
	age, due   int64     // since it began, and of the next sample or comparison
	sampled    time.Time // when the last sample was taken
	snapshot   store.Store
	tried      int64 // the snapshot's distance from the comparison that is due, or 0
	period     int64 // once it is known
}

const (
	// A Skipper begins when one call asks for leastStrides, or shorter calls have added up to manyGenerations.
	leastStrides, manyGenerations = 4, 4 * store.TileStride
	// A snapshot may take this share of the memory limit, and samples about this share of the time.
	memoryShare, timeShare = 8, 64
	// Beyond leastSamples, the stride doubles so that a run of n generations keeps about √n.
	leastSamples = 64
	// One call replays up to so many counts, if that is at least leastStrides periods.
	mostReplayed = 1 << 15
)

// NewSkipper returns a Skipper for the stores of an engine.
func NewSkipper(engine *store.Engine, config store.Config) Skipper {
	return Skipper{engine: engine, config: config}
}

// Reset forgets all earlier generations. It must be called whenever the cells change in any other
// way than by [Skipper.Advance].
func (k *Skipper) Reset() {
	k.before = 0
	if k.begun {
		k.dropSnapshot()
		k.begun, k.period = false, 0
	}
}

// Period returns that of the universe once it is known, and otherwise 0.
func (k *Skipper) Period() int64 { return k.period }

func (k *Skipper) dropSnapshot() {
	k.tried = 0
	if k.snapshot != nil {
		k.snapshot.Clear()
	}
}

// Advance is [store.Store.Advance] for some cells.
func (k *Skipper) Advance(ctx context.Context, cells store.Store, n int64, watch store.Watch) (advanced int64, static bool, err error) {
	if watch.Odd != k.odd && k.config.Rule.Flashes() { // the generation has been renumbered
		k.Reset()
	}
	advanced, static, err = k.advance(ctx, cells, n, watch)
	k.odd = watch.After(advanced).Odd
	return advanced, static, err
}

func (k *Skipper) advance(ctx context.Context, cells store.Store, n int64, watch store.Watch) (advanced int64, static bool, err error) {
	if stride := k.engine.FingerprintStride; !k.begun && stride > 0 && (n >= leastStrides*stride || k.before >= manyGenerations) && k.fits(cells) {
		k.history = History{stride, k.history.samples[:0], unitOf(k.config.Rule)}
		k.begun, k.age, k.due, k.sampled = true, 0, stride, time.Time{}
	}
	switch {
	case !k.begun || k.period > 0 || k.age < k.due:
	case k.tried > 0:
		k.compare(cells)
	default:
		k.takeSample(cells)
	}
	switch {
	case k.period > 0 && n >= k.period && (k.period > 1 || !watch.Static):
		return k.skip(ctx, cells, n, watch)
	case k.period > 0 || !k.begun:
		advanced, static, err = cells.Advance(ctx, n, watch)
		k.before += advanced
		return advanced, static, err
	}
	advanced, static, err = cells.Advance(ctx, min(n, k.due-k.age), watch)
	k.age += advanced
	if err != nil && advanced == 0 && k.tried > 0 { // the snapshot may have taken the memory
		k.Reset()
		return cells.Advance(ctx, 1, watch)
	}
	return advanced, static, err
}

func (k *Skipper) fits(cells store.Store) bool {
	return !k.config.Band.Joined() && cells.Bytes() <= k.config.Budget.Limit()/memoryShare
}

func (k *Skipper) takeSample(cells store.Store) {
	timed := k.history.stride >= store.TileStride // a shorter stride takes little longer than reading the clock
	var start time.Time
	if timed {
		start = time.Now()
	}
	now, slow := sample{generation: k.age, Fingerprint: cells.Fingerprint()}, false
	if timed {
		slow, k.sampled = time.Since(start) > start.Sub(k.sampled)/timeShare, start
	}
	if earlier := k.history.match(now); earlier >= 0 && k.fits(cells) {
		if k.snapshot == nil {
			k.snapshot = k.engine.New(k.config)
		}
		if k.snapshot.Copy(cells) == nil {
			k.periods = k.history.periods(k.age-earlier, k.periods)
			k.tryNext()
			return
		}
		k.dropSnapshot()
	}
	h := &k.history
	if h.samples = append(h.samples, now); slow || int64(len(h.samples)) > min(max(h.stride/2, leastSamples), mostSamples) {
		h.lengthen()
	}
	k.due = h.due(k.age)
}

func (k *Skipper) tryNext() {
	k.due, k.tried = k.due+k.periods[0]-k.tried, k.periods[0]
	k.periods = slices.Delete(k.periods, 0, 1)
}

// compare tries one period.
func (k *Skipper) compare(cells store.Store) {
	switch {
	case cells.Equal(k.snapshot):
		k.period = k.tried
		k.dropSnapshot()
	case len(k.periods) > 0:
		k.tryNext()
	default: // two different generations had the same sample
		k.Reset()
	}
}

// skip passes over whole periods. If their counts are wanted, it computes one period and replays those.
func (k *Skipper) skip(ctx context.Context, cells store.Store, n int64, watch store.Watch) (advanced int64, static bool, err error) {
	if watch.Counts == nil {
		return n - n%k.period, false, nil
	}
	if n < leastStrides*k.period || k.period > mostReplayed/leastStrides {
		return cells.Advance(ctx, n, watch)
	}
	var period []store.Counts
	advanced, _, err = store.AdvanceBy(ctx, cells, k.period, store.Watch{Odd: watch.Odd, Changes: watch.Changes, Counts: func(counts store.Counts) {
		period = append(period, counts)
		watch.Counts(counts)
	}})
	for ; err == nil && advanced+k.period <= min(n, mostReplayed); advanced += k.period {
		for _, counts := range period {
			watch.Counts(counts)
		}
	}
	return advanced, false, err
}
