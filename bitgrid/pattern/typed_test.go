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

const gliderCells = " -+- --+ +++"

func TestWhatPeopleTypeReadsAsTheyMeant(t *testing.T) {
	for _, text := range []string{
		".#.\n..#\n###", "#C A glider\n.#.\n..#\n###\n", "_#_\n__#\n###", "-X-\n--X\nXXX", ".@\n..@\n@@@", ".+.\n..+\n+++",
		" *\n  *\n***", ">    *\n>     *\n>   ***\n", "| O |\n|  O|\n|OOO|", " #\n  #\n###", "\t *\n\t  *\n\t***",
		". O .\n. . O\nO O O", ". # .\n. . #\n# # #", "#####\n# a glider\n#####\n.O\n..O\nOOO", "My glider, from 1970\n.O\n..O\nOOO",
		"! counted\n.O\n2.O\n3O", ".*\n2.*\n3*", "#Life 1.05\n#P 0 0\n.#\n..#\n###",
		"!my glider\nbo$2bo$3o!", "My glider\nbo$2bo$3o!", "Wow!\nx = 3, y = 3\nbo$2bo$3o!", "x = 3, y = 3\n!my glider\nbo$2bo$3o!",
		"1970\nx = 3, y = 3\nbo$2bo$3o!", "x = 3, y = 3\nby$2bp$xqo!", "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!", "x = 3, y = 3 bo$2b\no$3o!",
		"x = 3, y = 3, gen = 0\nbo$2bo$3o!", strings.Repeat("#C a long story\n", 40_000) + "x = 3, y = 3\nbo$2bo$3o!",
	} {
		readsAs(t, text, pattern.Options{}, "B3/S23 open 0x0 gen 0 at 0,0"+gliderCells)
	}
	readsAs(t, ".....\n###..\n.....", pattern.Options{}, "B3/S23 open 0x0 gen 0 at 1,0 +++")
	readsAs(t, "# a blinker\n###\n...", pattern.Options{}, "B3/S23 open 0x0 gen 0 at 0,0 +++")
	readsAs(t, "OO\n**", pattern.Options{}, "B3/S23 open 0x0 gen 0 at 0,0 ++ ++")
	readsAs(t, "#...\n# Glider\n#...\n.O.\n..O\nOOO", pattern.Options{}, "B3/S23 open 0x0 gen 0 at 0,0"+gliderCells)
	readsAs(t, "x = 3, y = 3, rule = B3/S23:T3,3\n!this is empty\n", pattern.Options{}, "B3/S23 torus 3x3 gen 0 at 0,0")
	readsAs(t, "* *\n***", pattern.Options{}, "B3/S23 open 0x0 gen 0 at 0,0 +-+ +++")
}

func TestARemarkAfterTheRuleIsNoPartOfIt(t *testing.T) {
	for _, rule := range []string{
		"B36/S23:T9,8 (HighLife)", "B36/S23:T9,8, gen = 5", "B36/S23:T9,8 color=red", "B36/S23 (HighLife):T9,8", "B36/S23:T9,8 HighLife, 2 gliders",
		"B36/S23:T9,8; by Anon", "B36/S23:T9,8 - a torus", "B36 / S23 : T9, 8", "B36/S23:T9,8 // 5", "23B36:T9,8", "36S23:T9,8 # 5",
	} {
		readsAs(t, "x = 3, y = 3, rule = "+rule+"\nbo$2bo$3o!", pattern.Options{}, "B36/S23 torus 8x9 gen 0 at 3,3"+gliderCells)
	}
	readsAs(t, "x = 1, y = 1, a = 1, rule = B36/S23\no!", pattern.Options{}, "B36/S23 open 0x0 gen 0 at 0,0 +")
	readsAs(t, "#R 23/36 (HighLife)\nx = 1, y = 1\no!", pattern.Options{}, "B36/S23 open 0x0 gen 0 at 0,0 +")
}

func TestAMatrixOrAFrameIsAGrid(t *testing.T) {
	const plain = "0 0 1 0 0\n0 0 0 1 0\n0 1 1 1 0\n0 0 0 0 0\n"
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(plain) }
	packed := with(" ", "")
	for _, text := range []string{
		plain, packed, with(" ", ","), with(" ", ";"), with(" ", "\t"), with(" ", ", "), with(" ", ",", "\n", ",\r\n"), with("\n", ";\n"),
		"4 5\n" + plain, "5 4\n" + plain, "4\n5\n\n" + plain, "4 5\n" + packed, "4,5,,,\n" + with(" ", ","), "# 4 5\n" + plain, "Run 7\nA B C D E\n" + plain,
		with("0", "0.000000000000000000e+00", "1", "1.000000000000000000e+00"), with("0", "0,0", "1", "1,0", " ", ";"), with("0", `"0"`, "1", `"1"`, " ", ","),
		with("0", "", " ", ","), with("0", "", " ", "\t"), with("0", "FALSE", "1", "TRUE", " ", ","), "[[" + with("\n", "]\n [", "0", "0.", "1", "1.") + "]]",
		"[[" + with("\n", "],[", " ", ",") + "]]", "\t" + with("\n", "\n\t"), utf16("\ufeff"+with(" ", "\t"), false),
		with("0", "-", "1", "+", " ", "") + "\n", utf16("\ufeffP1\n5 4\n"+plain, true),
	} {
		readsAs(t, text, pattern.Options{}, "B3/S23 hard 4x5 gen 0 at 0,1"+gliderCells)
	}
	readsAs(t, plain, pattern.Options{Rows: 10, Columns: 9}, "B3/S23 hard 10x9 gen 0 at 3,3"+gliderCells)
	readsAs(t, "1 1 0 0\n0 0 0 0\n", pattern.Options{}, "B3/S23 hard 2x4 gen 0 at 0,0 ++")
	readsAs(t, ",,,,\n,1,1,,\n,,,,\n", pattern.Options{}, "B3/S23 hard 3x5 gen 0 at 1,1 ++")
	readsAs(t, "11\n11\n", pattern.Options{}, "B3/S23 hard 2x2 gen 0 at 0,0 ++ ++")
	readsAs(t, "3\n0 0 0\n1 1 1\n0 0 0", pattern.Options{}, "B3/S23 hard 3x3 gen 0 at 1,0 +++")
	long := strings.Repeat("0.000000000000000000e+00 ", 20_000)
	readsAs(t, "2 20001\n"+long+"0\n"+long+"1\n", pattern.Options{}, "B3/S23 hard 2x20001 gen 0 at 1,20000 +")
	readsAs(t, strings.Repeat("0 0 0\n", 100_000)+"0 0 1", pattern.Options{}, "B3/S23 hard 100001x3 gen 0 at 100000,2 +")
}

func TestAnInitFileOfZerosAndOnesIsNoMatrix(t *testing.T) {
	for text, want := range map[string]string{
		"1 1\n":                      "1x1 gen 0 at 0,0",
		"1 1\n0 0\n":                 "1x1 gen 0 at 0,0 +",
		"1 1 0 0":                    "1x1 gen 0 at 0,0 +",
		"2 2\n0 0\n1 1\n":            "2x2 gen 0 at 0,0 +- -+",
		"10 10\n0 0\n0 0\n":          "10x10 gen 0 at 0,0 +",
		"4 4\n0 0 0 1\n1 0 1 1":      "4x4 gen 0 at 0,0 ++ ++",
		"10\n10\n1\n1":               "10x10 gen 0 at 1,1 +",
		"#####\n# a\n#####\n5 5\n":   "5x5 gen 0 at 0,0",
		"10\n10\n0 0\n0 1\n1 0\n1 1": "10x10 gen 0 at 0,0 ++ ++",
		"10 10\n# ...\n":             "10x10 gen 0 at 0,0",
		"5 5\n#\n":                   "5x5 gen 0 at 0,0",
		"5 5\n0 1 1 1\n0 1 1 0":      "5x5 gen 0 at 0,0 -+ ++",
		".O\nOO\n3 3\n1 1":           "3x3 gen 0 at 1,1 +",
	} {
		readsAs(t, text, pattern.Options{}, "B3/S23 hard "+want)
	}
}

func TestADoubtfulFileIsRefusedWithWhatItSeems(t *testing.T) {
	for text, want := range map[string]string{
		"3 2\n0 0\n0 0\n1 1":                        "an .init file or a matrix",
		"1 1 0\n0 2 0\n0 0 1":                       `line 2: it seems to be a matrix, but "2"`,
		"3 4\n0 0 2 0\n0 0 2 0\n0 0 0 0":            `line 2: it seems to be a matrix, but "2"`,
		",1,2,3\n1,0,1,0\n2,1,1,0":                  "no labels",
		"0 1 0\n1 1 1\n0 0":                         "line 3: it seems to be a matrix, but this row has 2",
		"5 4\n0 1 0 0\n0 1 0 0\n0 0 0 0":            "3 rows and 4 columns, and the size above it is 5 4",
		"grid = [[0,1,0],\n[1,1,1],\n[0,0,0]]":      "line 1:",
		"3 3\n###\n#..":                             "a picture under a line of numbers",
		".O.\nOOO\n1970 5":                          "line 3: '1' is not a cell",
		"oxo\nxox":                                  "either could be life",
		"+---+\n|.*.|\n+---+":                       "line 2: the picture has both",
		"# blinker\n###":                            "line 2: \"###\" could be cells or a comment",
		"#..\n.O.":                                  "could be cells or a comment",
		".1.\n.1.\n.1.":                             "no live cell",
		".O.\n  O\nOOO":                             "indented unevenly",
		"\t*\n\t\t*\n***":                           "a tab",
		"-+\n++\n\n++\n++\n":                        "line 4: this row does not go",
		"...\n.\u2588.\n...":                        "is not a cell",
		"! a title\n":                               "there is no pattern",
		"#N Glider x = 3, y = 3 bo$2bo$3o!":         "there is no pattern",
		"x = 3, y = 3\n.O.\n..O\nOOO":               "a line for each row",
		"bo\n2bo\n3o":                               "a line for each row",
		"x = 3, y = 1\n111":                         "no live cell",
		"x = 3, y = 3\n!\nbo$2bo$3o!":               `cells after the "!"`,
		"x = 1, y = 1\npA!":                         "the state pA",
		"x = 1, y = 1, rle = B36/S23\no!":           "the header",
		"x = 1, y = 1, B36/S23\no!":                 "the header",
		"x = 1, y = 1, rule = B3/S2 3 cells\no!":    "unknown",
		"x = 1, y = 1, rule = Life with holes\no!":  "unknown",
		"\xff\xd8\xff\xe0\x00\x10JFIF\x00\n1 1":     "a JPEG",
		"P2 2 2 255 0 0 0 0":                        "a PGM",
		"P5\r\n# by a camera\r\n2\t2\n255\n":        "a PGM",
		"x = 1, y = 1, rule = B3;S23\no!":           "unknown",
		"x = 1, y = 1, rule = B3 - S23\no!":         `rule "B3 - S23"`,
		"x = 1, y = 1, rule = B3//S23\no!":          "unknown",
		"x = 1, y = 1, rule = B3 and S23\no!":       "unknown",
		"#r B3;S23\nx = 1, y = 1\no!":               "unknown",
		"x = 1, y = 1, rule = B3/S23;T10,10\no!":    "unknown",
		"x = 1, y = 1, rule = B3/S23 hexagonal\no!": "unknown",
		"x = 1, y = 1, r = HighLife\no!":            "the header",
		"x = 1, y = 1 (HighLife)\no!":               "the header",
		"p30\nbo$2bo$3o!":                           "line 1: this line could be a title",
		"x = 3, y = 3\nstop\nbo$2bo$3o!":            "line 2: this line could be a title",
		"#####\n# * #\n#  *#\n#***#\n#####":         "could be cells or a comment",
		"# X #\n#  X#":                              "could be cells or a comment",
		"#\t#\n##":                                  "could be cells or a comment",
		"#.#  row 1\n.#.":                           "could be cells or a comment",
		"##########\n\n# Glider\n\n.#.\n..#\n###":   "could be cells or a comment",
		"Glider\n******\n.*.\n..*\n***":             "part of the title",
		"#N/A,1,0\n0,0,1\n1,1,1":                    "a spreadsheet's error",
		"\x01\x02\x00":                              "not text",
	} {
		refused(t, text, pattern.Options{}, want)
	}
}

func TestASecondRLEGetsAWarning(t *testing.T) {
	for text, want := range map[string]string{
		"x = 3, y = 1\n3o!\n\n#N Block\nx = 2, y = 2\n2o$2o!": "[line 5: a second RLE follows",
		"3o! 2o$2o!":                       "[line 1: a second RLE follows",
		"2o$2o!\nx = 3, y = 1\n3o!":        "[there is another RLE above",
		"x = 3, y = 1\n3o!\nIt cost $5!\n": "[]",
	} {
		if p := must(read(text, pattern.Options{})); p.Grid.Population() != 3 || !strings.HasPrefix(fmt.Sprint(p.Warnings), want) {
			t.Errorf("%q has %d cells, and the warnings %q", text, p.Grid.Population(), p.Warnings)
		}
	}
}

func TestWhateverIsWrittenReadsBack(t *testing.T) {
	const far = 1<<62 - 1<<17
	for _, cells := range [][][2]int{{{0, 0}, {0, bitgrid.MaxSide + 1}}, {{-bitgrid.MaxSide - 9, 0}, {0, 0}}, {{far, -far}}, {{0, 0}, {0, 2 * bitgrid.MaxSide}}} {
		grid := must(bitgrid.New(bitgrid.Config{Edges: bitgrid.Open}))
		for _, cell := range cells {
			must(0, grid.Set(cell[0], cell[1], true))
		}
		for _, format := range []pattern.Format{pattern.RLE, pattern.Init} {
			var text strings.Builder
			if err := format.Write(t.Context(), &text, grid); err != nil {
				if format == pattern.RLE && grid.Bounds().Columns < 2*bitgrid.MaxSide || !strings.Contains(err.Error(), "a side may have") {
					t.Errorf("%v as %s: %v", cells, format, err)
				}
			} else if p, err := read(text.String(), pattern.Options{}); err != nil || p.Grid.Population() != int64(len(cells)) || format == pattern.RLE && !p.Grid.Equal(grid) {
				t.Errorf("%v does not read back from %q: %v", cells, &text, err)
			}
		}
	}
}

func TestALargeEmptyGzipOfOursReadsBack(t *testing.T) {
	if !testenv.Long() {
		t.Skip("it packs over a gigabyte, and is in the long suite")
	}
	for format, side := range map[pattern.Format]int{"cells.gz": 17_000, "pbm.gz": 93_000} {
		t.Run(string(format), func(t *testing.T) {
			t.Parallel()
			grid := must(read("o!", pattern.Options{Rows: side, Columns: side})).Grid
			r, w := io.Pipe()
			defer r.Close()
			go func() { w.CloseWithError(format.Write(t.Context(), w, grid)) }()
			p, err := pattern.Read(t.Context(), r, pattern.Options{Engine: bitgrid.Engine{MaxMemory: 64 << 20}})
			if err != nil || p.Grid.LiveBounds() != grid.LiveBounds() || len(p.Comments) > 0 {
				t.Errorf("got %v, %v", p, err)
			}
		})
	}
}
