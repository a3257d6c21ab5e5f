package game_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/game"
	"lifeboard/bitgrid/lifetest"
)

const testdata = "../../testdata/"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// walker prints frames through the Cell view alone.
type walker struct{ strings.Builder }

func (w *walker) Display(g *game.Game) error {
	fmt.Fprintf(w, "Generation = %d, Population = %d\n", g.Generation(), g.Population())
	for row := range g.Rows() {
		for column := range g.Columns() {
			w.WriteString(g.Cell(row, column).String())
		}
		w.WriteString("\n")
	}
	w.WriteString("\n")
	return nil
}

func TestResultsFilesAreTheReferencesAndOurs(t *testing.T) {
	for name, limit := range map[string]int{"simple": 5, "X-pattern": 10, "grading-test": 200} {
		want := string(must(os.ReadFile(testdata + name + ".results")))

		var a, b int
		numbers := bytes.NewReader(must(os.ReadFile(testdata + name + ".init")))
		must(fmt.Fscan(numbers, &a, &b))
		u := lifetest.New(a, b)
		for numbers.Len() > 1 {
			must(fmt.Fscan(numbers, &a, &b))
			u.Cells[a][b] = true
		}
		if u.Play(limit) != want {
			t.Errorf("%s.results is not the reference's", name)
		}

		var text strings.Builder
		if err := must(game.New(testdata+name+".init", game.NewText(&text))).Play(int64(limit)); err != nil || text.String() != want {
			t.Errorf("%s: the game differs from the file (%v)", name, err)
		}
	}
}

func TestTextEqualsWalkingTheCells(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {3, 63}, {65, 64}, {130, 65}, {3, 1409}, {1, 1<<23 + 70}} {
		var fast strings.Builder
		var slow walker
		for _, ui := range []game.UserInterface{game.NewText(&fast), &slow} {
			grid := must(bitgrid.New(bitgrid.Config{Rows: size[0], Columns: size[1]}))
			area := bitgrid.Rect{Left: size[1] - 2000, Rows: size[0], Columns: 2000}.Intersect(grid.Bounds())
			if err := errors.Join(grid.FillSoup(t.Context(), area, bitgrid.Soup{Density: 0.5}), must(game.FromGrid(grid, ui)).Play(int64(min(size[0]-1, 3)))); err != nil {
				t.Fatal(err)
			}
		}
		if fast.String() != slow.String() {
			t.Errorf("%v differs", size)
		}
	}
}

func checkX(results string) ([]string, error) {
	grid := must(game.New(testdata+"X-pattern.init", new(walker))).Grid()
	return game.Check(context.Background(), grid, 10, strings.NewReader(results))
}

func TestCheck(t *testing.T) {
	good := string(must(os.ReadFile(testdata + "X-pattern.results")))
	lastFrame := strings.Index(good, "Generation = 7")
	for name, test := range map[string]struct{ results, fixes, difference string }{
		"the same":       {results: good},
		"compact":        {results: strings.ReplaceAll(good, "\n\n", "\n"), fixes: "run playlife with --compact"},
		"no repeat":      {results: good[:lastFrame], fixes: "run playlife with --no-repeat"},
		"both":           {results: strings.ReplaceAll(good[:lastFrame], "\n\n", "\n"), fixes: "run playlife with --compact --no-repeat"},
		"CRLF":           {results: strings.ReplaceAll(good, "\n", "\r\n"), fixes: "end the lines with LF, not CRLF or CR"},
		"padded":         {results: strings.ReplaceAll(good, "\n", " \t\n") + " ", fixes: "remove the spaces at the ends of lines"},
		"a mark":         {results: "\ufeff" + good, fixes: "save the results as plain ASCII, with no byte-order mark"},
		"empty at first": {results: "\n" + good, fixes: "put one empty line after every frame, the last too, and none elsewhere"},
		"unended":        {results: good[:len(good)-2], fixes: "put one empty line after every frame, the last too, and none elsewhere; end the last line with LF"},

		"a cell":       {results: strings.Replace(good, "----+++----", "----+-+----", 1), difference: `line 19: generation 1: row 4, column 5 should be '+', not '-'`},
		"a population": {results: strings.Replace(good, "= 24", "= 25", 1), difference: `line 27: generation 2: the population line should be "Generation = 2, Population = 24", not "Generation = 2, Population = 25"`},
		"a long row":   {results: strings.Replace(good, "+\n", "+-\n", 1), difference: `line 2: generation 0: row 0, column 11 should be the end of the row, not '-'`},
		"too few":      {results: strings.Split(good, "Generation = 6")[0], difference: "line 78: generation 6: this frame is missing: the results end after 6"},
		"too many":     {results: good + good[lastFrame:], difference: "line 105: generation 7: the game ends here (static), but the results go on"},
		"half written": {results: good[:lastFrame+50], difference: "line 94: generation 7: the frame is half written: the results end at row 1"},
		"nothing":      {difference: "line 1: generation 0: this frame is missing: the results end after 0"},
	} {
		fixes, err := checkX(test.results)
		difference := ""
		if err != nil {
			difference = err.Error()
		}
		if strings.Join(fixes, "; ") != test.fixes || difference != test.difference {
			t.Errorf("%s: got %q and %q", name, fixes, difference)
		}
	}
}

func FuzzCheck(f *testing.F) {
	good := string(must(os.ReadFile(testdata + "X-pattern.results")))
	f.Add(good)
	f.Add(strings.ReplaceAll(good, "\n\n", "\r"))
	f.Fuzz(func(t *testing.T, results string) {
		if fixes, err := checkX(results); (err == nil && fixes == nil) != (results == good) {
			t.Errorf("got %q and %v, which cmp would not agree with", fixes, err)
		}
	})
}

func Example() {
	g, err := game.New("../../testdata/simple.init", game.NewText(os.Stdout))
	if err == nil {
		err = g.Play(1)
	}
	if err != nil {
		fmt.Println(err)
	}
	// Output:
	// Generation = 0, Population = 3
	// -----
	// -----
	// -+++-
	// -----
	// -----
	//
	// Generation = 1, Population = 3
	// -----
	// --+--
	// --+--
	// --+--
	// -----
}
