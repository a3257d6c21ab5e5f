package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"sync"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/batch"
	"lifeboard/bitgrid/objects"
	"lifeboard/cmd/internal/cli"
	"lifeboard/cmd/internal/report"
)

type objectsJob struct {
	cli.Source
	options objects.Options
	lists
	census  report.Census
	meter   cli.Meter
	reached int64 // generations, of a single universe
}

func objectsCommand() *cobra.Command {
	job := objectsJob{options: objects.Options{Generations: 100_000}}
	command := &cobra.Command{
		Use:   "objects [FILE...]",
		Short: "Count the still lifes, oscillators and spaceships that universes settle into",
		Long: `Count the still lifes, oscillators and spaceships that universes settle into.

Each runs until it is a set of objects that will never meet again. One that has
not settled by then is listed, and left out of the totals. A signal prints the
totals so far, and the next seed.`,
		Example: `  life objects --pattern r-pentomino
  life objects --size 2048 --edges torus --random 0.37 --seeds 1-10
  life objects --catagolue lifeboard --seeds 0-99999 --csv
  life objects --catagolue lifeboard --seeds 0-9999 --symmetry D8_1`,
		RunE: job.run,
	}
	cli.Flag(command, &job.options.Generations, "generations,n", "N", cli.ParseCount, "how many generations a universe has to settle in (default 100,000)")
	job.AddFlags(command)
	job.addSeedsFlag(command)
	job.AddCatagolueFlags(command)
	flags := command.Flags()
	flags.BoolVar(&job.census.CSV, "csv", false, "print the table as CSV")
	flags.BoolVar(&job.census.JSON, "json", false, "print one document of JSON")
	flags.BoolVar(&job.census.Each, "each", false, "print a line of JSON for each universe, in place of the totals")
	job.meter.AddFlag(command)
	for _, pair := range [][]string{{"csv", "json"}, {"csv", "each"}, {"seed", "seeds"}} {
		command.MarkFlagsMutuallyExclusive(pair...)
	}
	return command
}

func (j *objectsJob) validate(command *cobra.Command, files []string) error {
	if j.seeds != nil && j.Density == nil && j.Root == nil {
		return cli.Usagef("--seeds needs --random or --catagolue")
	}
	return cmp.Or(j.Validate(command, files), objects.CheckEdges(j.Config().Edges), j.CheckMemory())
}

// tasks returns the universes, and about how many they are.
func (j *objectsJob) tasks(files []string, warn func(string)) (iter.Seq[batch.Task], float64) {
	catagolue := j.Root != nil
	if j.seeds == nil && (catagolue || j.Density != nil) {
		j.seeds = cli.Seeds{{j.Seed, j.Seed}}
	}
	if !catagolue {
		return j.lists.tasks(j.Source, files, warn)
	}
	fill := j.Catagolue()
	return func(yield func(batch.Task) bool) {
		j.seeds.All(func(seed uint64) bool { return yield(batch.Task{Soup: bitgrid.Soup{Seed: seed}, Pour: fill}) })
	}, j.seeds.Count()
}

func (j *objectsJob) run(command *cobra.Command, files []string) error {
	if err := j.validate(command, files); err != nil {
		return err
	}
	cli.Protect(command)
	tasks, total := j.tasks(files, j.meter.Warn)
	if j.census.Each {
		j.meter.BesideLines()
	}
	if j.seeds != nil {
		cli.WarnIfOnTiles(j.Config(), cli.Warner(command))
	}
	j.census.To, j.census.Soups, j.census.Single = command.OutOrStdout(), j.seeds != nil, total == 1
	j.census.Generations, j.options.Detail = j.options.Generations, j.census.Single || j.census.Each
	if j.options.Rules = j.census.Single && !j.census.CSV; j.census.Soups {
		j.census.View = "life view " + j.SoupFlags()
	}
	done, failed, err := j.count(command.Context(), tasks, total)
	j.meter.Clear()
	interrupted := errors.Is(err, context.Canceled)
	if err != nil && !interrupted {
		return err
	}
	if interrupted && j.census.Single && done == 0 {
		cli.Say(command, "interrupted after %s, before it was seen to settle", cli.Counted(j.reached, "generation"))
		return err
	}
	if seed, ok := j.seeds.After(done); interrupted && ok {
		j.census.NextSeed = &seed
		cli.Say(command, "interrupted; the next seed is %d", seed)
	} else if interrupted && done < uint64(len(files)) {
		cli.Say(command, "interrupted; the next file is %s", files[done])
	}
	if failed > 0 {
		err = fmt.Errorf("%s could not be counted", cli.Counted(failed, "universe"))
	}
	return cmp.Or(j.census.Print(cli.Warner(command)), err)
}

// count adds universes to the census. It returns how many it got through, and how many of those failed.
func (j *objectsJob) count(ctx context.Context, tasks iter.Seq[batch.Task], total float64) (done uint64, failed int, err error) {
	start := time.Now()
	if j.census.Single {
		j.options.Progress = func(generations int64) {
			j.reached = generations
			j.meter.Show(time.Since(start), float64(generations), float64(j.options.Generations), "generation", generations)
		}
	}
	var interpreted sync.Once
	var longerThan atomic.Int64
	study := func(ctx context.Context, grid *bitgrid.Grid) (objects.Result, error) {
		options := j.options
		if j.census.Soups && !j.census.CSV {
			options.LongerThan = new(longerThan.Load())
		}
		result, err := objects.Count(ctx, grid, options)
		if grid.Kernel() == bitgrid.Interpreter {
			interpreted.Do(func() { j.meter.Warn(cli.InterpreterWarning) })
		}
		return result, err
	}
	err = batch.Each(ctx, tasks, j.Config(), study, func(outcomes []batch.Outcome[objects.Result]) error {
		if j.census.Each {
			j.meter.Clear()
		}
		for _, o := range outcomes {
			if o.Err != nil && j.census.Single && !j.census.Each {
				return o.Err
			}
			if o.Err != nil {
				failed++
				j.meter.Say("%v", j.census.ErrorOf(o))
			}
			if err := j.census.Add(o); err != nil {
				return err
			}
			done++
		}
		if longerThan.Store(j.census.LongerThan()); !j.census.Single {
			j.meter.Show(time.Since(start), float64(done), total, "universe", int64(done))
		}
		return nil
	})
	return done, failed, err
}
