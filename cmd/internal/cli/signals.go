package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid/run"
)

// A signalled is the cause of a context that a signal has ended.
type signalled struct{ syscall.Signal }

func (s signalled) Error() string { return s.String() }

func statusAfter(caught syscall.Signal) int { return 128 + int(caught) }

// repeatTime is how long a signal counts as the one before it. Programs such as timeout
// send theirs twice, and a key may be pressed twice by accident.
const repeatTime = time.Second

// A listener turns signals into the end of a command. The first ends its context,
// and it saves. A later SIGINT or SIGTERM has it give that up, and if that takes
// long too, ends the process.
type listener struct {
	signals chan os.Signal
	abort   chan struct{}
}

type listenerKey struct{}

func listen() (context.Context, context.CancelFunc) {
	l := &listener{make(chan os.Signal, 8), make(chan struct{})}
	ctx, cancel := context.WithCancelCause(context.WithValue(context.Background(), listenerKey{}, l))
	signal.Notify(l.signals, syscall.SIGINT, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as nohup has it
		signal.Notify(l.signals, syscall.SIGHUP)
	}
	go func() {
		first, at := (<-l.signals).(syscall.Signal), time.Now()
		cancel(signalled{first})
		for again := range l.signals {
			if time.Since(at) > repeatTime && (again == syscall.SIGINT || again == syscall.SIGTERM) {
				break
			}
		}
		const abortTime = 2 * time.Second // for the command to give up saving, and end
		close(l.abort)
		time.Sleep(abortTime)
		Quit(statusAfter(first))
	}()
	return ctx, func() { cancel(nil) }
}

// Protect is for a command with work to save. From now on, a closed standard
// output or error ends it as a signal does, and not at once, and one that stalls
// cannot keep it from ending. The channel closes when the user gives up on the saving.
func Protect(command *cobra.Command) (abort <-chan struct{}) {
	ctx := command.Context()
	l := ctx.Value(listenerKey{}).(*listener)
	signal.Notify(l.signals, syscall.SIGPIPE)
	command.SetOut(run.Interruptible(ctx, command.OutOrStdout()))
	command.SetErr(run.Interruptible(ctx, command.ErrOrStderr()))
	return l.abort
}

// Quit ends the process with the status that [Main] returned.
func Quit(status int) {
	switch status {
	case statusAfter(syscall.SIGINT):
		dieOfCtrlC()
	case statusAfter(syscall.SIGPIPE):
		dieOfClosedPipe()
	}
	os.Exit(status)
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
