package bitgrid

import (
	"errors"
	"fmt"

	"lifeboard/bitgrid/internal/engine/auto"
	"lifeboard/bitgrid/internal/engine/cycle"
	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/collective"
)

// A Grid is a universe of cells at some generation. Only [New] and [Grid.Clone]
// make one.
type Grid struct {
	config Config
	setup  store.Config
	state  cycle.Universe[*auto.Store]
	search *cycle.Search[*auto.Store] // kept from the last one

	snapshot *auto.Store // empty between calls; made when it is needed
}

// A Rect is a rectangle of cells, with the fields Top, Left, Rows and Columns. Its methods
// include Bottom and Right, which lie just outside it, Empty, Contains, Union and Intersect.
type Rect = space.Rect

// New returns a grid of dead cells at generation 0.
func New(config Config) (*Grid, error) {
	config, err := config.resolve()
	if err != nil {
		return nil, err
	}
	universe, k := space.NewUniverse(config.Rows, config.Columns, config.Edges), kernel.Find(config.Kernel)
	g := &Grid{config: config, setup: store.Config{
		Universe: universe,
		Rule:     k.Rule(config.Rule.String()),
		Kernel:   k,
		Workers:  config.Workers,
		Budget:   Share(config.Engine).budget,
		Band:     collective.Of(config.Cluster).Band(universe),
	}}
	g.state.Cells = g.emptyStore()
	return g, nil
}

func (g *Grid) emptyStore() *auto.Store { return auto.New(g.setup, g.config.Algorithm) }

// Config returns the grid's settings, with the defaults filled in.
func (g *Grid) Config() Config { return g.config }

// Kernel names what has computed the cells: the kernel of the config, or [Interpreter].
func (g *Grid) Kernel() string {
	if g.setup.Rule.Interpreted() {
		return Interpreter
	}
	return g.config.Kernel
}

// Interpreter runs a rule other than B3/S23 in the place of a vector kernel, where the system
// refuses executable memory. It gives the same cells, many times more slowly.
const Interpreter = "interpreter"

// Generation returns the number of the current generation.
func (g *Grid) Generation() int64 { return g.state.Generation }

// SetGeneration renumbers the current generation. A negative number counts as 0. Under a rule with B0 and
// without S8, what the cells become depends on whether it is even or odd.
func (g *Grid) SetGeneration(generation int64) { g.state.Generation = max(generation, 0) }

// Bounds returns the whole grid. Where that is endless, it goes as far as [Grid.LiveBounds].
func (g *Grid) Bounds() Rect {
	down, across := g.config.Edges.Endless()
	if !down && !across {
		return g.setup.Area
	}
	box := g.LiveBounds()
	if !down {
		box.Top, box.Rows = 0, g.config.Rows
	}
	if !across {
		box.Left, box.Columns = 0, g.config.Columns
	}
	return box
}

// Area returns all the cells that may be alive. Where the grid is endless, that goes as far as a pattern may.
func (g *Grid) Area() Rect { return g.setup.Area }

// A Cell is a read-only view of one cell, which follows it as the grid changes.
// The zero Cell is dead.
type Cell struct {
	grid        *Grid
	row, column int
}

// Cell returns the view of a cell. Outside the grid it is dead.
func (g *Grid) Cell(row, column int) Cell { return Cell{g, row, column} }

// Alive reports whether the cell is alive now.
func (c Cell) Alive() bool {
	return c.grid != nil && c.grid.setup.Band.Holds(c.row, c.column) && c.grid.state.Cells.Alive(c.row, c.column)
}

// String returns "+" for a live cell and "-" for a dead one.
func (c Cell) String() string {
	if c.Alive() {
		return "+"
	}
	return "-"
}

// Set makes a cell alive or dead.
func (g *Grid) Set(row, column int, alive bool) error {
	if !g.setup.Band.Holds(row, column) {
		return g.checkInside(Rect{Top: row, Left: column, Rows: 1, Columns: 1})
	}
	return g.state.Cells.Set(row, column, alive)
}

func (g *Grid) checkInside(area Rect) error {
	whole := g.setup.Area
	if whole.Contains(area) {
		return nil
	}
	row, column := area.Top, area.Left
	if whole.Holds(row, column) {
		row, column = row+area.Rows-1, column+area.Columns-1
	}
	if down, across := g.config.Edges.Endless(); (down || row >= 0 && row < whole.Rows) && (across || column >= 0 && column < whole.Columns) {
		return fmt.Errorf("the cell at row %d, column %d is too far from the origin", row, column)
	}
	return fmt.Errorf("the cell at row %d, column %d is outside the grid of %s", row, column, g.setup.Size())
}

// Clear kills every cell. The generation stays.
func (g *Grid) Clear() { g.state.Cells.Clear() }

// Clone returns a copy of the grid. The two share one memory limit, and
// [Grid.Clear] hands the memory of either back for the other to use.
func (g *Grid) Clone() (*Grid, error) {
	if g.setup.Band.Joined() {
		return nil, errors.New("a grid that several processes share cannot be copied")
	}
	clone := &Grid{config: g.config, setup: g.setup}
	clone.state.Cells, clone.state.Generation = g.emptyStore(), g.state.Generation
	if err := clone.state.Cells.Copy(g.state.Cells); err != nil {
		clone.Clear()
		return nil, err
	}
	return clone, nil
}
