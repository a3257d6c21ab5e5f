package pattern_test

import (
	"strings"
	"testing"

	"lifeboard/bitgrid/pattern"
)

func utf16(text string, bigEndian bool) string {
	var encoded []byte
	for _, r := range text {
		if bigEndian {
			encoded = append(encoded, byte(r>>8), byte(r))
		} else {
			encoded = append(encoded, byte(r), byte(r>>8))
		}
	}
	return string(encoded)
}

func TestInitSpellings(t *testing.T) {
	const clean = "3 12\n0 1\n1 2\n2 0\n"
	for _, text := range []string{
		clean, "3 12 0 1 1 2 2 0", clean + "0 1\n", "3 12 0 1 2 0 1 2", "3 12 2 0 1 2 0 1", "3 12 0 1 0 1 1 2 2 0", "\n\n3\t12\n\n 0  1 \n1 2\n2 0\n\n",
		strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
		"\ufeff" + clean, utf16("\ufeff"+clean, true), utf16("\ufeffÜber\r\n"+clean, false),
		strings.ReplaceAll(clean, " ", "\u00a0"), strings.ReplaceAll(clean, " ", "\xa0"),
		"3,12\n(0, 1); (1,2),(2;0)", "\"3\",\"12\"\n0.0,1.0\n01,+2\n2,0,\n",
		"# 99 cells\n3 12 # size\n0 1# 5 5\n1 2\n2 0\n#", "My glider\nrows, columns # 2 numbers\n" + clean, "*****\n.....\nBob!\n" + clean,
		clean + "\x1a", strings.Repeat("\r\n", 200_000) + clean, "3" + strings.Repeat("\u00a0", 300_000) + clean[1:],
	} {
		readsAs(t, text, pattern.Options{}, "B3/S23 hard 3x12 gen 0 at 0,0 -+- --+ +--")
	}
}

func TestACellOutOfOrderErasesNoOther(t *testing.T) {
	readsAs(t, "2 5  0 1  1 0  0 0  0 2", pattern.Options{}, "B3/S23 hard 2x5 gen 0 at 0,0 +++ +--")
}

func TestBadInitFiles(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "the file is empty",
		" \r\n":                              "the file is empty",
		utf16("3 3\n1 1", false):             "UTF-16 without a byte-order mark",
		"# nothing\n":                        "there is no pattern",
		"3 3\n1 1\n2\n\n\n":                  "line 3: the count of numbers is odd: the last one, 2,",
		"3 3\r1 1\r2 two\r":                  `line 3: "two" is not a whole number`,
		"3 3\ncells\n1 1":                    `line 2: "cells" is not a whole number`,
		"Lab 4\n3 3\n":                       `line 1: "Lab" is not a whole number`,
		"3 3\n1.5 1":                         `line 2: "1.5" is not a whole number`,
		"1.000 5":                            `line 1: "1.000" is not a whole number`,
		"3 3\r\n\r\n3 0\r\n":                 "line 3: the cell at row 3, column 0 is outside the grid",
		"3 3\n0 -1":                          "line 2: the cell at row 0, column -1 is outside the grid",
		"0 5":                                "line 1: a grid of 0 rows and 5 columns is not possible",
		"5 -5":                               "line 1: a grid of 5 rows and -5 columns is not possible",
		"1000000001 1":                       "each side must be from 1 to 1000000000",
		"3 3\n18446744073709551617 1":        "line 2: the number 18446744073709551617 is too large",
		gzipped("3 3\n1 1\n")[:20]:           "the gzip data is cut short",
		gzipped("3 3\n1 1\n") + "and a tail": "the gzip data is damaged",
	} {
		refused(t, text, pattern.Options{}, want)
	}
	refused(t, "3 3"+strings.Repeat("\r\n", 300_000)+"x", pattern.Options{}, "line 300001:")
}

func TestSizeCentresAGrid(t *testing.T) {
	readsAs(t, "3 4\n0 0", pattern.Options{Rows: 10, Columns: 7}, "B3/S23 hard 10x7 gen 0 at 4,1 +")
	refused(t, "3 4\n0 0", pattern.Options{Rows: 3, Columns: 3}, "line 2: the pattern does not fit")
}

func FuzzInit(f *testing.F) {
	fuzzReader(f, "title\n3 12\n0 1 # c\n(1,2)\r\n", utf16("\ufeff2 2 1 1", true), gzipped("2 2 1 1"))
}
