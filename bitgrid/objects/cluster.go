package objects

import (
	"context"
	"slices"

	"lifeboard/bitgrid/internal/plane"
)

// A clusterer finds clusters: the sets of cells that are within reach of each other, in one
// generation and the next taken together. It reuses its room.
type clusterer struct {
	now, next, both, sorted []plane.Point
	born                    []bool // which of both are only in next
	sets                    sets
	ends                    []int
	found                   [][]plane.Point
}

// clusters advances a universe by a generation, and returns the cells that each cluster had before.
func (c *clusterer) clusters(ctx context.Context, u universe, population int, s space) ([][]plane.Point, error) {
	room := population + population/8
	c.now = u.appendLive(slices.Grow(c.now[:0], room))
	if err := u.Advance(ctx, 1); err != nil {
		return nil, err
	}
	c.next = u.appendLive(slices.Grow(c.next[:0], room))
	c.unite()
	c.sets = c.sets.reset(len(c.both))
	s.link(c.both, reach, c.sets.join)
	c.collect()
	for _, cells := range c.found {
		if s.Edges != plane.Torus {
			break
		}
		if box := plane.BoxOf(cells); 2*box.Rows > s.Area.Rows || 2*box.Columns > s.Area.Columns {
			s.unwrap(cells)
		}
	}
	return c.found, nil
}

// unite merges the two generations.
func (c *clusterer) unite() {
	room := len(c.now) + len(c.next)/2
	c.both, c.born = slices.Grow(c.both[:0], room), slices.Grow(c.born[:0], room)
	now, next := c.now, c.next
	for len(now)+len(next) > 0 {
		if len(now) == 0 || len(next) > 0 && next[0].Compare(now[0]) < 0 {
			c.both, c.born, next = append(c.both, next[0]), append(c.born, true), next[1:]
			continue
		}
		if len(next) > 0 && next[0] == now[0] {
			next = next[1:]
		}
		c.both, c.born, now = append(c.both, now[0]), append(c.born, false), now[1:]
	}
}

// collect sorts the cells of the first generation by their sets.
func (c *clusterer) collect() {
	count := c.sets.number()
	c.ends = append(c.ends[:0], make([]int, count+1)...)
	for i, set := range c.sets {
		if !c.born[i] {
			c.ends[set+1]++
		}
	}
	c.sorted, c.found = slices.Grow(c.sorted[:0], len(c.now)), slices.Grow(c.found[:0], count)
	for set := range count {
		c.ends[set+1] += c.ends[set]
		c.found = append(c.found, c.sorted[c.ends[set]:c.ends[set]:c.ends[set+1]])
	}
	for i, set := range c.sets {
		if !c.born[i] {
			c.found[set] = append(c.found[set], c.both[i])
		}
	}
}
