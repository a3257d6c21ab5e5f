package objects

import (
	"cmp"
	"slices"
)

// A Census adds up the results of universes, each known by a label such as its seed.
// The zero Census is empty.
type Census[Label any] struct {
	Universes int64
	Unsettled []Label
	Growing   []Find[Label, Growth] // those of the unsettled that were seen to grow
	Above     []Label               // and those that had too many live cells
	Longest   []Find[Label, int64]  // the longest lifespans that are known, the longest first

	totals []Total[Label]
	places map[Kind]int
}

// A Find is something about one universe of a census.
type Find[Label, T any] struct {
	Label Label
	Value T
}

// mostLongest is how many lifespans a census keeps.
const mostLongest = 5

// LongerThan returns what a lifespan must exceed to be among the longest, for [Options.LongerThan].
func (c *Census[Label]) LongerThan() int64 {
	if len(c.Longest) < mostLongest {
		return 0
	}
	return c.Longest[mostLongest-1].Value
}

// A Total is an object of a census, and the universe in which it first appeared.
type Total[Label any] struct {
	Object
	First Label
}

// Add counts a universe. If it has not settled, its objects are left out.
func (c *Census[Label]) Add(label Label, result Result) {
	c.Universes++
	if !result.Settled {
		c.Unsettled = append(c.Unsettled, label)
		if result.Growth.Kind != "" {
			c.Growing = append(c.Growing, Find[Label, Growth]{label, result.Growth})
		}
		if result.Above != nil {
			c.Above = append(c.Above, label)
		}
		return
	}
	if result.Lifespan > c.LongerThan() {
		c.Longest = append(c.Longest, Find[Label, int64]{label, result.Lifespan})
		slices.SortStableFunc(c.Longest, func(a, b Find[Label, int64]) int { return cmp.Compare(b.Value, a.Value) })
		c.Longest = c.Longest[:min(len(c.Longest), mostLongest)]
	}
	if c.places == nil {
		c.places = map[Kind]int{}
	}
	for _, o := range result.Objects {
		if place, seen := c.places[o.Kind]; seen {
			c.totals[place].Count += o.Count
			continue
		}
		c.places[o.Kind] = len(c.totals)
		c.totals = append(c.totals, Total[Label]{o, label})
	}
}

// Totals returns the objects so far, the commonest first.
func (c *Census[Label]) Totals() []Total[Label] {
	return slices.SortedFunc(slices.Values(c.totals), func(a, b Total[Label]) int { return a.compare(b.Object) })
}
