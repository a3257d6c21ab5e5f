// Package cycle finds generations that repeat, in any engine.
//
// It takes a sample every so many generations, the stride. A sample is the
// fingerprint. Once a universe is on a cycle, a sample equals any earlier one
// that is a multiple of the period away. The divisors of that distance are then tried in
// rising order, and the first that brings the same cells back is the period. The stride doubles
// as a run goes on, and at most 4,096 samples are kept. So samples alone
// miss a period that has a factor above 4,096 which the stride lacks.
//
// A [Skipper] uses that to pass over whole periods. A [Search] uses it to find the first repeat.
package cycle

import (
	"slices"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel"
)

const mostSamples = 4096

// A sample describes one generation.
type sample struct {
	generation int64
	store.Fingerprint
}

// A History is the samples of a run: one of its first generation, and one of each that is a multiple of the stride later.
type History struct {
	stride  int64
	samples []sample
	unit    int64 // that divides every period
}

// unitOf returns what every period under a rule is a multiple of. Where empty space flashes, an even and an odd generation are never equal.
func unitOf(rule *kernel.Rule) int64 {
	if rule.Flashes() {
		return 2
	}
	return 1
}

// due returns the first generation after the given one that gets a sample.
func (h *History) due(generation int64) int64 {
	return generation + h.stride - (generation-h.samples[0].generation)%h.stride
}

func (h *History) hasPopulation(population int64) bool {
	return slices.ContainsFunc(h.samples, func(s sample) bool { return s.Population == population })
}

// match returns the generation of the earlier sample that equals a new one, or -1.
func (h *History) match(now sample) (earlier int64) {
	for _, s := range h.samples {
		if s.Fingerprint == now.Fingerprint && (now.generation-s.generation)%h.unit == 0 {
			return s.generation
		}
	}
	return -1
}

// lengthen doubles the stride, and drops the samples between.
func (h *History) lengthen() {
	first := h.samples[0].generation
	h.stride *= 2
	h.samples = slices.DeleteFunc(h.samples, func(s sample) bool { return (s.generation-first)%h.stride != 0 })
}

// periods returns, in rising order and in the room of a slice, those that two equal samples allow.
func (h *History) periods(distance int64, room []int64) []int64 {
	all, n := room[:0], distance/h.unit
	for d := int64(1); d <= n/d; d++ {
		if n%d == 0 {
			all = append(all, d*h.unit, n/d*h.unit)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}
