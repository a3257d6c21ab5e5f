package main

import (
	"context"
	"iter"
	"os"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/batch"
	"lifeboard/cmd/internal/cli"
)

func addSeedsFlag(command *cobra.Command, seeds *cli.Seeds) {
	cli.Flag(command, seeds, "seeds", "FIRST-LAST", cli.ParseSeeds, "a soup for each of these seeds, such as 1-1000 or 3,7,20-29")
}

// exclusive refuses both flags of any pair.
func exclusive(command *cobra.Command, pairs ...[2]string) error {
	for _, pair := range pairs {
		if command.Flags().Changed(pair[0]) && command.Flags().Changed(pair[1]) {
			return cli.Usagef("give either --%s or --%s", pair[0], pair[1])
		}
	}
	return nil
}

// tasksOf yields the universes that the flags or files name.
func tasksOf(source cli.Source, seeds cli.Seeds, files []string, warn func(string)) iter.Seq[batch.Task] {
	loading := func(files ...string) batch.Start {
		return func(ctx context.Context, engine bitgrid.Engine) (*bitgrid.Grid, error) {
			source := source
			source.Engine = engine
			start, err := source.Load(ctx, files, warn)
			if err != nil {
				return nil, err
			}
			return start.Grid, nil
		}
	}
	return func(yield func(batch.Task) bool) {
		switch {
		case seeds != nil:
			for seed := range seeds.All {
				if !yield(batch.Task{Soup: bitgrid.Soup{Seed: seed, Density: *source.Density}}) {
					return
				}
			}
		case source.Builtin != nil:
			yield(batch.Task{Name: source.Builtin.Name, Start: loading()})
		case source.Density != nil:
			yield(batch.Task{Soup: *source.Soup()})
		}
		for _, file := range files {
			info, err := os.Stat(file)
			if !yield(batch.Task{Name: file, Start: loading(file), Once: file == "-" || err == nil && !info.Mode().IsRegular()}) {
				return
			}
		}
	}
}
