package objects

import (
	"context"
	"slices"

	"lifeboard/bitgrid"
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

// clusters advances a grid by a generation, and returns the cells that each cluster had before.
func (c *clusterer) clusters(ctx context.Context, grid *bitgrid.Grid, s space) ([][]plane.Point, error) {
	c.now = appendLive(c.now[:0], grid)
	if err := grid.Advance(ctx, 1); err != nil {
		return nil, err
	}
	c.next = appendLive(c.next[:0], grid)
	c.unite()
	c.sets = c.sets.reset(len(c.both))
	link(c.both, reach, c.sets.join)
	if s.Edges == plane.Torus {
		linkSeams(c.both, reach, s.Area, c.sets.join)
	}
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
	c.both, c.born = c.both[:0], c.born[:0]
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
	c.sorted, c.found = slices.Grow(c.sorted[:0], len(c.now)), c.found[:0]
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

// link joins the places of all cells, in reading order, that are within a distance of each other.
func link(cells []plane.Point, distance int, join func(i, j int)) {
	var cursors [reach + 1]int // for each row up, the first cell that may be near
	for i, p := range cells {
		for up := range distance + 1 {
			j, row := cursors[up], p.Row-up
			for j < i && (cells[j].Row < row || cells[j].Row == row && cells[j].Column < p.Column-distance) {
				j++
			}
			for cursors[up] = j; j < i && cells[j].Row == row && cells[j].Column <= p.Column+distance; j++ {
				join(i, j)
			}
		}
	}
}

// linkSeams does the same across the sides of a torus, through copies of the cells there.
func linkSeams(cells []plane.Point, distance int, torus plane.Rect, join func(i, j int)) {
	type image struct {
		plane.Point
		of int
	}
	var images []image
	inner, outer := torus.Grown(-distance), torus.Grown(distance)
	for i, p := range cells {
		for _, way := range plane.Block {
			if inner.Holds(p.Row, p.Column) {
				break
			}
			if q := p.Plus(plane.Point{Row: way.Row * torus.Rows, Column: way.Column * torus.Columns}); outer.Holds(q.Row, q.Column) {
				images = append(images, image{q, i})
			}
		}
	}
	slices.SortFunc(images, func(a, b image) int { return a.Compare(b.Point) })
	rim := make([]plane.Point, len(images))
	for i := range rim {
		rim[i] = images[i].Point
	}
	link(rim, distance, func(i, j int) { join(images[i].of, images[j].of) })
}

// sets are disjoint sets of numbers. Each number leads to a lower one of its set, or to itself.
type sets []int

// reset returns n sets of one number each.
func (s sets) reset(n int) sets {
	s = slices.Grow(s[:0], n)[:n]
	for i := range s {
		s[i] = i
	}
	return s
}

// lowest returns the lowest number in the set of one.
func (s sets) lowest(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s sets) join(i, j int) {
	i, j = s.lowest(i), s.lowest(j)
	s[max(i, j)] = min(i, j)
}

// number counts the sets, and makes each number lead to the place of its set among them.
// They cannot be joined after that.
func (s sets) number() (count int) {
	for i, lower := range s {
		s[i] = s[lower]
		if lower == i {
			s[i], count = count, count+1
		}
	}
	return count
}
