package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/batch"
	"lifeboard/bitgrid/pattern"
	"lifeboard/bitgrid/run"
	"lifeboard/cmd/internal/cli"
	"lifeboard/cmd/internal/report"
)

type batchJob struct {
	cli.Job
	lists
	csv    bool
	output string
}

// oneRunFlags are the flags of "life run" that are about one run's files.
var oneRunFlags = []string{"frames", "crop", "checkpoint", "checkpoint-every", "resume"}

func batchCommand() *cobra.Command {
	var job batchJob
	command := &cobra.Command{
		Use:   "batch [FILE...] -n GENERATIONS",
		Short: "Run many universes on all cores, and print a line for each",
		Long: `Run many universes on all cores, and print a line for each.

Each rule runs on each size. There it runs each file, or each density with each
seed. The lines come in that order, each as soon as it can. A bad file gets a
line with an error, the rest still run, and the exit status is 1.

An .npy or .npz of N × H × W, given as the only file, is a stack of N universes.`,
		Example: `  life batch patterns/*.rle -n 1000 --rules Life,HighLife
  life batch --size 64 --random 0.1,0.2,0.3 --seeds 1-1000 -n 10000 --stop cycle --csv
  life batch --size 1024 --random 0.5 --seeds 1-50 -n 10000 --stats decay.csv --per-decade 10
  life batch --rules-file rules.txt --sizes 64,128 --random 0.1 -n 1000 --max-population 5000
  life batch stack.npy -n 1 --edges torus -o next.npy`,
		RunE: job.run,
	}
	job.AddLimitFlags(command)
	job.addFlags(command, &job.Source)
	flags := command.Flags()
	flags.BoolVar(&job.csv, "csv", false, "print a table, with a header")
	flags.Bool("json", false, "print a line of JSON for each (the default)")
	flags.StringVarP(&job.output, "output", "o", "", "write the last generations of soups or a stack to `FILE`, an .npy of N × H × W; with --every, the samples, as N × T × H × W")
	job.AddSampleFlags(command, "write the populations of all universes to `FILE`, as one CSV table")
	job.Meter.AddFlag(command)
	command.MarkFlagsMutuallyExclusive("csv", "json")
	for _, name := range oneRunFlags {
		flags.String(name, "", "")
		flags.Lookup(name).Hidden = true
	}
	return command
}

var errNoArray = cli.Usagef("-o of a batch needs soups, or a stack of N × H × W as the only file; 'life run' writes one universe")

func (j *batchJob) validate(command *cobra.Command, files []string) error {
	given := command.Flags().Changed
	for _, name := range oneRunFlags {
		if given(name) {
			return cli.Usagef("--%s is about the file of one run; use it with 'life run'", name)
		}
	}
	switch {
	case given("output") && !strings.EqualFold(filepath.Ext(j.output), ".npy"):
		return cli.Usagef("-o of a batch is one array of all its universes, so its name must end in .npy; other formats are for one run")
	case given("output") && (len(files) > 1 || j.Builtin != nil):
		return errNoArray
	case given("output") && len(j.sizes) > 1:
		return cli.Usagef("the universes of an array are all of one size, so -o takes only one of the --sizes")
	}
	return cmp.Or(j.lists.validate(command, &j.Source, files), j.ValidateSamples(command, append([]string{j.rulesFile}, files...), j.Options.Stats+j.output != "", "--stats or -o"), j.Validate(command, files), cli.NeedGenerations(command))
}

func (j *batchJob) run(command *cobra.Command, files []string) (err error) {
	if err := cmp.Or(j.validate(command, files), j.CheckMemory()); err != nil {
		return err
	}
	if j.Density != nil {
		cli.WarnIfOnTiles(j.Config(), cli.Warner(command))
	}
	lines := report.Lines{To: command.OutOrStdout(), CSV: j.csv, Soups: j.Density != nil}
	j.Meter.BesideLines()
	j.Meter.Beside(j.Options.Stats)
	defer j.Meter.Clear()
	if j.output != "" {
		cli.Protect(command)
		lines.To = command.OutOrStdout()
	}
	// Printing blocks for as long as a pipe is full, and a signal must not wait for it.
	over := make(chan error, 1)
	_, err = cli.Abandon(command.Context(), func() (any, error) {
		err := j.runAll(command, files, &lines)
		over <- err
		return nil, err
	})
	if j.output != "" && (command.Context().Err() != nil || errors.Is(err, syscall.EPIPE)) {
		const cleanUpTime = time.Second / 4 // for the batch to remove its unfinished file
		select {
		case err = <-over:
		case <-time.After(cleanUpTime):
		}
		if err != nil {
			cli.Say(command, "%s is not written", cli.Printable(j.output))
		}
	}
	if err != nil || lines.Failed == 0 {
		return err
	}
	return fmt.Errorf("%s failed; the lines with an error say why", cli.Counted(lines.Failed, "run"))
}

// fit gives the batch's grid the size of a stack's universes.
func (j *batchJob) fit(stack *pattern.Stack, config *bitgrid.Config) error {
	if len(j.sizes) > 1 || config.Rows != 0 && (config.Rows != stack.Rows || config.Columns != stack.Columns) {
		return cli.Usagef("the universes of the stack are %dx%d, and cannot be given another size", stack.Rows, stack.Columns)
	}
	config.Rows, config.Columns, config.Edges = stack.Rows, stack.Columns, *cmp.Or(j.Source.Options().Edges, new(bitgrid.Hard))
	cli.WarnIfOnTiles(*config, j.Meter.Warn)
	return nil
}

func (j *batchJob) runAll(command *cobra.Command, files []string, lines *report.Lines) error {
	o := j.Options
	j.Engine = bitgrid.Share(j.Engine) // with a file that is loaded ahead
	options := batch.Options{
		Config: j.Config(), Generations: o.Generations, Stop: o.Stop, MaxPopulation: o.MaxPopulation, NoHash: o.NoHash, Hash: o.Hash,
		Stats: o.Stats, Activity: o.Activity, Every: o.Every, PerDecade: o.PerDecade, Output: j.output,
	}
	in := j.inputs(j.Source, files, j.Meter.Warn)
	tasks, total := in.tasks(j.all()), in.count()*j.settings()
	if len(files) == 1 {
		var warnings []string
		first := setting{rule: orZero(j.rules)[0], size: orZero(j.sizes)[0]}
		ahead, err := loadAhead(command.Context(), first.of(j.Source), files[0], func(warning string) { warnings = append(warnings, warning) })
		switch {
		case err == nil && ahead.Stack != nil:
			if err := j.fit(ahead.Stack, &options.Config); err != nil {
				ahead.Stack.Close()
				return err
			}
			tasks, total, lines.Stack = j.stackTasks(command.Context(), j.Source, files[0], ahead.Stack), total*float64(ahead.Stack.Count), true
		case j.output != "":
			return cmp.Or(err, errNoArray)
		case j.settings() == 1:
			tasks = loaded(files[0], first.task(), ahead, err)
			for _, warning := range warnings {
				j.Meter.Warn(warning)
			}
		case err == nil:
			ahead.Grid.Clear() // each setting loads it, with its share of the workers
		}
	}
	options.Universes = int64(min(total, 1<<62))
	var done atomic.Int64
	defer j.Meter.Follow(&done, total, "universe")()
	var interpreted sync.Once
	return batch.Run(command.Context(), tasks, options, func(results []batch.Outcome[run.Summary]) error {
		for i := range results {
			if results[i].Value.Kernel == bitgrid.Interpreter {
				interpreted.Do(func() { j.Meter.Warn(cli.InterpreterWarning) })
			}
		}
		done.Add(int64(len(results)))
		return j.Meter.MakeWay(func() error { return lines.Print(results) })
	})
}
