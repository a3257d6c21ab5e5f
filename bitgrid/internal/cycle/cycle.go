// Package cycle finds the first generation of a universe that equals an earlier one.
package cycle

import (
	"context"
	"errors"
	"maps"
	"slices"

	"lifeboard/bitgrid"
)

// The first repeat is found by a scout: a copy of the grid that goes ahead, and
// leaves a landmark, a hash, every stride generations.
//
// A period that suits the stride brings it to a landmark again by itself. For
// the others it now and then walks one stride a generation at a time. If there
// was a repeat before such a walk, then one period earlier the same states came
// round, and one of them is a landmark. So a walk that meets none proves that the
// real grid may follow that far, with its statistics and frames.
//
// The stride grows, which keeps the landmarks few. Generations here count from
// the start of the run.
type scout struct {
	*bitgrid.Grid
	first       int64
	stride      int64
	landmarks   map[landmark]int64
	populations map[int64]bool // of the landmarks, which a walk tries first as they cost less

	clear   int64 // there is no repeat up to this generation
	settled int64 // the cycle does not begin before this one
}

const mostLandmarks = 4096

// A landmark includes the place, since a moved copy is no repeat.
type landmark struct {
	population int64
	hash       bitgrid.Hash
	bounds     bitgrid.Rect
}

func (s *scout) age() int64 { return s.Generation() - s.first }

func (s *scout) landmark() landmark { return landmark{s.Population(), s.Hash(), s.Bounds()} }

// Find takes a grid to its first repeat, and returns the period, or to the
// generation goal, and returns 0. It moves the grid only through follow, which
// must advance it to a generation. It tells progress how far it has looked.
func Find(ctx context.Context, grid *bitgrid.Grid, goal int64, follow func(generation int64) error, progress func(generation int64)) (period int64, err error) {
	first := grid.Generation()
	start, err := grid.Clone()
	if err != nil {
		return 0, err
	}
	defer start.Clear()
	s := &scout{first: first, stride: bitgrid.PassLength, landmarks: map[landmark]int64{}, populations: map[int64]bool{}}
	if s.Grid, err = start.Clone(); err != nil {
		return 0, err
	}
	defer s.Clear()
	s.leave(s.landmark())

	for limit := goal - first; s.clear < limit; {
		earlier, err := s.explore(ctx, limit, func() { progress(first + min(s.age(), limit)) })
		if err != nil {
			return 0, err
		}
		if earlier < 0 {
			if err := follow(first + min(s.clear, limit)); err != nil {
				return 0, err
			}
			continue
		}
		if period, err = s.period(ctx, s.age()-earlier); err != nil {
			return 0, err
		}
		s.Clear()
		repeat, err := firstRepeat(ctx, start, max(s.settled, s.clear-period), earlier, period)
		if err != nil {
			return 0, err
		}
		if repeat > limit {
			break
		}
		if err := follow(first + repeat); err != nil {
			return 0, err
		}
		return period, nil
	}
	return 0, follow(goal)
}

// explore goes some way further and ends with a walk. If it meets a landmark it
// stops, and returns the generation that left it. Otherwise it returns -1.
func (s *scout) explore(ctx context.Context, limit int64, progress func()) (earlier int64, err error) {
	walkFrom := min(s.age()+max(s.age()/4, 16*s.stride), limit)
	for walking := false; ; progress() {
		at, n := s.age(), s.stride
		if !walking && at >= walkFrom {
			walking, walkFrom = true, at
		}
		if walking {
			n = 1
		}
		if err := s.Advance(ctx, n); err != nil {
			return 0, err
		}
		if s.age()%s.stride != 0 && !s.populations[s.Population()] {
			continue
		}
		here := s.landmark()
		if earlier, ok := s.landmarks[here]; ok {
			if !walking {
				s.settled = max(earlier-s.stride, 0) // or the last landmark would have been met
			}
			return earlier, nil
		}
		if s.age()%s.stride == 0 {
			s.leave(here)
			if walking {
				s.clear = walkFrom
				return -1, nil
			}
		}
	}
}

// leave adds a landmark. The stride grows as the square root of the distance,
// which balances the hashes of strides and of walks, until landmarks run short.
func (s *scout) leave(here landmark) {
	s.landmarks[here], s.populations[here.population] = s.age(), true
	if int64(len(s.landmarks)) > min(s.stride, mostLandmarks) && s.age()%(2*s.stride) == 0 {
		s.stride *= 2
		maps.DeleteFunc(s.landmarks, func(_ landmark, at int64) bool { return at%s.stride != 0 })
		clear(s.populations)
		for kept := range s.landmarks {
			s.populations[kept.population] = true
		}
	}
}

// period returns the least period of a scout that is on a cycle, given any.
func (s *scout) period(ctx context.Context, multiple int64) (int64, error) {
	var divisors []int64
	for d := int64(1); d <= multiple/d; d++ {
		if multiple%d == 0 {
			divisors = append(divisors, d, multiple/d)
		}
	}
	slices.Sort(divisors)
	from, here := s.age(), s.landmark()
	for _, d := range divisors[:len(divisors)-1] {
		if err := s.Advance(ctx, from+d-s.age()); err != nil || s.landmark() == here {
			return d, err
		}
	}
	return multiple, nil
}

// firstRepeat returns the first generation whose very cells are those of one
// period before, given bounds on that earlier one. It uses up start.
func firstRepeat(ctx context.Context, start *bitgrid.Grid, earliest, latest, period int64) (int64, error) {
	first := start.Generation()
	if err := start.Advance(ctx, earliest); err != nil {
		return 0, err
	}
	ahead, err := start.Clone()
	if err != nil {
		return 0, err
	}
	defer ahead.Clear()
	for err = ahead.Advance(ctx, period); err == nil && !ahead.Equal(start); {
		if start.Generation()-first >= latest {
			return 0, errors.New("two different generations have the same hash, so the search for a cycle cannot go on")
		}
		if err = start.Advance(ctx, 1); err == nil {
			err = ahead.Advance(ctx, 1)
		}
	}
	return ahead.Generation() - first, err
}
