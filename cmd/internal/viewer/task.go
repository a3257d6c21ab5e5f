package viewer

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"time"
)

// A task is an action that may take long. Once it has, the pages are shown its progress, and the end of its request stops it.
// A quick one outlasts its request, so that a stroke is kept even if its page is closed.
type task struct {
	ctx         context.Context
	began       time.Time
	done, total atomic.Int64 // with no total, done counts bytes
	end         func()
}

// longTask is the time after which a task counts as long, and between reports of its progress.
const longTask = 200 * time.Millisecond

// untilStop returns a context that ends when Stop is next pressed, on any page.
func (w *Window) untilStop() context.Context {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.tasks
}

// serveStop stops all tasks, also those that wait for their turn. The answer to each says whether that came in time.
func (w *Window) serveStop(http.ResponseWriter, *http.Request) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stopTasks()
	w.tasks, w.stopTasks = context.WithCancel(w.ctx)
	return nil
}

// begin begins a task, whose name is a word such as "Saving".
func (w *Window) begin(untilStop, request context.Context, name string) *task {
	ctx, stop := context.WithCancel(untilStop)
	over, reported := make(chan struct{}), make(chan struct{})
	t := &task{ctx: ctx, began: time.Now(), end: func() { close(over); <-reported; stop() }}
	go func() {
		defer close(reported)
		for shown := false; ; shown = true {
			select {
			case <-over:
				if shown {
					w.Update(func(s *State) { s.Task = "" })
				}
				return
			case <-time.After(longTask):
			}
			if w.Update(func(s *State) { s.Task = name + "…" + t.progress() }); request.Err() != nil {
				stop()
			}
		}
	}()
	return t
}

func (t *task) progress() string {
	switch done, total := t.done.Load(), t.total.Load(); {
	case total > 0:
		return fmt.Sprintf(" %.0f%%", min(100*float64(done)/float64(total), 100))
	case done >= 1e6:
		return fmt.Sprintf(" %d MB", done/1e6)
	case time.Since(t.began) >= time.Second:
		return fmt.Sprintf(" %d s", time.Since(t.began)/time.Second)
	}
	return ""
}

// Context implements [editor.Monitor].
func (t *task) Context() context.Context { return t.ctx }

// Progress implements [editor.Monitor].
func (t *task) Progress(done, total int64) {
	t.done.Store(done)
	t.total.Store(total)
}

// Write counts bytes, until the task is stopped.
func (t *task) Write(bytes []byte) (int, error) {
	t.done.Add(int64(len(bytes)))
	return len(bytes), t.ctx.Err()
}

// A watchedFile is a file whose reading is the progress of a task.
type watchedFile struct {
	*io.SectionReader
	task *task
}

func (f watchedFile) Read(bytes []byte) (int, error) {
	n, err := f.SectionReader.Read(bytes)
	f.task.Progress(f.task.done.Load()+int64(n), f.Size())
	return n, err
}
