// Package cli holds what the commands share: their flags, their messages, and
// the way they start and end.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"unicode"

	"github.com/spf13/cobra"
)

// version is set by the linker in release builds.
var version string

// Exit statuses, besides 0 and those of signals.
const (
	Failed = 1
	Usage  = 2
)

// An Exit is an error that says how the command ends. Without a cause, it ends
// in silence.
type Exit struct {
	Status int
	Cause  error
}

func (e *Exit) Error() string { return fmt.Sprint(e.Cause) }

func (e *Exit) Unwrap() error { return e.Cause }

var negativeArgument = regexp.MustCompile(`^unknown shorthand flag: .* in (-\d+)$`)

type usageError struct{ error }

// Usagef returns an error in how a command was called.
func Usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Main runs a command, reports any error, and returns the exit status.
func Main(root *cobra.Command) int {
	ctx, stop := signalContext()
	defer stop()
	// The heap is nearly all cells, which the collector never scans or frees. At
	// its usual setting it would let as much again in garbage pile up.
	debug.SetGCPercent(10)
	// This is never touched and takes no memory, but keeps collections rare while
	// the heap is small.
	defer runtime.KeepAlive(make([]byte, 64<<20))

	root.Version, root.SilenceErrors, root.SilenceUsage = findVersion(), true, true
	root.SetVersionTemplate("{{.Name}} {{.Version}}\n")
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		if number := negativeArgument.FindStringSubmatch(err.Error()); number != nil {
			return fmt.Errorf("%s is neither a flag nor a usable number", number[1])
		}
		return err
	})
	started := false // until then, every error is cobra's, and about usage
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	command, err := root.ExecuteContextC(ctx)

	status := Failed
	exit, hasStatus := errors.AsType[*Exit](err)
	_, misused := errors.AsType[usageError](err)
	switch {
	case err == nil, errors.Is(err, context.Canceled), closedPipe(err):
		status = 0
	case misused || !started:
		Say(command, "%s", strings.Join(strings.Fields(err.Error()), " "))
		fmt.Fprintf(command.ErrOrStderr(), "Run '%s --help' for usage.\n", command.CommandPath())
		status = Usage
	case hasStatus:
		status = exit.Status
		if exit.Cause != nil {
			Say(command, "%v", err)
		}
	default:
		Say(command, "%v", err)
	}
	if caught, ok := errors.AsType[*Exit](context.Cause(ctx)); ok && (status == 0 || errors.Is(err, context.Canceled)) {
		return caught.Status
	}
	return status
}

// closedPipe reports whether the reader of standard output has gone.
func closedPipe(err error) bool {
	failure, ok := errors.AsType[*os.PathError](err)
	return ok && failure.Path == os.Stdout.Name() && errors.Is(err, syscall.EPIPE)
}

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

// Say prints a line on standard error, in the command's name.
func Say(command *cobra.Command, format string, args ...any) {
	fmt.Fprintf(command.ErrOrStderr(), "%s: %s\n", command.Root().Name(), Printable(fmt.Sprintf(format, args...)))
}

// Warner returns a function that prints warnings.
func Warner(command *cobra.Command) func(string) {
	return func(warning string) { Say(command, "warning: %s", warning) }
}

// Named returns the name of a file, or that of the stream that "-" stands for.
func Named(file, stream string) string {
	if file == "-" {
		return stream
	}
	return file
}

// Printable keeps text from a file, or its name, from commanding a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}

func findVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return info.Main.Version
	}
	return version
}
