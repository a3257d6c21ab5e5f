package main

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid"
	"lifeboard/cmd/internal/cli"
)

func rulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "rules",
		Short: "List the rules that have a name, such as HighLife and Day & Night",
		Long: `List the rules that have a name, which --rule and files may use.

Any other two-state rule on the 3 × 3 block can be spelled out:

  B36/S23     born with 3 or 6 live neighbours, and survives with 2 or 3
  B2-a/S12    with Hensel's letters for how the neighbours lie
  B2/S34H     on six neighbours; V is for four
  MAP...      a whole table, in base64`,
		Example: `  life rules
  life view --size 512 --random 0.5 --rule 'Day & Night'`,
		Args:              cli.Arguments(0, 0, "none"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			table := tabwriter.NewWriter(command.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, name := range bitgrid.RuleNames() {
				rule, err := bitgrid.ParseRule(name)
				if err != nil {
					return err
				}
				fmt.Fprintf(table, "%s\t%v\n", name, rule)
			}
			return table.Flush()
		},
	}
}
