package viewer

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
	"lifeboard/cmd/internal/cli"
	"lifeboard/cmd/internal/editor"
)

// executeEdit executes the commands that change cells, or the pattern that is about to be placed.
func (p *player) executeEdit(c Command) error {
	e := p.editor
	switch c.Do {
	case "click":
		return p.edit(func() error { return e.Draw(c.Cells, !p.grid.Cell(c.Cells[0][0], c.Cells[0][1]).Alive(), 0) })
	case "draw":
		if c.Stroke != 0 {
			defer p.delayPlay(strokePause)
		}
		return p.edit(func() error { return e.Draw(c.Cells, c.Alive, c.Stroke) })
	case "stroke-goes-on":
		p.delayPlay(strokePause)
		return nil
	case "stroke-ends":
		p.delayPlay(editPause)
		return nil
	case "erase":
		return p.edit(func() error { return e.Erase(p.areaOf(c.Box)) })
	case "place":
		return p.edit(func() error { return e.Place(c.Cells[0][0], c.Cells[0][1]) })
	case "hold":
		return p.holdBuiltin(c.Name)
	case "adopt":
		return p.pauseFor(e.Adopt)
	case "lift":
		return p.pauseFor(func() error { return e.Lift(p.areaOf(c.Box)) })
	case "turn":
		return p.change(e.Turn)
	case "flip":
		return p.change(e.Mirror)
	case "drop":
		return p.change(func() error { e.Drop(); return nil })
	case "clear":
		return p.pauseFor(e.Clear)
	case "reset":
		return p.pauseFor(e.Reset)
	case "undo":
		return p.pauseFor(e.Undo)
	case "redo":
		return p.pauseFor(e.Redo)
	case "recall":
		return p.pauseFor(e.Recall)
	case "pattern":
		return p.replaceWithBuiltin(c.Name)
	case "reopen":
		return p.pauseFor(func() error { return p.openBuiltin(p.builtin, pattern.Options{}) })
	case "new":
		return p.pauseFor(func() error { return p.openNew(c.New) })
	}
	return ErrNotHere
}

// areaOf returns a box, or for none the one around the live cells as they are now.
func (p *player) areaOf(b box) bitgrid.Rect {
	return cmp.Or(bitgrid.Rect(b), p.grid.LiveBounds())
}

// Play waits after an edit, and during a stroke, so that all of it is drawn on one generation.
// A page says each second that its stroke goes on, so play is not held up by one that has been closed.
const editPause, strokePause = 300 * time.Millisecond, 3 * time.Second

func (p *player) delayPlay(by time.Duration) {
	if p.playing {
		p.resume = time.Now().Add(by)
		p.restartClock()
	}
}

// edit makes a change that play goes on from.
func (p *player) edit(do func() error) error {
	if p.goal != 0 || !p.playing {
		return p.pauseFor(do)
	}
	p.delayPlay(editPause)
	return p.change(do)
}

// pauseFor makes a change, and pauses unless it fails.
func (p *player) pauseFor(do func() error) error {
	err := p.change(do)
	if err == nil {
		p.setPlaying(false, "")
	}
	return err
}

// replaceWithBuiltin puts a built-in pattern on a grid like the present one. If its own rule is another, it offers to open it in that.
func (p *player) replaceWithBuiltin(name string) error {
	like := p.grid.Config()
	if err := p.pauseFor(func() error {
		return p.openBuiltin(name, pattern.Options{Rows: like.Rows, Columns: like.Columns, Rule: &like.Rule, Edges: &like.Edges})
	}); err != nil {
		return err
	}
	if note := noteOnRule(bitgrid.Rule{}, like.Rule); note != "" { // all are of Life
		p.builtin = name
		p.Update(func(s *State) { s.Message, s.Offer = note, "reopen" })
	}
	return nil
}

func (p *player) openBuiltin(name string, options pattern.Options) error {
	builtin, err := pattern.FindBuiltin(name)
	if err != nil {
		return err
	}
	options.Engine = p.engine
	err = p.editor.Make(builtin.Name, func() (*bitgrid.Grid, error) {
		loaded, err := builtin.Load(p.ctx, options)
		if err != nil {
			return nil, err
		}
		return loaded.Grid, nil
	})
	if errors.Is(err, pattern.ErrNoRoom) {
		return fmt.Errorf("this grid has no room for the %s", builtin.Name)
	}
	return err
}

func (p *player) holdBuiltin(name string) error {
	builtin, err := pattern.FindBuiltin(name)
	if err != nil {
		return err
	}
	loaded, err := builtin.Load(p.ctx, pattern.Options{Engine: p.engine})
	if err != nil {
		return err
	}
	return p.change(func() error { return p.editor.Hold(builtin.Name, loaded.Grid) })
}

// A form is the dialog for a new universe, as it was typed.
type form struct {
	Size    string `json:"size"`
	Edges   string `json:"edges"`
	Rule    string `json:"rule"`
	Density string `json:"density"` // "" or "none" for no soup
	Seed    string `json:"seed"`
}

func (f form) parse() (config bitgrid.Config, soup bitgrid.Soup, err error) {
	field := func(name string, fault error) {
		if err == nil && fault != nil {
			err = fmt.Errorf("%s: %w", name, fault)
		}
	}
	var fault error
	field("edges", config.Edges.UnmarshalText([]byte(f.Edges)))
	config.Rule, fault = bitgrid.ParseRule(cmp.Or(strings.TrimSpace(f.Rule), "Life"))
	field("rule", fault)
	if density := strings.TrimSpace(f.Density); density != "" && !strings.EqualFold(density, "none") {
		soup.Density, fault = cli.ParseDensity(density)
		field("density", fault)
	}
	soup.Seed, fault = cli.ParseSeed(cmp.Or(strings.TrimSpace(f.Seed), "1"))
	field("seed", fault)
	if config.Edges != bitgrid.Open || soup.Density > 0 {
		size, fault := cli.ParseSize(f.Size)
		field("size", fault)
		config.Rows, config.Columns = size.Rows, size.Columns
	}
	return config, soup, err
}

// SoupTitle returns the name of a soup.
func SoupTitle(soup bitgrid.Soup) string {
	return fmt.Sprintf("Soup %d at density %v", soup.Seed, soup.Density)
}

func (p *player) openNew(f form) error {
	config, soup, err := f.parse()
	if err != nil {
		return err
	}
	config.Engine = p.engine
	empty, err := bitgrid.New(config)
	if err != nil {
		return err
	}
	if soup.Density == 0 {
		p.editor.Open(editor.Untitled, empty)
		return nil
	}
	if err := empty.CheckMemory(bitgrid.Rect{Rows: config.Rows, Columns: config.Columns}); err != nil {
		return err // before the history is given up for it in vain
	}
	return p.editor.Make(SoupTitle(soup), func() (*bitgrid.Grid, error) { return bitgrid.NewSoup(p.editor.Monitor.Context(), config, soup) })
}
