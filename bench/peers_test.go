//go:build full

package bench

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"sync"
	"testing"
	"time"

	"lifeboard/bitgrid/lifetest"
	"lifeboard/bitgrid/pattern"
)

var (
	install        sync.Once
	removeCommands = func() {}
)

func TestMain(m *testing.M) {
	m.Run()
	removeCommands()
}

// A process is a whole run of a program.
type process struct {
	output  string
	seconds float64
}

func execute(b *testing.B, program string, args ...any) process {
	b.Helper()
	install.Do(func() {
		var err error
		if removeCommands, err = lifetest.Install("lifeboard/cmd/life", "lifeboard/cmd/playlife"); err != nil {
			log.Fatal(err)
		}
	})
	ctx, cancel := context.WithTimeout(b.Context(), 5*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, lifetest.Need(b, program))
	for _, arg := range args {
		command.Args = append(command.Args, fmt.Sprint(arg))
	}
	return finish(b, command)
}

func finish(b *testing.B, command *exec.Cmd) process {
	b.Helper()
	var output []byte
	var err error
	elapsed := seconds(func() { output, err = command.CombinedOutput() })
	if err != nil {
		b.Fatalf("%v: %v\n%s", command, err, output)
	}
	return process{string(output), elapsed}
}

// figure returns the number that follows a label in the output.
func (p process) figure(b *testing.B, label string) float64 {
	b.Helper()
	match := regexp.MustCompile(label + `([0-9.e+-]+)`).FindStringSubmatch(p.output)
	if match == nil {
		b.Fatalf("no %s in %s", label, p.output)
	}
	figure, err := strconv.ParseFloat(match[1], 64)
	check(b, err)
	return figure
}

// lifealg returns the rate of one of lifealg's algorithms, by its own clock, on
// its own soup of a job's size. It counts the population only at the end.
func lifealg(algorithm string, j job) rate {
	return func(b *testing.B) float64 {
		program := os.Getenv("LIFEALG")
		if program == "" {
			b.Skip("LIFEALG does not name a lifealgo binary")
		}
		return execute(b, program, "-t", j.Workers, "-w", j.Columns, "-h", j.Rows, "-m", j.generations, "-i", j.generations, "-r", algorithm).figure(b, "cgps ")
	}
}

// golly returns the seconds that bgolly takes as a whole process.
func golly(b *testing.B, file string, generations int64, flags ...any) float64 {
	return execute(b, "bgolly", append(flags, "-q", "-q", "-m", generations, file)...).seconds
}

// gollySoup returns QuickLife's rate on a job's own soup, less the time to load it.
func gollySoup(j job) rate {
	return func(b *testing.B) float64 {
		file := savedSoup(b, j, "rle")
		return float64(j.Rows) * float64(j.Columns) * float64(j.generations) / (golly(b, file, j.generations) - golly(b, file, 0))
	}
}

func temporary(b *testing.B, name, text string) string {
	path := filepath.Join(b.TempDir(), name)
	check(b, os.WriteFile(path, []byte(text), 0o600))
	return path
}

const acornGenerations = 100_000

func acornCommand(b *testing.B, side int) []any {
	file := temporary(b, "acorn.init", "3 7\n0 1\n1 3\n2 0\n2 1\n2 4\n2 5\n2 6\n")
	return []any{"life", "run", file, "--size", side, "-n", acornGenerations, "--json", "--algorithm", "tiles"}
}

// acorn returns the generations a second of a whole process.
func acorn(side int) rate {
	return func(b *testing.B) float64 {
		p := execute(b, "life", acornCommand(b, side)[1:]...)
		if p.figure(b, `"population":`) != 633 {
			b.Fatalf("wrong acorn: %s", p.output)
		}
		return acornGenerations / p.seconds
	}
}

// jump returns the runs a second of a whole process, which takes a pattern of Golly's
// through 2^power generations.
func jump(program, name string, power int) rate {
	return func(b *testing.B) float64 {
		file, n := gollyFile("HashLife/"+name)(b), int64(1)<<power
		if program == "life" {
			return 1 / execute(b, "life", "run", file, "-n", n, "--no-hash").seconds
		}
		return 1 / golly(b, file, n, "-h", "-i", n)
	}
}

func gollyAcorn(b *testing.B) float64 {
	file := temporary(b, "acorn.rle", "x = 7, y = 3, rule = B3/S23:P65536,65536\nbo$3bo$2o2b3o!\n")
	return acornGenerations / golly(b, file, acornGenerations)
}

func acornFile(b *testing.B) string {
	return temporary(b, "acorn.rle", "x = 7, y = 3, rule = B3/S23\nbo$3bo$2o2b3o!\n")
}

func gollyFile(name string) func(*testing.B) string {
	return func(b *testing.B) string {
		path := "/usr/share/golly/Patterns/" + name
		if _, err := os.Stat(path); err != nil {
			b.Skip(err)
		}
		return path
	}
}

// lifeOn and gollyOn return the runs a second of a whole process that computes every generation.
func lifeOn(file func(*testing.B) string, generations int64) rate {
	return func(b *testing.B) float64 {
		return 1 / execute(b, "life", "run", file(b), "-n", generations, "--algorithm", "tiles").seconds
	}
}

func gollyOn(file func(*testing.B) string, generations int64) rate {
	return func(b *testing.B) float64 { return 1 / golly(b, file(b), generations) }
}

// The rest return files a second, for the RLE of a 4096² soup.

func loadRLE(b *testing.B) float64 { return 1 / loading(b, savedSoup(b, oneCore, "rle")) }

func gollyLoadRLE(b *testing.B) float64 { return 1 / golly(b, savedSoup(b, oneCore, "rle"), 0) }

func saveRLE(b *testing.B) float64 {
	grid, path := oneCore.grid(b), filepath.Join(b.TempDir(), "saved.rle")
	return 1 / seconds(func() { check(b, pattern.RLE.Save(b.Context(), path, grid)) })
}

func gollySaveRLE(b *testing.B) float64 {
	file := savedSoup(b, oneCore, "rle")
	return 1 / (golly(b, file, 0, "-o", filepath.Join(b.TempDir(), "saved.rle")) - golly(b, file, 0))
}
