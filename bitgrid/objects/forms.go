package objects

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"slices"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/apgcode"
	"lifeboard/bitgrid/internal/rule"
	"lifeboard/bitgrid/internal/space"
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
	cells []space.Point
}

// A formCache finds the forms of cells under one rule and in one space, and remembers them.
//
// Cells are free if they do just what they would on the open plane, and otherwise bound: by a
// wall, or by meeting themselves around a torus.
type formCache struct {
	config bitgrid.Config
	geometry
	table   rule.Table
	steps   [2]rule.Table // from an even time and from an odd one
	unit    int           // that divides every period: 2 if empty space flashes, and then time 0 is always an even generation
	lattice apgcode.Lattice

	open, bounded *bitgrid.Grid // to trace cells on
	forms         map[string]*form
	kinds         map[Kind]*Kind
	size          int64 // about the bytes of those
	key           []byte

	// These belong to the universe that is being counted.
	ctx      context.Context
	engine   bitgrid.Engine // which shares that universe's memory limit
	reserved int64          // of that limit
	err      error          // the first; after it, nothing repeats
}

// newFormCache returns an empty cache, for a config whose engine names only a kernel.
func newFormCache(config bitgrid.Config) *formCache {
	table := rule.Of(config.Rule.String())
	c := &formCache{config: config, table: table, steps: table.Steps(), unit: 1, lattice: apgcode.LatticeOf(table), forms: map[string]*form{}, kinds: map[Kind]*Kind{}}
	c.Universe = space.NewUniverse(config.Rows, config.Columns, config.Edges)
	if table.Flashes() {
		c.unit = 2
	}
	return c
}

// begin gets ready for a universe on a shared engine.
func (c *formCache) begin(ctx context.Context, engine bitgrid.Engine) (err error) {
	c.ctx, engine.Workers, engine.Algorithm = ctx, 1, "tiles"
	if engine != c.engine {
		config := c.config
		c.engine, config.Engine = engine, engine
		if c.bounded, err = bitgrid.New(config); err != nil {
			return err
		}
		config.Edges = bitgrid.Open
		if c.open, err = bitgrid.New(config); err != nil {
			return err
		}
	}
	return c.reserve(c.size, 1)
}

// reserve takes some bytes for each of some things from the memory limit.
func (c *formCache) reserve(count, bytesEach int64) error {
	bytes := min(count, math.MaxInt64/2/bytesEach) * bytesEach
	err := c.engine.Reserve(bytes)
	if err == nil {
		c.reserved += bytes
	}
	return err
}

func (c *formCache) unreserve(bytes int64) {
	c.engine.Release(bytes)
	c.reserved -= bytes
}

// failed reports whether there has been an error, or the context has ended. Every loop that
// may take more than linear time calls it.
func (c *formCache) failed() bool {
	if c.err == nil {
		c.err = c.ctx.Err()
	}
	return c.err != nil
}

// find returns the form of some cells in reading order, and where its origin lies. It
// looks for a period up to some depth.
func (c *formCache) find(cells []space.Point, depth int) (f *form, origin space.Point) {
	box := space.BoxOf(cells)
	f = c.knownOrTraced(c.open, cells, box.Corner(), depth)
	extent := box.Grown(depth) // all that they could touch
	if f.repeats() {
		extent = f.box.Moved(box.Corner())
	}
	switch c.Edges {
	case space.Hard:
		if f.moves() || !c.Area.Contains(extent) {
			return c.knownOrTraced(c.bounded, cells, origin, depth), origin
		}
	case space.Torus:
		if (extent.Rows+reach > c.Area.Rows || extent.Columns+reach > c.Area.Columns) && (!f.repeats() || c.meetsItself(f)) {
			// In the middle, they have a small box along an axis that they do not reach around.
			origin = box.Corner().Minus(space.Point{Row: (c.Area.Rows - box.Rows) / 2, Column: (c.Area.Columns - box.Columns) / 2})
			return c.knownOrTraced(c.bounded, cells, origin, depth), origin
		}
	}
	return f, box.Corner()
}

// meetsItself reports whether a form from the open plane would do anything else on the torus.
func (c *formCache) meetsItself(f *form) bool {
	alone := []*group{{form: f}}
	for time := range f.period() {
		if c.failed() || c.interact(alone, alone[0], time) {
			return true
		}
	}
	return false
}

// findFree is find on the open plane, where the origin is the cells' corner.
func (c *formCache) findFree(cells []space.Point, depth int) (f *form, origin space.Point) {
	origin = space.BoxOf(cells).Corner()
	return c.knownOrTraced(c.open, cells, origin, depth), origin
}

// known returns what is known of the form that cells have on a grid, with some point as its origin. It leaves their key in c.key.
func (c *formCache) known(grid *bitgrid.Grid, cells []space.Point, origin space.Point) *form {
	c.key = c.key[:0]
	if grid == c.bounded {
		c.key = append(c.key, 0) // a key of the open plane has an even count of numbers, so the two never agree
	}
	for _, p := range cells {
		c.key = binary.AppendUvarint(binary.AppendUvarint(c.key, uint64(p.Row-origin.Row)), uint64(p.Column-origin.Column))
	}
	return cmp.Or(c.forms[string(c.key)], unknown)
}

// knownOrTraced is known, but it traces the cells if that has not been done to some depth.
func (c *formCache) knownOrTraced(grid *bitgrid.Grid, cells []space.Point, origin space.Point, depth int) *form {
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
	c.forms[string(c.key)] = f
	const formBytes, pointBytes = 200, 16
	size := int64(len(c.key)) + formBytes
	f.orbit, c.err = c.trace(grid, moved(cells, origin.Times(-1)), depth)
	if f.repeats() {
		f.parts = c.partsOf(&f.orbit, grid == c.bounded)
		c.unreserve(f.cellCount() * orbitBytes)
		size += pointBytes * (f.cellCount() + int64(len(cells)))
	}
	c.grow(size)
	return f
}

// grow counts some more bytes of what is remembered.
func (c *formCache) grow(bytes int64) {
	c.size, c.err = c.size+bytes, cmp.Or(c.err, c.reserve(bytes, 1))
}

// partsOf returns the objects of an orbit.
func (c *formCache) partsOf(o *orbit, bound bool) (parts []part) {
	within, find := openPlane, c.findFree
	if bound {
		within, find = c.geometry, c.find
	}
	pieces, err := separate(c.ctx, o, within, c.steps, c.lattice)
	c.err = cmp.Or(c.err, err)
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
func (c *formCache) kindOf(o *orbit, bound bool) *Kind {
	views := o.phases
	if c.unit > 1 { // a code stands for the cells of generation 0
		views = nil
		for time := 0; time < o.period(); time += c.unit {
			views = append(views, o.phases[time])
		}
	}
	if bound && c.Edges == space.Torus {
		views = c.cutOpen(views)
	}
	code, err := apgcode.Of(c.ctx, views, o.period(), o.moves(), c.lattice.Turns)
	c.err = cmp.Or(c.err, err)
	kind := Kind{
		Apgcode: code, Period: o.period(), Moves: c.movesOf(o.shift),
		Wall: bound && c.Edges == space.Hard, Wraps: bound && c.Edges == space.Torus,
	}
	if !bound && c.unit == 1 {
		kind.Name = apgcode.Name(code, kind.Period, c.steps[0])
	}
	return c.intern(kind)
}

// intern returns the one copy of a kind.
func (c *formCache) intern(kind Kind) *Kind {
	c.kinds[kind] = cmp.Or(c.kinds[kind], &kind)
	return c.kinds[kind]
}

// movesOf returns [Kind.Moves] for a shift. On a hexagonal lattice its rows and columns depend on
// the direction, so it is taken in the direction that has the fewest.
func (c *formCache) movesOf(shift space.Point) (least [2]int) {
	for i, turn := range c.lattice.Turns {
		p := turn.Of(shift)
		moves := [2]int{max(abs(p.Row), abs(p.Column)), min(abs(p.Row), abs(p.Column))}
		if i == 0 || slices.Compare(moves[:], least[:]) < 0 {
			least = moves
		}
	}
	return least
}
