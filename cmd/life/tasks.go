package main

import (
	"context"
	"iter"
	"os"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/batch"
	"lifeboard/cmd/internal/cli"
)

// inputs are the universes that each setting runs: a source's soups or pattern, or some files.
type inputs struct {
	source cli.Source
	seeds  cli.Seeds // nil unless they are soups
	files  []string
	warn   func(string)
}

func (s *lists) inputs(source cli.Source, files []string, warn func(string)) inputs {
	in := inputs{source, s.seeds, files, warn}
	if in.seeds == nil && (source.Density != nil || source.Root != nil) {
		in.seeds = cli.Seeds{{source.Seed, source.Seed}}
	}
	return in
}

// count returns about how many universes each setting runs.
func (in inputs) count() float64 { return max(in.seeds.Count(), float64(len(in.files)), 1) }

// task returns a task with the setting, and no universe.
func (s setting) task() batch.Task {
	return batch.Task{Rule: s.rule, Rows: s.size.Rows, Columns: s.size.Columns, Soup: bitgrid.Soup{Density: s.density}}
}

// tasks yields the universes under each of some settings.
func (in inputs) tasks(settings iter.Seq[setting]) iter.Seq[batch.Task] {
	return func(yield func(batch.Task) bool) {
		for s := range settings {
			if !in.yieldSoups(s.task(), yield) || !in.yieldFiles(s, yield) {
				return
			}
		}
	}
}

func (in inputs) yieldSoups(task batch.Task, yield func(batch.Task) bool) bool {
	if in.source.Root != nil {
		task.Pour = in.source.Catagolue()
	}
	for task.Soup.Seed = range in.seeds.All {
		if !yield(task) {
			return false
		}
	}
	return true
}

// yieldFiles yields a built-in pattern too.
func (in inputs) yieldFiles(s setting, yield func(batch.Task) bool) bool {
	loading := func(name string, files ...string) batch.Task {
		task := s.task()
		task.Name, task.Once = name, len(files) > 0 && readsOnce(name)
		task.Start = func(ctx context.Context, engine bitgrid.Engine) (*bitgrid.Grid, error) {
			source := s.of(in.source)
			source.Engine = engine
			start, err := source.Load(ctx, files, in.warn)
			if err != nil {
				return nil, err
			}
			return start.Grid, nil
		}
		return task
	}
	if in.source.Builtin != nil {
		return yield(loading(in.source.Builtin.Name))
	}
	for _, file := range in.files {
		if !yield(loading(file, file)) {
			return false
		}
	}
	return true
}

// readsOnce reports whether a file is a pipe, or the like.
func readsOnce(file string) bool {
	info, err := os.Stat(file)
	return file == "-" || err == nil && !info.Mode().IsRegular() && !info.IsDir()
}
