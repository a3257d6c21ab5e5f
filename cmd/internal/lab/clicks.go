package lab

import (
	"context"

	"lifeboard/bitgrid"
	"lifeboard/cmd/internal/viewer"
)

// A clicker takes a click on a cell, with the lab locked.
type clicker = func(row, column int) error

func (l *Lab) say(message string) { l.window.Update(func(s *viewer.State) { s.Message = message }) }

// expect says what clicks do from now on, if anything. The caller has locked the lab.
func (l *Lab) expect(message string, startButton bool, onClick clicker) {
	l.onClick = onClick
	l.window.Update(func(s *viewer.State) { s.Message, s.StartButton, s.Clickable = message, startButton, onClick != nil })
}

// await hands clicks to a clicker, until that calls done.
func (l *Lab) await(message string, startButton bool, clickerFor func(done func()) clicker) error {
	waiting, stop := context.WithCancel(l.window.Context())
	defer stop()
	l.mu.Lock()
	l.expect(message, startButton, clickerFor(func() {
		l.expect("", false, nil)
		stop()
	}))
	l.mu.Unlock()
	<-waiting.Done()
	return l.window.Context().Err()
}

// toggler flips cells, and calls start for the start button.
func (l *Lab) toggler(start func()) clicker {
	return func(row, column int) error {
		if row == l.height-1 && column == 0 {
			start()
			return nil
		}
		return l.window.Change(func(grid *bitgrid.Grid) error { return grid.Set(row, column, !grid.Cell(row, column).Alive()) })
	}
}

// anyClick calls done for a click anywhere.
func anyClick(done func()) clicker {
	return func(int, int) error {
		done()
		return nil
	}
}

// setSkip offers to skip a game, or with nil takes the offer back.
func (l *Lab) setSkip(skip context.CancelFunc) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.skip = skip
	l.window.Update(func(s *viewer.State) {
		if s.Message, s.Offer = "", ""; skip != nil {
			s.Offer = "skip"
		}
	})
}

// execute ignores a click or a skip that comes too late, as the second of a double click does.
func (l *Lab) execute(_ context.Context, command viewer.Command) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case command.Do == "click" && l.onClick != nil:
		return l.onClick(command.Cells[0][0], command.Cells[0][1])
	case command.Do == "skip" && l.skip != nil:
		l.skip()
	case command.Do != "click" && command.Do != "skip":
		return viewer.ErrNotHere
	}
	return nil
}
