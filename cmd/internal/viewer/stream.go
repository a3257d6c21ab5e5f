package viewer

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"
)

// streamStates sends the newest state as a server-sent event whenever it has
// changed. A page counts as open for as long as it listens.
func (w *Window) streamStates(out http.ResponseWriter, r *http.Request) error {
	defer w.arrive()()
	turnOver := w.takeTurn()
	defer w.endTurn(turnOver)
	out.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(out, "retry: %d\n\n", rest.Milliseconds())
	for {
		state, changed := w.current()
		text, _ := json.Marshal(state) // it is plain data
		fmt.Fprintf(out, "data: %s\n\n", text)
		if flushed := http.NewResponseController(out).Flush() == nil; !flushed || state.Closed {
			return nil
		}
		time.Sleep(time.Second / 100) // no screen needs them faster
		select {
		case <-changed:
		case <-turnOver:
			fmt.Fprint(out, "event: rest\ndata:\n\n") // the browser comes back by itself
			return nil
		case <-r.Context().Done():
			return nil
		}
	}
}

// mostStreams leaves half of the six connections that a browser has to one server for frames
// and commands. More pages than that take turns, and rest in between.
const mostStreams, rest = 3, time.Second / 2

// takeTurn ends the oldest turn if there are too many, and returns a channel that closes when this one is over.
func (w *Window) takeTurn() chan struct{} {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.turns) >= mostStreams && !w.state.Closed {
		close(w.turns[0])
		w.turns, w.rested = w.turns[1:], time.Now()
	}
	turn := make(chan struct{})
	w.turns = append(w.turns, turn)
	return turn
}

func (w *Window) endTurn(turn chan struct{}) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.turns = slices.DeleteFunc(w.turns, func(other chan struct{}) bool { return other == turn })
}

// awaitResting gives the pages that rest the time to come back, and so to hear that the game is over.
func (w *Window) awaitResting() {
	w.mu.Lock()
	back := w.rested.Add(4 * rest)
	w.mu.Unlock()
	time.Sleep(time.Until(back))
}

// Watched reports whether a page is open.
func (w *Window) Watched() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.pages > 0
}

// Opened closes when the first page opens.
func (w *Window) Opened() <-chan struct{} { return w.opened }

// arrive counts a page as open until leave is called.
func (w *Window) arrive() (leave func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.absence == nil {
		w.absence = time.AfterFunc(longestAbsence, func() {
			w.settings.Say("the page was closed")
			w.end()
		})
		close(w.opened)
	}
	w.absence.Stop()
	w.pages++
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.pages--
		if w.pages == 0 && w.state.Mode != ModeView {
			w.absence.Reset(longestAbsence)
		}
	}
}
