package objects

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/apgcode"
	"lifeboard/bitgrid/internal/plane"
	"lifeboard/bitgrid/internal/rule"
)

// A form is what is known about one arrangement of cells.
type form struct {
	orbit
	depth int    // up to which a period has been looked for
	parts []part // the objects that it falls into, if it repeats
}

// unknown is the form of cells that have not been traced. It is never changed.
var unknown = &form{}

// A part is one object of a form, in its first phase.
type part struct {
	kind  *Kind
	cells []plane.Point
}

// A catalogue finds the forms of cells under one rule and in one space, and remembers them.
//
// Cells are free if they do just what they would on the open plane, and otherwise bound: by a
// wall, or by meeting themselves around a torus.
type catalogue struct {
	config bitgrid.Config
	space
	table rule.Table
	turns []apgcode.Turn

	open, bounded *bitgrid.Grid // to trace cells on
	forms         map[string]*form
	kinds         map[Kind]*Kind
	size          int // about the bytes of those
	key           []byte

	ctx context.Context
	err error // the first; after it, nothing repeats
}

// mostCatalogue is the size at which a catalogue starts anew.
const mostCatalogue = 4 << 20

func newCatalogue(config bitgrid.Config) (c *catalogue, err error) {
	c = &catalogue{config: config, forms: map[string]*form{}, kinds: map[Kind]*Kind{}}
	c.Universe = plane.NewUniverse(config.Rows, config.Columns, plane.Edges(config.Edges))
	if c.table, err = rule.Parse(config.Rule.String()); err != nil {
		return nil, err
	}
	c.turns = apgcode.Symmetries(c.table)
	if c.bounded, err = bitgrid.New(config); err != nil {
		return nil, err
	}
	config.Edges = bitgrid.Open
	c.open, err = bitgrid.New(config)
	return c, err
}

// begin gets ready for a universe.
func (c *catalogue) begin(ctx context.Context) {
	if c.ctx = ctx; c.size > mostCatalogue {
		clear(c.forms)
		clear(c.kinds)
		c.size = 0
	}
}

// afford returns an error if there is no room for some bytes for each of some cells.
func (c *catalogue) afford(cells, bytes int64) error {
	if limit := c.config.MaxMemory; cells > limit/bytes {
		return &bitgrid.MemoryError{Need: min(cells, math.MaxInt64/bytes) * bytes, Limit: limit}
	}
	return nil
}

// find returns the form of some cells in reading order, and where its origin lies. It
// looks for a period up to some depth.
func (c *catalogue) find(cells []plane.Point, depth int) (f *form, origin plane.Point) {
	box := plane.BoxOf(cells)
	f = c.recall(c.open, cells, box.Corner(), depth)
	extent := box.Grown(depth) // all that they could touch
	if f.repeats() {
		extent = f.box.Moved(box.Corner())
	}
	switch c.Edges {
	case plane.Hard:
		if f.moves() || !c.Area.Contains(extent) {
			return c.recall(c.bounded, cells, origin, depth), origin
		}
	case plane.Torus:
		if (extent.Rows+reach > c.Area.Rows || extent.Columns+reach > c.Area.Columns) && (!f.repeats() || c.meetsItself(f)) {
			// In the middle, they have a small box along an axis that they do not reach around.
			origin = box.Corner().Minus(plane.Point{Row: (c.Area.Rows - box.Rows) / 2, Column: (c.Area.Columns - box.Columns) / 2})
			return c.recall(c.bounded, cells, origin, depth), origin
		}
	}
	return f, box.Corner()
}

// meetsItself reports whether a form from the open plane would do anything else on the torus.
func (c *catalogue) meetsItself(f *form) bool {
	alone := []*group{{form: f}}
	for time := range f.period() {
		if c.clash(alone, alone[0], time) {
			return true
		}
	}
	return false
}

// findFree is find on the open plane, where the origin is the cells' corner.
func (c *catalogue) findFree(cells []plane.Point, depth int) (f *form, origin plane.Point) {
	origin = plane.BoxOf(cells).Corner()
	return c.recall(c.open, cells, origin, depth), origin
}

// known returns what is known of the form that cells have on a grid, with some point as
// its origin. It leaves their key.
func (c *catalogue) known(grid *bitgrid.Grid, cells []plane.Point, origin plane.Point) *form {
	c.key = c.key[:0]
	if grid == c.bounded {
		c.key = append(c.key, 0) // which makes the count of numbers odd
	}
	for _, p := range cells {
		c.key = binary.AppendUvarint(binary.AppendUvarint(c.key, uint64(p.Row-origin.Row)), uint64(p.Column-origin.Column))
	}
	return cmp.Or(c.forms[string(c.key)], unknown)
}

// recall is known, but traces the cells if that has not been done to some depth.
func (c *catalogue) recall(grid *bitgrid.Grid, cells []plane.Point, origin plane.Point, depth int) *form {
	f := c.known(grid, cells, origin)
	switch {
	case f.period() > depth:
		return unknown // so that no result depends on what came before
	case f.repeats() || f.depth >= depth:
		return f
	case c.err != nil:
		return unknown
	}
	f = &form{depth: depth}
	c.forms[string(c.key)], c.size = f, c.size+len(c.key)+200
	if f.orbit, c.err = c.trace(grid, moved(cells, origin.Times(-1)), depth); f.repeats() {
		f.parts = c.partsOf(&f.orbit, grid == c.bounded)
		c.size += 16 * len(cells) * (f.period() + 1)
	}
	return f
}

// partsOf returns the objects of an orbit.
func (c *catalogue) partsOf(o *orbit, bound bool) (parts []part) {
	within, find := openPlane, c.findFree
	if bound {
		within, find = c.space, c.find
	}
	pieces := separate(o, within, c.table)
	if len(pieces) == 1 {
		return []part{{c.kindOf(o, bound), pieces[0]}}
	}
	for _, cells := range pieces {
		within.unwrap(cells)
		f, origin := find(cells, o.period())
		for _, p := range f.parts {
			parts = append(parts, part{p.kind, moved(p.cells, origin)})
		}
	}
	return parts
}

// kindOf returns the kind of an orbit that is one object.
func (c *catalogue) kindOf(o *orbit, bound bool) *Kind {
	down, right := abs(o.shift.Row), abs(o.shift.Column)
	views := o.phases
	if bound && c.Edges == plane.Torus {
		views = c.cutOpen(o.phases)
	}
	kind := Kind{
		Apgcode: apgcode.Of(views, o.period(), o.moves(), c.turns), Period: o.period(), Moves: [2]int{max(down, right), min(down, right)},
		Wall: bound && c.Edges == plane.Hard, Wraps: bound && c.Edges == plane.Torus,
	}
	if !bound {
		kind.Name = apgcode.Name(kind.Apgcode)
	}
	c.kinds[kind] = cmp.Or(c.kinds[kind], &kind)
	return c.kinds[kind]
}
