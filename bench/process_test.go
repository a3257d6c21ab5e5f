//go:build full

package bench

import (
	"lifeboard/testdata/testenv"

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
		if removeCommands, err = testenv.Install("lifeboard/cmd/life", "lifeboard/cmd/playlife"); err != nil {
			log.Fatal(err)
		}
	})
	ctx, cancel := context.WithTimeout(b.Context(), 5*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, testenv.Need(b, program))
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
