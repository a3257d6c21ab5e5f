package main

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid/pattern"
	"lifeboard/cmd/internal/cli"
)

func patternsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "patterns",
		Short: "List the built-in patterns, which --pattern uses in place of a file",
		Example: `  life patterns
  life view --pattern gosper-gun`,
		Args:              cli.Arguments(0, 0, "none"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			table := tabwriter.NewWriter(command.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, builtin := range pattern.Builtins() {
				fmt.Fprintf(table, "%s\t%s\n", builtin.Name, builtin.Description)
			}
			return table.Flush()
		},
	}
}
