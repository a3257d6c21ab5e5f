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

FILE is a pattern in any format, or - for standard input. Without one,
--pattern names a built-in one, or --size and --random make a soup.`,
		Example: `  life run --size 16384 --random 0.5 -n 1000
  life run X-pattern.init -n 100 --json
  life run --pattern acorn -n 1000 --every 10 -o acorn.gif --stats acorn.csv
  life run --size 512 --random 0.5 -n 500 --frames - | ffmpeg -f pbm_pipe -i - soup.mp4
  life run --size 64 --random 0.37 -n 100000 --stop cycle
  life run --size 100000 --random 0.5 -n 1000000 --checkpoint soup.pbm
  life run --resume soup.pbm`,
		Args: cli.Arguments(0, 1, "at most one FILE; life batch runs several"),
		RunE: func(command *cobra.Command, files []string) error {
			_, err := job.Run(command, files)
			return err
		},
	}
	job.AddFlags(command)
	job.AddCatagolueFlags(command)
	return command
}
