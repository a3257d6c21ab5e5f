package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/batch"
	"lifeboard/cmd/internal/cli"
)

// lists are the flags that make many universes of one source.
type lists struct {
	rules     []*bitgrid.Rule
	densities []float64
	seeds     cli.Seeds
}

func (s *lists) addSeedsFlag(command *cobra.Command) {
	cli.Flag(command, &s.seeds, "seeds", "FIRST-LAST", cli.ParseSeeds, "a soup for each of these seeds, such as 1-1000 or 3,7,20-29")
}

// addFlags adds every list, and has the source's --random take one. The source gets the largest density.
func (s *lists) addFlags(command *cobra.Command, source *cli.Source) {
	random := command.Flags().Lookup("random")
	random.Usage = "a soup for each of these densities, such as 0.37 or 0.1,0.2,0.3; needs --size"
	random.Value = cli.Value(&source.Density, "DENSITY,...", func(text string) (_ *float64, err error) {
		if s.densities, err = parseList(text, cli.ParseDensity); err != nil {
			return nil, err
		}
		return new(slices.Max(s.densities)), nil
	})
	s.addSeedsFlag(command)
	cli.Flag(command, &s.rules, "rules", "RULE,...", func(text string) ([]*bitgrid.Rule, error) {
		if strings.Contains(text, ":") {
			return nil, errors.New("a list of rules names no grids; give --size and --edges")
		}
		return parseList(text, func(name string) (*bitgrid.Rule, error) {
			rule, err := bitgrid.ParseRule(name)
			return &rule, err
		})
	}, "run everything under each of these rules, such as B3/S23,B36/S23")
}

// parseList parses items with commas between them.
func parseList[T any](text string, parse func(string) (T, error)) (items []T, err error) {
	for part := range strings.SplitSeq(text, ",") {
		if strings.TrimSpace(part) == "" {
			return nil, fmt.Errorf("item %d is empty", len(items)+1)
		}
		item, err := parse(strings.TrimSpace(part))
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}

// eachRule returns the rules, or only nil for the one that the source has.
func (s lists) eachRule() []*bitgrid.Rule {
	if s.rules == nil {
		return []*bitgrid.Rule{nil}
	}
	return s.rules
}

// tasks yields the universes that the flags or files name, and returns about how many they are.
func (s lists) tasks(source cli.Source, files []string, warn func(string)) (iter.Seq[batch.Task], float64) {
	s.rules = s.eachRule()
	if s.densities == nil && source.Density != nil {
		s.densities = []float64{*source.Density}
	}
	if s.seeds == nil {
		s.seeds = cli.Seeds{{source.Seed, source.Seed}}
	}
	each := max(float64(len(s.densities))*s.seeds.Count(), float64(len(files)), 1)
	return func(yield func(batch.Task) bool) {
		for _, rule := range s.rules {
			if !s.yieldSoups(rule, yield) || !yieldFiles(source.Under(rule), rule, files, warn, yield) {
				return
			}
		}
	}, each * float64(len(s.rules))
}

func (s lists) yieldSoups(rule *bitgrid.Rule, yield func(batch.Task) bool) bool {
	for _, density := range s.densities {
		for seed := range s.seeds.All {
			if !yield(batch.Task{Soup: bitgrid.Soup{Seed: seed, Density: density}, Rule: rule}) {
				return false
			}
		}
	}
	return true
}

// yieldFiles yields a built-in pattern too.
func yieldFiles(source cli.Source, rule *bitgrid.Rule, files []string, warn func(string), yield func(batch.Task) bool) bool {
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
	if source.Builtin != nil {
		return yield(batch.Task{Name: source.Builtin.Name, Start: loading(), Rule: rule})
	}
	for _, file := range files {
		if !yield(batch.Task{Name: file, Start: loading(file), Once: readsOnce(file), Rule: rule}) {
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
