package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// signalContext ends on SIGINT or SIGTERM, with the exit status as its cause. A
// second Ctrl-C is no longer caught, and ends the process at once.
func signalContext() (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		select {
		case caught := <-signals:
			signal.Reset(os.Interrupt)
			cancel(&Exit{Status: map[os.Signal]int{os.Interrupt: 130, syscall.SIGTERM: 143}[caught]})
		case <-ctx.Done():
		}
	}()
	return ctx, func() { cancel(nil) }
}

// Abandon runs work that may block on a terminal or a pipe and has nothing to
// clean up. If ctx ends first, it leaves the work behind.
func Abandon[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var result, none T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
