package cli

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/objects"
)

// AddCatagolueFlags adds the flags that name Catagolue's soups, and --seed unless the command has it.
func (s *Source) AddCatagolueFlags(command *cobra.Command) {
	Flag(command, &s.Root, "catagolue", "ROOT", func(text string) (*string, error) {
		if Printable(text) != text { // which no command that shows a find could name
			return nil, errors.New("use printable characters")
		}
		return &text, nil
	}, "start from Catagolue's soup of this root and the seed, on the open plane")
	Flag(command, &s.symmetry, "symmetry", "NAME", func(name string) (string, error) {
		_, err := objects.SymmetricCatagolue("", name)
		return name, err
	}, "that soup's symmetry, such as D2_+1 or D8_1 (default C1)", objects.Symmetries()...)
	if command.Flags().Lookup("seed") == nil {
		s.addSeedFlag(command)
	}
}

func (s *Source) checkCatagolue(files []string) error {
	switch {
	case s.Root == nil && s.symmetry != "":
		return Usagef("--symmetry needs --catagolue")
	case s.Root == nil:
		return nil
	case len(files) > 0:
		return Usagef("give either a FILE or --catagolue")
	case s.Density != nil || s.Builtin != nil:
		return Usagef("give only one of --catagolue, --pattern and --random")
	case s.Config().Edges != bitgrid.Open || s.Size != Size{}:
		return Usagef("Catagolue's soups lie on the open plane, so they take no size and no other edges")
	}
	return nil
}

// Catagolue returns what fills a grid with the soups that the flags name.
func (s *Source) Catagolue() func(*bitgrid.Grid, uint64) error {
	fill, _ := objects.SymmetricCatagolue(*s.Root, cmp.Or(s.symmetry, "C1")) // the name has been checked
	return fill
}

var plainWord = regexp.MustCompile(`^[\w+/.-]+$`)

func quoted(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(Printable(word), "'", `'\''`) + "'"
}

// SoupFlags returns the flags that name the soups, but for a seed, as a shell reads them.
func (s *Source) SoupFlags() (flags string) {
	config := s.Config()
	if s.Root != nil {
		flags = "--catagolue " + quoted(*s.Root)
	} else {
		flags = fmt.Sprintf("--size %dx%d --edges %v --random %v", config.Rows, config.Columns, config.Edges, *s.Density)
	}
	if s.symmetry != "" {
		flags += " --symmetry " + s.symmetry
	}
	if config.Rule != (bitgrid.Rule{}) {
		flags += " --rule " + config.Rule.String()
	}
	return flags
}
