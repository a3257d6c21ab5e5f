package viewer

import (
	"context"
	"fmt"
	"io"
	"sync/atomic"
	"time"
)

// A task is an action that may take long. Once it has, the pages are shown its progress, and the end of its request stops it.
// A quick one is always finished, so that a stroke is kept even if its page is closed.
type task struct {
	ctx         context.Context
	done, total atomic.Int64 // with no total, done counts bytes
	end         func()
}

// longTask is the time after which a task counts as long, and between reports of its progress.
const longTask = 200 * time.Millisecond

// begin begins a task, whose name is a word such as "Saving".
func (w *Window) begin(request context.Context, name string) *task {
	ctx, stop := context.WithCancel(w.ctx)
	over, reported := make(chan struct{}), make(chan struct{})
	t := &task{ctx: ctx, end: func() { close(over); <-reported; stop() }}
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
