package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
)

// A Source is the flags that say which universe a command starts from.
type Source struct {
	Size    Size
	Engine  bitgrid.Engine
	Density *float64 // of a soup, if the universe is one
	Seed    uint64

	rule  pattern.Options // from --rule, whose suffix may name a grid
	edges *bitgrid.Edges
}

// AddSizeFlags adds the flags of every command that reads a file.
func (s *Source) AddSizeFlags(command *cobra.Command) {
	command.Flags().SortFlags = false
	Flag(command, &s.Size, "size", "SIZE", ParseSize, "the grid, as N or ROWSxCOLUMNS; a pattern is centred in it")
	Flag(command, &s.Engine.MaxMemory, "max-memory", "BYTES", parseMemory, "the most memory for cells, such as 8GiB (default: what is available)")
}

// AddLawFlags adds the flags that override a file's rule and edges.
func (s *Source) AddLawFlags(command *cobra.Command) {
	Flag(command, &s.rule, "rule", "RULE", pattern.ParseRule, "the rule, such as B36/S23 (default: the file's, or B3/S23)")
	Flag(command, &s.edges, "edges", "hard|torus|open", func(text string) (*bitgrid.Edges, error) {
		edges, err := ParseText[bitgrid.Edges](text)
		return &edges, err
	}, "what lies beyond the sides (default: the file's, or hard)")
}

// AddFlags adds every flag of a source.
func (s *Source) AddFlags(command *cobra.Command) {
	command.Flags().SortFlags = false
	s.Seed = 1
	Flag(command, &s.Density, "random", "DENSITY", parseDensity, "start from a soup of this density, 0 to 1; needs --size")
	Flag(command, &s.Seed, "seed", "N", ParseSeed, "the soup's seed (default 1)")
	s.AddSizeFlags(command)
	s.AddLawFlags(command)
	Flag(command, &s.Engine.Workers, "workers", "N", Whole(1, 1<<16), "goroutines at work (default: one for each usable core)")
	Flag(command, &s.Engine.Kernel, "kernel", "auto|portable|avx2|avx512|neon", parseKernel, "the inner loops to use (default auto)")
}

// parseKernel takes any kernel's name. Whether this processor has it is not a
// question of usage.
func parseKernel(text string) (string, error) {
	switch text {
	case "auto", "portable", "avx2", "avx512", "neon":
		return text, nil
	}
	return "", errors.New("use auto, portable, avx2, avx512 or neon")
}

// Options returns what the flags override in a file.
func (s *Source) Options() pattern.Options {
	size := cmp.Or(s.Size, Size{s.rule.Rows, s.rule.Columns})
	return pattern.Options{Rows: size.Rows, Columns: size.Columns, Rule: s.rule.Rule, Edges: cmp.Or(s.edges, s.rule.Edges), Engine: s.Engine}
}

// Soup returns the soup that the flags ask for, if they do.
func (s *Source) Soup() *bitgrid.Soup {
	if s.Density == nil {
		return nil
	}
	return &bitgrid.Soup{Seed: s.Seed, Density: *s.Density}
}

// Validate makes sure that the flags and files name universes in one way.
func (s *Source) Validate(command *cobra.Command, files []string) error {
	switch {
	case s.Density == nil && len(files) == 0:
		return Usagef("name a FILE, or a soup with --size and --random")
	case s.Density != nil && len(files) > 0:
		return Usagef("give either a FILE or --random, not both")
	case s.Density != nil && s.Options().Rows == 0:
		return Usagef("--random needs --size")
	case s.Density == nil && command.Flags().Changed("seed"):
		return Usagef("--seed needs --random")
	}
	_, err := s.Engine.Resolve()
	return err
}

// Config returns the grid that the flags describe when there is no file.
func (s *Source) Config() bitgrid.Config {
	options := s.Options()
	return bitgrid.Config{
		Rows: options.Rows, Columns: options.Columns, Engine: options.Engine,
		Rule: *cmp.Or(options.Rule, new(bitgrid.Rule)), Edges: *cmp.Or(options.Edges, new(bitgrid.Hard)),
	}
}

// Load returns the universe in a file, or the soup if there are no files.
func (s *Source) Load(ctx context.Context, files []string, warn func(string)) (*pattern.Pattern, error) {
	if len(files) == 0 {
		grid, err := s.makeSoup(ctx)
		return &pattern.Pattern{Grid: grid}, Advise(err)
	}
	file, err := Abandon(ctx, func() (*pattern.Pattern, error) { return pattern.Load(ctx, files[0], s.Options()) })
	if err != nil {
		return nil, Advise(err)
	}
	for _, warning := range file.Warnings {
		warn(warning)
	}
	return file, nil
}

func (s *Source) makeSoup(ctx context.Context) (*bitgrid.Grid, error) {
	config := s.Config()
	grid, err := bitgrid.New(config)
	if err != nil {
		return nil, err
	}
	area := bitgrid.Rect{Rows: config.Rows, Columns: config.Columns}
	if config.Edges == bitgrid.Open {
		area.Top, area.Left = -(area.Rows / 2), -(area.Columns / 2)
	}
	return grid, grid.FillSoup(ctx, area, *s.Soup())
}

// Advise adds the fix to an error about memory, and returns any other as it is.
func Advise(err error) error {
	if _, ok := errors.AsType[*bitgrid.MemoryError](err); ok {
		return fmt.Errorf("%w; use a smaller universe, or set the limit with --max-memory", err)
	}
	return err
}
