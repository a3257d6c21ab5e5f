package main

import (
	"context"
	"fmt"
	"iter"
	"os"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/run"
	"lifeboard/cmd/internal/batch"
	"lifeboard/cmd/internal/cli"
)

type batchJob struct {
	cli.Job
	seeds batch.Seeds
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
	cli.Flag(command, &job.seeds, "seeds", "FIRST-LAST", batch.ParseSeeds, "a soup for each of these seeds, such as 1-1000 or 3,7,20-29")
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
	switch {
	case given("csv") && given("json"):
		return cli.Usagef("give either --csv or --json")
	case given("seeds") && given("seed"):
		return cli.Usagef("give either --seed or --seeds")
	case given("seeds") && j.Density == nil:
		return cli.Usagef("--seeds needs --random")
	}
	if err := j.Validate(command, files); err != nil {
		return err
	}
	return cli.NeedGenerations(command)
}

func (j *batchJob) tasks(files []string) iter.Seq[batch.Task] {
	return func(yield func(batch.Task) bool) {
		switch {
		case j.seeds != nil:
			j.seeds.Tasks(yield)
		case j.Builtin != nil:
			yield(batch.Task{File: j.Builtin.Name})
		case j.Density != nil:
			yield(batch.Task{Seed: j.Seed})
		}
		for _, file := range files {
			info, err := os.Stat(file)
			if !yield(batch.Task{File: file, Once: file == "-" || err == nil && !info.Mode().IsRegular()}) {
				return
			}
		}
	}
}

func (j *batchJob) run(command *cobra.Command, files []string) (err error) {
	if err := j.validate(command, files); err != nil {
		return err
	}
	if err := j.CheckMemory(); err != nil {
		return err
	}
	b := batch.Batch{Run: func(ctx context.Context, task batch.Task, engine bitgrid.Engine) (run.Summary, error) {
		source, options := j.Source, j.Options
		source.Seed, source.Engine = task.Seed, engine
		options.Soup = source.Soup()
		var file []string
		if len(files) > 0 {
			file = []string{task.File}
		}
		start, err := source.Load(ctx, file, cli.Warner(command))
		if err != nil {
			return run.Summary{}, err
		}
		summary, err := run.Run(ctx, start.Grid, options)
		return summary, cli.Advise(err)
	}}
	if b.Engine, err = bitgrid.Resolve(j.Engine); err != nil {
		return err
	}
	for range j.tasks(files) {
		if b.Abreast++; b.Abreast == b.Engine.Workers {
			break
		}
	}
	lines := batch.Lines{To: command.OutOrStdout(), CSV: j.csv, Soups: j.Density != nil}
	// Printing blocks for as long as a pipe is full, and a signal must not wait for it.
	_, err = cli.Abandon(command.Context(), func() (any, error) { return nil, b.Each(command.Context(), j.tasks(files), lines.Print) })
	if err != nil || lines.Failed == 0 {
		return err
	}
	return fmt.Errorf("%s failed; the lines with an error say why", cli.Counted(lines.Failed, "run"))
}
