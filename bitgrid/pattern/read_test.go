package pattern_test

import (
	"lifeboard/testdata/testenv"

	"fmt"
	"io"
	"strings"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
)

// The wide glider has a count of two digits and an empty row.
const wideGlider = "B3/S23 open 0x0 gen 0 at 0,0 -+----------- --+---------- +++---------- ------------- ------------+"

func TestOrdinaryFilesReadAsTheirAuthorsMeant(t *testing.T) {
	const head, body = "x = 13, y = 5, rule = B3/S23\n", "bo$2bo$3o2$12bo!"
	for name, text := range map[string]string{
		"clean":                   "#N Glider\n" + head + body + "\n",
		"header without spaces":   "x=13,y=5,rule=b3/s23\n" + body,
		"no rule":                 "x = 13, y = 5\n" + body,
		"no header":               body,
		"no header, in pieces":    "#C 1 2\nbo\n$2bo$3o2$\n12\nbo!",
		"a split count":           head + "bo$2bo$3o2$1\n2bo!",
		"one very long line":      head + "bo" + strings.Repeat("b", 600_000) + body[2:],
		"text after the end":      head + body + " by Anon, 1970\n3o$ 5 5",
		"comments among the data": head + "bo$2bo$\n#C 3o$!\n3o2$12bo!",
		"a header too small":      "x = 1, y = 1\n" + body,
		"dots and letters":        head + ".A$2.A$3A2$12.A!",
		"upper case":              strings.ToUpper(head + body),
		"indented":                "    " + head + "\tbo$2bo$\n    3o2$12bo!",
		"quoted":                  "Anon wrote in 2009:\n> > " + head + "> > bo$2bo$3o2$1\n> > 2bo!",
		"in a forum's tags":       "[code]" + head + body + "[/code]",
		"from Windows":            "\ufeff" + strings.ReplaceAll(head+body+"\n", "\n", "\r\n"),

		"plaintext":              "!Name: Glider 2\n.O...........\n..O..........\nOOO..........\n.............\n............O\n",
		"short and empty rows":   ".O\n..O\nOOO\n\n............O",
		"stars, quoted":          "> .*\n> ..* \n> ***\n>\n> ............*\n",
		"Life 1.05":              "#Life 1.05\n#D 2 blocks\n#N\n#P 12 4\n*\n#P 0 0\n.*\n..*\n\n***\n",
		"Life 1.05, unannounced": "#P 12 4\n*\n#P 0 0\n.*\n..*\n***\n",
		"Life 1.06":              "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n12 4\n",
		"macrocell":              "[M2] (test)\n$.*$..*$***$\n$$$$$....*$\n4 1 2 0 0\n",
	} {
		t.Run(name, func(t *testing.T) {
			want := wideGlider
			if name == "macrocell" {
				want = strings.Replace(want, "at 0,0", "at -6,-8", 1)
			}
			readsAs(t, text, pattern.Options{}, want)
		})
	}
}

func TestRLEWithNoEndIsReadWithAWarning(t *testing.T) {
	if p := must(read("x = 3, y = 1\n3o", pattern.Options{})); p.Grid.Population() != 3 || len(p.Warnings) != 1 {
		t.Errorf("%d cells, and %q", p.Grid.Population(), p.Warnings)
	}
}

func TestUnevenRowsAreReadWithAWarning(t *testing.T) {
	if p := must(read(".O\n   ..O\n   OOO", pattern.Options{})); len(p.Warnings) != 1 {
		t.Errorf("the warnings are %q", p.Warnings)
	}
}

func TestPositionsRulesAndEdges(t *testing.T) {
	size := pattern.Options{Rows: 10, Columns: 20}
	highLife := must(bitgrid.ParseRule("B36/S23"))
	for _, test := range []struct {
		text    string
		options pattern.Options
		want    string
	}{
		{text: "#CXRLE Pos=-7,3 Gen=9000000000\nx = 1, y = 1\no!", want: "B3/S23 open 0x0 gen 9000000000 at 3,-7 +"},
		{text: "#CXRLE Pos=-7,3\nx = 1, y = 1, rule = 23/36:P20,10\no!", want: "B36/S23 hard 10x20 gen 0 at 8,3 +"},
		{text: "x = 5, y = 3, rule = Life:T21,11\no!", want: "B3/S23 torus 11x21 gen 0 at 4,8 +"},
		{text: "x = 0, y = 0, rule = Life:P20\no!", want: "B3/S23 hard 20x20 gen 0 at 0,0 +"},
		{text: "x = 21, y = 1, rule = Life:P20\no!", want: "B3/S23 hard 20x20 gen 0 at 0,0 +"},
		{text: "x = 1000000000, y = 1000000000, rule = Life:T0,0\no!", want: "B3/S23 open 0x0 gen 0 at 0,0 +"},
		{text: "#r 23/36\nx = 1, y = 1\no!", want: "B36/S23 open 0x0 gen 0 at 0,0 +"},
		{text: "#Life 1.05\n#R 23/36\n#P -2 -1\n*", want: "B36/S23 open 0x0 gen 0 at -1,-2 +"},
		{text: "#Life 1.05\n#R\t23/36\n#P 5,6 a block\n*", want: "B36/S23 open 0x0 gen 0 at 6,5 +"},
		{text: "#Life1.06\n#R23/36\n5 6", want: "B36/S23 open 0x0 gen 0 at 6,5 +"},
		{text: "#R B36/S23\n#R -3 -4\nx = 1, y = 1\no!", want: "B36/S23 open 0x0 gen 0 at 0,0 +"},
		{text: "X = pattern\n2 3\n1 1", want: "B3/S23 hard 2x3 gen 0 at 1,1 +"},
		{text: "P1\n# lifeboard rule=B3/S23 generation=1\n# lifeboard rule=B2/S generation=7\n1 1 1", want: "B3/S23 hard 1x1 gen 1 at 0,0 +"},
		{text: "#Life 1.06\n-3 -40\n", want: "B3/S23 open 0x0 gen 0 at -40,-3 +"},
		{text: "[M2]\n#R B36/S23:P8\n#G 12\n$$$$....*$", want: "B36/S23 hard 8x8 gen 12 at 5,4 +"},
		{text: "P1 # 9 9\n3 2\n010\n0 0 1", want: "B3/S23 hard 2x3 gen 0 at 0,1 +- -+"},
		{text: "P4\n3 2\n\x5f\x3f", want: "B3/S23 hard 2x3 gen 0 at 0,1 +- -+"}, // the padding is set

		{"#CXRLE Pos=-7,3\nx = 5, y = 3\no!", size, "B3/S23 hard 10x20 gen 0 at 4,8 +"},
		{"x = 1, y = 1\n$9b3o!", size, "B3/S23 hard 10x20 gen 0 at 5,9 +++"},
		{"x = 99, y = 1, rule = B3/S23:T200\n9b3o!", size, "B3/S23 torus 10x20 gen 0 at 5,9 +++"},
		{"#Life 1.06\n-300 -40\n-299 -39", size, "B3/S23 hard 10x20 gen 0 at 4,9 +- -+"},
		{"P4\n3 2\n\x5f\x3f", pattern.Options{Rows: 2, Columns: 4}, "B3/S23 hard 2x4 gen 0 at 0,2 +- -+"},
		{"4 6\n0 0", pattern.Options{Edges: new(bitgrid.Open)}, "B3/S23 open 0x0 gen 0 at -2,-3 +"},
		{"4 6\n0 0", pattern.Options{Edges: new(bitgrid.Torus), Rule: &highLife}, "B36/S23 torus 4x6 gen 0 at 0,0 +"},
		{"x = 1, y = 1, rule = Wire:T3\no!", pattern.Options{Edges: new(bitgrid.Hard), Rule: &highLife}, "B36/S23 hard 3x3 gen 0 at 1,1 +"},
	} {
		readsAs(t, test.text, test.options, test.want)
	}
}

// fullTree returns a macrocell file with 4^level live cells.
func fullTree(level int) string {
	text := "[M2]\n" + strings.Repeat("********$", 8) + "\n"
	for n := 1; n+3 <= level; n++ {
		text += fmt.Sprintln(n+3, n, n, n, n)
	}
	return text
}

func TestAMacrocellFileStaysATree(t *testing.T) {
	grid := must(read(fullTree(30), pattern.Options{})).Grid
	var saved strings.Builder
	must(0, pattern.Macrocell.Write(t.Context(), &saved, grid))
	if grid.Population() != 1<<60 || !grid.Equal(must(read(saved.String(), pattern.Options{})).Grid) {
		t.Errorf("it has %d cells, and is saved as %.200s", grid.Population(), &saved)
	}
	if err := pattern.RLE.Write(t.Context(), &saved, grid); err == nil || !strings.Contains(err.Error(), ".mc") {
		t.Errorf("as RLE: %v", err)
	}
	refused(t, fullTree(29), pattern.Options{Engine: bitgrid.Engine{Algorithm: "tiles"}}, "not enough memory")
	refused(t, fullTree(29), pattern.Options{Rows: 1e9, Columns: 1e9}, "one by one")
}

func TestBadFilesAreRefusedByName(t *testing.T) {
	rule := func(rule string) string { return "x = 1, y = 1, rule = " + rule + "\no!" }
	for text, want := range map[string]string{
		rule("B3/S23:K0,68"):                       `line 1: the grid ":K0,68" is endless`,
		rule("B3/S23:T30+5,20+1"):                  "a shift too many",
		rule("B3/S23:K30*,20+1"):                   "a shift too many",
		rule("B3/S23:T30*,20"):                     "a twist too many",
		rule("B3/S23:S30,20"):                      "must be square",
		rule("B3/S23:Q30"):                         "not understood",
		rule("B3/S23:P2000000000"):                 "too large",
		"x = 3\n#r 23/36\no!":                      "line 1: the header",
		"x = 1, y = 1\n#r 23/36\no!":               "line 2: the rule must come before",
		"x = 3, y = 1\n.B!":                        "only two-state",
		"x = 3, y = 1\no0$o!":                      "a count is 0",
		"#Life 1.05\n#P 10\n*":                     "line 2: the position",
		"x = three, y = 1\no!":                     "line 1: the header",
		"x = 1, y = 1\no$\n2C!":                    `line 3: 'C' is not a cell`,
		"x = 1, y = 1\n.AB!":                       "only two-state",
		"x = 1, y = 1, rule = B3/S23:P3\n9o!":      "line 2: the pattern does not fit",
		"#CXRLE Gen=-1\nx = 1, y = 1\no!":          "line 1: the generation",
		"x = 1, y = 1\n1000000000000000000o!":      "a count is above 1000000000",
		"x = 1, y = 1\n1000000000o!":               "not enough memory",
		"!Name\n.O\n.#O\n":                         "line 3: '#' is not a cell",
		".O\n.Q.\nOO":                              "line 2: 'Q' is not a cell",
		"#Life 1.06\n1 2\n3":                       "odd",
		"#Life 1.06\n0 9000000000000000000":        "too far from the origin",
		"[M2]\n*$\n4 1 2 0 0\n":                    `line 3: "2" is not the number of an earlier node`,
		"[M2]\n*$\n4 1 1 0 0\n.*$\n":               "may be cut short",
		"[M2]\n1 0 1 2 0\n":                        "the state 2",
		fullTree(31):                               "population has passed",
		"P4\n16 2\nabc":                            "cut short: it lacks all or part of row 1 of 2",
		"P4\n16":                                   "cut short",
		"P1\n2 1\n0 2":                             "neither 0 nor 1",
		"P4\n1000000000 1000000000\n":              "cut short",
		gzipped("P4\n1000000000 1000000000\n\x00"): "not enough memory",
		"0,,1,1\n0,1,,1\n":                         "line 1: it seems to be a matrix, but a cell is empty",
		",1,0,1\n0,1,1,\n":                         "line 2: it seems to be a matrix, but a cell is empty",
		",1,0\n0,0,1\n1,1,1\n":                     "a cell is empty",
		"0;;0\n0;0;1\n":                            "a cell is empty",
		"0,1,\n0,0,1\n":                            "this row has 3 cells",
	} {
		refused(t, text, pattern.Options{}, want)
	}
	refused(t, "3o!", pattern.Options{Edges: new(bitgrid.Torus)}, "give one")
	refused(t, "3o!", pattern.Options{Rows: 2, Columns: 2}, "does not fit")
}

func TestAGzipWithoutEndIsRefused(t *testing.T) {
	for start, filler := range map[string]string{"x = 1, y = 1\no": "    ", "": "\n\n\n\n", "3 3\n#": "long", "P1 40000 40000\n": "    ", "x = 1, y = 1\n" + strings.Repeat("9000o$", 9000): "\n\n\n\n", "x = 1, y = 1\n": "o$o$"} {
		t.Run(start[:min(len(start), 16)]+filler, func(t *testing.T) {
			if !testenv.Long() {
				t.Skip("it unpacks 256 MiB, and is in the long suite")
			}
			t.Parallel()
			r, w := io.Pipe()
			defer r.Close()
			go func() {
				_, err := io.WriteString(w, gzipped(start))
				for more := gzipped(strings.Repeat(filler, 1<<20)); err == nil; {
					_, err = io.WriteString(w, more)
				}
			}()
			_, err := pattern.Read(t.Context(), r, pattern.Options{Engine: bitgrid.Engine{MaxMemory: 64 << 20}})
			if err == nil || !strings.Contains(err.Error(), "MiB") {
				t.Errorf("got %v", err)
			}
		})
	}
}

func FuzzRLE(f *testing.F) {
	fuzzReader(f, "#CXRLE Pos=-1,2 Gen=3\nx = 3, y = 3, rule = B36/S23:T9,8\nbo$2bo$3o!", "> 70o2$.A!")
}

func FuzzCells(f *testing.F) {
	fuzzReader(f, "!Name\n.O\n\n**\n", "Title\n #\n# #", "3O\n2.O", "-+\n++\n", ". O\nO O")
}

func FuzzMatrix(f *testing.F) {
	fuzzReader(f, "2 3\n0 1 0\n1 1 1", "010\n111", "[[0.0,1e0],\n[1,1]]", ";1;\n1;;1", "0,0\t1,0\n")
}

func FuzzLife(f *testing.F) {
	fuzzReader(f, "#Life 1.05\n#R 23/3\n#P -1 -1\n.*\n**\n", "#Life 1.06\n-1 5\n3 3\n")
}

func FuzzMacrocell(f *testing.F) {
	fuzzReader(f, "[M2]\n#R B3/S23\n#G 5\n$.*$\n4 1 0 0 1\n5 2 2 0 0\n", fullTree(9))
}

func FuzzPBM(f *testing.F) {
	fuzzReader(f, "P1\n2 2\n1 0 0 1", "P4\n# lifeboard rule=B3/S23:T9,1 generation=4\n9 1\n\xaa\x80")
}
