package viewer

import (
	"context"
	"errors"
	"fmt"
	"time"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
)

// topSpeed, in generations a second, stands for as fast as the engine can go.
const topSpeed = 1_000_000_000

// A player is behind the controls of "life view". One goroutine does all its work.
type player struct {
	*Window
	editor   editor
	requests chan func()

	playing bool
	speed   int64
	due     time.Time // when to advance next
}

// View lets the user play and edit a grid, until they quit.
func View(ctx context.Context, settings Settings, title string, grid *bitgrid.Grid) (err error) {
	p := &player{editor: editor{take: take{title: title, grid: grid, origin: grid.Generation()}}, requests: make(chan func()), speed: 10}
	if p.Window, err = Open(ctx, settings, ModeView, title, grid, p.request); err != nil {
		return err
	}
	defer p.Close()
	p.Update(func(s *State) { s.Speed, s.Patterns, s.Clickable = p.speed, pattern.Builtins(), true })
	p.Announce()
	for {
		var tick <-chan time.Time
		if p.playing {
			tick = time.After(time.Until(p.due))
		}
		select {
		case request := <-p.requests:
			request()
		case <-tick:
			p.playOn()
		case <-p.ctx.Done():
			return nil
		}
	}
}

// request has the player's goroutine obey a command.
func (p *player) request(command Command) error {
	answer := make(chan error, 1)
	select {
	case p.requests <- func() { answer <- p.obey(command) }:
		return <-answer
	case <-time.After(time.Minute):
		return errors.New("the game is too busy")
	}
}

func (p *player) obey(command Command) error {
	switch command.Do {
	case "play": // or pause
		p.setPlaying(!p.playing, "")
	case "step":
		p.setPlaying(false, "")
		p.advance(1)
	case "speed":
		if command.Speed < 1 || command.Speed > topSpeed {
			return fmt.Errorf("the speed must be from 1 to %d generations a second", topSpeed)
		}
		p.speed, p.due = command.Speed, time.Now()
		p.Update(func(s *State) { s.Speed = p.speed })
	case "click":
		row, column := command.Cells[0][0], command.Cells[0][1]
		return p.Change(func(grid *bitgrid.Grid) error { return draw(grid, command.Cells, !grid.Cell(row, column).Alive()) })
	case "draw":
		return p.Change(func(grid *bitgrid.Grid) error { return draw(grid, command.Cells, command.Alive) })
	case "clear":
		return p.retake(p.editor.clear, false)
	case "reset":
		return p.retake(p.editor.reset, false)
	case "undo":
		return p.retake(p.editor.undo, false)
	case "pattern":
		return p.retake(func() error { return p.editor.loadBuiltin(p.ctx, command.Name) }, true)
	case "quit":
		p.end()
	default:
		return ErrNotHere
	}
	return nil
}

// retake pauses, and shows the grid that a change to the editor leaves it with.
func (p *player) retake(change func() error, newScene bool) error {
	if err := change(); err != nil {
		return err
	}
	p.setPlaying(false, "")
	p.Show(p.editor.title, p.editor.grid, newScene)
	return nil
}

func (p *player) setPlaying(playing bool, message string) {
	p.playing, p.due = playing, time.Now()
	p.Update(func(s *State) { s.Playing, s.Message = playing, message })
}

// frame is about how long the engine works before the page is told.
const frame = 20 * time.Millisecond

// playOn advances one generation at a speed that eyes can follow. Above that, it
// advances all that are due, or as many as the engine does between two frames.
func (p *player) playOn() {
	const followable = 20
	start, n := time.Now(), int64(1)
	if p.speed > followable {
		n = max(int64((start.Sub(p.due)+frame).Seconds()*float64(p.speed)), 1)
	}
	if n > bitgrid.PassLength {
		n -= n % bitgrid.PassLength
	}
	p.due = p.due.Add(time.Duration(p.advance(n)) * time.Second / time.Duration(p.speed))
	if p.due.Before(start) {
		p.due = start // what the engine cannot keep up with is not owed
	}
}

// advance returns how many of n generations there was time for. It pauses if there is no way on.
func (p *player) advance(n int64) (advanced int64) {
	var static bool
	err := p.Change(func(grid *bitgrid.Grid) error {
		return p.editor.advance(func() (err error) {
			from := grid.Generation()
			static, err = grid.AdvanceWatching(p.ctx, n, bitgrid.Watch{Static: true, Within: 2 * frame})
			advanced = grid.Generation() - from
			return err
		})
	})
	if err != nil {
		p.setPlaying(false, "Paused "+err.Error()+".")
	} else if static {
		p.setPlaying(false, "Nothing changes any more.")
	}
	return advanced
}
