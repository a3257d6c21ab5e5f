// Package game plays Life one generation at a time for a user interface, in the
// shape of a well-known programming assignment.
package game

import (
	"context"
	"errors"
	"fmt"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
)

// A UserInterface shows a game.
type UserInterface interface {
	// Display shows the current generation. An error ends the game.
	Display(*Game) error
}

// A Game is a bounded grid, and the interface that shows it.
type Game struct {
	grid   *bitgrid.Grid
	ui     UserInterface
	static bool
}

// New makes a game from a pattern file of any format that names a grid.
func New(path string, ui UserInterface) (*Game, error) {
	file, err := pattern.Load(context.Background(), path, pattern.Options{})
	if err != nil {
		return nil, err
	}
	return FromGrid(file.Grid, ui)
}

// FromGrid makes a game that advances the given grid.
func FromGrid(grid *bitgrid.Grid, ui UserInterface) (*Game, error) {
	if grid == nil || ui == nil {
		return nil, errors.New("a game needs a grid and a user interface")
	}
	if edges := grid.Config().Edges; !edges.IsFinite() {
		return nil, fmt.Errorf("the pattern has %v edges, and so %w for a game to show; give one", edges, pattern.ErrNoGrid)
	}
	if !grid.Unfolds() {
		return nil, errors.New("the pattern has too many cells for a game to show one by one")
	}
	return &Game{grid: grid, ui: ui}, nil
}

// Play displays the current generation and up to limit more. It ends early after
// displaying a generation that equals the one before it.
func (g *Game) Play(limit int64) error { return g.PlayContext(context.Background(), limit) }

// PlayContext is [Game.Play] that also ends, with an error, when ctx does.
func (g *Game) PlayContext(ctx context.Context, limit int64) error {
	return g.play(ctx, limit, bitgrid.Watch{Static: true})
}

// PlayToLimit is [Game.PlayContext] in which no generation counts as static.
func (g *Game) PlayToLimit(ctx context.Context, limit int64) error {
	return g.play(ctx, limit, bitgrid.Watch{})
}

func (g *Game) play(ctx context.Context, limit int64, watch bitgrid.Watch) (err error) {
	if limit < 0 {
		return errors.New("the number of generations cannot be negative")
	}
	for g.static = false; ; limit-- {
		if err := g.ui.Display(g); err != nil || limit == 0 || g.static {
			return err
		}
		if g.static, err = g.grid.AdvanceWatching(ctx, 1, watch); err != nil {
			return err
		}
	}
}

// Generation returns the number of the current generation.
func (g *Game) Generation() int64 { return g.grid.Generation() }

// Population returns the number of live cells.
func (g *Game) Population() int64 { return g.grid.Population() }

// Rows returns the height of the grid.
func (g *Game) Rows() int { return g.grid.Config().Rows }

// Columns returns the width of the grid.
func (g *Game) Columns() int { return g.grid.Config().Columns }

// Cell returns the view of a cell.
func (g *Game) Cell(row, column int) bitgrid.Cell { return g.grid.Cell(row, column) }

// Static reports whether the current generation equals the one before it.
func (g *Game) Static() bool { return g.static }

// Grid returns the grid, for an interface that reads many cells at once.
func (g *Game) Grid() *bitgrid.Grid { return g.grid }
