package game_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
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
		"too few":      {results: strings.Split(good, "Generation = 6")[0], difference: "line 78: generation 6: this frame is missing: the results end with generation 5"},
		"too many":     {results: good + good[lastFrame:], difference: "line 105: generation 7: the game ends here (static), but the results go on"},
		"half written": {results: good[:lastFrame+50], difference: "line 94: generation 7: the frame is half written: the results end at row 1"},
		"nothing":      {difference: "line 1: generation 0: this frame is missing: the results are empty"},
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

// A mistake is a game as a student might write it.
type mistake struct {
	banner                                          string
	wraps, inPlace, deadBorder, countsItself, stale bool
	birth                                           int // a further count of neighbours that gives one
}

// play returns its results, and the cells of each frame.
func (m mistake) play(start *lifetest.Universe, generations int) (results string, frames []string) {
	rows, columns := len(start.Cells), len(start.Cells[0])
	now := lifetest.New(rows, columns)
	now.Draw(0, 0, strings.Fields(start.String())...)
	results, population := m.banner, now.Population()
	for generation := range generations + 1 {
		if !m.stale {
			population = now.Population()
		}
		results, frames = results+fmt.Sprintf("Generation = %d, Population = %d\n%s\n", generation, population, now), append(frames, now.String())
		next := lifetest.New(rows, columns)
		if m.inPlace {
			next = now
		}
		for cell := range rows * columns {
			row, column, count := cell/columns, cell%columns, 0
			for i := range 9 {
				r, c := row+i/3-1, column+i%3-1
				if m.wraps {
					r, c = (r+rows)%rows, (c+columns)%columns
				}
				if r >= 0 && c >= 0 && r < rows && c < columns && now.Cells[r][c] && (i != 4 || m.countsItself) {
					count++
				}
			}
			alive, border := now.Cells[row][column], min(row, column, rows-1-row, columns-1-column) == 0
			next.Cells[row][column] = (count == 3 || count == 2 && alive || count == m.birth && count > 0 && !alive) && (!border || !m.deadBorder)
		}
		now = next
	}
	return results, frames
}

func TestEachMistakeGetsItsFirstWrongCell(t *testing.T) {
	const side, generations = 20, 12
	newGrid := func() *bitgrid.Grid {
		return must(bitgrid.NewSoup(t.Context(), bitgrid.Config{Rows: side, Columns: side}, bitgrid.Soup{Seed: 3, Density: 0.4}))
	}
	start := lifetest.New(side, side)
	for row, column := range newGrid().LiveCells(bitgrid.Rect{Rows: side, Columns: side}) {
		start.Cells[row][column] = true
	}
	_, right := mistake{}.play(start, generations)
	ruler := strings.Repeat("-", side) + "\n"
	for _, m := range []mistake{
		{wraps: true}, {inPlace: true}, {deadBorder: true}, {countsItself: true}, {birth: 6}, {stale: true},
		{banner: "Welcome\n"}, {banner: "Generations to play: 12\n"}, {banner: ruler + "Welcome\n" + ruler, birth: 6},
	} {
		results, frames := m.play(start, generations)
		want := game.Cells{Frames: generations + 1}
		for generation, frame := range frames {
			if frame == right[generation] {
				want.RightFrames++
			}
			for i := range frame {
				if frame[i] != right[generation][i] && want.Wrong == 0 {
					want.First = game.WrongCell{Generation: int64(generation), Row: i / (side + 1), Column: i % (side + 1), Alive: frame[i] == '-'}
				}
				if frame[i] != right[generation][i] && want.First.Generation == int64(generation) {
					want.Wrong++
				}
			}
		}
		headless := regexp.MustCompile(`Gen.*\n`).ReplaceAllString(strings.TrimPrefix(results, m.banner), "")
		for _, text := range []string{results, strings.ReplaceAll(results, "\n", "\r\n"), strings.ReplaceAll(results, "-", "- "), strings.ToLower(results), headless} {
			report, err := game.Grade(t.Context(), newGrid(), generations, strings.NewReader(text), false)
			if _, differs := errors.AsType[*game.Difference](err); !differs || report.Cells != want || (want.Wrong == 0) != (m.stale || m.banner != "" && m.birth == 0) {
				t.Errorf("%+v: got %#v and %v, want %#v", m, report.Cells, err, want)
			}
		}
	}
}

func TestAMalformedFrameIsWrongAndTheNextAreCompared(t *testing.T) {
	good := string(must(os.ReadFile(testdata + "X-pattern.results")))
	for results, want := range map[string]game.Cells{
		good:                                    {Frames: 8, RightFrames: 8},
		strings.Replace(good, "+\n", "+-\n", 1): {Frames: 8, RightFrames: 7, Malformed: 1},
		strings.Replace(good, "----+++----\n", "", 1):                      {Frames: 8, RightFrames: 7, Malformed: 1},
		strings.ReplaceAll(good, "-", "."):                                 {Frames: 8},
		good[:strings.Index(good, "Generation = 3")+50]:                    {Frames: 8, RightFrames: 3},
		"Hello\n" + strings.Split(good, "Generation = 7")[0] + "Goodbye\n": {Frames: 7, RightFrames: 7},
		strings.Repeat("It has crashed.\n", 1<<17) + good:                  {Frames: 8},
	} {
		report, _ := game.Grade(t.Context(), must(game.New(testdata+"X-pattern.init", new(walker))).Grid(), 10, strings.NewReader(results), false)
		if report.Cells != want {
			t.Errorf("%.60q: got %#v, want %#v", results, report.Cells, want)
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
