package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid/batch"
	"lifeboard/cmd/internal/cli"
	"lifeboard/cmd/internal/report"
)

type batchJob struct {
	cli.Job
	seeds cli.Seeds
	csv   bool
}

// oneRunFlags are the flags of "life run" that name one run's file.
var oneRunFlags = map[string]string{"output": "o", "stats": "", "every": "", "checkpoint": "", "checkpoint-every": "", "resume": ""}

func batchCommand() *cobra.Command {
	var job batchJob
	command := &cobra.Command{
		Use:   "batch [FILE...] -n GENERATIONS",
		Short: "Run many universes on all cores, and print a line for each",
		Long: `Run many universes on all cores, and print a line for each.

The lines come in the order of the files or seeds, each as soon as it can. A bad
file gets a line with an error, the rest still run, and the exit status is 1.`,
		Example: `  life batch patterns/*.rle -n 1000
  life batch --size 64 --random 0.37 --seeds 1-100000 -n 10000 --stop cycle --csv`,
		RunE: job.run,
	}
	job.AddLimitFlags(command)
	addSeedsFlag(command, &job.seeds)
	flags := command.Flags()
	flags.BoolVar(&job.csv, "csv", false, "print a table, with a header")
	flags.Bool("json", false, "print a line of JSON for each (the default)")
	for name, short := range oneRunFlags {
		flags.StringP(name, short, "", "")
		flags.Lookup(name).Hidden = true
	}
	return command
}

func (j *batchJob) validate(command *cobra.Command, files []string) error {
	given := command.Flags().Changed
	for name := range oneRunFlags {
		if given(name) {
			return cli.Usagef("--%s is about the file of one run; use it with 'life run'", name)
		}
	}
	if err := exclusive(command, [2]string{"csv", "json"}, [2]string{"seed", "seeds"}); err != nil {
		return err
	}
	if given("seeds") && j.Density == nil {
		return cli.Usagef("--seeds needs --random")
	}
	if err := j.Validate(command, files); err != nil {
		return err
	}
	return cli.NeedGenerations(command)
}

func (j *batchJob) run(command *cobra.Command, files []string) (err error) {
	if err := j.validate(command, files); err != nil {
		return err
	}
	if err := j.CheckMemory(); err != nil {
		return err
	}
	if j.Density != nil {
		cli.WarnIfOnTiles(j.Config(), cli.Warner(command))
	}
	tasks := tasksOf(j.Source, j.seeds, files, cli.Warner(command))
	options := batch.Options{Config: j.Config(), Generations: j.Options.Generations, Stop: j.Options.Stop, NoHash: j.Options.NoHash}
	lines := report.Lines{To: command.OutOrStdout(), CSV: j.csv, Soups: j.Density != nil}
	// Printing blocks for as long as a pipe is full, and a signal must not wait for it.
	_, err = cli.Abandon(command.Context(), func() (any, error) { return nil, batch.Run(command.Context(), tasks, options, lines.Print) })
	if err != nil || lines.Failed == 0 {
		return err
	}
	return fmt.Errorf("%s failed; the lines with an error say why", cli.Counted(lines.Failed, "run"))
}
