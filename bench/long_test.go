//go:build full

package bench

import (
	"bytes"
	"errors"
	"os"

	"lifeboard/testdata/testenv"

	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"lifeboard/bitgrid"
)

func words(format string, args ...any) (all []any) {
	for word := range strings.FieldsSeq(fmt.Sprintf(format, args...)) {
		all = append(all, word)
	}
	return all
}

// withStats puts a file in the place of the word STATS.
func withStats(b *testing.B, args string) string {
	return strings.ReplaceAll(args, "STATS", filepath.Join(b.TempDir(), "stats.csv"))
}

// lifeRun returns the rate that "life run" reports.
func lifeRun(args string) rate {
	return func(b *testing.B) float64 {
		return execute(b, "life", words("run --json %s", withStats(b, args))...).figure(b, `"cells_per_second":`)
	}
}

const smallSoups = "batch --size 64 --random 0.37 -n 1000 --stop never --seeds 1-%d"

// batch returns the cells a second of a whole process, on soups of density 0.37.
func batch(args string) rate {
	return func(b *testing.B) float64 {
		path := filepath.Join(b.TempDir(), "lines") // gathering them from a pipe would take longer than the batch
		p, cells := execute(b, "sh", "-c", `exec life batch --random 0.37 `+args+` > "$0"`, path), 0.0
		text, err := os.ReadFile(path)
		check(b, errors.Join(err, os.Remove(path)))
		for lines := json.NewDecoder(bytes.NewReader(text)); lines.More(); {
			var line struct{ Rows, Columns, Generation float64 }
			check(b, lines.Decode(&line))
			cells += line.Rows * line.Columns * line.Generation
		}
		return cells / p.seconds
	}
}

const census = "objects --catagolue lifeboard --seeds 0-9999 --workers %d"

const ensemble = "batch --size 1024 --edges torus --random 0.5 --seeds 1-50 -n 10000"

// wholly returns the runs a second of a whole process.
func wholly(format string, args ...any) rate {
	return func(b *testing.B) float64 {
		return 1 / execute(b, "life", words("%s", withStats(b, fmt.Sprintf(format, args...)))...).seconds
	}
}

// twoRanks returns the rate that life-mpi reports on two ranks of one worker.
func twoRanks(b *testing.B, args string) rate {
	mpi := sync.OnceValue(func() func(int, ...string) *exec.Cmd { return testenv.BuildMPI(b) })
	return func(b *testing.B) float64 {
		testenv.Need(b, "mpirun")
		return finish(b, mpi()(2, strings.Fields("life-mpi --json --workers 1 "+args)...)).figure(b, `"cells_per_second":`)
	}
}

// BenchmarkHalo times a pass of two ranks that talk over TCP and whose bands are
// as thin as can be. So it bounds the cost of a halo.
func BenchmarkHalo(b *testing.B) {
	mpi := testenv.BuildMPI(b)
	for _, columns := range []int{1000, 1_000_000} {
		b.Run(fmt.Sprint("columns=", columns), func(b *testing.B) {
			const passes = 200
			args := fmt.Sprintf("--mca btl self,tcp life-mpi --json --workers 1 --size 32x%d --random 0.3 --rule B34/S34 --edges torus -n %d", columns, passes*bitgrid.PassLength)
			sample(b, "ms/pass", passes/1e3, func(b *testing.B) float64 { return finish(b, mpi(2, strings.Fields(args)...)).figure(b, `"seconds":`) })
		})
	}
}
