package safefile

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"
)

// stallLimit is how long a pipe may stall once a run has been told to end.
const stallLimit = time.Second

// givenUp is the error of writing that an interruption has cut short.
type givenUp struct{}

func (givenUp) Error() string { return "it was interrupted" }
func (givenUp) Unwrap() error { return context.Canceled }

type outlastedKey struct{}

// Outlast returns a context for saving work. It ends some time after ctx does, or
// when abort is closed. A pipe that stalls is still given up soon after ctx ends.
func Outlast(ctx context.Context, grace time.Duration, abort <-chan struct{}) (context.Context, context.CancelFunc) {
	saving, cancel := context.WithCancel(context.WithValue(context.WithoutCancel(ctx), outlastedKey{}, ctx))
	go func() {
		defer cancel()
		stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
		defer stop()
		select {
		case <-abort:
		case <-saving.Done():
		}
	}()
	return saving, cancel
}

// untilStalled calls a function that may block for ever on a pipe. Once ctx
// has ended, it waits at most stallLimit for the function to return.
func untilStalled[T any](ctx context.Context, wait func() (T, error)) (T, error) {
	if outlasted, ok := ctx.Value(outlastedKey{}).(context.Context); ok {
		ctx = outlasted
	}
	var result, none T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = wait()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return result, err
	case <-time.After(stallLimit):
		return none, givenUp{}
	}
}

// A Stream writes to a pipe or a device. Once its context has ended, it gives up for good on one that stalls.
type Stream struct {
	Context context.Context
	To      io.Writer
	stalled atomic.Bool
}

func (s *Stream) Write(text []byte) (written int, err error) {
	const piece = 1 << 16 // so that a slow reader is not taken for none
	if s.stalled.Load() {
		return 0, givenUp{}
	}
	for written < len(text) && err == nil {
		part, n := text[written:min(len(text), written+piece)], 0
		n, err = untilStalled(s.Context, func() (int, error) { return s.To.Write(part) })
		written += n
	}
	s.stalled.Store(errors.Is(err, context.Canceled))
	return written, err
}
