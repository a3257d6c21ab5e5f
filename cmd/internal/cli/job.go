package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/run"
)

// A Job is the flags of a headless run.
type Job struct {
	Source
	Options run.Options
	Silent  bool // shows no progress
	resume  string
	json    bool
	meter   Meter
}

// AddLimitFlags adds the flags that say which universe runs, and until when.
func (j *Job) AddLimitFlags(command *cobra.Command) {
	Flag(command, &j.Options.Generations, "generations,n", "N", ParseCount, "how many generations to advance")
	Flag(command, &j.Options.Stop, "stop", "static|cycle|never", ParseText[run.Stop], "what ends a run early (default static)")
	j.Source.AddFlags(command)
	command.Flags().BoolVar(&j.Options.NoHash, "no-hash", false, "leave out the hash, which visits every live cell")
}

// AddFlags adds every flag of a job.
func (j *Job) AddFlags(command *cobra.Command) {
	j.AddLimitFlags(command)
	flags := command.Flags()
	flags.StringVarP(&j.Options.Output, "output", "o", "", "write the last generation to `FILE`, as its name implies: "+Endings(".", ", ")+" or .png; or animate all in a .gif")
	flags.StringVar(&j.Options.Stats, "stats", "", "write generations and their populations to `FILE`, as CSV")
	Flag(command, &j.Options.Every, "every", "K", Whole[int64](1, math.MaxInt64), "generations between rows of --stats, or frames of a .gif (default 1)")
	flags.StringVar(&j.Options.Checkpoint, "checkpoint", "", "keep the run in `FILE`, a .pbm, .rle or .mc, for --resume")
	Flag(command, &j.Options.CheckpointEvery, "checkpoint-every", "TIME", parseInterval, "how often to save the checkpoint (default 10m)")
	flags.StringVar(&j.resume, "resume", "", "go on with the run in the checkpoint `FILE`")
	flags.BoolVar(&j.json, "json", false, "print the summary as one line of JSON")
	j.meter.AddFlag(command)
}

// NeedGenerations makes sure that the number of generations was given.
func NeedGenerations(command *cobra.Command) error {
	if !command.Flags().Changed("generations") {
		return Usagef("say how many generations with -n")
	}
	return nil
}

// validate finds flags that contradict each other, or that nothing would heed.
func (j *Job) validate(command *cobra.Command, files []string) error {
	given, o := command.Flags().Changed, j.Options
	for _, name := range []string{"output", "stats", "checkpoint", "resume"} {
		if file := command.Flags().Lookup(name).Value.String(); given(name) && (file == "" || file == "-") {
			return Usagef("--%s needs the name of a file", name)
		}
	}
	if j.resume != "" {
		for _, name := range strings.Fields("generations stop pattern random seed size rule edges every checkpoint checkpoint-every") {
			if given(name) {
				return Usagef("--%s cannot be given with --resume: the checkpoint decides it", name)
			}
		}
		if len(files) > 0 {
			return Usagef("give either a FILE or --resume")
		}
		_, err := bitgrid.Resolve(j.Engine)
		return err
	}
	switch {
	case len(files) > 0 && overwrites(files[0], o.Stats, o.Checkpoint):
		return Usagef("the statistics and the checkpoint cannot go to %s, which is the input", Named(files[0], cmp.Or(o.Stats, o.Checkpoint)))
	case o.Stop == run.StopCycle && o.Checkpoint != "":
		return Usagef("--stop cycle cannot be used with --checkpoint")
	case given("checkpoint-every") && o.Checkpoint == "":
		return Usagef("--checkpoint-every needs --checkpoint")
	case given("every") && o.Stats+o.Checkpoint == "" && !strings.EqualFold(filepath.Ext(o.Output), ".gif"):
		return Usagef("--every needs --stats, or a .gif to write")
	}
	if err := j.Validate(command, files); err != nil {
		return err
	}
	return NeedGenerations(command)
}

// overwrites reports whether an input is a file that one of the outputs names too.
func overwrites(input string, outputs ...string) bool {
	in, err := os.Stat(input)
	if input == "-" {
		in, err = os.Stdin.Stat()
	}
	return err == nil && in.Mode().IsRegular() && slices.ContainsFunc(outputs, func(output string) bool {
		out, _ := os.Stat(output) // a missing file is the same as no other
		return os.SameFile(in, out)
	})
}

// Run runs the job on a file or, if there is none, on what the flags describe. It
// prints the summary, and reports whether the run got as far as having one.
func (j *Job) Run(command *cobra.Command, files []string) (summed bool, err error) {
	summary, err := j.run(command, files)
	if summary.Ending == "" {
		return false, err
	}
	unprinted := j.print(command, summary)
	if errors.Is(err, context.Canceled) {
		Say(command, "%v", err) // an interruption alone would pass in silence
	}
	return true, cmp.Or(err, unprinted)
}

func (j *Job) run(command *cobra.Command, files []string) (summary run.Summary, err error) {
	if err := j.validate(command, files); err != nil {
		return summary, err
	}
	options := j.Options
	options.Abort = Protect(command)
	defer j.meter.Clear()
	options.Soup = j.Soup()
	if !j.Silent {
		options.Progress = func(p run.Progress) {
			j.meter.Show(p.Elapsed, float64(p.Done), float64(p.Total), "generation", p.Generation)
		}
	}
	options.Warn = func(warning string) {
		j.meter.Clear()
		Warner(command)(warning)
	}
	if j.resume != "" {
		options.Checkpoint = j.resume
		summary, err = run.Resume(command.Context(), j.Engine, options)
		WarnIfOnTiles(bitgrid.Config{Edges: summary.Edges, Engine: j.Engine}, options.Warn)
		return summary, err
	}

	if options.Soup != nil {
		if err := options.Check(j.Config()); err != nil {
			return summary, err
		}
	}
	start, err := j.Load(command.Context(), files, options.Warn)
	if err != nil {
		return summary, err
	}
	return run.Run(command.Context(), start.Grid, options)
}

// print prints a summary in the form that the flags ask for.
func (j *Job) print(command *cobra.Command, summary run.Summary) error {
	if j.json {
		return json.NewEncoder(command.OutOrStdout()).Encode(summary)
	}
	_, err := fmt.Fprint(command.OutOrStdout(), Describe(summary))
	return err
}
