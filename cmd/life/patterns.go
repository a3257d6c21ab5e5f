package main

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid/pattern"
	"lifeboard/cmd/internal/cli"
)

func patternsCommand() *cobra.Command {
	var objects bool
	command := &cobra.Command{
		Use:   "patterns",
		Short: "List the built-in patterns, which --pattern uses in place of a file",
		Example: `  life patterns
  life patterns --objects
  life view --pattern gosper-gun`,
		Args:              cli.Arguments(0, 0, "none"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			listed := pattern.Builtins()
			if objects {
				listed = pattern.CommonObjects()
			}
			table := tabwriter.NewWriter(command.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, builtin := range listed {
				fmt.Fprintf(table, "%s\t%s\n", builtin.Name, builtin.Description)
			}
			return table.Flush()
		},
	}
	command.Flags().BoolVar(&objects, "objects", false, "list the hundred commonest objects, which --pattern takes too, with their apgcodes")
	return command
}
