package viewer

import (
	"context"
	"fmt"
	"path/filepath"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/game"
)

// A Graphic is the [game.UserInterface] that shows a game in a window.
type Graphic struct {
	Settings
	NoRepeat bool // leave out a static generation
	ToLimit  bool // never stop at one

	window *Window
}

// Play plays the game from a file, from when the page opens, and keeps its last frame until
// the page is closed.
func (g *Graphic) Play(ctx context.Context, file string, grid *bitgrid.Grid, limit int64) error {
	played, err := game.FromGrid(grid, g)
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	w, err := Open(ctx, g.Settings, ModeGraphic, filepath.Base(file), grid, func(Command) error { return ErrNotHere })
	if err != nil {
		return err
	}
	defer w.Close()
	g.window = w
	w.Announce()
	select {
	case <-w.opened:
	case <-w.ctx.Done():
	}

	// The game owns the grid, and lends it to the pages in Display.
	play := played.PlayContext
	if g.ToLimit {
		play = played.PlayToLimit
	}
	w.cells.Lock()
	err = play(w.ctx, limit)
	w.cells.Unlock()
	if err != nil {
		return err
	}
	ending := "The game has reached its limit."
	if played.Static() {
		ending = "The game is static."
	}
	w.Update(func(s *State) { s.Message = ending + " Close this page to end it." })
	<-w.ctx.Done()
	return nil
}

// Display shows the current generation for a moment.
func (g *Graphic) Display(played *game.Game) error {
	if g.NoRepeat && played.Static() {
		return nil
	}
	g.window.survey()
	g.window.cells.Unlock()
	defer g.window.cells.Lock()
	return g.window.Sleep(Delay)
}
