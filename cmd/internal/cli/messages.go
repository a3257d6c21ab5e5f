package cli

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid/pattern"
)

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

// Printable replaces the characters that a terminal could take for commands, in a file's text or name.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}

// Endings lists the formats that can be written, each after a prefix.
func Endings(prefix, separator string) string {
	var endings []string
	for _, format := range pattern.Writable() {
		endings = append(endings, prefix+string(format))
	}
	return strings.Join(endings, separator)
}
