package objects

import (
	"context"
	"slices"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/space"
)

// A clusterer finds the clusters at the end of a span of generations. Cells are in one if they
// are within reach of each other, in their generation and the next taken together, or if they
// come from cells that were. It reuses its buffers.
type clusterer struct {
	now, next []space.Point
	clusters  sets  // of the cells that the span began with
	ancestors []int // for each cell now, one of those in its cluster

	both                   []space.Point
	ofNow, ofNext          []int // the places of those in both
	nearby                 sets  // of both
	representative, starts []int
	sorted                 []space.Point
	found                  [][]space.Point
}

// divide advances a universe by a span, and returns the cells that each cluster had in the
// generation before the last. With a span of 0, all is one cluster.
func (c *clusterer) divide(ctx context.Context, grid *bitgrid.Grid, advance func(*bitgrid.Grid, int64) error, population, span int, s geometry) ([][]space.Point, error) {
	room := population + population/8
	c.now = appendLive(slices.Grow(c.now[:0], room), grid)
	c.clusters = c.clusters.reset(len(c.now))
	c.ancestors = append(c.ancestors[:0], c.clusters...)
	if span == 0 {
		clear(c.clusters)
	}
	for step := range span {
		if step > 0 {
			c.nextGeneration()
		}
		if err := advance(grid, 1); err != nil {
			return nil, err
		}
		c.next = appendLive(slices.Grow(c.next[:0], room), grid)
		c.unite()
		c.nearby = c.nearby.reset(len(c.both))
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s.link(c.both, reach, 0, c.nearby.join)
		c.joinNearby()
	}
	c.collect()
	for i := 0; s.Edges == space.Torus && i < len(c.found); i++ {
		if box := space.BoxOf(c.found[i]); 2*box.Rows > s.Area.Rows || 2*box.Columns > s.Area.Columns {
			s.unwrap(c.found[i])
		}
	}
	return c.found, nil
}

// unite merges the two generations.
func (c *clusterer) unite() {
	now, next := c.now, c.next
	c.both = slices.Grow(c.both[:0], len(now)+len(next)/2)
	c.ofNow, c.ofNext = slices.Grow(c.ofNow[:0], len(now)), slices.Grow(c.ofNext[:0], len(next))
	for at := 0; len(now)+len(next) > 0; at++ {
		if len(now) == 0 || len(next) > 0 && next[0].Compare(now[0]) < 0 {
			c.both = append(c.both, next[0])
		} else {
			c.both, c.ofNow, now = append(c.both, now[0]), append(c.ofNow, at), now[1:]
		}
		if len(next) > 0 && next[0] == c.both[at] {
			c.ofNext, next = append(c.ofNext, at), next[1:]
		}
	}
}

// joinNearby joins the clusters of cells that are near each other.
func (c *clusterer) joinNearby() {
	c.representative = append(c.representative[:0], make([]int, c.nearby.number())...)
	for i, at := range slices.Backward(c.ofNow) {
		c.representative[c.nearby[at]] = c.ancestors[i]
	}
	for i, at := range c.ofNow {
		c.clusters.join(c.representative[c.nearby[at]], c.ancestors[i])
	}
}

// nextGeneration makes the next generation the one now, each cell in the cluster of its parents.
func (c *clusterer) nextGeneration() {
	c.now, c.next, c.ancestors = c.next, c.now, c.ancestors[:0]
	for _, at := range c.ofNext {
		c.ancestors = append(c.ancestors, c.representative[c.nearby[at]])
	}
}

// collect sorts the cells by their clusters, and leaves out those that have died.
func (c *clusterer) collect() {
	count := c.clusters.number()
	c.starts = append(c.starts[:0], make([]int, count+1)...)
	for _, ancestor := range c.ancestors {
		c.starts[c.clusters[ancestor]+1]++
	}
	c.sorted, c.found = slices.Grow(c.sorted[:0], len(c.now)), slices.Grow(c.found[:0], count)
	for cluster := range count {
		c.starts[cluster+1] += c.starts[cluster]
		c.found = append(c.found, c.sorted[c.starts[cluster]:c.starts[cluster]:c.starts[cluster+1]])
	}
	for i, ancestor := range c.ancestors {
		cells := &c.found[c.clusters[ancestor]]
		*cells = append(*cells, c.now[i])
	}
	c.found = slices.DeleteFunc(c.found, func(cells []space.Point) bool { return len(cells) == 0 })
}
