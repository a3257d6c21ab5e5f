//go:build unix

package cmd_test

import (
	"lifeboard/testdata/testenv"

	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// An outcome is what every way of running a universe must agree on.
type outcome struct {
	Rows, Columns, Top, Left       int
	Rule, Edges, Stop, Hash        string
	Generation, Population, Period int64
	Seed                           uint64
	Density                        float64
}

func outcomeOf(line string) (o outcome) {
	must(0, json.Unmarshal([]byte(line), &o))
	return o
}

func lifeRun(args ...string) outcome {
	return outcomeOf(outputOf(append([]string{"life", "run", "--json"}, args...)...))
}

func TestARunSurvivesFiftyKills(t *testing.T) {
	for _, format := range []string{"pbm", "rle.gz", "mc"} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			checkpoint, stats := filepath.Join(folder, "soup."+format), filepath.Join(folder, "stats.csv")
			// The rule keeps the soup changing, and saving without a pause makes many kills
			// fall in a write. The goal is beyond what the killed runs reach.
			job := strings.Fields("--size 500x700 --random 0.3 --seed 9 --rule B34/S34 --edges torus --every 5 -n 1000000000000")
			args := append([]string{"--checkpoint", checkpoint, "--checkpoint-every", "1ns"}, job...)
			rng, inWrite := rand.New(rand.NewPCG(1, 1)), 0
			for kills := 0; kills < 50 || inWrite == 0; kills++ {
				life, _ := startRun(t, append(args, "--stats", stats)...)
				time.Sleep(time.Duration(rng.IntN(30_000)) * time.Microsecond)
				must(0, life.Process.Kill())
				if status := statusOf(life.Wait()); status != -1 {
					t.Fatalf("status %d", status)
				}
				if len(must(os.ReadDir(folder))) > 2 {
					inWrite++
				}
				args = []string{"--resume", checkpoint}
			}

			life, out := startRun(t, append(args, "--stats", stats)...)
			must(0, life.Process.Signal(syscall.SIGTERM))
			status, got := statusOf(life.Wait()), outcomeOf(out.String())
			job[len(job)-1] = string(must(json.Marshal(got.Generation)))
			unbroken := filepath.Join(t.TempDir(), "unbroken.csv")
			want := lifeRun(append(job, "--stats", unbroken)...)
			if want.Stop = "interrupted"; status != 143 || got != want || textOf(stats) != textOf(unbroken) {
				t.Errorf("status %d and %v, want %v; or the statistics differ", status, got, want)
			}
			if saved := lifeRun(checkpoint, "-n", "0"); saved.Hash != want.Hash || len(must(os.ReadDir(folder))) != 2 {
				t.Errorf("the last checkpoint is %v, in %v", saved, must(os.ReadDir(folder)))
			}
		})
	}
}

func TestAFullDiskLeavesTheLastCheckpointWhole(t *testing.T) {
	folder := t.TempDir()
	checkpoint := filepath.Join(folder, "soup.pbm")
	life, _ := startRun(t, "--size", "1000", "--random", "0.5", "-n", "1000000000", "--checkpoint", checkpoint, "--checkpoint-every", "1ms")
	must(0, life.Process.Signal(syscall.SIGINT))
	if status := statusOf(life.Wait()); status != 130 {
		t.Fatalf("status %d", status)
	}
	before := textOf(checkpoint)
	// A limit on the size of files fails a write half way, as a full disk does.
	output, err := command(t.Context(), testenv.Need(t, "sh"), "-c", `ulimit -f 50; life run --resume "$0"`, checkpoint).CombinedOutput()
	if statusOf(err) != 1 || !strings.HasPrefix(string(output), "life: cannot write "+checkpoint) || textOf(checkpoint) != before || len(must(os.ReadDir(folder))) != 1 {
		t.Errorf("%v: %s", err, output)
	}
}

func TestEachLineOfABatchIsWhatRunGives(t *testing.T) {
	for _, job := range []string{
		"--size 24x31 --random 0.37 -n 3000 --stop cycle --edges torus",
		"--size 3000 --random 0.5 -n 5 --max-memory 3M", // only one at a time fits
	} {
		args := strings.Fields(job)
		lines := strings.Split(outputOf(append([]string{"life", "batch", "--seeds", "7-14,3", "--workers", "4"}, args...)...), "\n")
		for i, seed := range strings.Fields("7 8 9 10 11 12 13 14 3") {
			if got, want := outcomeOf(lines[i]), lifeRun(append(args, "--seed", seed)...); got != want || len(lines) != 10 {
				t.Errorf("%s: got %v, want %v", job, got, want)
			}
		}
	}
}
