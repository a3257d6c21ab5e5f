package pattern_test

import (
	"strings"
	"testing"

	"lifeboard/bitgrid/pattern"
)

func TestAnApgcodeReadsAsItsRLE(t *testing.T) {
	const glider = "3o$2bo$bo!"
	for text, rle := range map[string]string{
		"xq4_153": glider, "# a name\nGlider\n": glider, "XQ4_153\r\n": glider, "\ufeff\n  `xq4_153`\n\n": glider, "# mine\nA glider\nxq4_153\n# the end": glider,
		"xs4_33z":                "2o$2o!",
		"xs7_101w1x1y01z0h":      "obo2bo3bo4bo5$bo4$bo!",
		"xs2_1yzy11zz":           "o44bo!",
		"xs7_178c eater\n.O\nOO": "bo$2o!", // a title
		"xs7_178c eater\n3o!":    "3o!",
	} {
		for _, size := range []int{0, 100} {
			options := pattern.Options{Rows: size, Columns: size}
			want := must(read(rle, options)).Grid
			if got := must(read(text, options)).Grid; got.Hash() != want.Hash() || size > 0 && !got.Equal(want) {
				t.Errorf("%q is %s", text, describe(got))
			}
		}
	}
}

func TestAFaultyApgcodeIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"xs5_33": "population of 5, but has 4", "xq4_15y": "cut short", "xp2_": "cut short", "\n\nxq4_1-3": `line 3: an apgcode cannot have '-'`,
		"xs4_33\nxp2_7": "line 2: only comments may follow", "yl144_1_16_afb5f3db909e60548f086e22ee3353ac": "xs, xp or xq",
		"xp2_" + strings.Repeat("7", 1<<20): "at most",
	} {
		refused(t, text, pattern.Options{}, want)
	}
}

func FuzzApgcode(f *testing.F) {
	fuzzReader(f, "xq4_153", "# a\nxp15_4r4z4r4\n", "xs2_1yzw1")
}
