// Package editor changes a universe as the user of a window does, and can take
// each change back. A play is the generations from one Play to the next pause.
package editor

import (
	"context"
	"errors"
	"fmt"

	"lifeboard/bitgrid"
)

// Untitled is the title of a universe that came from nowhere.
const Untitled = "Lifeboard"

// A version is a universe at one point of its history.
type version struct {
	title   string
	grid    *bitgrid.Grid
	scene   int // the same for as long as it is the same universe
	drawing int // the number of the last edit that it stems from, or 0

	// A start is what the user had made when they began to play it.
	start  *step // the play that has the last one
	played bool  // whether it has been played since it was last made or edited
}

// An Editor holds a universe and its history. All its grids draw on the memory of
// the first, whose engine must be shared.
type Editor struct {
	version
	history
	clip  clip
	count int          // of scenes and edits, to number them
	saved map[int]bool // drawings
}

// A Monitor is told the progress of a change. Once its context has ended, the change is given up and leaves all as it was.
type Monitor interface {
	Context() context.Context
	Progress(done, total int64)
}

type noMonitor struct{}

func (noMonitor) Context() context.Context { return context.Background() }
func (noMonitor) Progress(_, _ int64)      {}

// New returns an editor of a grid.
func New(title string, grid *bitgrid.Grid) *Editor {
	return &Editor{version: version{title: title, grid: grid}, saved: map[int]bool{}, history: history{Monitor: noMonitor{}}}
}

// Grid returns the present universe.
func (e *Editor) Grid() *bitgrid.Grid { return e.grid }

// Scene returns a number that changes when the universe is another one.
func (e *Editor) Scene() int { return e.scene }

// Title returns the universe's name.
func (e *Editor) Title() string {
	if e.drawing != 0 && e.title != Untitled {
		return e.title + ", edited"
	}
	return e.title
}

func (e *Editor) number() int { e.count++; return e.count }

// Open replaces the universe with another.
func (e *Editor) Open(title string, grid *bitgrid.Grid) {
	e.replace(version{title: title, grid: grid, scene: e.number()})
}

// Make is [Editor.Open] for a grid that is yet to be made, for which the history makes room.
func (e *Editor) Make(title string, create func() (*bitgrid.Grid, error)) error {
	var grid *bitgrid.Grid
	err := e.MakeRoom(func() (err error) {
		grid, err = create()
		return err
	})
	if err == nil {
		e.Open(title, grid)
	}
	return err
}

func (e *Editor) replace(next version) {
	e.record(&step{other: e.version})
	e.version = next
}

// Clear kills every cell, and begins at generation 0.
func (e *Editor) Clear() error {
	if e.grid.Generation() == 0 && e.grid.Population() == 0 {
		return nil
	}
	grid, err := bitgrid.New(e.grid.Config())
	if err == nil {
		e.replace(version{title: Untitled, grid: grid, scene: e.scene, start: e.start})
	}
	return err
}

// manyCells is a population for which one play after another gets no copy of its own.
const manyCells = 1 << 20

// Advance plays up to n generations. Until [Editor.Pause] or another change, they
// are all one play, which one Undo takes back.
func (e *Editor) Advance(ctx context.Context, n int64, watch bitgrid.Watch) (static bool, err error) {
	if !e.playing {
		e.beginPlay()
	}
	goal := e.grid.Generation() + n // the grid refuses an n that overflows
	err = e.MakeRoom(func() (err error) {
		static, err = e.grid.AdvanceWatching(ctx, goal-e.grid.Generation(), watch)
		return err
	})
	return static, err
}

// Pause ends a play.
func (e *Editor) Pause() { e.playing = false }

func (e *Editor) beginPlay() {
	e.beginChange()
	population := e.grid.Population()
	if last := e.last(); last == nil || !last.play || population < manyCells {
		play := &step{other: e.version, play: true}
		if !e.played && population > 0 {
			e.start = play
		}
		if e.MakeRoom(func() (err error) { play.other.grid, err = e.grid.Clone(); return err }) == nil {
			e.record(play)
		} else {
			dropEdits(&e.done, len(e.done)) // the cells that they flipped are about to go
		}
	}
	e.played, e.playing = true, true
}

var errStartLost = errors.New("the start is no longer kept, for lack of room")

// ErrNoStart says that nothing has been played before the present cells.
var ErrNoStart = errors.New("there is no earlier start to go back to")

// Reset goes back to the last start.
func (e *Editor) Reset() error {
	if e.start == nil {
		return ErrNoStart
	}
	return e.returnTo(e.start)
}

// Rewind goes back to the last start that is not after a generation, and begins any play
// from there to that.
func (e *Editor) Rewind(generation int64) error {
	start, earliest := e.start, e.grid.Generation()
	for ; start != nil && start.other.grid != nil && start.other.grid.Generation() > generation; start = start.other.start {
		earliest = start.other.grid.Generation()
	}
	if start == nil {
		return fmt.Errorf("this game goes back only to generation %d", earliest)
	}
	err := e.returnTo(start)
	if err == nil && len(e.undone) == 0 && e.grid.Generation() < generation { // the start is still in the history, and need not be copied again
		e.start, e.played, e.playing = start, true, true
	}
	return err
}

func (e *Editor) returnTo(start *step) (err error) {
	if start.other.grid == nil {
		return errStartLost
	}
	next := start.other
	if next.grid, err = next.grid.Clone(); err == nil {
		e.replace(next)
		return nil
	}
	// Undoing takes no room for a copy, and Redo brings the game back.
	return e.undoWhile(func() bool { return e.holds(start) })
}
