package viewer

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"net/http"
	"os"
	"time"

	"lifeboard/bitgrid/pattern"
)

//go:embed page
var page embed.FS

// farthest bounds the coordinates in a request. Both Go and JavaScript can add
// up a few of them exactly.
const farthest = min(1<<50, math.MaxInt/4)

// A Command is something that a user did in the page.
type Command struct {
	Do    string   `json:"do"`
	Cells [][2]int `json:"cells"` // rows and columns; one for "click", and any number for "draw"
	Alive bool     `json:"alive"` // for "draw"
	Speed int64    `json:"speed"`
	Name  string   `json:"name"` // for "pattern"
}

// ErrNotHere is the answer to a command that a mode does not have.
var ErrNotHere = errors.New("this window cannot do that")

func (w *Window) routes() http.Handler {
	files, _ := fs.Sub(page, "page") // it is embedded
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.HandleFunc("GET /states", w.streamStates)
	for route, serve := range map[string]func(http.ResponseWriter, *http.Request) error{
		"GET /frame": w.serveFrame, "GET /save": w.serveFile, "POST /command": w.takeCommand,
	} {
		mux.HandleFunc(route, func(out http.ResponseWriter, r *http.Request) {
			if err := serve(out, r); err != nil {
				http.Error(out, err.Error(), http.StatusBadRequest)
			}
		})
	}
	return mux
}

// streamStates sends the newest state as a server-sent event whenever it has
// changed. A page counts as open for as long as it listens.
func (w *Window) streamStates(out http.ResponseWriter, r *http.Request) {
	defer w.arrive()()
	out.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprint(out, "retry: 500\n\n")
	for {
		state, changed := w.current()
		text, _ := json.Marshal(state) // it is plain data
		fmt.Fprintf(out, "data: %s\n\n", text)
		if http.NewResponseController(out).Flush() != nil || state.Closed {
			return
		}
		time.Sleep(time.Second / 100) // no screen needs them faster
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		}
	}
}

func (w *Window) takeCommand(out http.ResponseWriter, r *http.Request) error {
	var command Command
	if err := json.NewDecoder(http.MaxBytesReader(out, r.Body, 1<<20)).Decode(&command); err != nil {
		return fmt.Errorf("the command is not understood: %w", err)
	}
	if command.Do == "click" && len(command.Cells) != 1 {
		return errors.New("a click is on one cell")
	}
	for _, cell := range command.Cells {
		if min(cell[0], cell[1]) < -farthest || max(cell[0], cell[1]) > farthest {
			return errors.New("that cell is too far from the origin")
		}
	}
	return w.obey(command)
}

// serveFile sends the grid as RLE. That goes through a file, so that a slow
// download neither holds up the game nor takes memory.
func (w *Window) serveFile(out http.ResponseWriter, r *http.Request) error {
	file, err := os.CreateTemp("", "lifeboard-*.rle")
	if err != nil {
		return fmt.Errorf("cannot save: %w", err)
	}
	_ = os.Remove(file.Name()) // at once where that can be done, so that nothing is ever left
	defer func() { _, _ = file.Close(), os.Remove(file.Name()) }()
	w.cells.RLock()
	format := pattern.RLE
	if format.CheckCells(w.grid) != nil {
		format = pattern.Macrocell
	}
	name := fmt.Sprintf("generation-%d.%s", w.grid.Generation(), format)
	err = format.Write(r.Context(), file, w.grid)
	w.cells.RUnlock()
	if err != nil {
		return fmt.Errorf("cannot save: %w", err)
	}
	out.Header().Set("Content-Type", "application/x-life")
	out.Header().Set("Content-Disposition", "attachment; filename="+name)
	http.ServeContent(out, r, name, time.Time{}, file)
	return nil
}
