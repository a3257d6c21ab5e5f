package pattern_test

import (
	"lifeboard/testdata/testenv"

	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
)

// These tests are of files as other programs write them. Most hold this glider.
const (
	gliderRows   = " -+- --+ +++"
	gliderInGrid = "B3/S23 hard 3x4 gen 0 at 0,1" + gliderRows
	gliderBytes  = "\x00\x00\x01\x00\x00\x00\x00\x01\x00\x01\x01\x01"
)

func zipped(namesAndContents ...string) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for i := 0; i < len(namesAndContents); i += 2 {
		must(io.WriteString(must(archive.Create(namesAndContents[i])), namesAndContents[i+1]))
	}
	must(0, archive.Close())
	return file.String()
}

// pngOf returns a picture of four columns, with a colour for each value.
func pngOf(picture interface {
	image.Image
	Set(x, y int, c color.Color)
}, values string, colours ...color.Color,
) string {
	for i := range len(values) {
		picture.Set(i%4, i/4, colours[values[i]])
	}
	var file bytes.Buffer
	must(0, png.Encode(&file, picture))
	return file.String()
}

var (
	pictureBox   = image.Rect(0, 0, 4, 3)
	blackOnWhite = pngOf(image.NewGray(pictureBox), gliderBytes, color.White, color.Black)
	gliderArray  = array("'|u1'", "False", "3, 4", gliderBytes)
)

func TestArraysAndPicturesOfOtherPrograms(t *testing.T) {
	blue, with := color.RGBA{B: 99, A: 255}, func(dead, alive string) string {
		return strings.NewReplacer("\x00", dead, "\x01", alive).Replace(gliderBytes)
	}
	for _, text := range []string{
		array("'|b1'", "False", "3, 4", with("\x00", "\xff")),
		array("'|u1'", "False", "3, 4", with("\x00", "\xff")),
		array("'>i2'", "False", "3, 4", with("\x00\x00", "\x00\xff")),
		zipped("arr_0.npy", gliderArray),
		",0,1,2,3\n0,0,0,1,0\n1,0,0,0,1\n2,0,1,1,1\n",
		";0;1;2;3\r\n0;False;False;True;False\r\n1;False;False;False;True\r\n2;False;True;True;True\r\n",
		"0,1,2,3\n0.0,0.0,1.0,0.0\n0.0,0.0,0.0,1.0\n0.0,1.0,1.0,1.0\n",
		", 0.0, 1.0, 2.0, 3.0\n0.0, 0, 0, 1, 0\n1.0, 0, 0, 0, 1\n2.0, 0, 1, 1, 1\n",
		blackOnWhite,
		pngOf(image.NewPaletted(pictureBox, color.Palette{color.Black, color.White}), gliderBytes, color.White, color.Black),
		pngOf(image.NewNRGBA(pictureBox), gliderBytes, color.NRGBA{R: 9}, color.Black),
		pngOf(image.NewRGBA64(pictureBox), gliderBytes, color.White, blue),
	} {
		readsAs(t, text, pattern.Options{}, gliderInGrid)
	}
	readsAs(t, ",0,1\n0,1,0\n1,0,1\n", pattern.Options{}, "B3/S23 hard 2x2 gen 0 at 0,0 +- -+")
	readsAs(t, ",0,1\n,1,0\n", pattern.Options{}, "B3/S23 hard 2x2 gen 0 at 0,0 -+ +-")
	readsAs(t, array("'|u1'", "False", "1, 130", strings.Repeat("\x00", 127)+"\xff\x00\xff"), pattern.Options{}, "B3/S23 hard 1x130 gen 0 at 0,127 +-+")

	damaged := []byte(zipped("a.npy", gliderArray))
	damaged[bytes.LastIndex(damaged, []byte("PK\x01\x02"))+16]++ // the checksum
	for text, want := range map[string]string{
		array("'|u1'", "False", "1, 2", "\x01\xff"):           "neither 0 nor 1",
		array("'|u1'", "False", "2, 1", "\x01\xff"):           "neither 0 nor 1",
		array("'|u1'", "False", "2, 1", "\xff\x01"):           "neither 0 nor 1",
		array("'|i1'", "False", "1, 1", "\xff"):               "neither 0 nor 1",
		zipped("before.npy", gliderArray, "after.npy", "any"): "2 arrays (before, after)",
		zipped("a.npy", gliderArray)[:90]:                     "cut short",
		string(damaged):                                       "zip data is damaged",
		zipped("sheet.xml", ""):                               "a zip archive",
		",0,1,2\n0,0,1,0\n2,1,1,0\n":                          `row 1 has the index "2"`,
		",0,1,2\n0,0,1\n":                                     "this row has 2 cells",
		blackOnWhite[:60]:                                     "cut short",

		pngOf(image.NewRGBA(pictureBox), "\x00\x01\x02", color.White, color.Black, blue): "more than two colours, the third at row 0, column 2",
		pngOf(image.NewRGBA(pictureBox), gliderBytes, color.RGBA{R: 99, A: 255}, blue):   "which colour",
		pngOf(image.NewNRGBA(pictureBox), gliderBytes, color.Transparent, color.White):   "which colour",
	} {
		refused(t, text, pattern.Options{}, want)
	}
}

func TestTextsOfOtherPrograms(t *testing.T) {
	const life, header = "B3/S23 open 0x0 gen 0 at 0,0" + gliderRows, "x = 3, y = 3, rule = "
	for text, want := range map[string]string{
		header + "B3/S23\nbz$2bx$yzo!":          life,
		"bz$2bz$3z!":                            life,
		"buzz\nbo$2bo$3o!":                      life,
		"#Life 1.05\n#R 23/3\n.*\n..*\n***\n#N": life,
		header + "History\n.A$D.C$3E!":          life,
		header + "B3/S23\n\n#C again\nx=3,y=3,rule=b3s23\nbo$2bo$3o!": life,
		header + "23/3/2\nbo$2bo$3o!":                                 life,
		header + "B3/S23/C2\nbo$2bo$3o!":                              life,
		header + "B3/S23:T\nbo$2bo$3o!":                               life,
		header + "B3/S23:T5,\nbo$2bo$3o!":                             "B3/S23 torus 5x5 gen 0 at 1,1" + gliderRows,
		header + "B3a3ijn/S23\nbo$2bo$3o!":                            "B3aijn/S23 open 0x0 gen 0 at 0,0" + gliderRows,
		header + "B3-a3-i/S23\nbo$2bo$3o!":                            "B3-ai/S23 open 0x0 gen 0 at 0,0" + gliderRows,
		"#Life 1.05\n#R 23/36\n#N\n.*\n..*\n***":                      life,
		"#Life 1.05\n#N\n#R 23/36\n.*\n..*\n***":                      "B36/S23 open 0x0 gen 0 at 0,0" + gliderRows,
		"#R 23/36\n#N\nbo$2bo$3o!":                                    "B36/S23 open 0x0 gen 0 at 0,0" + gliderRows,
		"#MCell 4.20\n#GAME Life\n#SPEED 20\n#L .A$..\n#L A$3A":       life,

		"[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n3 0 0 0 5": "B3/S23 open 0x0 gen 0 at 1,0" + gliderRows,
	} {
		readsAs(t, text, pattern.Options{}, want)
	}
	for text, want := range map[string]string{
		header + "B3/S23\n" + header + "B36/S23\n3o!":        "line 2: this header differs",
		header + "B3/S23\nx = 3, y = 1\n3o!":                 "line 2: this header differs",
		"#Life 1.05\n#R 23/36\n***\n#N\n":                    "must come before the cells",
		"#Life 1.05\n#R 23/36\n#N Replicator\n***":           "could be a name",
		"#MCell 4.20\n#RULE 23/3\n#L AB":                     "'B' is not a cell",
		"#MCell 4.20\n#GAME Weighted Life\n#L A":             "Weighted Life",
		"#MCell 4.20\n#GAME Generations\n#RULE 23/3/4\n#L A": "more than two states",
		"#MCell 4.20\n#L A\n#WRAP 1\n#BOARD 9x9":             "must come before the cells",
		"#MCell 4.20\n#BOARD 2x2\n#L 3A":                     "does not fit",
		"[M2]\n#FRAMES 2 0 2^2\n**$\n4 0 0 0 1\n#FRAME 0 2":  "cut short",
	} {
		refused(t, text, pattern.Options{}, want)
	}
}

// viaGolly returns the cells that bgolly reads in a file, in their places.
func viaGolly(t *testing.T, name, text string, generation int64) string {
	in, out := filepath.Join(t.TempDir(), name), filepath.Join(t.TempDir(), "out.mc")
	must(0, os.WriteFile(in, []byte(text), 0o600))
	testenv.Golly(t, in, generation, "-h", "-o", out)
	return describe(must(pattern.Load(t.Context(), out, pattern.Options{})).Grid)
}

func TestMCellFilesArePlacedAsGollyPlacesThem(t *testing.T) {
	for _, board := range []string{"20x20", "21x20", "20x9", "7x7"} {
		for wrap, cells := range []string{".A$..A$3A", "$..A$.A.2A"} {
			text := fmt.Sprintf("#MCell 4.20\n#GAME Life\n#RULE 23/36\n#BOARD %s\n#WRAP %d\n#L %s\n", board, wrap, cells)
			readsAs(t, text, pattern.Options{}, viaGolly(t, "in.mcl", text, 0))
		}
	}
}

// The first frame of this timeline is a larger tree than the last.
const timeline = "[M2]\n#R B3/S23\n#G 4\n#FRAMES 2 0 2^2\n.*$..*$***$\n4 1 0 0 0\n5 0 0 0 2\n#FRAME 0 3\n$..*$...*$.***$\n4 0 0 0 4\n#FRAME 1 5\n"

func TestATimelineIsItsLastTree(t *testing.T) {
	readsAs(t, timeline, pattern.Options{}, "B3/S23 open 0x0 gen 4 at 2,1"+gliderRows)
}

func TestAnRLEThatGollyWouldMisplaceGetsAWarning(t *testing.T) {
	for position, warned := range map[string]bool{"2147483645,0": false, "2147483646,0": true, "0,-2147483648": false, "0,-2147483649": true} {
		grid := must(read("#CXRLE Pos="+position+"\n3o!", pattern.Options{})).Grid
		if got := pattern.RLE.Warning("far.rle", grid); strings.Contains(got, ".mc") != warned || pattern.Macrocell.Warning("far.mc", grid) != "" {
			t.Errorf("at %s the warning is %q", position, got)
		}
	}
}

func TestAReadersOwnMemoryCountsAgainstASharedLimit(t *testing.T) {
	engine := bitgrid.Share(bitgrid.Engine{MaxMemory: 2 << 20})
	text := "[M2]\n" + strings.Repeat("**$\n", 15_000) + "4 0 0 0 1\n" // whose list of nodes takes 1.4 MiB
	load := func() (*pattern.Pattern, error) {
		return pattern.Read(t.Context(), strings.NewReader(text), pattern.Options{Engine: engine})
	}
	must(load())
	must(load())
	must(bitgrid.NewSoup(t.Context(), bitgrid.Config{Rows: 2800, Columns: 2800, Engine: engine}, bitgrid.Soup{Density: 0.5}))
	if _, err := load(); err == nil || !strings.Contains(err.Error(), "not enough memory") {
		t.Errorf("beside a large grid, it gave %v", err)
	}
}

func TestAGreyPNGNeedsAByteForEachPixel(t *testing.T) {
	text := pngOf(image.NewGray(image.Rect(0, 0, 1000, 1000)), "")
	if p, err := pattern.Read(t.Context(), strings.NewReader(text), pattern.Options{Engine: bitgrid.Engine{MaxMemory: 2 << 20}}); err != nil || p.Grid.Population() != 1e6 {
		t.Error(err)
	}
}

func FuzzNPZ(f *testing.F) { fuzzReader(f, zipped("arr_0.npy", gliderArray)) }

func FuzzPNG(f *testing.F) { fuzzReader(f, blackOnWhite) }

func FuzzPandas(f *testing.F) { fuzzReader(f, ",0,1,2\n0,0,1,0\n1,1,1,0\n", "0;1;2\n0;1;0\n") }

func FuzzMCell(f *testing.F) {
	fuzzReader(f, "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#BOARD 20x20\n#WRAP 1\n#D A glider\n#L .A$..A$3A\n")
}
