package main

import (
	"github.com/spf13/cobra"

	"lifeboard/cmd/internal/cli"
)

func runCommand() *cobra.Command {
	var job cli.Job
	command := &cobra.Command{
		Use:   "run [FILE] -n GENERATIONS",
		Short: "Run one universe headless, and print a summary",
		Long: `Run one universe headless, and print a summary.

FILE is a pattern in any format, or - for standard input. Without one, --size
and --random make a soup.`,
		Example: `  life run --size 16384 --random 0.5 -n 1000
  life run X-pattern.init -n 100 --json
  life run X-pattern.init --size 1000x2000 -n 100 -o last.rle`,
		Args: cli.Arguments(0, 1, "at most one FILE; life batch runs several"),
		RunE: func(command *cobra.Command, files []string) error {
			summary, err := job.Run(command, files)
			if err != nil {
				return err
			}
			return job.Print(command, summary)
		},
	}
	job.AddFlags(command)
	return command
}
