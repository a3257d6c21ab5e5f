package pattern_test

import (
	"lifeboard/testdata/testenv"

	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
)

var henselLetters = []string{1: "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"}

// rulesToCheck has each of Hensel's letters alone, and others at random in each notation.
func rulesToCheck() []string {
	rng := rand.New(rand.NewPCG(1, 1))
	some := func(of string) string {
		return strings.Map(func(r rune) rune { return []rune{r, -1}[rng.IntN(2)] }, of)
	}
	var rules []string
	for count, letters := range henselLetters {
		for _, letter := range letters {
			rules = append(rules, fmt.Sprintf("B%d%c/S%[1]d-%[2]c", count, letter))
		}
	}
	for range 5 {
		var halves [2]string
		for i := range 2 * 7 {
			halves[i/7] += fmt.Sprint(1+i%7, some("-"), some(henselLetters[1+i%7]))
		}
		rules = append(rules, "B"+halves[0]+"_S0"+halves[1], "B1"+some("23456")+"/S"+some("0123456")+"H", "B1"+some("234")+"/S"+some("01234")+"V")
		for _, bytes := range []int{64, 16, 4} {
			table := make([]byte, bytes)
			for i := range table {
				table[i] = byte(rng.Uint32())
			}
			table[0] &= 0x7f
			rules = append(rules, "MAP"+base64.StdEncoding.EncodeToString(table))
		}
	}
	return rules
}

var ruleInHeader = regexp.MustCompile(`rule = (\S+)`)

func TestGollyReadsEveryKindOfRuleAsWeDo(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "bgolly")
	folder := t.TempDir()
	ours, theirs := filepath.Join(folder, "ours.rle"), filepath.Join(folder, "theirs.mc")
	for i, spelling := range rulesToCheck() {
		rule := must(bitgrid.ParseRule(spelling))
		grid := must(bitgrid.NewSoup(t.Context(), bitgrid.Config{Rows: 90, Columns: 90, Edges: bitgrid.Open, Rule: rule}, bitgrid.Soup{Seed: uint64(i), Density: 0.5}))
		must(0, pattern.RLE.Save(t.Context(), ours, grid))
		saved := string(must(os.ReadFile(ours)))
		must(0, grid.Advance(t.Context(), 1+int64(i%2)*2))

		// It must make the same of the rule as it was typed, and as we write it.
		for _, text := range []string{saved, ruleInHeader.ReplaceAllString(saved, "rule = "+spelling)} {
			must(0, os.WriteFile(ours, []byte(text), 0o600))
			testenv.Golly(t, ours, grid.Generation(), "-h", "-o", theirs)
			want := must(pattern.Load(t.Context(), theirs, pattern.Options{})).Grid
			if !grid.Equal(want) || want.Config().Rule != rule {
				t.Errorf("%s, or %v, runs otherwise in bgolly", spelling, rule)
			}
		}
		if canonical := "#R " + rule.String() + "\n"; !strings.HasPrefix(spelling, "MAP") && !strings.Contains(string(must(os.ReadFile(theirs))), canonical) {
			t.Errorf("bgolly does not write %s as %v", spelling, rule)
		}
	}
}

func TestEveryExactFormatKeepsEveryKindOfRule(t *testing.T) {
	for _, spelling := range append(rulesToCheck()[49:], "MAPf//+/w") {
		for _, format := range []pattern.Format{pattern.RLE, pattern.PBM} {
			config := bitgrid.Config{Rows: 3, Columns: 4, Edges: bitgrid.Torus, Rule: must(bitgrid.ParseRule(spelling))}
			var text strings.Builder
			must(0, format.Write(t.Context(), &text, must(bitgrid.New(config))))
			if got := must(pattern.Read(t.Context(), strings.NewReader(text.String()), pattern.Options{})).Grid.Config(); got.Rule != config.Rule || got.Edges != config.Edges {
				t.Errorf("%s in %s came back as %v, %v", spelling, format, got.Rule, got.Edges)
			}
		}
	}
}

func TestRulesInFiles(t *testing.T) {
	for text, want := range map[string]string{
		"x = 1, y = 1, rule = Day & Night\no!":              "B3678/S34678",
		"x = 1, y = 1, rule = Life without death:T9,9\no!":  "B3/S012345678",
		"x = 1, y = 1, rule = 34 Life\no!":                  "B34/S34",
		"x = 1, y = 1, rule = B2-a/S12 (Just Friends)\no!":  "B2-a/S12",
		"x = 1, y = 1, rule = MAPf//+/w== // a remark\no!":  "MAPf//+/w",
		"x = 1, y = 1, rule = B2/S34H (hexagonal)\no!":      "B2/S34H",
		"x = 1, y = 1, rule = B36/S23 History\nBC!":         "B36/S23",
		"x = 1, y = 1, rule = LifeHistory by me\nBC!":       "B3/S23",
		"x = 5, y = 2, rule = LifeHistory BC$2D!":           "B3/S23",
		"#R LifeHistory\n2B$2DA!":                           "B3/S23",
		"#R 23b36\n#R 10 10\n#Rmap of it\nx = 1, y = 1\no!": "B36/S23",
		"#Life 1.06\n#R 2x2\n0 0\n":                         "B36/S125",
		"#Life 1.05\n#R 12/2-a\n*\n":                        "B2-a/S12",
		"#Life 1.05\n#R 2-i34q/3\n*\n":                      "B3/S2-i34q",
		"x = 5, y = 1, rule = B36/S23History\n2BDC!":        "B36/S23",
		"[M2]\n#R LifeHistory\n1 2 4 5 0\n2 0 0 1 0\n":      "B3/S23",
	} {
		p, err := pattern.Read(t.Context(), strings.NewReader(text), pattern.Options{})
		if err != nil || p.Grid.Config().Rule.String() != want || p.Grid.Population() != 1 || len(p.Warnings) != strings.Count(text, "History") {
			t.Errorf("%q gave %+v, %v; want one cell under %s", text, p, err, want)
		}
	}
}

func TestARemarkThatCouldBePartOfARuleIsRefused(t *testing.T) {
	for _, rule := range []string{"B2-a; S12", "B2-a (S12)", "B2e Survive 23", "B3/S234 iq"} {
		if p, err := pattern.Read(t.Context(), strings.NewReader("x = 1, y = 1, rule = "+rule+"\no!"), pattern.Options{}); err == nil {
			t.Errorf("%s was read as %v", rule, p.Grid.Config().Rule)
		}
	}
}

func TestLifeHistory(t *testing.T) {
	const header = "x = 6, y = 1, rule = LifeHistory\n"
	grid := must(pattern.Read(t.Context(), strings.NewReader(header+"ABCDE.A!"), pattern.Options{})).Grid
	if cells := must(grid.ReadRows(grid.Bounds(), nil)); cells[0] != 0b1010101 {
		t.Errorf("the cells are %b", cells)
	}
	for text, want := range map[string]string{header + "AF!": "state 6", header + "AG!": "state 7", "[M2]\n#R LifeHistory\n1 0 6 1 0\n": "state 6"} {
		if _, err := pattern.Read(t.Context(), strings.NewReader(text), pattern.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}
