package bitgrid

import (
	"errors"
	"fmt"

	"lifeboard/bitgrid/internal/auto"
	"lifeboard/bitgrid/internal/collective"
	"lifeboard/bitgrid/internal/cycle"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/plane"
	"lifeboard/bitgrid/internal/store"
	"lifeboard/bitgrid/internal/whole"
)

// A Grid is a universe of cells at some generation. Only [New] and [Grid.Clone]
// make one.
type Grid struct {
	config     Config
	setup      store.Config
	cells      store.Store
	generation int64
	search     *cycle.Search[searched] // kept from the last one
	echo       echo
}

// New returns a grid of dead cells at generation 0.
func New(config Config) (*Grid, error) {
	config, err := config.resolve()
	if err != nil {
		return nil, err
	}
	universe, k := plane.NewUniverse(config.Rows, config.Columns, plane.Edges(config.Edges)), kernel.Find(config.Kernel)
	g := &Grid{config: config, setup: store.Config{
		Universe: universe,
		Rule:     k.Rule(config.Rule.String()),
		Kernel:   k,
		Workers:  config.Workers,
		Budget:   Share(config.Engine).budget,
		Band:     collective.Of(config.Cluster).Band(universe),
	}}
	g.cells = auto.New(g.setup, config.Algorithm, config.layout)
	return g, nil
}

// block returns the cells if they are held in one piece, which can be compared and hashed at once, or nil.
func (g *Grid) block() *whole.Store {
	block, _ := g.cells.(*whole.Store)
	return block
}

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
func (g *Grid) Generation() int64 { return g.generation }

// SetGeneration renumbers the current generation. A negative number counts as 0.
func (g *Grid) SetGeneration(generation int64) {
	g.echo.forget()
	g.generation = max(generation, 0)
}

// Bounds returns the whole grid or, with open edges, its [Grid.LiveBounds].
func (g *Grid) Bounds() Rect {
	if g.config.Edges == Open {
		return g.LiveBounds()
	}
	return Rect(g.setup.Area)
}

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
	return c.grid != nil && c.grid.setup.Band.Holds(c.row, c.column) && c.grid.cells.Alive(c.row, c.column)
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
		return g.checkInside(Rect{row, column, 1, 1})
	}
	g.echo.forget()
	return g.cells.Set(row, column, alive)
}

func (g *Grid) checkInside(area Rect) error {
	whole := Rect(g.setup.Area)
	if whole.Contains(area) {
		return nil
	}
	row, column := area.Top, area.Left
	if whole.Contains(Rect{row, column, 1, 1}) {
		row, column = row+area.Rows-1, column+area.Columns-1
	}
	if g.config.Edges == Open {
		return fmt.Errorf("the cell at row %d, column %d is too far from the origin", row, column)
	}
	return fmt.Errorf("the cell at row %d, column %d is outside the grid of %d rows and %d columns", row, column, whole.Rows, whole.Columns)
}

// Clear kills every cell. The generation stays.
func (g *Grid) Clear() {
	g.echo.forget()
	g.cells.Clear()
}

// Clone returns a copy of the grid. The two share one memory limit, and
// [Grid.Clear] hands the memory of either back for the other to use.
func (g *Grid) Clone() (*Grid, error) {
	if g.setup.Band.Joined() {
		return nil, errors.New("a grid that several processes share cannot be copied")
	}
	twin := g.blank()
	if err := twin.copy(g); err != nil {
		twin.Clear()
		return nil, err
	}
	return twin, nil
}

// blank returns an empty grid that shares the settings and the memory of g.
func (g *Grid) blank() *Grid {
	return &Grid{config: g.config, setup: g.setup, cells: auto.New(g.setup, g.config.Algorithm, g.config.layout)}
}

func (g *Grid) copy(from *Grid) error {
	g.echo.forget()
	g.generation = from.generation
	return g.cells.Copy(from.cells)
}
