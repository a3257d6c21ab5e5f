// Package lab is a programming assignment's guided exercise: three small games,
// with prompts in the terminal and the grid in a window.
package lab

import (
	"context"
	"sync"
	"time"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
	"lifeboard/cmd/internal/viewer"
)

// The smallest grid that the walker and the expander fit on.
const leastWidth, leastHeight = 3, 4

const askingForSteps = "Enter the number of steps in the terminal."

// A Lab is the window, and the game that is in it. Its users count rows from the
// bottom, so their cell (0,0) is the lower left corner.
type Lab struct {
	window        *viewer.Window
	delay         time.Duration
	width, height int

	mu       sync.Mutex
	toggling bool
	clicked  chan struct{} // closed by the click that the lab waits for; nil if there is none
	started  chan struct{} // what the next Play waits for, if anything
}

// Open makes a lab, which shows each generation for some time. Its window stays
// unknown until [Lab.Begin].
func Open(ctx context.Context, settings viewer.Settings, delay time.Duration) (*Lab, error) {
	l := &Lab{delay: delay}
	grid, err := bitgrid.New(bitgrid.Config{Rows: leastHeight, Columns: leastWidth})
	if err != nil {
		return nil, err
	}
	l.window, err = viewer.Open(ctx, settings, viewer.ModeLab, "", grid, l.obey)
	return l, err
}

// Begin sets the size of the games to come, and brings up the window.
func (l *Lab) Begin(width, height int) {
	l.width, l.height = width, height
	l.window.Announce()
}

// StartWalker shows a glider in the lower left corner, bound for the upper right.
func (l *Lab) StartWalker() error {
	return l.start("walker", func(box bitgrid.Rect) (int, int) { return l.height - box.Rows, 0 })
}

// StartExpander shows, in the centre, seven cells that grow into four beehives.
func (l *Lab) StartExpander() error {
	return l.start("expander", func(box bitgrid.Rect) (int, int) { return l.height/2 - box.Rows/2, l.width/2 - box.Columns/2 })
}

// StartToggle shows an empty grid whose cells flip when they are clicked. The
// next [Lab.Play] waits for a click on cell (0,0).
func (l *Lab) StartToggle() error {
	grid, err := bitgrid.New(bitgrid.Config{Rows: l.height, Columns: l.width})
	if err != nil {
		return err
	}
	l.show("toggle", grid)
	l.started = l.expectClick(true, "Click cells to flip them, and enter the number of steps in the terminal.")
	return nil
}

// start shows a built-in pattern with its top left corner where place says.
func (l *Lab) start(name string, place func(box bitgrid.Rect) (top, left int)) error {
	builtin, err := pattern.FindBuiltin(name)
	if err != nil {
		return err
	}
	cells, err := builtin.Load(l.window.Context(), pattern.Options{})
	if err != nil {
		return err
	}
	grid, err := bitgrid.New(bitgrid.Config{Rows: l.height, Columns: l.width})
	if err != nil {
		return err
	}
	from := cells.Grid.Bounds()
	to := from
	to.Top, to.Left = place(from)
	rows, err := cells.Grid.ReadRows(from, nil)
	if err != nil {
		return err
	}
	if err := grid.WriteRows(to, rows); err != nil {
		return err
	}
	l.show(name, grid)
	return nil
}

func (l *Lab) show(name string, grid *bitgrid.Grid) {
	l.window.Show("The "+name+" game", grid, true)
	l.say(askingForSteps)
}

// Play advances exactly some steps, one at a time.
func (l *Lab) Play(steps int64) error {
	if started := l.started; started != nil {
		l.started = nil
		l.say("Click cells to flip them. Then click the green corner, cell (0,0), to start.")
		if err := l.await(started); err != nil {
			return err
		}
	}
	l.say("")
	for range steps {
		if err := l.window.Sleep(l.delay); err != nil {
			return err
		}
		if err := l.window.Change(func(grid *bitgrid.Grid) error { return grid.Advance(l.window.Context(), 1) }); err != nil {
			return err
		}
	}
	return nil
}

// linger leaves the end of a game on the screen for long enough to see it.
func (l *Lab) linger() {
	if l.window.Watched() {
		_ = l.window.Sleep(1500 * time.Millisecond) // the next game will see that the window has ended
	}
}

// Close closes the window.
func (l *Lab) Close() { l.window.Close() }

func (l *Lab) say(message string) { l.window.Update(func(s *viewer.State) { s.Message = message }) }

// expectClick returns a channel that closes at the next click: on the start
// button if cells are being toggled, and otherwise anywhere.
func (l *Lab) expectClick(toggling bool, message string) chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.toggling, l.clicked = toggling, make(chan struct{})
	l.window.Update(func(s *viewer.State) { s.Clickable, s.StartButton, s.Message = true, toggling, message })
	return l.clicked
}

func (l *Lab) await(click chan struct{}) error {
	select {
	case <-click:
		return nil
	case <-l.window.Context().Done():
		return l.window.Context().Err()
	}
}

func (l *Lab) obey(command viewer.Command) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if command.Do != "click" || l.clicked == nil {
		return viewer.ErrNotHere
	}
	if row, column := command.Cells[0][0], command.Cells[0][1]; l.toggling && (row != l.height-1 || column != 0) {
		return l.window.Change(func(grid *bitgrid.Grid) error { return grid.Set(row, column, !grid.Cell(row, column).Alive()) })
	}
	l.window.Update(func(s *viewer.State) {
		s.Clickable, s.StartButton, s.Message = false, false, askingForSteps
	})
	close(l.clicked)
	l.clicked = nil
	return nil
}
