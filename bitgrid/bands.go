package bitgrid

import (
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/cpu"
)

// bandLength returns how many of some tiles, which are in reading order, a worker
// takes at a time. There are many bands for each, so that all finish together.
func (g *Grid) bandLength(tiles int) int {
	return max(1, min(g.longestBand(), tiles/(64*g.config.Workers)))
}

func (g *Grid) cutBands(tiles []*tile) [][]*tile {
	return slices.Collect(slices.Chunk(tiles, g.bandLength(len(tiles))))
}

// longestBand returns the most tiles in a band. Results wait around every band
// that is under way, so more workers get shorter ones.
func (g *Grid) longestBand() int { return max(2, min(32, 256/g.config.Workers)) }

// lanes returns how many lanes a pass may have. Up to three rows of results wait
// for each, so a lane must be many rows of tiles deep, unless there are few tiles.
func (g *Grid) lanes() int {
	const fewTiles, leastRows = 512, 32
	if len(g.awake) <= fewTiles {
		return g.config.Workers
	}
	return max(1, (g.awake[len(g.awake)-1].row-g.awake[0].row+1)/leastRows)
}

// crew returns how many workers share jobs that are worth waking some number of.
func (g *Grid) crew(jobs, worth int) int { return max(1, min(g.config.Workers, jobs, worth)) }

// share calls do for each job from 0 to jobs-1, on a crew of goroutines of which
// the caller's is the first.
//
// The jobs are cut into lanes, each taken in order. A worker starts in the same
// lane every time, so that cells stay in its caches, and then helps in the others.
func (g *Grid) share(jobs, worth, lanes int, do func(worker, job int)) {
	crew := g.crew(jobs, worth)
	lanes = min(lanes, crew)
	taken := make([]struct {
		atomic.Int64
		_ cpu.CacheLinePad
	}, lanes)
	work := func(worker int) {
		for i := range lanes {
			lane := (worker*lanes/crew + i) % lanes
			first, end := lane*jobs/lanes, (lane+1)*jobs/lanes
			for job := first + int(taken[lane].Add(1)); job <= end; job = first + int(taken[lane].Add(1)) {
				do(worker, job-1)
			}
		}
	}
	var helpers errgroup.Group
	for worker := 1; worker < crew; worker++ {
		helpers.Go(func() error {
			work(worker)
			return nil
		})
	}
	work(0)
	_ = helpers.Wait() // jobs cannot fail
}
