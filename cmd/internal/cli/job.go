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
	Meter   Meter
	resume  string
	json    bool
}

// AddLimitFlags adds the flags that say which universe runs, and until when.
func (j *Job) AddLimitFlags(command *cobra.Command) {
	Flag(command, &j.Options.Generations, "generations,n", "N", ParseCount, "how many generations to advance")
	Flag(command, &j.Options.Stop, "stop", "static|cycle|never", parseText[run.Stop], "what ends a run early (default static)")
	AddMaxPopulationFlag(command, &j.Options.MaxPopulation)
	j.Source.AddFlags(command)
	command.Flags().BoolVar(&j.Options.NoHash, "no-hash", false, "leave out the hash, which visits every live cell")
	command.Flags().BoolVar(&j.Options.Hash, "hash", false, "compute the hash even after a jump to a huge pattern")
	command.MarkFlagsMutuallyExclusive("hash", "no-hash")
}

// AddFlags adds every flag of a job.
func (j *Job) AddFlags(command *cobra.Command) {
	j.AddLimitFlags(command)
	j.AddFlipFlag(command)
	flags := command.Flags()
	flags.StringArrayVarP(&j.Options.Outputs, "output", "o", nil, "write the last generation to `FILE`, as its name implies: "+Endings(".", ", ")+" or .png; or animate the samples in a .gif; may be given several times")
	j.AddSampleFlags(command, "write the generation and population of each sample to `FILE`, as CSV")
	flags.StringVar(&j.Options.Frames, "frames", "", "write a raw PBM of each sample to `FILE`, or to an .npy an array of T × H × W; with -, the summary goes to standard error")
	AddCropFlag(command, &j.Options.Crop)
	flags.StringVar(&j.Options.Checkpoint, "checkpoint", "", "keep the run in `FILE`, a .pbm, .rle or .mc, for --resume")
	Flag(command, &j.Options.CheckpointEvery, "checkpoint-every", "TIME", parseInterval, "how often to save the checkpoint (default 10m)")
	flags.StringVar(&j.resume, "resume", "", "go on with the run in the checkpoint `FILE`")
	flags.BoolVar(&j.json, "json", false, "print the summary as one line of JSON")
	j.Meter.AddFlag(command)
}

// AddSampleFlags adds --stats, and the flags that say which generations it samples.
func (j *Job) AddSampleFlags(command *cobra.Command, statsUsage string) {
	command.Flags().StringVar(&j.Options.Stats, "stats", "", statsUsage)
	command.Flags().BoolVar(&j.Options.Activity, "activity", false, "add to those the births and deaths in the step into each sample")
	Flag(command, &j.Options.Every, "every", "K", Whole[int64](1, math.MaxInt64), "generations between samples (default 1)")
	Flag(command, &j.Options.PerDecade, "per-decade", "N", Whole(1, 1000), "take N samples in each tenfold of the generations, in place of --every")
	command.MarkFlagsMutuallyExclusive("every", "per-decade")
}

// ValidateSamples checks those flags, given whether anything takes samples, and what would.
func (j *Job) ValidateSamples(command *cobra.Command, files []string, sampled bool, samplers string) error {
	given := command.Flags().Changed
	if given("stats") && (j.Options.Stats == "" || j.Options.Stats == "-") {
		return Usagef("--stats needs the name of a file")
	}
	if j.Options.Activity && j.Options.Stats == "" {
		return Usagef("--activity needs --stats")
	}
	for _, name := range []string{"every", "per-decade"} {
		if given(name) && !sampled {
			return Usagef("--%s needs %s", name, samplers)
		}
	}
	for _, file := range files {
		if overwrites(file, j.Options.Stats, j.Options.Frames, j.Options.Checkpoint) {
			return Usagef("statistics, frames and checkpoints cannot go to %s, which is the input", Named(file, "the file on standard input"))
		}
	}
	return nil
}

// NeedGenerations makes sure that the number of generations was given.
func NeedGenerations(command *cobra.Command) error {
	if !command.Flags().Changed("generations") {
		return Usagef("say how many generations with -n")
	}
	return nil
}

// validate finds flags that contradict each other, or that would have no effect.
func (j *Job) validate(command *cobra.Command, files []string) error {
	given, o := command.Flags().Changed, j.Options
	for name, paths := range map[string][]string{"output": o.Outputs, "checkpoint": {o.Checkpoint}, "resume": {j.resume}, "frames": {o.Frames}} {
		if given(name) && (slices.Contains(paths, "") || slices.Contains(paths, "-") && name != "frames") {
			return Usagef("--%s needs the name of a file", name)
		}
	}
	switch {
	case j.framesGoToOutput() && j.Engine.Cluster != nil:
		return Usagef("an MPI launcher takes standard output for text; give --frames a file or a named pipe")
	case j.framesGoToOutput() && outputOnTerminal():
		return Usagef("frames are not text; send standard output to a file, or to a program such as ffmpeg")
	case given("crop") && !given("output") && !given("frames"):
		return Usagef("--crop needs -o or --frames; the summary and --stats are of the whole grid")
	}
	animated := slices.ContainsFunc(o.Outputs, func(path string) bool { return strings.EqualFold(filepath.Ext(path), ".gif") })
	sampled := animated || o.Stats+o.Frames+o.Checkpoint+j.resume != ""
	if err := j.ValidateSamples(command, files, sampled, "--stats, --frames, or a .gif to write"); err != nil {
		return err
	}
	if j.resume != "" {
		for _, name := range strings.Fields("generations stop max-population flip catagolue symmetry pattern random seed size rule edges every per-decade checkpoint checkpoint-every") {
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
	if given("checkpoint-every") && o.Checkpoint == "" {
		return Usagef("--checkpoint-every needs --checkpoint")
	}
	return cmp.Or(j.Validate(command, files), NeedGenerations(command))
}

// stat describes a file, where "-" is a stream. A missing file is nil, and the same as no other.
func stat(path string, stream *os.File) os.FileInfo {
	info, _ := os.Stat(path)
	if path == "-" {
		info, _ = stream.Stat()
	}
	return info
}

// overwrites reports whether an input is a file that one of the outputs names too.
func overwrites(input string, outputs ...string) bool {
	in := stat(input, os.Stdin)
	return in != nil && in.Mode().IsRegular() && slices.ContainsFunc(outputs, func(output string) bool { return os.SameFile(in, stat(output, os.Stdout)) })
}

// Run runs the job on a file or, if there is none, on what the flags describe. It
// prints the summary, and reports whether the run got as far as having one.
func (j *Job) Run(command *cobra.Command, files []string) (summed bool, err error) {
	summary, err := j.run(command, files)
	if summary.Ending == "" {
		return false, err
	}
	if summary.Kernel == bitgrid.Interpreter {
		Warner(command)(InterpreterWarning)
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
	defer j.Meter.Clear()
	j.Meter.Beside(append([]string{options.Stats, options.Frames}, options.Outputs...)...)
	options.Soup = j.Soup()
	if !j.Silent {
		options.Progress = func(p run.Progress) {
			j.Meter.Show(p.Elapsed, float64(p.Done), float64(p.Total), "generation", p.Generation)
		}
	}
	options.Warn = j.Meter.Warn
	if j.resume != "" {
		options.Checkpoint = j.resume
		summary, err = run.Resume(command.Context(), j.Engine, options)
		WarnIfOnTiles(bitgrid.Config{Rows: summary.Rows, Columns: summary.Columns, Edges: summary.Edges, Rule: summary.Rule, Engine: j.Engine}, options.Warn)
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

func (j *Job) framesGoToOutput() bool {
	return j.Options.Frames == "-" || j.Options.Frames != os.DevNull && os.SameFile(stat(j.Options.Frames, nil), stat("-", os.Stdout))
}

// print prints a summary in the form that the flags ask for.
func (j *Job) print(command *cobra.Command, summary run.Summary) error {
	out := command.OutOrStdout()
	if j.framesGoToOutput() {
		out = command.ErrOrStderr()
	}
	if j.json {
		return json.NewEncoder(out).Encode(summary)
	}
	_, err := fmt.Fprint(out, describeSummary(summary))
	return err
}
