package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/game"
	"lifeboard/cmd/internal/cli"
	"lifeboard/cmd/internal/report"
)

// As with cmp, 1 is a difference and 2 is trouble.
var statusOf = map[string]int{report.Differs: 1, report.Trouble: 2}

type checkJob struct {
	source     cli.Source
	limit      int64
	never, csv bool
}

func checkCommand() *cobra.Command {
	var job checkJob
	command := &cobra.Command{
		Use:   "check INIT RESULTS... -n GENERATIONS",
		Short: "Compare results files with the game that playlife would print",
		Long: `Compare results files with the game that playlife would print.

Each of several files gets a verdict: same, layout, differs or error. Results
that differ in layout alone agree, with a note on what would make cmp silent.
Those that differ are told their first wrong cell, or that every cell is right.
As with cmp, the exit status is 0 if all agree, 1 if any differs and 2 on
trouble. One of the files may be - for standard input.`,
		Example: `  life check X-pattern.init my.results -n 10
  life check X-pattern.init handed-in/*.results -n 10 --csv > grades.csv
  java PlayLife X-pattern.init 10 Text | life check X-pattern.init - -n 10`,
		Args: cli.Arguments(2, math.MaxInt, "INIT and RESULTS"),
		RunE: job.run,
	}
	cli.Flag(command, &job.limit, "generations,n", "N", cli.ParseCount, "the limit that the game was played to")
	cli.AddGameStopFlag(command, &job.never)
	command.Flags().BoolVar(&job.csv, "csv", false, "print the verdicts as a table, with a header")
	job.source.AddSizeFlags(command)
	return command
}

func (j *checkJob) run(command *cobra.Command, files []string) error {
	if err := cli.NeedGenerations(command); err != nil {
		return err
	}
	if slices.Contains(files[slices.Index(files, "-")+1:], "-") {
		return cli.Usagef("only one of the files can be standard input")
	}
	status, err := cli.Abandon(command.Context(), func() (int, error) { return j.checkAll(command, files[0], files[1:]) })
	if err != nil {
		return &cli.Exit{Status: statusOf[report.Trouble], Cause: err}
	}
	if status != 0 {
		return &cli.Exit{Status: status}
	}
	return nil
}

// checkAll prints the verdicts, and returns the status of the worst.
func (j *checkJob) checkAll(command *cobra.Command, init string, files []string) (status int, err error) {
	ctx, out := command.Context(), command.OutOrStdout()
	start, err := j.source.Load(ctx, []string{init}, cli.Warner(command))
	if err != nil {
		return 0, err
	}
	if edges := start.Grid.Config().Edges; !edges.IsFinite() {
		return 0, fmt.Errorf("%s: the pattern has %v edges, and a game needs a grid; give one with --size", init, edges)
	}
	for i, file := range files {
		grid := start.Grid
		if i < len(files)-1 {
			if grid, err = grid.Clone(); err != nil {
				return 0, err
			}
		}
		verdict := report.Verdict{File: file}
		verdict.Report, verdict.Err = j.check(ctx, grid, file)
		if system, ok := errors.AsType[*fs.PathError](verdict.Err); ok {
			verdict.Err = system.Err // the verdict names the file
		}
		grid.Clear()
		switch {
		case ctx.Err() != nil:
			err = ctx.Err()
		case j.csv:
			err = verdict.PrintRow(out, i == 0)
		case len(files) > 1:
			err = verdict.PrintLine(out)
		default:
			err = printAlone(out, verdict)
		}
		if err != nil {
			return 0, err
		}
		kind, _, _ := verdict.Judge()
		status = max(status, statusOf[kind])
	}
	return status, nil
}

func (j *checkJob) check(ctx context.Context, grid *bitgrid.Grid, file string) (found game.Report, err error) {
	results := os.Stdin
	if file != "-" {
		if results, err = os.Open(file); err != nil {
			return found, err
		}
		defer results.Close()
	}
	return game.Grade(ctx, grid, j.limit, results, j.never)
}

// printAlone prints the verdict of the only file, as cmp would: nothing if it is the same.
func printAlone(out io.Writer, verdict report.Verdict) (err error) {
	name := cli.Printable(cli.Named(verdict.File, "standard input"))
	switch kind, _, message := verdict.Judge(); kind {
	case report.Differs:
		_, err = fmt.Fprintf(out, "%s differs at %s\n", name, message)
	case report.Layout:
		_, err = fmt.Fprintf(out, "%s agrees, but for its layout. To make cmp silent: %s.\n", name, message)
	case report.Trouble:
		err = fmt.Errorf("%s: %w", name, verdict.Err)
	}
	return err
}
