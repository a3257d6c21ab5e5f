// Package cli holds what the commands share: their flags, their messages, and
// the way they start and end.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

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
		Say(command, "%s", strings.Join(strings.Fields(strings.Replace(err.Error(), "\n\nDid you mean this?", "; did you mean", 1)), " "))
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

func findVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return info.Main.Version
	}
	return version
}
