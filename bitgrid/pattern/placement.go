package pattern

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/words"
)

// ruleAndGrid returns the rule and grid that a file names, where the options leave
// those to it. So a rule or a topology that is overridden may be any.
func (c *sink) ruleAndGrid(text string) (file Options, rule bitgrid.Rule, err error) {
	name, suffix, _ := strings.Cut(cmp.Or(withoutRemark(text), text), ":")
	if c.options.Rule != nil {
		rule = *c.options.Rule
	} else if rule, err = bitgrid.ParseRule(cmp.Or(strings.TrimSpace(name), "Life")); err != nil {
		return file, rule, err
	}
	file, err = parseSuffix(suffix)
	if c.options.Edges != nil {
		err = nil
	}
	return file, rule, err
}

func (c *sink) begun() bool { return c.Grid != nil }

// begin takes the header, unless it has one.
func (c *sink) begin(h header) error {
	if c.begun() {
		return nil
	}
	if h.hasMarks() {
		c.warn(marksDropped)
	}
	switch {
	case h.unmeasured:
		return c.startDraft(h)
	case h.grid:
		return c.beginGrid(h, h.rows, h.columns)
	default:
		return c.beginPlane(h)
	}
}

// measure gives the size of a grid whose header had none.
func (c *sink) measure(rows, columns int64) error {
	draft := c.Grid
	if err := c.beginGrid(c.header, rows, columns); err != nil {
		return err
	}
	return c.copyDraft(draft)
}

func checkSides(rows, columns int64) error {
	if min(rows, columns) < 1 || max(rows, columns) > bitgrid.MaxSide {
		return fmt.Errorf("a grid of %s is not possible: each side must be from 1 to %d", words.Size(rows, columns), bitgrid.MaxSide)
	}
	return nil
}

// beginGrid begins a file whose cells are counted from the top left of a grid.
func (c *sink) beginGrid(h header, rows, columns int64) error {
	if err := checkSides(rows, columns); err != nil {
		return err
	}
	file, rule, err := c.ruleAndGrid(h.rule)
	if err != nil {
		return err
	}
	file.Rows, file.Columns = int(rows), int(columns)
	h.rows, h.columns, h.top, h.left = rows, columns, -(rows / 2), -(columns / 2)
	config, err := c.config(file, rule)
	if err != nil {
		return err
	}
	return c.start(h, config)
}

// beginPlane begins a file whose cells have places on the plane.
func (c *sink) beginPlane(h header) error {
	file, rule, err := c.ruleAndGrid(h.rule)
	if err != nil {
		return err
	}
	config, err := c.config(file, rule)
	switch {
	case err != nil:
		return err
	case config.Edges != bitgrid.Open && (c.options.Rows+c.options.Columns != 0 || h.centred):
		c.final = &config
		return c.startDraft(h)
	case file.Rows+file.Columns == 0 || h.positioned:
	case h.fits(file.Rows, file.Columns):
		h.top, h.left = -(h.rows / 2), -(h.columns / 2)
	default:
		h.top, h.left = -int64(file.Rows/2), -int64(file.Columns/2)
	}
	return c.start(h, config)
}

// fits reports whether the header has a size, and one that a grid has room for. A side of 0 is endless.
func (h header) fits(rows, columns int) bool {
	return h.rows > 0 && h.columns > 0 && (rows == 0 || h.rows <= int64(rows)) && (columns == 0 || h.columns <= int64(columns))
}

// config settles the grid between what the file and the options say.
func (c *sink) config(file Options, rule bitgrid.Rule) (bitgrid.Config, error) {
	config := bitgrid.Config{Rows: file.Rows, Columns: file.Columns, Rule: rule, Engine: c.options.Engine}
	if c.options.Rows != 0 || c.options.Columns != 0 {
		config.Rows, config.Columns = c.options.Rows, c.options.Columns
	}
	switch {
	case c.options.Edges != nil:
		config.Edges = *c.options.Edges
	case file.Edges != nil && *file.Edges != bitgrid.Open:
		config.Edges = *file.Edges
	case config.Rows == 0 && config.Columns == 0:
		config.Edges = bitgrid.Open
	}
	if config.Edges != bitgrid.Open && config.Rows == 0 && config.Columns == 0 {
		return config, fmt.Errorf("the pattern names %w, so %v edges need a size; give one", ErrNoGrid, config.Edges)
	}
	if down, across := config.Edges.Endless(); !down && config.Rows == 0 || !across && config.Columns == 0 {
		return config, fmt.Errorf("the pattern is endless one way, and so has %w for %v edges; give a size", ErrNoGrid, config.Edges)
	}
	return config, nil
}

func (c *sink) start(h header, config bitgrid.Config) error {
	grid, err := bitgrid.New(config)
	if err != nil {
		return err
	}
	c.Grid = grid
	c.Grid.SetGeneration(h.generation)
	config = c.Grid.Config()
	c.header, c.top, c.left = h, h.top+int64(config.Rows/2), h.left+int64(config.Columns/2)
	return nil
}

func (c *sink) startDraft(h header) error {
	draft := bitgrid.Config{Edges: bitgrid.Open, Engine: c.options.Engine}
	draft.Cluster = nil
	h.top, h.left = 0, 0
	return c.start(h, draft)
}

func (c *sink) copyDraft(draft *bitgrid.Grid) error {
	defer draft.Clear()
	if !draft.Unfolds() {
		return errors.New("the cells would not fit in memory one by one, so they cannot be moved to a grid of another size")
	}
	cells := draft.LiveBounds()
	for strip := range draft.Strips(cells) {
		if err := c.addRows(int64(strip.Row), int64(strip.Left), 1, min(64*len(strip.Cells), cells.Right()-strip.Left), strip.Cells); err != nil {
			return err
		}
	}
	return nil
}

// finish moves a draft to its grid.
func (c *sink) finish() error {
	if c.final == nil {
		return nil
	}
	cells := c.Grid.LiveBounds()
	draft, config, box := c.Grid, *c.final, cells
	if h := c.header; h.fits(config.Rows, config.Columns) {
		if claimed := (bitgrid.Rect{Rows: int(h.rows), Columns: int(h.columns)}); claimed.Contains(cells) {
			box = claimed
		}
	}
	if down, across := config.Edges.Endless(); !down && box.Rows > config.Rows || !across && box.Columns > config.Columns {
		return fmt.Errorf("%w: it has %s, and the grid %s", ErrNoRoom, words.Size(box.Rows, box.Columns), space.NewUniverse(config.Rows, config.Columns, config.Edges).Size())
	}
	c.header.top, c.header.left = -int64(box.Top+box.Rows/2), -int64(box.Left+box.Columns/2)
	if c.header.centred && c.options.Rows == 0 && config.Edges.IsFinite() {
		c.header.top = int64(mcellOffset(box.Top, box.Rows, config.Rows) - config.Rows/2)
		c.header.left = int64(mcellOffset(box.Left, box.Columns, config.Columns) - config.Columns/2)
	}
	if err := c.start(c.header, config); err != nil {
		return err
	}
	return c.copyDraft(draft)
}
