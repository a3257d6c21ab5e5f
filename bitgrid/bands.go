package bitgrid

import (
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// cutBands cuts tiles that are in reading order into bands for the workers to
// take in turn. Bands shrink towards the end, so that all finish together.
func (g *Grid) cutBands(tiles []*tile) (bands [][]*tile) {
	for len(tiles) > 0 {
		n := min(len(tiles), g.longestBand())
		if g.config.Workers > 1 {
			n = min(n, ceilDiv(len(tiles)/2+1, g.config.Workers))
		}
		bands, tiles = append(bands, tiles[:n]), tiles[n:]
	}
	return bands
}

// longestBand returns the most tiles in a band. Results wait around every band
// that is under way, so more workers get shorter ones.
func (g *Grid) longestBand() int { return max(2, min(32, 256/g.config.Workers)) }

// crew returns how many workers share jobs that are worth waking some number of.
func (g *Grid) crew(jobs, worth int) int { return max(1, min(g.config.Workers, jobs, worth)) }

// share calls do for each job from 0 to jobs-1, in about that order, on a crew
// of goroutines of which the caller's is the first.
func (g *Grid) share(jobs, worth int, do func(worker, job int)) {
	var taken atomic.Int64
	work := func(worker int) {
		for job := int(taken.Add(1)); job <= jobs; job = int(taken.Add(1)) {
			do(worker, job-1)
		}
	}
	var helpers errgroup.Group
	for worker := 1; worker < g.crew(jobs, worth); worker++ {
		helpers.Go(func() error {
			work(worker)
			return nil
		})
	}
	work(0)
	_ = helpers.Wait() // jobs cannot fail
}
