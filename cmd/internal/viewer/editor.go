package viewer

import (
	"context"
	"errors"
	"fmt"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
)

// A take is a game, and the start that Reset goes back to.
type take struct {
	title  string
	grid   *bitgrid.Grid
	origin int64         // the generation of the start
	start  *bitgrid.Grid // a copy made on leaving it, if there was room
}

// An editor replaces one take with another, and keeps the last for Undo.
type editor struct {
	take
	undone take
}

// advance runs a change that takes the grid on.
func (e *editor) advance(change func() error) error {
	if e.undone.start == e.grid {
		e.dropUndone() // the game that Reset ended is about to be played anew
	}
	if e.grid.Generation() == e.origin && e.start == nil {
		e.start, _ = e.grid.Clone() // reset says so if there was no room
	}
	return e.makeRoom(change)
}

// makeRoom runs a change. It gives up on Undo, and then on Reset, rather than
// run out of memory.
func (e *editor) makeRoom(change func() error) error {
	for {
		err := change()
		switch _, short := errors.AsType[*bitgrid.MemoryError](err); {
		case short && e.undone.grid != nil:
			e.dropUndone()
		case short && e.start != nil:
			e.start.Clear()
			e.start = nil
		default:
			return err
		}
	}
}

// dropUndone hands the memory of the last take back, for copies to use.
func (e *editor) dropUndone() {
	for _, grid := range []*bitgrid.Grid{e.undone.grid, e.undone.start} {
		if grid != nil && grid != e.grid && grid != e.start {
			grid.Clear()
		}
	}
	e.undone = take{}
}

func (e *editor) replace(title string, grid *bitgrid.Grid) {
	e.dropUndone()
	e.undone, e.take = e.take, take{title: title, grid: grid, origin: grid.Generation()}
}

// undo takes back the last replacement, or the last undo.
func (e *editor) undo() error {
	if e.undone.grid == nil {
		return errors.New("there is no Reset, Clear or Pattern to take back")
	}
	e.take, e.undone = e.undone, e.take
	return nil
}

func (e *editor) reset() error {
	switch {
	case e.grid.Generation() == e.origin:
	case e.start == nil:
		return errors.New("there was not enough memory to keep the start")
	default:
		e.replace(e.title, e.start)
	}
	return nil
}

func (e *editor) clear() error {
	grid, err := bitgrid.New(e.grid.Config())
	if err == nil {
		e.replace(e.title, grid)
	}
	return err
}

// loadBuiltin puts a built-in pattern on a grid like the present one.
func (e *editor) loadBuiltin(ctx context.Context, name string) error {
	builtin, err := pattern.FindBuiltin(name)
	if err != nil {
		return err
	}
	like := e.grid.Config()
	var loaded *pattern.Pattern
	err = e.makeRoom(func() (err error) {
		loaded, err = builtin.Load(ctx, pattern.Options{Rows: like.Rows, Columns: like.Columns, Rule: &like.Rule, Edges: &like.Edges, Engine: like.Engine})
		return err
	})
	if errors.Is(err, pattern.ErrNoRoom) {
		return fmt.Errorf("this grid has no room for the %s", builtin.Name)
	}
	if err != nil {
		return err
	}
	e.replace(builtin.Name, loaded.Grid)
	return nil
}

func draw(grid *bitgrid.Grid, cells [][2]int, alive bool) error {
	for _, cell := range cells {
		if err := grid.Set(cell[0], cell[1], alive); err != nil {
			return err
		}
	}
	return nil
}
