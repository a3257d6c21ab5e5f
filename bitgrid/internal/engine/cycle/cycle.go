// Package cycle finds generations that repeat, in any engine.
//
// It takes a sample every so many generations, the stride. A sample is the population and the
// fingerprint. Once a universe is on a cycle, a sample equals any earlier one
// that is a multiple of the period away. The divisors of that distance are then tried in
// rising order, and the first that brings the same cells back is the period. The stride doubles
// as samples pile up, so a run of n generations keeps about √n of them, and at most 4,096. So samples alone
// miss a period that has a factor above 4,096 which the stride lacks.
//
// A [Skipper] uses that to pass over whole periods. A [Search] uses it to find the first repeat.
package cycle

import (
	"slices"

	"lifeboard/bitgrid/internal/engine/store"
)

const mostSamples = 4096

// A sample describes one generation. Its age counts from where the finder began.
type sample struct {
	population  int64
	fingerprint uint64
	age         int64
}

func sampleOf(cells store.Store, age int64) sample {
	return sample{cells.Population(), cells.Fingerprint(), age}
}

func (s sample) matches(other sample) bool {
	return s.fingerprint == other.fingerprint && s.population == other.population
}

// A finder holds the samples, and the periods that are yet to be tried.
type finder struct {
	stride  int64
	least   int64 // samples that are kept before the stride doubles
	samples []sample
	few     [8]sample // room for the first ones, so that a short run allocates nothing
	periods []int64   // in falling order
}

func (f *finder) begin(stride int64) {
	f.stride, f.samples, f.periods = stride, f.samples[:0], f.periods[:0]
	if f.samples == nil {
		f.samples = f.few[:0]
	}
}

func (f *finder) hasPopulation(population int64) bool {
	return slices.ContainsFunc(f.samples, func(s sample) bool { return s.population == population })
}

// match returns the age of the earlier sample that equals a new one, and lists the periods
// that this allows. If there is none, it returns -1.
func (f *finder) match(now sample) (earlier int64) {
	for _, s := range f.samples {
		if s.matches(now) {
			f.listDivisors(now.age - s.age)
			return s.age
		}
	}
	return -1
}

func (f *finder) listDivisors(n int64) {
	f.periods = f.periods[:0]
	for d := int64(1); d <= n/d; d++ {
		if n%d == 0 {
			f.periods = append(f.periods, n/d, d)
		}
	}
	slices.Sort(f.periods)
	f.periods = slices.Compact(f.periods)
	slices.Reverse(f.periods)
}

// nextPeriod removes the least period that is yet to be tried, and returns it, or 0 if there is none.
func (f *finder) nextPeriod() (period int64) {
	if last := len(f.periods) - 1; last >= 0 {
		period, f.periods = f.periods[last], f.periods[:last]
	}
	return period
}

// add keeps a sample whose age is a multiple of the stride. It doubles the stride if there are
// many samples, or if asked to.
func (f *finder) add(s sample, lengthen bool) {
	f.samples = append(f.samples, s)
	if (lengthen || int64(len(f.samples)) > min(max(f.stride/2, f.least), mostSamples)) && s.age%(2*f.stride) == 0 {
		f.stride *= 2
		f.samples = slices.DeleteFunc(f.samples, func(s sample) bool { return s.age%f.stride != 0 })
	}
}
