package viewer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/game"
)

// A Graphic is the [game.UserInterface] that shows a game in a window.
type Graphic struct {
	Settings
	NoRepeat bool // leave out a static generation
	ToLimit  bool // never stop at one

	window *Window
	replay chan struct{}
	pause  time.Duration // after the next frame
}

var errReplay = errors.New("the game is to begin again")

// Play plays the game from a file, from when the page opens, and keeps its last frame until
// the page is closed or asks for a replay.
func (g *Graphic) Play(ctx context.Context, file string, grid *bitgrid.Grid, limit int64) error {
	if _, err := game.FromGrid(grid, g); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	start, _ := grid.Clone() // without room for it there is no replay
	g.replay = make(chan struct{}, 1)
	w, err := Open(ctx, g.Settings, ModeGraphic, filepath.Base(file), grid, func(_ context.Context, command Command) error {
		if command.Do != "replay" || start == nil {
			return ErrNotHere
		}
		select {
		case g.replay <- struct{}{}:
		default:
		}
		return nil
	})
	if err != nil {
		return err
	}
	defer w.Close()
	g.window = w
	if start != nil {
		w.Update(func(s *State) { s.Offer = "replay" })
	}
	w.Announce()
	select {
	case <-w.opened:
	case <-w.ctx.Done():
	}
	for {
		if err := g.playOnce(limit); !errors.Is(err, errReplay) {
			return err
		}
		err := w.Change(func(played *bitgrid.Grid) error {
			played.Clear()
			again, err := start.Clone()
			w.grid = cmp.Or(again, played)
			return err
		})
		if err != nil {
			return err
		}
	}
}

// playOnce returns errReplay if the page asks for one, during the game or after it.
func (g *Graphic) playOnce(limit int64) error {
	w := g.window
	played, err := game.FromGrid(w.grid, g)
	if err != nil {
		return err
	}
	play := played.PlayContext
	if g.ToLimit {
		play = played.PlayToLimit
	}
	g.pause = FirstLook
	w.Update(func(s *State) { s.Message = "" })

	// The game owns the grid, and lends it to the pages in Display.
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
	select {
	case <-g.replay:
		return errReplay
	case <-w.ctx.Done():
		return nil
	}
}

// Display shows the current generation for a moment.
func (g *Graphic) Display(played *game.Game) error {
	if g.NoRepeat && played.Static() {
		return nil
	}
	g.window.refresh()
	g.window.cells.Unlock()
	defer g.window.cells.Lock()
	select {
	case <-time.After(g.pause):
		g.pause = Delay
		return nil
	case <-g.replay:
		return errReplay
	case <-g.window.ctx.Done():
		return g.window.ctx.Err()
	}
}
