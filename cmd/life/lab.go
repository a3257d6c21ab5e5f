package main

import (
	"github.com/spf13/cobra"

	"lifeboard/cmd/internal/cli"
	"lifeboard/cmd/internal/lab"
	"lifeboard/cmd/internal/viewer"
)

func labCommand() *cobra.Command {
	var settings viewer.Settings
	delay := viewer.Delay
	command := &cobra.Command{
		Use:   "lab",
		Short: "Take a guided tour of three small games",
		Long: `Take a guided tour of three small games: the walker, the expander, and one that
you draw yourself. The questions are in the terminal and the grid is in a window.`,
		Example: `  life lab
  life lab --delay 50ms`,
		Args:              cli.Arguments(0, 0, "none"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			l, err := lab.Open(command.Context(), settings, delay)
			if err != nil {
				return err
			}
			defer l.Close()
			return l.Guide(command.InOrStdin(), command.OutOrStdout())
		},
	}
	cli.Flag(command, &delay, "delay", "TIME", cli.ParseTime, "how long to show each generation (default 0.2s)")
	settings.AddFlags(command)
	return command
}
