package cli

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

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
	Builtin *pattern.Builtin
	Root    *string      // of Catagolue's soups, if the universe is one
	Flips   []string     // the cells to change, as the flags name them
	Only    bitgrid.Rect // the part of a file that is needed, if not all is
	Stacks  bool         // whether a file may be a stack of universes

	rule     pattern.Options // from --rule, whose suffix may name a grid
	edges    *bitgrid.Edges
	symmetry string
}

// AddSizeFlags adds the flags of every command that reads a file.
func (s *Source) AddSizeFlags(command *cobra.Command) {
	command.Flags().SortFlags = false
	Flag(command, &s.Size, "size", "SIZE", ParseSize, "the grid, as N or ROWSxCOLUMNS; a pattern is centred in it")
	Flag(command, &s.Engine.MaxMemory, "max-memory", "BYTES", parseMemory, "the most memory for the job, such as 8GiB (default: what is available)")
}

// AddRuleFlags adds the flags that override a file's rule and edges.
func (s *Source) AddRuleFlags(command *cobra.Command) {
	Flag(command, &s.rule, "rule", "RULE", parseRule, "the rule, such as B36/S23, B2-a/S12 or HighLife; see 'life rules' (default: the file's, or B3/S23)")
	Flag(command, &s.edges, "edges", "hard|torus|open|...", func(text string) (*bitgrid.Edges, error) {
		edges, err := parseText[bitgrid.Edges](text)
		return &edges, err
	}, "what lies beyond the sides; also klein, cross-surface, sphere, tube, strip and torus+SHIFT (default: the file's; otherwise hard with --size, and open without)")
}

// listOfRules finds a comma that is not part of a grid's size, or of a Larger than Life rule.
var listOfRules = regexp.MustCompile(`^[^:,]*([^\d:,]|/\d+),|,\s*[^,]*/`)

func parseRule(text string) (pattern.Options, error) {
	options, err := pattern.OptionsOfRule(text)
	if err != nil && listOfRules.MatchString(text) {
		return options, errors.New("it takes one rule; for a list, use 'life batch' or 'life objects' with --rules")
	}
	return options, err
}

// AddPatternFlag adds the flag that names a built-in pattern.
func (s *Source) AddPatternFlag(command *cobra.Command) {
	var names []string
	for _, builtin := range pattern.Builtins() {
		names = append(names, builtin.Name)
	}
	Flag(command, &s.Builtin, "pattern", "NAME", func(name string) (*pattern.Builtin, error) {
		builtin, err := pattern.FindBuiltin(name)
		if _, faulty := errors.AsType[*pattern.ParseError](err); err != nil && !faulty {
			return nil, errors.New("'life patterns' lists the names, and more with --objects")
		}
		return &builtin, err
	}, "start from a built-in pattern, a common object or an apgcode, in place of a file", names...)
}

// AddFlags adds every flag of a source.
func (s *Source) AddFlags(command *cobra.Command) {
	s.AddPatternFlag(command)
	Flag(command, &s.Density, "random", "DENSITY", func(text string) (*float64, error) {
		density, err := ParseDensity(text)
		return &density, err
	}, "start from a soup of this density, 0 to 1; needs --size")
	s.addSeedFlag(command)
	s.AddSizeFlags(command)
	s.AddRuleFlags(command)
	Flag(command, &s.Engine.Workers, "workers", "N", Whole(1, 1<<16), "goroutines at work (default: one for each usable core)")
	Flag(command, &s.Engine.Kernel, "kernel", "auto|portable|avx2|avx512|neon", oneOf("auto", "portable", "avx2", "avx512", "neon"), "the inner loops to use (default auto)")
	Flag(command, &s.Engine.Algorithm, "algorithm", "auto|tiles|hashlife", oneOf("auto", "tiles", "hashlife"), "compute every generation, or jump through regular patterns (default auto)")
}

// WarnIfOnTiles says so if a grid was asked to jump, and cannot.
func WarnIfOnTiles(config bitgrid.Config, warn func(string)) {
	if config.Algorithm != "hashlife" {
		return
	}
	if grid, err := bitgrid.New(config); err == nil && !grid.Jumps() {
		warn("HashLife needs one process, and open or hard edges or a torus whose sides are powers of two from 32, so this uses tiles")
	}
}

func (s *Source) addSeedFlag(command *cobra.Command) {
	s.Seed = 1
	Flag(command, &s.Seed, "seed", "N", ParseSeed, "the soup's seed (default 1)")
}

// Options returns what the flags override in a file.
func (s *Source) Options() pattern.Options {
	size := cmp.Or(s.Size, Size{s.rule.Rows, s.rule.Columns})
	return pattern.Options{Rows: size.Rows, Columns: size.Columns, Rule: s.rule.Rule, Edges: cmp.Or(s.edges, s.rule.Edges), Engine: s.Engine, Only: s.Only, Stacks: s.Stacks}
}

// Under returns the source with another rule, unless that is nil.
func (s Source) Under(rule *bitgrid.Rule) Source {
	s.rule.Rule = cmp.Or(rule, s.rule.Rule)
	return s
}

// Soup returns the soup that the flags ask for, if they do.
func (s *Source) Soup() *bitgrid.Soup {
	if s.Density == nil {
		return nil
	}
	return &bitgrid.Soup{Seed: s.Seed, Density: *s.Density}
}

// Named reports whether the flags or files name any cells.
func (s *Source) Named(files []string) bool {
	return len(files) > 0 || s.Builtin != nil || s.Density != nil || s.Root != nil
}

// Validate makes sure that the flags and files name universes in just one way.
func (s *Source) Validate(command *cobra.Command, files []string) error {
	if !s.Named(files) && s.symmetry == "" {
		return Usagef("name a FILE, a --pattern, or a soup with --size and --random")
	}
	return s.ValidateOptional(command, files)
}

// ValidateOptional is Validate for a command that can start from nothing.
func (s *Source) ValidateOptional(command *cobra.Command, files []string) error {
	if err := cmp.Or(s.checkCatagolue(files), s.flip(nil)); err != nil {
		return err
	}
	switch {
	case s.Density != nil && s.Builtin != nil, (s.Density != nil || s.Builtin != nil) && len(files) > 0:
		return Usagef("give only one of FILE, --pattern and --random")
	case s.Density != nil && min(s.Options().Rows, s.Options().Columns) == 0:
		return Usagef("--random needs --size")
	case !s.Named(files) && s.Options().Rows+s.Options().Columns == 0 && s.Config().Edges != bitgrid.Open:
		return Usagef("%v edges need --size", s.Config().Edges)
	case s.Density == nil && s.Root == nil && command.Flags().Changed("seed"):
		return Usagef("--seed needs %s", SoupSources(command))
	}
	_, err := bitgrid.Resolve(s.Engine)
	return err
}

// SoupSources names those of a command's flags that make a soup.
func SoupSources(command *cobra.Command) string {
	names := slices.DeleteFunc([]string{"random", "catagolue"}, func(name string) bool { return command.Flags().Lookup(name) == nil })
	return "--" + strings.Join(names, " or --")
}

// Config returns the grid that the flags describe when there is no file.
func (s *Source) Config() bitgrid.Config {
	options := s.Options()
	if options.Rows == 0 {
		options.Edges = cmp.Or(options.Edges, new(bitgrid.Open))
	}
	return bitgrid.Config{
		Rows: options.Rows, Columns: options.Columns, Engine: options.Engine,
		Rule: *cmp.Or(options.Rule, new(bitgrid.Rule)), Edges: *cmp.Or(options.Edges, new(bitgrid.Hard)),
	}
}

// Load returns the universe in a file, or else the one that the flags describe.
func (s *Source) Load(ctx context.Context, files []string, warn func(string)) (*pattern.Pattern, error) {
	loaded, err := s.load(ctx, files, warn)
	if err == nil && loaded.Stack == nil {
		WarnIfOnTiles(loaded.Grid.Config(), warn)
		err = s.flip(loaded.Grid)
	}
	return loaded, err
}

func (s *Source) load(ctx context.Context, files []string, warn func(string)) (*pattern.Pattern, error) {
	if s.Builtin != nil {
		return s.Builtin.Load(ctx, s.Options())
	}
	if len(files) == 0 {
		grid, err := s.makeSoup(ctx)
		return &pattern.Pattern{Grid: grid}, err
	}
	file, err := Abandon(ctx, func() (*pattern.Pattern, error) { return pattern.Load(ctx, files[0], s.Options()) })
	if err != nil {
		return nil, err
	}
	for _, warning := range file.Warnings {
		warn(warning)
	}
	return file, nil
}

func (s *Source) makeSoup(ctx context.Context) (*bitgrid.Grid, error) {
	if s.Density != nil {
		return bitgrid.NewSoup(ctx, s.Config(), *s.Soup())
	}
	grid, err := bitgrid.New(s.Config())
	if err == nil && s.Root != nil {
		err = s.Catagolue()(grid, s.Seed)
	}
	return grid, err
}

// CheckMemory refuses a soup that could not be made.
func (s *Source) CheckMemory() error {
	if s.Density == nil || *s.Density == 0 {
		return nil
	}
	config := s.Config()
	grid, err := bitgrid.New(config)
	if err != nil {
		return err
	}
	return grid.CheckMemory(bitgrid.Rect{Rows: config.Rows, Columns: config.Columns})
}
