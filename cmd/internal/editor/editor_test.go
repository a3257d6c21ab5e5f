package editor_test

import (
	"context"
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
	return fmt.Sprintln(e.Title(), e.Unsaved(), e.Grid().Generation(), plainCopy(e.Grid()))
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
		must(0, e.Reset())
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
	for _, want := range []string{second, first, first} {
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
	if another() == nil || e.Erase(e.Grid().Bounds()) == nil {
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
	if e.Saved(); !e.Unsaved() {
		t.Error("a later generation counts")
	}
	must(0, e.Reset())
	if e.Saved(); e.Unsaved() {
		t.Error("the drawing does not count")
	}
}
