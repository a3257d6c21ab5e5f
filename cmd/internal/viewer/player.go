package viewer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
	"lifeboard/cmd/internal/cli"
	"lifeboard/cmd/internal/editor"
)

// topSpeed, in generations a second, stands for as fast as the engine can go.
const topSpeed = 1_000_000_000

// A player is behind the controls of "life view". One goroutine does all its work.
type player struct {
	*Window
	engine   bitgrid.Engine
	editor   *editor.Editor
	requests chan func()

	playing bool
	goal    int64 // the generation that play is going to, or 0
	speed   int64
	due     time.Time // when to advance next
	resume  time.Time // play waits until then, for an edit
	builtin string    // the pattern that was last put on the grid
}

// View lets the user play and edit a grid, until they quit. Its engine must be shared.
func View(ctx context.Context, settings Settings, title string, grid *bitgrid.Grid) (err error) {
	p := &player{engine: grid.Config().Engine, editor: editor.New(title, grid), requests: make(chan func()), speed: 10}
	execute := func(ctx context.Context, command Command) error {
		return p.request(ctx, cmp.Or(taskNames[command.Do], "Working"), func(*task) error { return p.execute(command) })
	}
	if p.Window, err = Open(ctx, settings, ModeView, title, grid, execute); err != nil {
		return err
	}
	defer p.Close()
	p.route(map[string]handler{"POST /open": p.serveOpen, "POST /paste": p.servePaste, "GET /copy": p.serveCopy, "GET /save": p.serveSave})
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

var taskNames = map[string]string{"erase": "Erasing", "turn": "Turning", "flip": "Flipping", "place": "Placing", "lift": "Picking up", "new": "Making"}

// request has the player's goroutine do a task.
func (p *player) request(ctx context.Context, name string, do func(*task) error) error {
	answer, untilStop := make(chan error, 1), p.untilStop()
	work := func() {
		t, idle := p.begin(untilStop, ctx, name), p.editor.Monitor
		p.editor.Monitor = t
		err := do(t)
		t.end()
		p.editor.Monitor = idle
		answer <- err
	}
	select {
	case p.requests <- work:
		return <-answer
	case <-untilStop.Done():
	}
	if p.ctx.Err() != nil {
		return errors.New("the game has ended")
	}
	return context.Canceled
}

func (p *player) execute(command Command) error {
	switch command.Do {
	case "play": // or pause
		p.setPlaying(!p.playing, "")
	case "pause":
		p.setPlaying(false, "")
	case "step":
		p.setPlaying(false, "")
		p.advance(1)
		p.editor.Pause()
	case "go":
		return p.goTo(command.Generation)
	case "speed":
		if command.Speed < 1 || command.Speed > topSpeed {
			return fmt.Errorf("the speed must be from 1 to %d generations a second", topSpeed)
		}
		p.speed = command.Speed
		p.restartClock()
		p.Update(func(s *State) { s.Speed = p.speed })
	case "saved":
		p.editor.Saved(command.Drawing)
		p.Update(func(s *State) { s.Unsaved = p.editor.Unsaved() })
	case "quit":
		if command.Anyway || !p.editor.Unsaved() {
			p.end()
		}
	default:
		return p.executeEdit(command)
	}
	return nil
}

// change has the editor do something, and shows what that leaves.
func (p *player) change(do func() error) error {
	p.cells.Lock()
	defer p.cells.Unlock()
	e := p.editor
	err := do()
	held, from := e.Clip()
	replaced, otherClip := p.grid != e.Grid(), p.clip != held
	p.grid, p.clip = e.Grid(), held
	p.refresh(func(s *State) {
		s.Title, s.Scene, s.Unsaved = e.Title(), e.Scene(), e.Unsaved()
		s.Undos, s.Redos = e.Steps()
		if replaced {
			s.History, s.Replacements = nil, s.Replacements+1
		}
		if otherClip || replaced {
			s.Clip = clipOf(held, from, s)
		}
		if otherClip && s.Offer != "" { // it is about an earlier pattern
			s.Message, s.Offer = "", ""
		}
	})
	return err
}

// restartClock makes the next generation due as soon as play need not wait.
func (p *player) restartClock() { p.due = time.Now().Add(max(time.Until(p.resume), 0)) }

func (p *player) setPlaying(playing bool, message string) {
	p.playing, p.goal = playing, 0
	p.restartClock()
	p.editor.Pause()
	p.Update(func(s *State) { s.Playing, s.Going, s.Message, s.Offer = playing, false, message, "" })
}

// goTo begins to go to a generation, from a start if it has passed.
func (p *player) goTo(text string) error {
	goal, err := cli.ParseCount(text)
	if err != nil {
		return errors.New("give a whole number, such as 1000, 1e6 or 2^20, below 2^63")
	}
	p.setPlaying(false, "")
	if goal < p.grid.Generation() {
		err = p.change(func() error { return p.editor.Rewind(goal) })
	}
	if err != nil || goal == p.grid.Generation() {
		p.editor.Pause()
		return err
	}
	p.playing, p.goal = true, goal
	p.Update(func(s *State) {
		s.Playing, s.Going, s.Message = true, true, fmt.Sprintf("Going to generation %s.", cli.Grouped(goal))
	})
	return nil
}

// frame is about how long the engine works before the page is told.
const frame = 20 * time.Millisecond

// playOn advances one generation at a speed that eyes can follow. Above that, it
// advances all that are due, or as many as the engine does between two frames.
func (p *player) playOn() {
	const followable = 20
	if p.goal != 0 {
		if p.advance(p.goal - p.grid.Generation()); p.grid.Generation() == p.goal {
			p.setPlaying(false, "")
		}
		return
	}
	start, n := time.Now(), int64(1)
	if p.speed > followable {
		n = max(int64((start.Sub(p.due)+frame).Seconds()*float64(p.speed)), 1)
	}
	if n > bitgrid.PassLength {
		n -= n % bitgrid.PassLength
	}
	p.due = p.due.Add(time.Duration(p.advance(n)) * time.Second / time.Duration(p.speed))
	if p.due.Before(start) {
		p.due = start // what the engine cannot keep up with is dropped
	}
}

// advance returns how many of n generations there was time for. It pauses if there is no way on.
func (p *player) advance(n int64) (advanced int64) {
	var static bool
	from := p.grid.Generation()
	err := p.change(func() (err error) {
		static, err = p.editor.Advance(p.ctx, n, bitgrid.Watch{Static: p.goal == 0, Within: 2 * frame})
		return err
	})
	if err != nil {
		p.setPlaying(false, "Paused "+err.Error()+".")
	} else if static {
		p.setPlaying(false, "Nothing changes any more.")
	}
	return p.grid.Generation() - from
}
