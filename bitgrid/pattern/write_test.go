package pattern_test

import (
	"lifeboard/testdata/testenv"

	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
)

func soup(t testing.TB, config bitgrid.Config, area bitgrid.Rect, density float64) *bitgrid.Grid {
	grid := must(bitgrid.New(config))
	must(0, grid.FillSoup(t.Context(), area, bitgrid.Soup{Seed: 5, Density: density}))
	return grid
}

func written(format pattern.Format, grid *bitgrid.Grid, comments ...string) string {
	var text strings.Builder
	must(0, format.Write(context.Background(), &text, grid, comments...))
	return text.String()
}

func TestWrittenRLE(t *testing.T) {
	grid := must(read("9 200\n1 3\n1 4\n4 5", pattern.Options{})).Grid
	must(0, grid.FillSoup(t.Context(), bitgrid.Rect{Top: 5, Left: 30, Rows: 1, Columns: 150}, bitgrid.Soup{Density: 1}))
	grid.SetGeneration(1 << 40)
	const want = "#CXRLE Pos=-97,-3 Gen=1099511627776\n#C one\n#C two\nx = 177, y = 5, rule = B3/S23:P200,9\n2o3$2bo$27b150o!\n"
	if got := written("rle", grid, "one\ntwo"); got != want {
		t.Errorf("got %q", got)
	}
}

func TestRLELinesAreShortAndNeverSplitACount(t *testing.T) {
	for _, density := range []float64{0.02, 0.5, 0.98} {
		grid := soup(t, bitgrid.Config{Rows: 50, Columns: 3000}, bitgrid.Rect{Rows: 50, Columns: 3000}, density)
		for _, line := range strings.Split(strings.TrimSpace(written("rle", grid)), "\n")[2:] {
			if len(line) > 70 || !strings.ContainsAny(line[len(line)-1:], "bo$!") {
				t.Fatalf("bad line %q", line)
			}
		}
	}
}

func TestGollyContinuesOurRLE(t *testing.T) {
	t.Parallel()
	for i, config := range []bitgrid.Config{
		{Rows: 61, Columns: 130},
		{Rows: 270, Columns: 1411},
		{Rows: 40, Columns: 33, Edges: bitgrid.Torus, Rule: must(bitgrid.ParseRule("B36/S23"))},
		{Edges: bitgrid.Open},
	} {
		// The soup lies against two edges, so that its place matters.
		grid := soup(t, config, bitgrid.Rect{Top: 3, Rows: max(config.Rows, 40) - 3, Columns: max(config.Columns, 30) - 7}, 0.4)
		must(0, grid.Advance(t.Context(), 7))
		ours, theirs := filepath.Join(t.TempDir(), fmt.Sprint(i, ".rle")), filepath.Join(t.TempDir(), "golly.rle")
		must(0, pattern.RLE.Save(t.Context(), ours, grid))
		want := testenv.Golly(t, ours, 107, "-o", theirs)
		must(0, grid.Advance(t.Context(), 100))

		cells := func(rle string) string {
			_, afterRule, _ := strings.Cut(rle, "rule")
			return strings.Join(strings.Split(afterRule, "\n")[1:], "")
		}
		if grid.Population() != want || cells(written("rle", grid)) != cells(string(must(os.ReadFile(theirs)))) {
			t.Errorf("%+v: we have %d cells, and bgolly %d or others", config, grid.Population(), want)
		}
	}
}

func TestEachFormatReadsBackAndASplitRunEqualsTheWhole(t *testing.T) {
	t.Parallel()
	must(0, flag.Set("rapid.seed", "1"))
	rapid.Check(t, func(t *rapid.T) {
		config := bitgrid.Config{
			Rows: rapid.IntRange(1, 70).Draw(t, "rows"), Columns: rapid.IntRange(1, 1500).Draw(t, "columns"),
			Edges: bitgrid.Edges(rapid.IntRange(0, 2).Draw(t, "edges")),
			Rule:  must(bitgrid.ParseRule(rapid.StringMatching(`B[1-8]{0,3}/S[0-8]{0,4}`).Draw(t, "rule"))),
		}
		grid := must(bitgrid.New(config))
		mixture := bitgrid.Soup{Seed: rapid.Uint64().Draw(t, "seed"), Density: rapid.SampledFrom([]float64{0, 0.01, 0.4, 0.99, 1}).Draw(t, "density")}
		must(0, grid.FillSoup(t.Context(), bitgrid.Rect{Rows: config.Rows, Columns: config.Columns}, mixture))
		must(0, grid.Advance(t.Context(), rapid.Int64Range(0, 5).Draw(t, "before")))
		ending := rapid.SampledFrom(pattern.Writable()).Draw(t, "format")
		format := ending + rapid.SampledFrom([]pattern.Format{"", ".gz"}).Draw(t, "compression")
		if ending == pattern.PBM && config.Edges == bitgrid.Open {
			return
		}

		p := must(read(written(format, grid, "a comment"), pattern.Options{}))
		box := grid.Bounds()
		place := bitgrid.Rect{Rows: box.Rows, Columns: box.Columns}
		if config.Edges == bitgrid.Open { // a format may keep the place on the plane, or not
			place.Top, place.Left = p.Grid.Bounds().Top, p.Grid.Bounds().Left
		}
		if ending == pattern.RLE || ending == pattern.PBM || ending == pattern.Macrocell {
			must(0, errors.Join(grid.Advance(t.Context(), 20), p.Grid.Advance(t.Context(), 20)))
			if !p.Grid.Equal(grid) || p.Grid.Config().Rule != config.Rule || p.Grid.Generation() != grid.Generation() {
				t.Fatalf("the run went on differently")
			}
		} else if !slices.Equal(must(p.Grid.ReadRows(place, nil)), must(grid.ReadRows(box, nil))) {
			t.Fatalf("the cells differ")
		}
		var comments []string
		if slices.Contains([]pattern.Format{pattern.RLE, pattern.PBM, pattern.Cells, pattern.Macrocell}, ending) {
			comments = []string{"a comment"}
		}
		if p.Grid.Population() != grid.Population() || !slices.Equal(p.Comments, comments) || p.Warnings != nil {
			t.Fatalf("%d cells, comments %q and warnings %q", p.Grid.Population(), p.Comments, p.Warnings)
		}
	})
}

func TestWrittenBytes(t *testing.T) {
	grid := must(read("2 9\n0 0\n1 8", pattern.Options{Edges: new(bitgrid.Torus)})).Grid
	for format, want := range map[pattern.Format]string{
		"init":  "2 9\n0 0\n1 8\n",
		"cells": "!hi\nO........\n........O\n",
		"pbm":   "P4\n# lifeboard rule=B3/S23:T9,2 generation=0\n# hi\n9 2\n\x80\x00\x00\x80",
	} {
		if got := written(format, grid, "hi"); got != want {
			t.Errorf("%s: got %q", format, got)
		}
	}
}

func Example() {
	file, err := pattern.Read(context.Background(), strings.NewReader("bo$2bo$3o!"), pattern.Options{Rows: 5, Columns: 7})
	if err == nil {
		err = pattern.Cells.Write(context.Background(), os.Stdout, file.Grid)
	}
	if err != nil {
		fmt.Println(err)
	}
	// Output:
	// .......
	// ...O...
	// ....O..
	// ..OOO..
	// .......
}
