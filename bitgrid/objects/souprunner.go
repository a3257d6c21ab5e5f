package objects

import (
	"context"
	"errors"
	"slices"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/objects/internal/window"
)

// A soupRunner runs a small universe on the open plane faster than a grid does, since it knows
// spaceships. Those that fly off are taken out and only kept track of, so that the rest fits
// in a window. One is put back if the rest comes near it.
type soupRunner struct {
	*formCache
	window     *window.Window
	generation int
	ships      []ship
	cells, few []space.Point
	tooLarge   bool // and then cells has what the window should
}

// A ship is a spaceship that has been taken out.
type ship struct {
	group
	since int // the generation
}

// sweptBox returns a box that holds it from one generation to another.
func (s *ship) sweptBox(from, to int) space.Rect {
	_, first := s.at(from - s.since)
	_, last := s.at(to - s.since)
	return s.box.Moved(first).Union(s.box.Moved(last))
}

var errTooLarge = errors.New("the pattern has outgrown its window")

const (
	// A window with less margin than this is filled anew.
	leastMargin = 4
	// A spaceship is seen if it lies within this distance of a cell, with nothing else there.
	shipDistance = 8
	// It has at most so many cells.
	mostShip = 18
	// It is left out if the rest has this much room to grow before it must be put back.
	spare = 4
)

func newSoupRunner(c *formCache) *soupRunner {
	k := kernel.Find(c.config.Kernel)
	return &soupRunner{formCache: c, window: window.New(k, k.Rule(c.config.Rule.String()))}
}

// fill takes on the cells of a grid at generation 0, and reports whether they fit.
func (n *soupRunner) fill(grid *bitgrid.Grid) bool {
	n.generation, n.ships, n.tooLarge = 0, n.ships[:0], false
	n.cells = appendLive(n.cells[:0], grid)
	return n.window.Fill(n.cells, space.BoxOf(n.cells))
}

// empty gives the cells back to a grid.
func (n *soupRunner) empty(grid *bitgrid.Grid) error {
	grid.Clear()
	err := draw(grid, n.appendLive(nil))
	grid.SetGeneration(n.Generation())
	return err
}

func (n *soupRunner) Generation() int64 { return int64(n.generation) }

func (n *soupRunner) Population() int64 {
	population := n.window.Population
	for i := range n.ships {
		phase, _ := n.ships[i].at(n.generation - n.ships[i].since)
		population += int64(len(phase))
	}
	return population
}

func (n *soupRunner) appendLive(cells []space.Point) []space.Point {
	if n.tooLarge {
		cells = append(cells, n.cells...)
	} else {
		cells = n.window.AppendLive(cells)
	}
	insertionSort(cells)
	for i := range n.ships {
		n.few = n.ships[i].appendAt(n.few[:0], n.generation-n.ships[i].since)
		for _, p := range n.few {
			at, _ := slices.BinarySearchFunc(cells, p, space.Point.Compare)
			cells = slices.Insert(cells, at, p)
		}
	}
	return cells
}

// insertionSort sorts cells that are nearly in reading order.
func insertionSort(cells []space.Point) {
	for i, p := range cells {
		for ; i > 0 && (cells[i-1].Row > p.Row || cells[i-1].Row == p.Row && cells[i-1].Column > p.Column); i-- {
			cells[i] = cells[i-1]
		}
		cells[i] = p
	}
}

// Advance goes on by some generations, or as far as it can before errTooLarge.
func (n *soupRunner) Advance(ctx context.Context, generations int64) error {
	for left := int(generations); left > 0; {
		if n.window.Margin() < min(leastMargin, left) || n.firstNear(n.window.Box) >= 0 {
			if n.tooLarge = !n.refill(); n.tooLarge {
				return errTooLarge
			}
		}
		step := min(left, n.window.Margin(), window.MostAdvance)
		n.window.Advance(step)
		n.generation, left = n.generation+step, left-step
	}
	return ctx.Err()
}

// firstNear returns the place of a ship that live cells in a box could reach in one advance of
// the window, or -1.
func (n *soupRunner) firstNear(box space.Rect) int {
	box = box.Grown(window.MostAdvance + reach)
	for i := range n.ships {
		if n.overlap(n.ships[i].sweptBox(n.generation, n.generation+window.MostAdvance), box) {
			return i
		}
	}
	return -1
}

// refill takes out the spaceships that are clear of the rest, puts back those that are not,
// and fits the window to what is then in it.
func (n *soupRunner) refill() bool {
	n.cells = n.window.AppendLive(n.cells[:0])
	for n.takeOutermost() {
		continue
	}
	box := space.BoxOf(n.cells)
	for !box.Empty() {
		i := n.firstNear(box.Grown(spare))
		if i < 0 {
			break
		}
		back := len(n.cells)
		n.cells = n.ships[i].appendAt(n.cells, n.generation-n.ships[i].since)
		n.ships, box = slices.Delete(n.ships, i, i+1), box.Union(space.BoxOf(n.cells[back:]))
	}
	return n.window.Fill(n.cells, box)
}

// takeOutermost looks for a spaceship at each side of the cells, and reports whether it took one out.
func (n *soupRunner) takeOutermost() bool {
	if len(n.cells) == 0 {
		return false
	}
	west, east := n.cells[0], n.cells[0]
	for _, p := range n.cells {
		if p.Column < west.Column {
			west = p
		}
		if p.Column > east.Column {
			east = p
		}
	}
	return n.takeOut(n.cells[0]) || n.takeOut(n.cells[len(n.cells)-1]) || n.takeOut(west) || n.takeOut(east)
}

// takeOut takes out the cells around one, if they are a known spaceship that will not come
// near any other that is out.
func (n *soupRunner) takeOut(seen space.Point) bool {
	around := seen.Square(shipDistance)
	byRow := func(p space.Point, row int) int { return p.Row - row }
	from, _ := slices.BinarySearchFunc(n.cells, around.Top, byRow)
	to, _ := slices.BinarySearchFunc(n.cells, around.Bottom(), byRow)
	inside := func(p space.Point) bool { return uint(p.Column-around.Left) < uint(around.Columns) }
	n.few = n.few[:0]
	for _, p := range n.cells[from:to] {
		if inside(p) {
			n.few = append(n.few, p)
		}
	}
	if len(n.few) > mostShip {
		return false
	}
	insertionSort(n.few)
	origin := space.BoxOf(n.few).Corner()
	f := n.known(n.open, n.few, origin)
	if !f.moves() {
		return false
	}
	ours := group{form: f, origin: origin, box: f.box.Moved(origin)}
	for i := range n.ships {
		other := &n.ships[i]
		// As its period began earlier, it moves on at other times than a group's box.
		theirs := other.sweptBox(n.generation, n.generation+other.period())
		if n.motionOf(&ours, &other.group, theirs).nextNear(n.ctx, 0) != never {
			return false
		}
	}
	kept := len(slices.DeleteFunc(n.cells[from:to], inside))
	n.ships, n.cells = append(n.ships, ship{ours, n.generation}), append(n.cells[:from+kept], n.cells[to:]...)
	return true
}
