//go:build linux

package cmd_test

import (
	"lifeboard/testdata/testenv"

	"bufio"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// An mpi runs jobs whose arguments are in one text.
type mpi func(ranks int, args ...string) *exec.Cmd

func (m mpi) job(ranks int, format string, args ...any) *exec.Cmd {
	return m(ranks, strings.Fields(fmt.Sprintf(format, args...))...)
}

func (m mpi) run(t *testing.T, ranks int, format string, args ...any) outcome {
	t.Helper()
	var complaints strings.Builder
	job := m.job(ranks, format+" --json", args...)
	job.Stderr = &complaints
	output, err := job.Output()
	if err != nil || !strings.Contains(string(output), fmt.Sprintf(`"ranks":%d,`, ranks)) || strings.Count(string(output), "\n") != 1 {
		t.Fatalf("%v: %v\n%s%s", job, err, output, &complaints)
	}
	return outcomeOf(string(output))
}

func TestMPI(t *testing.T) {
	m := mpi(testenv.BuildMPI(t))
	t.Run("equals life run", m.testAgreement)
	t.Run("crops and frames", m.testCropsAndFrames)
	t.Run("checkpoints", m.testCheckpoints)
	t.Run("errors", m.testErrors)
	t.Run("ulimit", m.testProcessLimit)
	t.Run("locks", m.testLocks)
	t.Run("binding", m.testBinding)
	t.Run("thread level", m.testThreadLevel)
	t.Run("release 2", m.testRelease2)
	t.Run("large offsets", m.testLargeOffsets)
}

func (m mpi) testAgreement(t *testing.T) {
	folder, raw := t.TempDir(), sha512.Sum512(nil)
	raw[0] &= 0x7f // which is B0
	table := "MAP" + base64.RawStdEncoding.EncodeToString(raw[:])
	lifeRun(strings.Fields("--size 700x90 --random 0.4 -n 3 -o " + folder + "/in.pbm")...)
	for _, job := range []string{
		"--size 601x2100 --random 0.5 -n 100",
		"--size 61x70 --random 0.3 -n 333 --edges torus --rule B36/S23",
		"--size 90x200 --random 0.3 -n 50 --rule " + table,
		"--size 30x40 --random 0.4 -n 50 --edges torus", // bands would be thinner than the halo
		"--size 3x40 --random 0.5 -n 9",                 // more ranks than rows
		"../testdata/X-pattern.init --size 80 -n 100",   // static at 7
		folder + "/in.pbm --size 777x100 -n 30",
	} {
		want := lifeRun(strings.Fields(fmt.Sprintf("%s -o %[2]s/want.pbm --stats %[2]s/want.csv", job, folder))...)
		for _, ranks := range []int{1, 2, 3, 5} {
			got := m.run(t, ranks, "life-mpi %s -o %[2]s/got.pbm --stats %[2]s/got.csv", job, folder)
			if got != want || textOf(folder+"/got.pbm") != textOf(folder+"/want.pbm") || textOf(folder+"/got.csv") != textOf(folder+"/want.csv") {
				t.Errorf("%s on %d ranks: got %v, want %v; or their files differ", job, ranks, got, want)
			}
		}
	}
	const wide = "--size 48x1000000 --random 0.5 -n 30 --edges torus" // its halos go in several pieces
	if got, want := m.run(t, 3, "--mca btl self,tcp life-mpi "+wide), lifeRun(strings.Fields(wide)...); got != want {
		t.Errorf("over TCP: got %v, want %v", got, want)
	}
}

func (m mpi) testCropsAndFrames(t *testing.T) {
	folder := t.TempDir()
	same := func(what string, endings ...string) {
		for _, ending := range endings {
			if textOf(folder+"/got."+ending) != textOf(folder+"/want."+ending) {
				t.Errorf("%s: the .%s differs", what, ending)
			}
		}
	}
	const soup = "--size 300x500 --random 0.3 --rule B34/S34 --edges torus --every 7"
	for ending, crop := range map[string]string{"pbm": "", "rle": "--crop 90,3,150,333"} {
		lifeRun(strings.Fields(fmt.Sprintf("%s -n 30 %s -o %[3]s/want.%[4]s --frames %[3]s/want.frames", soup, crop, folder, ending))...)
		for _, ranks := range []int{1, 3} {
			m.run(t, ranks, "life-mpi %s -n 30 %s -o %[3]s/got.%[4]s --frames %[3]s/got.frames", soup, crop, folder, ending)
			same(fmt.Sprint(ranks, " ranks ", crop), ending, "frames")
		}
	}

	const crop = " --crop 140,0,20,20 --frames "
	flags := crop + folder + "/got.frames --progress 1ms --json"
	signalRank(m.job(3, "life-mpi %s -n 1000000000 --checkpoint %s/c.pbm%s", soup, folder, flags), syscall.SIGTERM)
	_, output := signalRank(m.job(2, "life-mpi --resume %s/c.pbm%s", folder, flags), syscall.SIGTERM)
	lifeRun(strings.Fields(fmt.Sprint(soup, crop, folder, "/want.frames -n ", outcomeOf(output).Generation))...)
	same("a resumed run", "frames")
}

func (m mpi) testRelease2(t *testing.T) {
	for _, flags := range flagLines(jobFlags + " --version -v") {
		must(m.job(1, "life-mpi %s", flags).Output())
	}
	hasKeys(t, string(must(m.job(2, "life-mpi --size 30 --random 0.5 -n 1 --json").Output())), summaryKeys+" seed:number density:number ranks:number")
}

func (m mpi) testLocks(t *testing.T) {
	folder := t.TempDir()
	job := m.job(2, "life-mpi --size 4001 --random 0.5 -n 1000000000 --checkpoint %s/c.pbm --checkpoint-every 1ns", folder)
	must(0, job.Start())
	defer func() { _, _ = job.Process.Signal(syscall.SIGTERM), job.Wait() }()
	eventually(t, "the second rank locked its band", func() bool {
		file, err := os.Open(strings.Join(must(filepath.Glob(folder+"/.c.pbm.partial-*")), ""))
		if err != nil {
			return false
		}
		defer file.Close()
		lock := syscall.Flock_t{Type: syscall.F_WRLCK, Start: 4000 * 501, Len: 1}
		must(0, syscall.FcntlFlock(file.Fd(), syscall.F_GETLK, &lock))
		return lock.Type == syscall.F_WRLCK && lock.Len == 2001*501
	})
}

func (m mpi) testBinding(t *testing.T) {
	if runtime.NumCPU() == 1 {
		t.Skip("there is one core")
	}
	for flags, want := range map[string]bool{"--bind-to hwthread life-mpi": true, "--bind-to none life-mpi": false, "--bind-to hwthread life-mpi --workers 1": false} {
		if output := must(m.job(1, "%s --size 30 --random 0.5 -n 1", flags).CombinedOutput()); strings.Contains(string(output), "--bind-to none") != want {
			t.Errorf("%s: %s", flags, output)
		}
	}
}

// testThreadLevel stands in for a library without threads, by replacing the one call that says so.
func (m mpi) testThreadLevel(t *testing.T) {
	library := filepath.Join(t.TempDir(), "single.so")
	compile := command(t.Context(), testenv.Need(t, "mpicc"), "-shared", "-fPIC", "-x", "c", "-o", library, "-")
	compile.Stdin = strings.NewReader(`#include <mpi.h>
int MPI_Init_thread(int *argc, char ***argv, int required, int *provided) {
	return PMPI_Init_thread(argc, argv, MPI_THREAD_SINGLE, provided);
}`)
	must(compile.Output())
	output, err := m.job(2, "-x LD_PRELOAD=%s life-mpi --size 30 --random 0.5 -n 1", library).CombinedOutput()
	if statusOf(err) != 1 || strings.Count(string(output), "MPI_THREAD_SERIALIZED") != 1 {
		t.Errorf("%v: %s", err, output)
	}
}

// signalRank starts a job, and sends one rank a signal once it is advancing.
func signalRank(job *exec.Cmd, signal syscall.Signal) (status int, output string) {
	var out strings.Builder
	job.Stdout = &out
	progress := bufio.NewReader(must(job.StderrPipe()))
	must(0, job.Start())
	for !strings.HasPrefix(must(progress.ReadString('\n')), "generation ") {
		continue
	}
	for _, file := range must(filepath.Glob("/proc/[0-9]*/stat")) {
		if stat, _ := os.ReadFile(file); strings.Contains(string(stat), "(life-mpi)") && strings.Fields(string(stat))[3] == strconv.Itoa(job.Process.Pid) {
			must(0, syscall.Kill(must(strconv.Atoi(strings.Fields(string(stat))[0])), signal))
			break
		}
	}
	must(io.Copy(io.Discard, progress))
	return statusOf(job.Wait()), out.String()
}

func (m mpi) testCheckpoints(t *testing.T) {
	checkpoint := filepath.Join(t.TempDir(), "soup.pbm")
	const soup, often = "--size 300x500 --random 0.3 --rule B34/S34 --edges torus -n ", " --progress 1ms --json"
	unbroken := func(generation int64) string { return lifeRun(strings.Fields(fmt.Sprint(soup, generation))...).Hash }

	if status, _ := signalRank(m.job(3, "life-mpi "+soup+"1000000000 --checkpoint-every 1ms --checkpoint %s"+often, checkpoint), syscall.SIGKILL); status <= 0 {
		t.Fatalf("status %d after a kill", status)
	}
	status, output := signalRank(m.job(2, "life-mpi --resume %s"+often, checkpoint), syscall.SIGTERM)
	onTwo := outcomeOf(output)
	if status != 143 || onTwo.Stop != "interrupted" || onTwo.Hash != unbroken(onTwo.Generation) {
		t.Fatalf("status %d and %v", status, onTwo)
	}
	command, out := startRun(t, "--resume", checkpoint)
	must(0, command.Process.Signal(syscall.SIGTERM))
	_ = command.Wait()
	if alone := outcomeOf(out.String()); alone.Generation <= onTwo.Generation || alone.Hash != unbroken(alone.Generation) {
		t.Errorf("life run went on to %v", alone)
	}
}

func (m mpi) testErrors(t *testing.T) {
	folder := t.TempDir()
	lifeRun(strings.Fields("--size 90 --random 0.4 -n 0 -o " + folder + "/cut.pbm")...)
	must(0, os.Truncate(folder+"/cut.pbm", 1000))
	must(0, syscall.Mkfifo(folder+"/pipe", 0o600))
	go func() { must(0, must(os.Open(folder+"/pipe")).Close()) }()
	const soup = "life-mpi --size 4000 --random 0.5 -n 1000000000"
	for job, want := range map[string]string{
		soup + " : -np 1 " + soup + " --max-memory 100K":                                       "not enough memory", // on one rank
		"life-mpi " + folder + "/cut.pbm -n 1":                                                 "cut short",         // on the last
		soup + " -o " + folder + "/last.rle":                                                   "only PBM",
		soup + " --stats " + folder + "/pipe":                                                  "broken pipe", // on the first
		soup + " --frames /dev/full":                                                           "no space",
		soup + " --max-memory 2MiB --frames /dev/null":                                         "a whole frame",
		soup + " --crop 0,0,9,9 -o x.png":                                                      "cannot tell how to write",
		soup + " --frames -":                                                                   "a named pipe",
		soup + " --frames /dev/null : -np 1 " + soup + " --frames /dev/null --max-memory 2MiB": "on rank 2: not enough memory",
		soup + " --stop cycle":                                                                 "use 'life run'",
		"life-mpi --pattern acorn -n 1":                                                        "hard or torus",
	} {
		if output, err := m.job(2, "%s", job).CombinedOutput(); statusOf(err) <= 0 || strings.Count(string(output), want) != 1 {
			t.Errorf("%s: %v\n%s", job, err, output)
		}
	}
}

// A limit on each process is not shared among the ranks. The refusal of a huge soup says what each has.
func (m mpi) testProcessLimit(t *testing.T) {
	available := func(ranks int) (mebibytes float64) {
		output, _ := m(ranks, "sh", "-c", "ulimit -d 1000000; exec life-mpi --size 10000000 --random 0.5 -n 1").CombinedOutput()
		_, rest, _ := strings.Cut(string(output), " TiB, and ")
		if _, err := fmt.Sscanf(rest, "%f MiB is available", &mebibytes); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return mebibytes
	}
	if one, three := available(1), available(3); three < one/2 {
		t.Errorf("one rank may use %v MiB, and each of three %v", one, three)
	}
}

// The file is nearly all holes, and the last rank's rows begin past 2³¹ bytes.
func (m mpi) testLargeOffsets(t *testing.T) {
	const header, rows, rowBytes = "P4\n160000 150000\n", 150_000, 20_000
	path := filepath.Join(t.TempDir(), "large.pbm")
	file := must(os.Create(path))
	must(file.WriteString(header))
	must(file.WriteAt([]byte{0x07}, int64(len(header))+(rows-1)*rowBytes-1))
	must(0, errors.Join(file.Truncate(int64(len(header))+rows*rowBytes), file.Close()))

	cells := filepath.Join(t.TempDir(), "large.init")
	must(0, os.WriteFile(cells, []byte("150000 160000 149998 159997 149998 159998 149998 159999"), 0o600))
	if got, want := m.run(t, 4, "life-mpi %s -n 1", path), lifeRun(cells, "-n", "1"); got != want || got.Population != 3 {
		t.Errorf("got %v, want %v", got, want)
	}
}
