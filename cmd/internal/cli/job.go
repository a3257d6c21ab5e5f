package cli

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid/run"
)

// A Job is the flags of a headless run.
type Job struct {
	Source
	Options  run.Options
	json     bool
	progress time.Duration
}

// AddLimitFlags adds the flags that say which universe runs, and until when.
func (j *Job) AddLimitFlags(command *cobra.Command) {
	Flag(command, &j.Options.Generations, "generations,n", "N", ParseCount, "how many generations to advance")
	Flag(command, &j.Options.Stop, "stop", "static|cycle|never", ParseText[run.Stop], "what ends a run early (default static)")
	j.Source.AddFlags(command)
}

// AddFlags adds every flag of a job.
func (j *Job) AddFlags(command *cobra.Command) {
	j.AddLimitFlags(command)
	flags := command.Flags()
	flags.StringVarP(&j.Options.Output, "output", "o", "", "write the last generation to `FILE`, in the format that its name implies")
	flags.BoolVar(&j.json, "json", false, "print the summary as one line of JSON")
	Flag(command, &j.progress, "progress", "TIME", parseInterval, "print progress as plain lines this often, such as 60s")
}

// NeedGenerations makes sure that the number of generations was given.
func NeedGenerations(command *cobra.Command) error {
	if !command.Flags().Changed("generations") {
		return Usagef("say how many generations with -n")
	}
	return nil
}

// Run runs the job on a file, or on the soup if there is none.
func (j *Job) Run(command *cobra.Command, files []string) (run.Summary, error) {
	if err := j.Validate(command, files); err != nil {
		return run.Summary{}, err
	}
	if err := NeedGenerations(command); err != nil {
		return run.Summary{}, err
	}
	options := j.Options
	if options.Soup = j.Soup(); options.Soup != nil {
		if err := options.Check(j.Config()); err != nil {
			return run.Summary{}, err
		}
	}
	start, err := j.Load(command.Context(), files, Warner(command))
	if err != nil {
		return run.Summary{}, err
	}

	meter := &meter{to: command.ErrOrStderr(), interval: j.progress, start: time.Now()}
	defer meter.clear()
	options.Progress = meter.show
	options.Warn = func(warning string) {
		meter.clear()
		Warner(command)(warning)
	}
	summary, err := run.Run(command.Context(), start.Grid, options)
	return summary, Advise(err)
}

// Print prints a summary in the form that the flags ask for.
func (j *Job) Print(command *cobra.Command, summary run.Summary) error {
	if j.json {
		return json.NewEncoder(command.OutOrStdout()).Encode(summary)
	}
	_, err := fmt.Fprint(command.OutOrStdout(), Describe(summary))
	return err
}
