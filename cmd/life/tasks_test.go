package main

import (
	"fmt"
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
		new(cli.Source).AddFlags(command)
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

func TestAFileOfRulesIsReadAsPeopleSaveIt(t *testing.T) {
	for _, text := range []string{
		"B3/S23\nB36/S23\n", "b3/s23\r\n\r\n  HighLife  ", "23/3\rB36/S23\r", "Life, B36/S23,\n", "# two\nLife # first, or only\n\"B36/S23\"\n",
		"Life # a, \"classic\" one, rule\nB36/S23 # last", "Life\nB3/S23\nHighLife\n", "Rule\nLife\nB36/S23\n", "seed,rule,stop\n1,B3/S23,limit\n2,B36/S23,cycle\n",
	} {
		if rules, err := parseRules(text); err != nil || len(rules) != 2 || rules[0].String() != "B3/S23" || rules[1].String() != "B36/S23" {
			t.Errorf("%q gave %v: %v", text, rules, err)
		}
	}
	for text, want := range map[string]string{"": "no rule", "# none\nrule\n": "no rule", "Life\n\nB9/S23": "line 3", "Life:T8,8": "names no grids"} {
		if _, err := parseRules(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

// The rules of a file read the same when they are written out again.
func FuzzRulesFile(f *testing.F) {
	f.Add("# scan\nname,rule\nLife,B3/S23\r\n\"x\",B2-a/S12 # y")
	f.Fuzz(func(t *testing.T, text string) {
		rules, err := parseRules(text)
		if err != nil {
			return
		}
		again, err := parseRules(strings.ReplaceAll(strings.Trim(fmt.Sprint(rules), "[]"), " ", "\n"))
		if err != nil || fmt.Sprint(again) != fmt.Sprint(rules) {
			t.Errorf("%v came back as %v: %v", rules, again, err)
		}
	})
}
