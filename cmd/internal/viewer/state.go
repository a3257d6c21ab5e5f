package viewer

import (
	"fmt"
	"slices"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
)

// A State is all that a page shows besides cells. page/server.js declares it too.
type State struct {
	Mode         Mode   `json:"mode"`
	Title        string `json:"title"`
	Message      string `json:"message"`        // what is going on, or what to do next
	Task         string `json:"task,omitempty"` // the progress of a long action
	Serial       int64  `json:"serial"`         // rises with every change of the state
	Closed       bool   `json:"closed"`
	Scene        int    `json:"scene"`        // changes when the universe is another one
	Replacements int    `json:"replacements"` // changes when the grid is replaced, as by Reset
	Version      int64  `json:"version"`      // changes when cells may have

	Rule       bitgrid.Rule  `json:"rule"`
	Edges      bitgrid.Edges `json:"edges"`
	Rows       int           `json:"rows"` // 0 with open edges
	Columns    int           `json:"columns"`
	Live       box           `json:"live"` // around the live cells
	Generation int64         `json:"generation,string"`
	Population int64         `json:"population,string"` // as digits, which JavaScript does not round

	History  [][2]int64        `json:"history,omitempty"` // recent generations and their populations
	Playing  bool              `json:"playing"`
	Going    bool              `json:"going"` // to some generation
	Speed    int64             `json:"speed"` // generations a second
	Patterns []pattern.Builtin `json:"patterns,omitempty"`

	Undos   int   `json:"undos"`
	Redos   int   `json:"redos"`
	Unsaved bool  `json:"unsaved"`
	Clip    *clip `json:"clip,omitempty"` // a pattern that is about to be placed

	Offer       string `json:"offer,omitempty"` // a command that gets a button: "skip", "replay" or "reopen"
	Clickable   bool   `json:"clickable"`
	StartButton bool   `json:"startButton"` // whether the lower left cell is one
}

type box struct {
	Top     int `json:"top"`
	Left    int `json:"left"`
	Rows    int `json:"rows"`
	Columns int `json:"columns"`
}

type clip struct {
	Rows    int    `json:"rows"`
	Columns int    `json:"columns"`
	Version int64  `json:"version"`
	From    box    `json:"from,omitzero"` // its place, if it is being moved
	Note    string `json:"note,omitempty"`
}

// clipOf describes one that is held over the universe of a state.
func clipOf(grid *bitgrid.Grid, from bitgrid.Rect, s *State) *clip {
	if grid == nil {
		return nil
	}
	return &clip{grid.Config().Rows, grid.Config().Columns, s.Version, box(from), noteOnRule(grid.Config().Rule, s.Rule)}
}

// noteOnRule says so if a pattern's own rule is not the one that it is put under.
func noteOnRule(own, under bitgrid.Rule) string {
	if own == under {
		return ""
	}
	return fmt.Sprintf("It is a pattern of the rule %v, which only Open keeps.", own)
}

const historyLength = 240

// Update changes the state, and tells the pages.
func (w *Window) Update(change func(*State)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change(&w.state)
	w.state.Serial++
	close(w.changed)
	w.changed = make(chan struct{})
}

// current returns the state, and a channel that closes once it is out of date.
func (w *Window) current() (State, <-chan struct{}) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.state, w.changed
}

// refresh brings the state up to date with the grid, which the caller has locked,
// after any other changes.
func (w *Window) refresh(changes ...func(*State)) {
	config, generation, population, live := w.grid.Config(), w.grid.Generation(), w.grid.Population(), w.grid.LiveBounds()
	w.Update(func(s *State) {
		s.Version++
		s.Rule, s.Edges, s.Rows, s.Columns = config.Rule, config.Edges, config.Rows, config.Columns
		for _, change := range changes {
			change(s)
		}
		s.Generation, s.Population, s.Live = generation, population, box(live)

		// The history is made anew, as pages may still be reading the old one.
		past := slices.DeleteFunc(slices.Clone(s.History), func(point [2]int64) bool { return point[0] >= generation })
		past = append(past, [2]int64{generation, population})
		s.History = past[max(0, len(past)-historyLength):]
	})
}
