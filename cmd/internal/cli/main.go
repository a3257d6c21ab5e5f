// Package cli holds what the commands share: their flags, their messages, and
// the way they start and end.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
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
	misuse = 2
)

// An Exit is an error that says how the command ends. Without a cause, it ends
// in silence.
type Exit struct {
	Status int
	Cause  error
}

func (e *Exit) Error() string { return fmt.Sprint(e.Cause) }

func (e *Exit) Unwrap() error { return e.Cause }

var exclusiveFlags = regexp.MustCompile(`^if any flags in the group \[(\S+) (\S+)\] are set .*`)

var negativeArgument = regexp.MustCompile(`^unknown shorthand flag: .* in (-\d+)$`)

type usageError struct{ error }

// Usagef returns an error in how a command was called.
func Usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Main runs a command, reports any error, and returns the status for [Quit].
func Main(root *cobra.Command) int {
	ctx, stop := listen()
	defer stop()
	tuneCollector()

	root.Version, root.SilenceErrors, root.SilenceUsage = findVersion(), true, true
	root.SetVersionTemplate("{{.Name}} {{.Version}}\n")
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		if number := negativeArgument.FindStringSubmatch(err.Error()); number != nil {
			return fmt.Errorf("%s is neither a flag nor a usable number", number[1])
		}
		return err
	})
	started := false // until then, every error is cobra's, and about usage
	root.PersistentPreRun = func(command *cobra.Command, _ []string) {
		started = command.ValidateFlagGroups() == nil
		if !command.DisableFlagParsing { // as in shell completion
			warnOfRepeats(command, os.Args[1:])
		}
	}
	command, err := root.ExecuteContextC(ctx)

	status := Failed
	exit, hasStatus := errors.AsType[*Exit](err)
	_, misused := errors.AsType[usageError](err)
	switch {
	case err == nil, errors.Is(err, context.Canceled):
		status = 0
	case closedPipe(err):
		status = statusAfter(syscall.SIGPIPE)
	case misused || !started:
		err = errors.New(exclusiveFlags.ReplaceAllString(err.Error(), "give either --$1 or --$2"))
		Say(command, "%s", strings.Join(strings.Fields(strings.Replace(err.Error(), "\n\nDid you mean this?", "; did you mean", 1)), " "))
		fmt.Fprintf(command.ErrOrStderr(), "Run '%s --help' for usage.\n", command.CommandPath())
		status = misuse
	case hasStatus:
		status = exit.Status
		if exit.Cause != nil {
			Say(command, "%v", Advise(err))
		}
	default:
		Say(command, "%v", Advise(err))
	}
	if caught, ok := errors.AsType[signalled](context.Cause(ctx)); ok && (status == 0 || closedPipe(err)) {
		return statusAfter(caught.Signal)
	}
	return status
}

// closedPipe reports whether the reader of standard output has gone.
func closedPipe(err error) bool {
	failure, ok := errors.AsType[*os.PathError](err)
	return ok && failure.Path == os.Stdout.Name() && errors.Is(err, syscall.EPIPE)
}

// findVersion returns the version that the linker set or, failing that, the commit.
func findVersion() string {
	info, ok := debug.ReadBuildInfo()
	if version != "" || !ok {
		return version
	}
	settings := map[string]string{}
	for _, setting := range info.Settings {
		settings[setting.Key] = setting.Value
	}
	commit := fmt.Sprintf("%.7s", settings["vcs.revision"])
	if settings["vcs.modified"] == "true" {
		commit += "-dirty"
	}
	return cmp.Or(commit, info.Main.Version)
}
