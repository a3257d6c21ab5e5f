package run

import (
	"time"

	"lifeboard/bitgrid"
)

// A pacer cuts a run into stretches of whole passes that take about a tenth of a
// second, between which there is time for progress and checkpoints.
type pacer struct {
	doublings int
	full      bool // whether the last stretch was as long as allowed
}

// limit returns the next stretch, of at most n generations.
func (p *pacer) limit(n int64) int64 {
	longest := int64(bitgrid.PassLength) << p.doublings
	p.full = n >= longest
	return min(n, longest)
}

// took adapts to the time of the last stretch, and returns it.
func (p *pacer) took(elapsed time.Duration) time.Duration {
	switch {
	case elapsed < 50*time.Millisecond && p.full:
		p.doublings = min(p.doublings+1, 58)
	case elapsed > 200*time.Millisecond:
		p.doublings = max(p.doublings-1, 0)
	}
	return elapsed
}
