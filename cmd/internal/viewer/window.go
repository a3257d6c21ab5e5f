// Package viewer shows a grid in a browser: one embedded page, and the server on
// loopback behind it. The engine does all stepping, and the page asks for the
// cells that are on its screen whenever it is ready to draw them.
package viewer

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	"lifeboard/bitgrid"
)

// A Mode is the command that a window belongs to. It decides the page's controls.
type Mode string

// The modes.
const (
	ModeGraphic Mode = "graphic"
	ModeView    Mode = "view"
	ModeLab     Mode = "lab"
)

// Delay is how long the assignments show each generation.
const Delay = 200 * time.Millisecond

// FirstLook is how long the start of a game is shown.
const FirstLook = 1500 * time.Millisecond

// longestAbsence is how long a page may be away, as in a reload, before a window that
// has no Quit button takes it for closed.
const longestAbsence = 10 * time.Second

// A Window serves one grid to any number of pages.
type Window struct {
	settings Settings
	address  string
	server   *http.Server
	mux      *http.ServeMux
	ctx      context.Context
	end      context.CancelFunc
	execute  func(context.Context, Command) error

	cells sync.RWMutex // guards these two
	grid  *bitgrid.Grid
	clip  *bitgrid.Grid // a pattern that is about to be placed, if there is one

	painter painter

	mu      sync.Mutex // guards the rest
	state   State
	changed chan struct{} // closed and replaced when the state changes
	pages   int
	turns   []chan struct{} // of the pages that listen now, the oldest first
	rested  time.Time       // when a turn last ended
	opened  chan struct{}   // closed when the first page opens
	absence *time.Timer

	tasks     context.Context // of all that have been asked for since Stop was last pressed
	stopTasks context.CancelFunc
}

// Open starts to serve a grid. It hands what users do in the page to execute, which
// may be called by several goroutines at once.
func Open(ctx context.Context, settings Settings, mode Mode, title string, grid *bitgrid.Grid, execute func(context.Context, Command) error) (*Window, error) {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", settings.Port))
	if system, ok := errors.AsType[*os.SyscallError](err); ok {
		err = system.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot listen on port %d: %w; give another --port, or none to get a free one", settings.Port, err)
	}
	token := rand.Text()
	w := &Window{
		settings: settings, address: fmt.Sprintf("http://%s/%s/", listener.Addr(), token), execute: execute, grid: grid,
		state: State{Mode: mode, Title: title}, changed: make(chan struct{}), opened: make(chan struct{}),
	}
	w.ctx, w.end = context.WithCancel(ctx)
	w.tasks, w.stopTasks = context.WithCancel(w.ctx)
	w.refresh()
	w.addRoutes(mode)
	w.server = &http.Server{Handler: guard(token, w.mux), ReadHeaderTimeout: longestAbsence, ErrorLog: log.New(io.Discard, "", 0)}
	go func() {
		_ = w.server.Serve(listener) // it fails only when it is closed
		w.end()
	}()
	return w, nil
}

// Context ends when the window should close.
func (w *Window) Context() context.Context { return w.ctx }

// Close tells the pages that the game is over, and stops serving.
func (w *Window) Close() {
	w.Update(func(s *State) { s.Closed = true })
	w.end()
	w.awaitResting()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second/2)
	defer cancel()
	if w.server.Shutdown(ctx) != nil {
		_ = w.server.Close() // a page is too slow to be told
	}
}

// Change runs a function that changes the grid, and tells the pages.
func (w *Window) Change(change func(*bitgrid.Grid) error) error {
	w.cells.Lock()
	defer w.cells.Unlock()
	defer w.refresh()
	return change(w.grid)
}

// Show replaces the grid, which the pages fit to their canvas.
func (w *Window) Show(title string, grid *bitgrid.Grid) {
	w.cells.Lock()
	defer w.cells.Unlock()
	w.grid = grid
	w.refresh(func(s *State) { s.Title, s.History, s.Scene = title, nil, s.Scene+1 })
}
