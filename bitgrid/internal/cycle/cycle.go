// Package cycle finds the first generation of a universe that equals an earlier one.
package cycle

import (
	"context"
	"errors"
	"slices"
)

// A Universe is a grid, or a copy of it, at some generation.
type Universe[U any] interface {
	Generation() int64
	Advance(ctx context.Context, n int64) error
	// Glance and Mark are hashes of the cells in their places. A glance costs less,
	// and may tell less.
	Glance() uint64
	Mark() uint64
	// Skim is Advance, and reports whether any new generation may have a glance that is known.
	Skim(ctx context.Context, n int64, known func(glance uint64) bool) (bool, error)
	Equal(other U) bool
	// Bytes returns the memory that it takes, and that all copies may.
	Bytes() (own, limit int64)

	// Blank returns an empty universe of the same kind.
	Blank() U
	Copy(from U) error
	Swap(with U)
	Clear()
}

// A Search finds the cycles of one grid. It keeps its room from one to the next.
//
// The first repeat is found by a scout: a copy of the grid that goes ahead, and
// leaves a landmark, a hash, every stride generations.
//
// A period that suits the stride brings it to a landmark again by itself. For
// the others it now and then walks one stride a generation at a time. If there
// was a repeat before such a walk, then one period earlier the same states came
// round, and one of them is a landmark. So a walk that meets none proves that the
// real grid may follow that far, with its statistics and frames.
//
// The stride grows, which keeps the landmarks few. Where memory is plentiful, the scout
// also leaves a trail of two copies, so that little is computed twice.
type Search[U Universe[U]] struct {
	grid, start, scout U
	trail              [2]U // the later one last
	laid               int  // how many of those are in use

	first     int64 // the generation of age 0
	stride    int64
	landmarks []landmark
	clear     int64 // there is no repeat up to this age
	settled   int64 // the cycle does not begin before this one
}

// New returns a search of a grid.
func New[U Universe[U]](grid U) *Search[U] {
	return &Search[U]{grid: grid, start: grid.Blank(), scout: grid.Blank(), trail: [2]U{grid.Blank(), grid.Blank()}}
}

func (s *Search[U]) age(u U) int64 { return u.Generation() - s.first }

// Find takes the grid to its first repeat, and returns the period, or by limit
// generations, and returns 0. If follow is set, the grid moves only through it, and it
// must advance the grid to a generation. Progress, if set, is told how far it has looked.
func (s *Search[U]) Find(ctx context.Context, limit int64, follow func(generation int64) error, progress func(generation int64)) (period int64, err error) {
	defer s.release()
	s.first, s.stride, s.landmarks, s.clear, s.settled = s.grid.Generation(), shortStride, s.landmarks[:0], 0, 0
	if s.large() {
		s.stride = longStride
	}
	if err := s.start.Copy(s.grid); err != nil {
		return 0, err
	}
	if err := s.scout.Copy(s.grid); err != nil {
		return 0, err
	}
	s.leave(s.scout.Glance(), s.scout.Mark())

	for s.clear < limit {
		earlier, err := s.explore(ctx, limit, progress)
		if err != nil {
			return 0, err
		}
		if earlier >= 0 {
			return s.finish(ctx, earlier, limit, follow)
		}
		if err := s.arrive(ctx, min(s.clear, limit), follow); err != nil {
			return 0, err
		}
	}
	return 0, nil
}

func (s *Search[U]) release() {
	s.start.Clear()
	s.scout.Clear()
	s.dropTrail()
}

// finish ends a search whose scout has met the landmark of an earlier age.
func (s *Search[U]) finish(ctx context.Context, earlier, limit int64, follow func(int64) error) (int64, error) {
	period, err := s.period(ctx, s.age(s.scout)-earlier)
	if err != nil {
		return 0, err
	}
	repeat, err := s.firstRepeat(ctx, max(s.settled, s.clear-period), earlier, period)
	if err != nil {
		return 0, err
	}
	if err := s.arrive(ctx, min(repeat, limit), follow); err != nil || repeat > limit {
		return 0, err
	}
	return period, nil
}

// latest returns the copy that is nearest to an age without being past it, or else one given.
func (s *Search[U]) latest(age int64, best U) U {
	copies := [...]U{s.grid, s.scout, s.trail[1], s.trail[0]}
	for _, u := range copies[:2+s.laid] {
		if s.age(u) <= age && s.age(u) > s.age(best) {
			best = u
		}
	}
	return best
}

// arrive takes the grid to an age.
func (s *Search[U]) arrive(ctx context.Context, age int64, follow func(int64) error) error {
	if follow != nil {
		return follow(s.first + age)
	}
	s.grid.Swap(s.latest(age, s.grid))
	return s.grid.Advance(ctx, age-s.age(s.grid))
}

// period returns the least period of a scout that is on a cycle, given any.
func (s *Search[U]) period(ctx context.Context, multiple int64) (int64, error) {
	var room [32]int64
	divisors := room[:0]
	for d := int64(1); d <= multiple/d; d++ {
		if multiple%d == 0 {
			divisors = append(divisors, d, multiple/d)
		}
	}
	slices.Sort(divisors)
	from, glance, mark := s.age(s.scout), s.scout.Glance(), s.scout.Mark()
	for _, d := range divisors[:len(divisors)-1] {
		if err := s.scout.Advance(ctx, from+d-s.age(s.scout)); err != nil || s.scout.Glance() == glance && s.scout.Mark() == mark {
			return d, err
		}
	}
	return multiple, nil
}

// firstRepeat returns the first age whose very cells are those of one period before,
// given bounds on that earlier one. It leaves the scout there, and uses up start.
func (s *Search[U]) firstRepeat(ctx context.Context, earliest, latest, period int64) (int64, error) {
	behind, ahead := s.start, s.scout
	if from := s.latest(earliest, behind); s.age(from) > 0 {
		if err := behind.Copy(from); err != nil {
			return 0, err
		}
	}
	if err := behind.Advance(ctx, earliest-s.age(behind)); err != nil {
		return 0, err
	}
	err := ahead.Copy(behind)
	if err == nil {
		err = ahead.Advance(ctx, period)
	}
	for err == nil && !ahead.Equal(behind) {
		if s.age(behind) >= latest {
			return 0, errors.New("two different generations have the same hash, so the search for a cycle cannot go on")
		}
		if err = behind.Advance(ctx, 1); err == nil {
			err = ahead.Advance(ctx, 1)
		}
	}
	return s.age(ahead), err
}
