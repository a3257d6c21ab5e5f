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
	settings      viewer.Settings
	delay         time.Duration
	width, height int
	ended         time.Time // when the last game did

	mu      sync.Mutex
	next    func()             // shows the next game, while the end of the last is in view
	drawing bool               // whether the game begins with the user's own cells
	onClick clicker            // nil while clicks mean nothing
	skip    context.CancelFunc // nil unless a game is playing
}

// Open makes a lab, which shows each generation for some time. Its window stays
// unknown until [Lab.Begin].
func Open(ctx context.Context, settings viewer.Settings, delay time.Duration) (*Lab, error) {
	l := &Lab{settings: settings, delay: delay}
	grid, err := bitgrid.New(bitgrid.Config{Rows: leastHeight, Columns: leastWidth})
	if err != nil {
		return nil, err
	}
	l.window, err = viewer.Open(ctx, settings, viewer.ModeLab, "", grid, l.execute)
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
	if err == nil {
		l.offer("toggle", grid, true)
	}
	return err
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
	box := cells.Grid.Bounds()
	top, left := place(box)
	for row, column := range cells.Grid.LiveCells(box) {
		if err := grid.Set(top+row-box.Top, left+column-box.Left, true); err != nil {
			return err
		}
	}
	l.offer(name, grid, false)
	return nil
}

// offer shows a game. While the end of another is in view, it waits for the user to act.
func (l *Lab) offer(name string, grid *bitgrid.Grid, drawing bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.drawing, l.next = drawing, func() {
		l.next = nil
		l.window.Show("The "+name+" game", grid)
		if !drawing {
			l.expect(askingForSteps, false, nil)
			return
		}
		l.expect("Click cells to flip them, and enter the number of steps in the terminal.", true, l.toggler(func() {
			l.say("First enter the number of steps in the terminal. You can go on flipping cells.")
		}))
	}
	if l.ended.IsZero() {
		l.next()
		return
	}
	l.expect("This game is over. Click to see the "+name+" game, or enter its number of steps in the terminal.", false, anyClick(l.next))
}

// Play advances exactly some steps, one at a time unless the user skips to the end.
func (l *Lab) Play(steps int64) error {
	watchable := steps > 0 && l.delay > 0
	unseen := watchable && l.awaitPage()
	l.mu.Lock()
	waiting := l.next != nil
	l.mu.Unlock()
	if waiting && l.window.Watched() {
		sleep(l.window.Context(), viewer.FirstLook-time.Since(l.ended)) // the answer was typed ahead
	}
	l.mu.Lock()
	if l.next != nil {
		l.next()
	}
	l.mu.Unlock()
	if l.drawing {
		err := l.await("Click cells to flip them. Then click the green corner, cell (0,0), to start.", true, l.toggler)
		if err != nil {
			return err
		}
	}

	watching, skip := context.WithCancel(l.window.Context())
	l.setSkip(skip)
	defer func() { l.setSkip(nil); skip(); l.ended = time.Now() }()
	if watchable && !l.drawing && (unseen || waiting) {
		sleep(watching, viewer.FirstLook)
	}
	for steps > 0 {
		n := int64(1)
		if sleep(watching, l.delay); watching.Err() != nil {
			n = steps
		}
		err := l.window.Change(func(grid *bitgrid.Grid) error {
			from := grid.Generation()
			_, err := grid.AdvanceWatching(l.window.Context(), n, bitgrid.Watch{Within: viewer.Delay})
			steps -= grid.Generation() - from
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// awaitPage waits for the first page, and reports whether it had to.
func (l *Lab) awaitPage() bool {
	select {
	case <-l.window.Opened():
		return false
	default:
		l.settings.Say("the game begins when the page is open")
	}
	select {
	case <-l.window.Opened():
	case <-l.window.Context().Done():
	}
	return true
}

func sleep(ctx context.Context, duration time.Duration) {
	select {
	case <-time.After(duration):
	case <-ctx.Done():
	}
}

// Close closes the window.
func (l *Lab) Close() { l.window.Close() }
