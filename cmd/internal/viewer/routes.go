package viewer

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"net/http"
)

//go:embed page
var page embed.FS

// farthest bounds the coordinates in a request. Both Go and JavaScript can add
// up a few of them exactly.
const farthest = min(1<<50, math.MaxInt/4)

// A Command is something that a user did in the page.
type Command struct {
	Do         string   `json:"do"`
	Cells      [][2]int `json:"cells"`   // rows and columns; one for "click" and "place", and any number for "draw"
	Alive      bool     `json:"alive"`   // for "draw"
	Stroke     int64    `json:"stroke"`  // the same for each "draw" that one Undo is to take back
	Anyway     bool     `json:"anyway"`  // for "quit", even with an unsaved drawing
	Drawing    int      `json:"drawing"` // for "saved"
	Speed      int64    `json:"speed"`
	Name       string   `json:"name"`       // for "pattern" and "hold"
	Box        box      `json:"box"`        // for "erase" and "lift", which with none take all the live cells
	Generation string   `json:"generation"` // for "go", as it was typed
	New        form     `json:"new"`
}

// ErrNotHere is the answer to a command that a mode does not have.
var ErrNotHere = errors.New("this window cannot do that")

// A handler's error goes to the page, as text.
type handler func(http.ResponseWriter, *http.Request) error

func (w *Window) addRoutes(mode Mode) {
	files, _ := fs.Sub(page, "page") // it is embedded
	w.mux = http.NewServeMux()
	w.mux.Handle("GET /", http.FileServerFS(files))
	w.route(map[string]handler{"GET /states": w.streamStates, "GET /frame": w.serveFrame, "POST /command": w.serveCommand, "POST /stop": w.serveStop})
	if mode != ModeView { // which adds its own
		w.route(map[string]handler{"GET /save": w.serveSave})
	}
}

func (w *Window) route(handlers map[string]handler) {
	for route, serve := range handlers {
		w.mux.HandleFunc(route, func(out http.ResponseWriter, r *http.Request) {
			err := serve(out, r)
			if errors.Is(err, context.Canceled) {
				err = errors.New("stopped")
			}
			if err != nil {
				http.Error(out, err.Error(), http.StatusBadRequest)
			}
		})
	}
}

func (w *Window) serveCommand(out http.ResponseWriter, r *http.Request) error {
	var command Command
	if err := json.NewDecoder(http.MaxBytesReader(out, r.Body, 1<<20)).Decode(&command); err != nil {
		return fmt.Errorf("the command is not understood: %w", err)
	}
	if (command.Do == "click" || command.Do == "place") && len(command.Cells) != 1 {
		return fmt.Errorf("a %s is on one cell", command.Do)
	}
	b := command.Box
	for _, cell := range append([][2]int{{b.Top, b.Left}, {b.Rows, b.Columns}}, command.Cells...) {
		if min(cell[0], cell[1]) < -farthest || max(cell[0], cell[1]) > farthest {
			return errors.New("that cell is too far from the origin")
		}
	}
	if err := w.execute(r.Context(), command); err != nil {
		return err
	}
	w.answer(out, "")
	return nil
}

// answer sends the state that a request has left, so that the page never acts on an older one, and any warning.
func (w *Window) answer(out http.ResponseWriter, warning string) {
	state, _ := w.current()
	out.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(out).Encode(map[string]any{"state": state, "warning": warning}) // a page that has gone needs none
}
