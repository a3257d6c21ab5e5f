package bitgrid

import (
	"errors"
	"fmt"
	"slices"

	"lifeboard/bitgrid/internal/kernel"
)

// A Grid is a universe of cells at some generation. Only [New] and [Grid.Clone]
// make one.
type Grid struct {
	config Config
	layout
	band                 band
	kernel               *kernel.Kernel
	rule                 *kernel.Rule
	fullShape, lastShape *shape
	shuffle              *shuffle
	pool                 *pool

	generation int64
	tiles      map[place]*tile
	recent     *tile // the last that an edit touched
	extent     Rect  // holds every tile
	sweepAt    int

	schedule
	workers []*worker
}

// New returns a grid of dead cells at generation 0.
func New(config Config) (*Grid, error) {
	config, err := config.resolve()
	if err != nil {
		return nil, err
	}
	g := &Grid{
		config: config,
		layout: newLayout(config),
		kernel: kernel.Available()[slices.Index(Kernels(), config.Kernel)],
		rule:   kernel.NewRule(config.Rule.counts()),
		tiles:  map[place]*tile{},
	}
	g.band = newBand(config, g.area)
	g.shuffle = shuffles()[g.words]
	lastWidth := g.rectOf(place{0, g.across - 1}).Columns
	g.fullShape, g.lastShape = g.newShape(g.width, lastWidth), g.newShape(lastWidth, lastWidth)
	g.pool = &pool{blockWords: g.words * g.pitch, limit: config.MaxMemory}
	return g, nil
}

// Config returns the grid's settings, with the defaults filled in.
func (g *Grid) Config() Config { return g.config }

// Generation returns the number of the current generation.
func (g *Grid) Generation() int64 { return g.generation }

// SetGeneration renumbers the current generation. A negative number counts as 0.
func (g *Grid) SetGeneration(generation int64) { g.generation = max(generation, 0) }

// Bounds returns the whole grid or, with open edges, its [Grid.LiveBounds].
func (g *Grid) Bounds() Rect {
	if g.config.Edges == Open {
		return g.LiveBounds()
	}
	return g.area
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
	g := c.grid
	if g == nil || !g.band.rect.Contains(Rect{c.row, c.column, 1, 1}) {
		return false
	}
	t := g.tiles[g.placeOf(c.row, c.column)]
	if t == nil {
		return false
	}
	word, bit := g.locate(c.column - t.rect.Left)
	return g.cellsOf(t)[word*g.pitch+c.row-t.rect.Top]&bit != 0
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
	if err := g.checkInside(Rect{row, column, 1, 1}); err != nil || row < g.band.rect.Top || row >= g.band.rect.Bottom() {
		return err
	}
	t, err := g.editable(row, column, alive)
	if t == nil {
		return err
	}
	word, bit := g.locate(column - t.rect.Left)
	row -= t.rect.Top
	if at := &t.cells[word*g.pitch+row]; (*at&bit != 0) != alive {
		*at ^= bit
		g.noteEdit(t, row, bit, *at&bit)
	}
	return nil
}

func (g *Grid) checkInside(area Rect) error {
	if g.area.Contains(area) {
		return nil
	}
	row, column := area.Top, area.Left
	if g.area.Contains(Rect{row, column, 1, 1}) {
		row, column = row+area.Rows-1, column+area.Columns-1
	}
	if g.config.Edges == Open {
		return fmt.Errorf("the cell at row %d, column %d is too far from the origin", row, column)
	}
	return fmt.Errorf("the cell at row %d, column %d is outside the grid of %d rows and %d columns", row, column, g.area.Rows, g.area.Columns)
}

// editable returns the tile that holds a cell, with storage. If it has none and
// the edit adds no life, there is nothing to do, and the result is nil.
func (g *Grid) editable(row, column int, addsLife bool) (*tile, error) {
	t := g.recent
	if t == nil || !t.rect.Contains(Rect{row, column, 1, 1}) {
		t = g.tiles[g.placeOf(row, column)]
	}
	if t == nil || t.cells == nil {
		if !addsLife {
			return nil, nil
		}
		if err := g.pool.check(1, 0); err != nil {
			return nil, err
		}
		t = g.tileAt(g.placeOf(row, column))
		t.cells = g.pool.getDead()
	}
	g.recent = t
	return t, nil
}

// noteEdit records which bits changed and which are alive in any word of a row.
func (g *Grid) noteEdit(t *tile, row int, changed, live uint64) {
	if t.changed.rows == 0 && changed != 0 {
		g.stirred = append(g.stirred, t)
	}
	here := groups(1) << (uint(row) / group % tileGroups)
	t.changed, t.live = t.changed.with(here, changed, t.shape), t.live.with(here, live, t.shape)
}

// Clear kills every cell. The generation stays.
func (g *Grid) Clear() {
	for _, t := range g.tiles {
		g.removeTile(t)
	}
	g.recent, g.extent, g.schedule = nil, Rect{}, schedule{}
}

// Clone returns a copy of the grid. The two share one memory limit, and
// [Grid.Clear] hands the memory of either back for the other to use.
func (g *Grid) Clone() (*Grid, error) {
	if g.config.Cluster != nil {
		return nil, errors.New("a grid that several processes share cannot be copied")
	}
	tiles := g.liveTiles(g.area)
	if err := g.pool.check(int64(len(tiles)), int64(len(tiles))*tileOverhead); err != nil {
		return nil, err
	}
	twin := *g
	twin.tiles, twin.recent, twin.schedule, twin.workers = map[place]*tile{}, nil, schedule{}, nil
	for _, t := range tiles {
		copied := twin.tileAt(t.place)
		copied.cells, copied.live = g.pool.get(), t.live
		copy(copied.cells, t.cells)
	}
	return &twin, nil
}
