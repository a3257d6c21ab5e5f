// Package schedule says which generations of a run are sampled, for a row of
// statistics or a frame.
package schedule

import (
	"errors"
	"fmt"
	"math"
)

// mostPerDecade bounds a logarithmic scale.
const mostPerDecade = 1000

// A Schedule has a sample at its first generation, and then either at a fixed
// interval or on a logarithmic scale.
type Schedule struct {
	First     int64
	Every     int64 // 0 on a logarithmic scale
	PerDecade int
}

// New returns a schedule of an interval or a scale. With neither, every generation is due.
func New(first, every int64, perDecade int) (Schedule, error) {
	switch {
	case every < 0:
		return Schedule{}, errors.New("the interval between samples is negative")
	case perDecade < 0 || perDecade > mostPerDecade:
		return Schedule{}, fmt.Errorf("a decade can have up to %d samples, and not %d", mostPerDecade, perDecade)
	case every > 0 && perDecade > 0:
		return Schedule{}, errors.New("samples come either at an interval or so many a decade")
	case perDecade == 0:
		every = max(every, 1)
	}
	return Schedule{first, every, perDecade}, nil
}

// Until returns how far it is from a generation to the next sample after it.
func (s Schedule) Until(generation int64) int64 {
	done := generation - s.First
	if s.PerDecade == 0 {
		return s.Every - done%s.Every
	}
	step := max(int(float64(s.PerDecade)*math.Log10(float64(done)+0.5))-1, 0)
	for s.offset(step) <= uint64(done) {
		step++
	}
	return int64(min(s.offset(step)-uint64(done), math.MaxInt64))
}

// offset returns 10^(step/PerDecade) as a whole number. It has at most ten digits that
// matter, so that the last bits of a power, in which processors differ, do not.
func (s Schedule) offset(step int) uint64 {
	const exactDecades, allDecades = 9, 19
	decade := step / s.PerDecade
	if decade >= allDecades {
		return math.MaxUint64
	}
	offset := uint64(math.Round(math.Pow(10, float64(step%s.PerDecade)/float64(s.PerDecade)) * math.Pow10(min(decade, exactDecades))))
	for range decade - exactDecades {
		offset *= 10
	}
	return offset
}

// Due reports whether a generation has a sample.
func (s Schedule) Due(generation int64) bool {
	return generation == s.First || s.Until(generation-1) == 1
}

// Before returns how many samples come before a generation.
func (s Schedule) Before(generation int64) (count int64) {
	if generation <= s.First {
		return 0
	}
	if s.PerDecade == 0 {
		return (generation-s.First-1)/s.Every + 1
	}
	for at := s.First; at < generation; at += min(s.Until(at), generation-at) {
		count++
	}
	return count
}

// Filter returns a function that hands sample the generations that are due, once each, and
// is quick with the others. It must be given them in order.
func (s Schedule) Filter(sample func(generation, population int64)) func(generation, population int64) {
	from, wait := s.First, int64(0) // nothing is due until so long after a generation
	return func(generation, population int64) {
		if passed := generation - from; passed >= wait {
			if passed == wait || s.Due(generation) {
				sample(generation, population)
			}
			from, wait = generation, s.Until(generation)
		}
	}
}
