package viewer

import (
	"context"
	"errors"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
)

// An editor changes a grid by hand, and keeps the start that Reset goes back to:
// the cells as they were loaded, or as they were drawn before they were played.
type editor struct {
	origin int64         // the generation of the start
	start  *bitgrid.Grid // made when the grid first departs from it
	drawn  bool          // whether cells were drawn since, at that generation
	lost   error         // why the start could not be kept
}

// keep makes the grid the start.
func (e *editor) keep(grid *bitgrid.Grid) {
	e.forget(nil)
	e.start, e.lost = grid.Clone()
}

func (e *editor) forget(why error) {
	if e.start != nil {
		e.start.Clear()
	}
	e.start, e.drawn, e.lost = nil, false, why
}

func (e *editor) unkept() bool { return e.start == nil && e.lost == nil }

// leaveStart runs a change that takes the grid away from the start. It gives up
// on keeping that rather than run out of memory.
func (e *editor) leaveStart(grid *bitgrid.Grid, change func() error) error {
	if e.drawn || e.unkept() {
		e.keep(grid)
	}
	err := change()
	if _, ok := errors.AsType[*bitgrid.MemoryError](err); ok && e.start != nil {
		e.forget(err)
		return change()
	}
	return err
}

func (e *editor) draw(grid *bitgrid.Grid, cells [][2]int, alive bool) error {
	if e.unkept() {
		e.keep(grid)
	}
	for _, cell := range cells {
		if err := grid.Set(cell[0], cell[1], alive); err != nil {
			return err
		}
		e.drawn = grid.Generation() == e.origin
	}
	return nil
}

// clear kills every cell. Until others are played, Reset brings the start back.
func (e *editor) clear(grid *bitgrid.Grid) error {
	return e.leaveStart(grid, func() error {
		grid.Clear()
		grid.SetGeneration(e.origin)
		return nil
	})
}

func (e *editor) reset(grid **bitgrid.Grid) error {
	switch {
	case e.lost != nil:
		return errors.New("there was not enough memory to keep the start")
	case e.start != nil:
		(*grid).Clear()
		*grid, e.start, e.drawn = e.start, nil, false
	}
	return nil
}

// loadBuiltin returns a new start: a built-in pattern on a grid like the present.
func (e *editor) loadBuiltin(ctx context.Context, name string, like bitgrid.Config) (*bitgrid.Grid, error) {
	builtin, err := pattern.FindBuiltin(name)
	if err != nil {
		return nil, err
	}
	loaded, err := builtin.Load(ctx, pattern.Options{Rows: like.Rows, Columns: like.Columns, Rule: &like.Rule, Edges: &like.Edges, Engine: like.Engine})
	if err != nil {
		return nil, err
	}
	*e = editor{}
	return loaded.Grid, nil
}
