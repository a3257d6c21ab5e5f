package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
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
	census report.Census
	meter  cli.Meter

	began       time.Time
	total       float64 // universes, under all settings
	done        uint64
	failed      int
	reached     int64 // generations, of a single universe
	interpreted sync.Once
}

func objectsCommand() *cobra.Command {
	job := objectsJob{options: objects.Options{Generations: 100_000}}
	command := &cobra.Command{
		Use:   "objects [FILE...]",
		Short: "Count the still lifes, oscillators and spaceships that universes settle into",
		Long: `Count the still lifes, oscillators and spaceships that universes settle into.

Each runs until it is a set of objects that will never meet again. One that has
not settled by then is listed, and left out of the totals. A signal prints the
totals so far, and the next seed. Each of several rules, sizes or densities has
totals of its own.`,
		Example: `  life objects --pattern r-pentomino
  life objects --size 2048 --edges torus --random 0.37 --seeds 1-10
  life objects --catagolue lifeboard --seeds 0-99999 --csv
  life objects --catagolue lifeboard --seeds 0-9999 --symmetry D8_1
  life objects --sizes 32,64,128 --edges torus --random 0.37 --seeds 1-100 --each --csv`,
		RunE: job.run,
	}
	cli.Flag(command, &job.options.Generations, "generations,n", "N", cli.ParseCount, "how many generations a universe has to settle in (default 100,000)")
	cli.AddMaxPopulationFlag(command, &job.options.MaxPopulation)
	job.AddFlags(command)
	job.addFlags(command, &job.Source)
	job.AddCatagolueFlags(command)
	flags := command.Flags()
	flags.BoolVar(&job.census.CSV, "csv", false, "print the table as CSV")
	flags.BoolVar(&job.census.JSON, "json", false, "print one document of JSON")
	flags.BoolVar(&job.census.Each, "each", false, "print a line of JSON or a row of CSV for each universe, in place of the totals")
	job.meter.AddFlag(command)
	command.MarkFlagsMutuallyExclusive("csv", "json")
	return command
}

func (j *objectsJob) run(command *cobra.Command, files []string) error {
	if err := cmp.Or(j.validate(command, &j.Source, files), j.Validate(command, files), objects.CheckEdges(j.Config().Edges), j.CheckMemory()); err != nil {
		return err
	}
	cli.Protect(command)
	in := j.inputs(j.Source, files, j.meter.Warn)
	j.total, j.began = in.count()*j.settings(), time.Now()
	c := &j.census
	c.To, c.Generations, c.MaxPopulation = command.OutOrStdout(), j.options.Generations, j.options.MaxPopulation
	c.Soups = in.seeds != nil
	c.Single = j.total == 1 || in.count() == 1 && !c.Each
	j.options.Detail = c.Single || c.Each
	j.options.Rules = c.Single && !c.CSV // CSV has no column for them
	if c.Soups {
		cli.WarnIfOnTiles(j.Config(), cli.Warner(command))
	}
	err := j.takeEachCensus(command, in)
	if j.failed > 0 && (err == nil || errors.Is(err, context.Canceled)) {
		return fmt.Errorf("%s could not be counted", cli.Counted(j.failed, "universe"))
	}
	return err
}

// takeEachCensus prints the totals of one setting after another or, with --each, the lines of all.
func (j *objectsJob) takeEachCensus(command *cobra.Command, in inputs) error {
	if j.census.Each {
		j.meter.BesideLines()
		return j.takeCensus(command, in, j.all())
	}
	for s := range j.all() {
		source := s.of(j.Source)
		if j.census.Soups {
			j.census.View = "life view " + source.SoupFlags()
		}
		if j.rules != nil || j.sizes != nil || len(j.densities) > 1 {
			j.census.Setting = report.Setting{Density: source.Density, Rows: source.Size.Rows, Columns: source.Size.Columns, Rule: source.Options().Rule}
			if j.census.Soups {
				j.census.Setting.Rule = new(source.Config().Rule)
			}
		}
		if err := j.takeCensus(command, in, slices.Values([]setting{s})); err != nil {
			return err
		}
	}
	return nil
}

// takeCensus counts the inputs under some settings, and prints them. After a signal, it also says where to go on.
func (j *objectsJob) takeCensus(command *cobra.Command, in inputs, settings iter.Seq[setting]) error {
	err := j.count(command.Context(), in.tasks(settings))
	j.meter.Clear()
	switch {
	case err == nil:
		return j.census.Print(cli.Warner(command))
	case !errors.Is(err, context.Canceled):
		return err
	case j.total == 1 && j.done == 0:
		cli.Say(command, "interrupted after %s, before it was seen to settle", cli.Counted(j.reached, "generation"))
		return err
	}
	done, where := j.done, ""
	if j.settings() > 1 {
		done, where = j.done%uint64(in.count()), fmt.Sprintf(" in setting %d of %v", j.done/uint64(in.count())+1, j.settings())
	}
	if seed, ok := in.seeds.After(done); ok {
		j.census.NextSeed = &seed
		cli.Say(command, "interrupted%s; the next seed is %d", where, seed)
	} else if done < uint64(len(in.files)) {
		cli.Say(command, "interrupted%s; the next file is %s", where, in.files[done])
	}
	return cmp.Or(j.census.Print(cli.Warner(command)), err)
}

// count adds universes to the census.
func (j *objectsJob) count(ctx context.Context, tasks iter.Seq[batch.Task]) error {
	if j.total == 1 {
		j.options.Progress = func(generations int64) {
			j.reached = generations
			j.meter.Show(time.Since(j.began), float64(generations), float64(j.options.Generations), "generation", generations)
		}
	}
	var longerThan atomic.Int64
	study := func(ctx context.Context, grid *bitgrid.Grid) (report.Counted, error) {
		options := j.options
		if j.census.Soups && !j.census.CSV {
			options.LongerThan = new(longerThan.Load())
		}
		result, err := objects.Count(ctx, grid, options)
		if grid.Kernel() == bitgrid.Interpreter {
			j.interpreted.Do(func() { j.meter.Warn(cli.InterpreterWarning) })
		}
		return report.Counted{Result: result, Config: grid.Config()}, err
	}
	return batch.Each(ctx, tasks, j.Config(), study, func(outcomes []batch.Outcome[report.Counted]) error {
		if j.census.Each {
			j.meter.Clear()
		}
		for _, o := range outcomes {
			if o.Err != nil && j.total == 1 && !j.census.Each {
				return o.Err
			}
			if o.Err != nil {
				j.failed++
				j.meter.Say("%v", j.census.ErrorOf(o))
			}
			if err := j.census.Add(o); err != nil {
				return err
			}
			j.done++
		}
		longerThan.Store(j.census.LongerThan())
		if j.total > 1 {
			j.meter.Show(time.Since(j.began), float64(j.done), j.total, "universe", int64(j.done))
		}
		return nil
	})
}
