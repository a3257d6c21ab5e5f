package main

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/batch"
	"lifeboard/bitgrid/run"
	"lifeboard/cmd/internal/cli"
	"lifeboard/cmd/internal/report"
)

type batchJob struct {
	cli.Job
	lists
	csv bool
}

// oneRunFlags are the flags of "life run" that are about one run's files.
var oneRunFlags = map[string]string{"output": "o", "frames": "", "crop": "", "checkpoint": "", "checkpoint-every": "", "resume": ""}

func batchCommand() *cobra.Command {
	var job batchJob
	command := &cobra.Command{
		Use:   "batch [FILE...] -n GENERATIONS",
		Short: "Run many universes on all cores, and print a line for each",
		Long: `Run many universes on all cores, and print a line for each.

Each rule runs each file, or each density with each seed. The lines come in that
order, each as soon as it can. A bad file gets a line with an error, the rest
still run, and the exit status is 1.`,
		Example: `  life batch patterns/*.rle -n 1000 --rules Life,HighLife
  life batch --size 64 --random 0.1,0.2,0.3 --seeds 1-1000 -n 10000 --stop cycle --csv
  life batch --size 1024 --random 0.5 --seeds 1-50 -n 10000 --stats decay.csv --per-decade 10`,
		RunE: job.run,
	}
	job.AddLimitFlags(command)
	job.addFlags(command, &job.Source)
	flags := command.Flags()
	flags.BoolVar(&job.csv, "csv", false, "print a table, with a header")
	flags.Bool("json", false, "print a line of JSON for each (the default)")
	job.AddSampleFlags(command, "write the populations of all universes to `FILE`, as one CSV table")
	job.Meter.AddFlag(command)
	command.MarkFlagsMutuallyExclusive("csv", "json")
	command.MarkFlagsMutuallyExclusive("seed", "seeds")
	command.MarkFlagsMutuallyExclusive("rule", "rules")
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
	case given("seeds") && j.Density == nil:
		return cli.Usagef("--seeds needs --random")
	case len(j.rules) > 1 && slices.ContainsFunc(files, readsOnce):
		return cli.Usagef("a pipe can be read for only one of the --rules; save it to a file")
	}
	return cmp.Or(j.ValidateSamples(command, files, j.Options.Stats != "", "--stats"), j.Validate(command, files), cli.NeedGenerations(command))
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
	lines := report.Lines{To: command.OutOrStdout(), CSV: j.csv, Soups: j.Density != nil}
	j.Meter.BesideLines()
	j.Meter.Beside(j.Options.Stats)
	defer j.Meter.Clear()
	// Printing blocks for as long as a pipe is full, and a signal must not wait for it.
	_, err = cli.Abandon(command.Context(), func() (any, error) { return nil, j.runAll(command, files, &lines) })
	if err != nil || lines.Failed == 0 {
		return err
	}
	return fmt.Errorf("%s failed; the lines with an error say why", cli.Counted(lines.Failed, "run"))
}

func (j *batchJob) runAll(command *cobra.Command, files []string, lines *report.Lines) error {
	o := j.Options
	options := batch.Options{
		Config: j.Config(), Generations: o.Generations, Stop: o.Stop, NoHash: o.NoHash,
		Stats: o.Stats, Every: o.Every, PerDecade: o.PerDecade,
	}
	tasks, total := j.tasks(j.Source, files, j.Meter.Warn)
	var done atomic.Int64
	defer j.Meter.Follow(&done, total, "universe")()
	var interpreted sync.Once
	return batch.Run(command.Context(), tasks, options, func(results []batch.Outcome[run.Summary]) error {
		if slices.ContainsFunc(results, func(r batch.Outcome[run.Summary]) bool { return r.Value.Kernel == bitgrid.Interpreter }) {
			interpreted.Do(func() { j.Meter.Warn(cli.InterpreterWarning) })
		}
		done.Add(int64(len(results)))
		return j.Meter.MakeWay(func() error { return lines.Print(results) })
	})
}
