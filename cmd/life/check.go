package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/game"
	"lifeboard/cmd/internal/cli"
)

// As with cmp, 1 is a difference and 2 is trouble.
const statusDifferent, statusTrouble = 1, 2

func checkCommand() *cobra.Command {
	var source cli.Source
	var limit int64
	command := &cobra.Command{
		Use:   "check INIT RESULTS -n GENERATIONS",
		Short: "Compare a results file with the game that playlife would print",
		Long: `Compare a results file with the game that playlife would print.

As with cmp, the exit status is 0 if they agree, 1 if they differ and 2 on
trouble. Results that differ in layout alone agree, with a note on what would
make cmp silent. Either file may be - for standard input.`,
		Example: `  life check X-pattern.init my.results -n 10
  java PlayLife X-pattern.init 10 Text | life check X-pattern.init - -n 10`,
		Args: cli.Arguments(2, 2, "INIT and RESULTS"),
		RunE: func(command *cobra.Command, files []string) error {
			if err := cli.NeedGenerations(command); err != nil {
				return err
			}
			if files[0] == "-" && files[1] == "-" {
				return cli.Usagef("only one of the files can be standard input")
			}
			fixes, err := cli.Abandon(command.Context(), func() ([]string, error) { return check(command, &source, files, limit) })
			out, name := command.OutOrStdout(), cli.Printable(cli.Named(files[1], "standard input"))
			if difference, ok := errors.AsType[*game.Difference](err); ok {
				fmt.Fprintf(out, "%s differs at %v\n", name, difference)
				return &cli.Exit{Status: statusDifferent}
			}
			if err != nil {
				return &cli.Exit{Status: statusTrouble, Cause: err}
			}
			if len(fixes) > 0 {
				fmt.Fprintf(out, "%s agrees, but for its layout. To make cmp silent: %s.\n", name, strings.Join(fixes, "; "))
			}
			return nil
		},
	}
	cli.Flag(command, &limit, "generations,n", "N", cli.ParseCount, "the limit that the game was played to")
	source.AddSizeFlags(command)
	return command
}

func check(command *cobra.Command, source *cli.Source, files []string, limit int64) (fixes []string, err error) {
	start, err := source.Load(command.Context(), files[:1], cli.Warner(command))
	if err != nil {
		return nil, err
	}
	if start.Grid.Config().Edges == bitgrid.Open {
		return nil, fmt.Errorf("%s: the pattern has open edges, and a game needs a grid; give one with --size", files[0])
	}
	results := os.Stdin
	if files[1] != "-" {
		if results, err = os.Open(files[1]); err != nil {
			return nil, fmt.Errorf("%s: %w", files[1], errors.Unwrap(err))
		}
		defer results.Close()
	}
	return game.Check(command.Context(), start.Grid, limit, results)
}
