package editor_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/lifetest"
	"lifeboard/cmd/internal/editor"
)

func TestMain(m *testing.M) {
	must(0, flag.Set("rapid.seed", "1"))
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func soup(rows, columns int, density float64, memory int64) *editor.Editor {
	config := bitgrid.Config{Rows: rows, Columns: columns, Engine: bitgrid.Share(bitgrid.Engine{MaxMemory: memory})}
	return editor.New("soup", must(bitgrid.NewSoup(context.Background(), config, bitgrid.Soup{Density: density})))
}

func plainCopy(grid *bitgrid.Grid) *lifetest.Universe {
	u := lifetest.New(grid.Config().Rows, grid.Config().Columns)
	for row, column := range grid.LiveCells(grid.Bounds()) {
		u.Cells[row][column] = true
	}
	return u
}

func describe(e *editor.Editor) string {
	return fmt.Sprintln(e.Title(), e.Drawing(), e.Grid().Generation(), plainCopy(e.Grid()))
}

func play(e *editor.Editor, n int64) {
	must(e.Advance(context.Background(), n, bitgrid.Watch{}))
	e.Pause()
}

// move does to a reference what lifting, turning, mirroring and placing should.
func move(u *lifetest.Universe, from bitgrid.Rect, turn, mirror bool, top, left int) {
	var cells [][2]int
	for row, column := range u.Live {
		if from.Contains(bitgrid.Rect{Top: row, Left: column, Rows: 1, Columns: 1}) {
			cells, u.Cells[row][column] = append(cells, [2]int{row - from.Top, column - from.Left}), false
		}
	}
	for _, cell := range cells {
		row, column, width := cell[0], cell[1], from.Columns
		if turn {
			row, column, width = column, from.Rows-1-row, from.Rows
		}
		if mirror {
			column = width - 1 - column
		}
		u.Cells[top+row][left+column] = true
	}
}

// change makes any change, and returns the cells that it should leave, if a reference can tell.
func change(t *rapid.T, e *editor.Editor) *lifetest.Universe {
	u, number := plainCopy(e.Grid()), func(least, most int) int { return rapid.IntRange(least, most).Draw(t, "number") }
	area := bitgrid.Rect{Top: number(0, 9), Left: number(0, 280), Rows: number(1, 10), Columns: number(1, 10)}
	switch rapid.SampledFrom([]string{"stroke", "erase", "move", "play", "clear", "reset", "open"}).Draw(t, "change") {
	case "stroke":
		alive, stroke := number(0, 3) > 0, int64(number(1, 1<<30))
		for i := range area.Columns {
			must(0, e.Draw([][2]int{{area.Top, area.Left + i}, {area.Top, area.Left}}, alive, stroke))
			u.Cells[area.Top][area.Left+i] = alive
		}
		must(0, e.Undo()) // which ends the stroke, should the next have its number
		must(0, e.Redo())
	case "erase":
		area.Columns = number(1, 400)
		must(0, e.Erase(area))
		for _, row := range u.Cells[area.Top:area.Bottom()] {
			clear(row[area.Left:min(area.Right(), len(row))])
		}
	case "move":
		turn, mirror, top, left := number(0, 1) > 0, number(0, 1) > 0, number(0, 9), max(area.Left+number(-9, 9), 0)
		must(0, e.Lift(area))
		if turn {
			must(0, e.Turn())
		}
		if mirror {
			must(0, e.Mirror())
		}
		must(0, e.Place(top, left))
		move(u, area, turn, mirror, top, left)
	case "play":
		play(e, 2)
		u.Step()
		u.Step()
	case "clear":
		must(0, e.Clear())
		return lifetest.New(20, 300)
	case "reset":
		if err := e.Reset(); !errors.Is(err, editor.ErrNoStart) {
			must(0, err)
		}
		return nil
	case "open":
		e.Open("other", must(bitgrid.NewSoup(t.Context(), e.Grid().Config(), bitgrid.Soup{Seed: 2, Density: 0.3})))
		return nil
	}
	return u
}

func TestUndoAndRedoAlwaysReturnToTheSameCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := soup(20, 300, 0.4, 0)
		seen := []string{describe(e)} // after each number of steps
		for range 30 {
			before, _ := e.Steps()
			switch rapid.IntRange(0, 4).Draw(t, "action") {
			case 0:
				must(0, e.Undo())
			case 1:
				must(0, e.Redo())
			default:
				if want := change(t, e); want != nil && !slices.EqualFunc(plainCopy(e.Grid()).Cells, want.Cells, slices.Equal) {
					t.Fatalf("the cells are\n%swant\n%s", plainCopy(e.Grid()), want)
				}
				if now, _ := e.Steps(); now > before {
					seen = append(seen[:before+1], describe(e))
				}
			}
			if now, _ := e.Steps(); now > before+1 || describe(e) != seen[now] {
				t.Fatalf("after %d steps it is\n%s", now, describe(e))
			}
		}
		for now, _ := e.Steps(); now > 0; now-- {
			if must(0, e.Undo()); describe(e) != seen[now-1] {
				t.Fatalf("undone to %d steps it is\n%s", now-1, describe(e))
			}
		}
	})
}

func TestResetGoesBackStartByStart(t *testing.T) {
	e := soup(20, 20, 0.4, 0)
	first := describe(e)
	play(e, 5)
	must(0, e.Draw([][2]int{{0, 0}}, !e.Grid().Cell(0, 0).Alive(), 0))
	second := describe(e)
	for range 3000 { // more than the history holds
		play(e, 1)
	}
	for _, want := range []string{second, first} {
		if must(0, e.Reset()); describe(e) != want {
			t.Errorf("it is\n%swant\n%s", describe(e), want)
		}
	}
}

// The grid takes a little over 2 MiB, so two fit and three do not.
func TestTheHistoryKeepsToTheMemory(t *testing.T) {
	e := soup(4096, 4096, 0.4, 6<<20)
	start := e.Grid().Hash()
	for i := range 200 {
		must(0, e.Draw([][2]int{{20 * i, 20 * i}}, !e.Grid().Cell(20*i, 20*i).Alive(), 0))
	}
	for range 200 {
		must(0, e.Undo())
	}
	if e.Grid().Hash() != start {
		t.Error("200 edits did not fit beside the grid")
	}
	play(e, 3)
	play(e, 3)
	end := e.Grid().Hash()
	if must(0, e.Reset()); e.Grid().Hash() != start {
		t.Error("Reset needs room for a third grid")
	}
	if must(0, e.Redo()); e.Grid().Hash() != end {
		undo, redo := e.Steps()
		t.Errorf("the game is lost: it is at generation %d, with %d steps to undo and %d to redo", e.Grid().Generation(), undo, redo)
	}

	e = soup(4096, 4096, 0.4, 4<<20)
	must(0, e.Draw([][2]int{{0, 0}, {0, 1}, {0, 2}, {0, 3}}, true, 0))
	play(e, 3)
	if undo, _ := e.Steps(); undo != 0 || e.Grid().Generation() != 3 || e.Reset() == nil {
		t.Errorf("with no room for a copy, there are %d steps", undo)
	}
}

func TestAnEditWithoutRoomChangesNothing(t *testing.T) {
	e := soup(100_000, 100_000, 0, 1<<20)
	var cells [][2]int
	for i := range 100_000 {
		cells = append(cells, [2]int{i, i * 7919 % 100_000})
		if i%50 == 49 && e.Draw(cells, true, 0) != nil {
			if got := e.Grid().Population(); got != int64(i-49) {
				t.Errorf("%d cells are left of %d", got, i-49)
			}
			return
		}
	}
	t.Error("there was room for all")
}

func TestADrawingOutlivesAnyLackOfMemory(t *testing.T) {
	e := soup(20, 30, 0, 4<<20)
	must(0, e.Draw([][2]int{{1, 1}, {1, 2}, {1, 3}}, true, 0))
	drawing, config := describe(e), e.Grid().Config()
	config.Rows, config.Columns = 4096, 4096
	another := func() error {
		return e.Make("soup", func() (*bitgrid.Grid, error) { return bitgrid.NewSoup(t.Context(), config, bitgrid.Soup{Density: 0.5}) })
	}
	must(0, another())
	must(0, e.Undo())
	must(0, another()) // in the room of the one that was undone
	if another() == nil || e.Erase(e.Grid().Bounds().Grown(-1)) == nil {
		t.Error("there is room for two")
	}
	must(0, e.Draw([][2]int{{0, 0}, {0, 1}, {0, 2}, {0, 3}}, true, 0))
	play(e, 1)
	if must(0, e.Undo()); describe(e) != drawing {
		t.Errorf("it is %.200s", describe(e))
	}
}

func TestOnlyTheDrawingItselfCountsAsSaved(t *testing.T) {
	e := soup(20, 30, 0, 0)
	must(0, e.Draw([][2]int{{1, 1}}, true, 0))
	play(e, 1)
	if e.Saved(e.Drawing()); !e.Unsaved() {
		t.Error("a later generation counts")
	}
	must(0, e.Reset())
	if e.Saved(e.Drawing()); e.Unsaved() {
		t.Error("the drawing does not count")
	}
}

// Each letter is a change: draw, draw one cell, flip it back, kill it by playing, save, play, clear, erase all, reset and undo.
func TestADrawingIsUnsavedUntilItIsSavedOrEditedIntoAnother(t *testing.T) {
	for changes, want := range map[string]int64{ // the population of the unsaved drawing
		"d": 3, "dd": 6, "dds": 0, "dsd": 6, "du": 0, "dc": 3, "dpc": 3, "dsc": 0, "de": 3, "dse": 0, "deds": 3, "okds": 1, "of": 0, "dcdds": 3, "dprds": 0, "dprs": 0, "dpprpcs": 3, "dcr": 3,
	} {
		e := soup(30, 30, 0, 0)
		for i, change := range changes {
			switch change {
			case 'd':
				must(0, e.Draw([][2]int{{4*i + 1, 1}, {4*i + 1, 2}, {4*i + 1, 3}}, true, 0))
			case 'o', 'f':
				must(0, e.Draw([][2]int{{0, 20}}, change == 'o', 0))
			case 's':
				e.Saved(e.Drawing())
			case 'p', 'k':
				play(e, 1)
			default:
				_ = map[rune]func() error{'c': e.Clear, 'e': func() error { return e.Erase(e.Grid().Bounds()) }, 'r': e.Reset, 'u': e.Undo}[change]()
			}
		}
		unsaved := e.Unsaved()
		if must(0, e.Recall()); unsaved != (want > 0) || unsaved && (e.Grid().Population() != want || e.Grid().Generation() != 0) {
			t.Errorf("after %s, unsaved is %v, and it recalls %s", changes, unsaved, describe(e))
		}
	}
}

// A stopper ends its context once it has been told of some progress.
type stopper struct {
	ctx  context.Context
	stop func()
	left int
}

func (s *stopper) Context() context.Context { return s.ctx }

func (s *stopper) Progress(_, _ int64) {
	if s.left--; s.left == 0 {
		s.stop()
	}
}

func TestAChangeThatIsStoppedChangesNothing(t *testing.T) {
	area := bitgrid.Rect{Top: 1, Rows: 10, Columns: 10}
	for left, stopped := 1, true; stopped; left++ {
		e, s := soup(20, 300, 0.4, 0), &stopper{left: left}
		s.ctx, s.stop = context.WithCancel(t.Context())
		e.Monitor, stopped = s, false
		for _, change := range []func() error{func() error { return e.Lift(area) }, e.Turn, func() error { return e.Place(5, 5) }, e.Undo, func() error { return e.Erase(area) }} {
			before := describe(e)
			if stopped = change() != nil; stopped && describe(e) != before {
				t.Fatalf("after %d reports of progress, it is\n%swant\n%s", left, describe(e), before)
			} else if stopped {
				break
			}
		}
		if s.stop(); !stopped && left < 50 {
			t.Errorf("there were only %d reports of progress", left)
		}
	}
}
