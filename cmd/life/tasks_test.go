package main

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"lifeboard/cmd/internal/cli"
)

// A list that is accepted has a sound item between each two commas.
func FuzzLists(f *testing.F) {
	for _, text := range []string{"0.1, 0.2,1", "B3/S23,Day & Night", "0.5,", "B3/S23:T8,8", "NaN"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var s lists
		command, items := &cobra.Command{}, strings.Count(text, ",")+1
		command.Flags().String("random", "", "")
		s.addFlags(command, &cli.Source{})
		if command.Flags().Set("rules", text) == nil && len(s.rules) != items {
			t.Errorf("%q gave %d rules", text, len(s.rules))
		}
		if command.Flags().Set("random", text) == nil && len(s.densities) != items {
			t.Errorf("%q gave %v", text, s.densities)
		}
		for _, density := range s.densities {
			if !(density >= 0 && density <= 1) {
				t.Errorf("%q gave %v", text, density)
			}
		}
	})
}
