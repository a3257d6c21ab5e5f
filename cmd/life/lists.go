package main

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid"
	"lifeboard/cmd/internal/cli"
)

// lists are the flags that make many universes of one source.
type lists struct {
	rules     []*bitgrid.Rule
	rulesFile string
	sizes     []cli.Size
	densities []float64
	seeds     cli.Seeds
}

// addFlags adds every list, and has the source's --random take one. The source gets the largest size and density.
func (s *lists) addFlags(command *cobra.Command, source *cli.Source) {
	random := command.Flags().Lookup("random")
	random.Usage = "a soup for each of these densities, such as 0.37 or 0.1,0.2,0.3; needs --size or --sizes"
	random.Value = cli.Value(&source.Density, "DENSITY,...", func(text string) (_ *float64, err error) {
		if s.densities, err = parseList(text, cli.ParseDensity); err != nil {
			return nil, err
		}
		return new(slices.Max(s.densities)), nil
	})
	cli.Flag(command, &s.seeds, "seeds", "FIRST-LAST", cli.ParseSeeds, "a soup for each of these seeds, such as 1-1000 or 3,7,20-29")
	cli.Flag(command, &source.Size, "sizes", "SIZE,...", func(text string) (_ cli.Size, err error) {
		if s.sizes, err = parseList(text, cli.ParseSize); err != nil {
			return cli.Size{}, err
		}
		return slices.MaxFunc(s.sizes, func(a, b cli.Size) int {
			return cmp.Compare(int64(a.Rows)*int64(a.Columns), int64(b.Rows)*int64(b.Columns))
		}), nil
	}, "run everything on each of these grids, such as 32,64,128x256")
	cli.Flag(command, &s.rules, "rules", "RULE,...", func(text string) ([]*bitgrid.Rule, error) { return parseList(text, parseListedRule) },
		"run everything under each of these rules, such as B3/S23,B36/S23")
	command.Flags().Var(cli.Value(&s.rules, "FILE", func(path string) ([]*bitgrid.Rule, error) {
		s.rulesFile = path
		return readRules(path)
	}), "rules-file", "likewise, under the rules in a file, one on each line")
	command.MarkFlagsMutuallyExclusive("seed", "seeds")
	command.MarkFlagsMutuallyExclusive("size", "sizes")
	command.MarkFlagsMutuallyExclusive("rule", "rules", "rules-file")
}

// validate refuses lists that the source cannot follow.
func (s *lists) validate(command *cobra.Command, source *cli.Source, files []string) error {
	switch {
	case s.seeds != nil && source.Density == nil && source.Root == nil:
		return cli.Usagef("--seeds needs %s", cli.SoupSources(command))
	case s.settings() > 1 && slices.ContainsFunc(files, readsOnce):
		return cli.Usagef("a pipe can be read for only one of the --rules or --sizes; save it to a file")
	}
	return nil
}

func parseListedRule(name string) (*bitgrid.Rule, error) {
	if strings.Contains(name, ":") {
		return nil, errors.New("a list of rules names no grids; give --size and --edges")
	}
	rule, err := bitgrid.ParseRule(name)
	return &rule, err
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

// A setting is one item of each list but the seeds. A field is zero if its list was not given.
type setting struct {
	rule    *bitgrid.Rule
	size    cli.Size
	density float64
}

func orZero[T any](items []T) []T {
	if items == nil {
		return make([]T, 1)
	}
	return items
}

// settings returns how many settings the lists make.
func (s *lists) settings() float64 {
	return float64(len(orZero(s.rules))) * float64(len(orZero(s.sizes))) * float64(len(orZero(s.densities)))
}

// all yields every setting, with the densities varying fastest.
func (s *lists) all() iter.Seq[setting] {
	return func(yield func(setting) bool) {
		for _, rule := range orZero(s.rules) {
			for _, size := range orZero(s.sizes) {
				for _, density := range orZero(s.densities) {
					if !yield(setting{rule, size, density}) {
						return
					}
				}
			}
		}
	}
}

// of returns a source with the setting.
func (s setting) of(source cli.Source) cli.Source {
	source.Size = cmp.Or(s.size, source.Size)
	if source.Density != nil {
		source.Density = &s.density
	}
	return source.Under(s.rule)
}
