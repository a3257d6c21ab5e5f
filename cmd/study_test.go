//go:build unix

package cmd_test

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/lifetest"
	"lifeboard/testdata/testenv"
)

// studied runs the commands of docs/study.md that write some files, and returns the rows of the last.
func studied(t *testing.T, files ...string) (rows []map[string]string) {
	folder := t.TempDir()
	for _, file := range files {
		shell := command(t.Context(), testenv.Need(t, "bash"), "-c", regexp.MustCompile(`.* > `+file).FindString(textOf("../docs/study.md")))
		shell.Dir = folder
		must(0, shell.Run())
	}
	table := must(csv.NewReader(strings.NewReader(textOf(filepath.Join(folder, files[len(files)-1])))).ReadAll())
	for _, fields := range table[1:] {
		row := map[string]string{}
		for i, name := range table[0] {
			row[name] = fields[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// plainSoup returns a soup in the reference, with a margin of dead cells.
func plainSoup(t *testing.T, side, margin int, seed uint64, density float64) *lifetest.Universe {
	grid, u := must(bitgrid.NewSoup(t.Context(), bitgrid.Config{Rows: side, Columns: side}, bitgrid.Soup{Seed: seed, Density: density})), lifetest.New(side+2*margin, side+2*margin)
	for row, column := range grid.LiveCells(grid.Bounds()) {
		u.Cells[margin+row][margin+column] = true
	}
	return u
}

// plainCycle takes the reference to its first repeat, or past some population. The period is then 0.
func plainCycle(u *lifetest.Universe, most int64) (generation, period int) {
	for seen := map[string]int{}; u.Population() <= most; generation++ {
		if earlier, repeated := seen[u.String()]; repeated {
			return generation, generation - earlier
		}
		seen[u.String()] = generation
		u.Step()
	}
	return generation, 0
}

func checkRow(t *testing.T, row map[string]string, u *lifetest.Universe, most int64) {
	generation, period := plainCycle(u, most)
	if got, want := row["generation"]+" "+row["population"]+" "+cmp.Or(row["period"], "0"), fmt.Sprint(generation, u.Population(), period); got != want {
		t.Errorf("%v, want %s", row, want)
	}
}

func TestTheStudyOfSizes(t *testing.T) {
	rows := studied(t, "sizes.csv")
	for i := range 5 * 500 {
		if side := 16 << (i / 500); i%500 < 40>>(2*(i/500)) || i == 3*500 { // the reference is too slow for the rest
			u := plainSoup(t, side, 0, uint64(1+i%500), 0.37)
			u.Torus = true
			checkRow(t, rows[i], u, 1e9)
		} else if rows[i]["rows"] != fmt.Sprint(side) || rows[i]["seed"] != fmt.Sprint(1+i%500) {
			t.Fatalf("row %d is %v", i, rows[i])
		}
	}
}

func TestTheScanOfRules(t *testing.T) {
	rows, checked := studied(t, "rules.txt", "scan.csv"), map[string]int{}
	for i := 0; i < 512*10; i += 7 {
		row := rows[i]
		generations := must(strconv.Atoi(row["generation"]))
		if generations > 120 || checked[row["stop"]] == 12 {
			continue
		}
		u := plainSoup(t, 16, generations+2, uint64(1+i%10), 0.5)
		u.Survival = nil
		for count := range 9 {
			if i/10>>(8-count)&1 != 0 {
				u.Survival = append(u.Survival, count)
			}
		}
		checkRow(t, row, u, 2000)
		checked[row["stop"]]++
	}
	if checked["population"] == 0 || checked["cycle"] == 0 || checked["static"] == 0 {
		t.Errorf("checked %v", checked)
	}
}

func TestTheAvalanches(t *testing.T) {
	const side, avalanches = 60, 200
	program, file := regexp.MustCompile("(?s)```go\n(.*?)```").FindStringSubmatch(textOf("../docs/study.md"))[1], filepath.Join(t.TempDir(), "main.go")
	must(0, os.WriteFile(file, []byte(strings.Replace(program, "1024, 1000", fmt.Sprint(side, ", ", avalanches), 1)), 0o600))
	u, random, want := plainSoup(t, side, 0, 1, 0.37), rand.New(rand.NewPCG(1, 1)), ""
	plainCycle(u, 1e9)
	for range avalanches {
		row, column := random.IntN(side), random.IntN(side)
		u.Cells[row][column] = !u.Cells[row][column]
		generation, period := plainCycle(u, 1e9)
		want += fmt.Sprintln(generation - period)
	}
	if got := outputOf("go", "run", file); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
