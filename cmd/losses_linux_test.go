package cmd_test

import (
	"lifeboard/testdata/testenv"

	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/gif"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// endless is a run that keeps changing.
const endless = "--size 300 --random 0.3 --rule B34/S34 --edges torus -n 1000000000000"

func fields(format string, args ...any) []string { return strings.Fields(fmt.Sprintf(format, args...)) }

// start starts a command line in a folder. It is killed if it lasts a minute.
func start(t *testing.T, folder, line string) (life *exec.Cmd, output *bytes.Buffer) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	life, output = command(ctx, strings.Fields(line)...), new(bytes.Buffer)
	life.Dir, life.Stdout, life.Stderr = folder, output, output
	must(0, life.Start())
	return life, output
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never came about that", what)
		}
	}
}

// awaitWriting waits until the new form of a file has something in it.
func awaitWriting(t *testing.T, folder, name string) {
	t.Helper()
	eventually(t, name+" was being written", func() bool {
		partial := must(filepath.Glob(filepath.Join(folder, "."+name+".partial-*")))
		info, err := os.Stat(strings.Join(partial, ""))
		return err == nil && info.Size() > 0
	})
}

func listing(folder string) (names string) {
	for _, entry := range must(os.ReadDir(folder)) {
		names += " " + entry.Name()
	}
	return strings.TrimSpace(names)
}

func savedGeneration(path string) int64 {
	if _, err := os.Stat(path); err != nil {
		return 0
	}
	return lifeRun(path, "-n", "0").Generation
}

func TestAnEndlessAnimationDoesNotHoldUpTheCheckpoints(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	life, output := start(t, folder, "life run --pattern gosper-gun -n 1000000000000 --every 3000 -o gun.gif --checkpoint gun.rle --checkpoint-every 20ms")
	eventually(t, "the run had three frames", func() bool { return savedGeneration(folder+"/gun.rle") > 6000 })
	must(0, life.Process.Signal(syscall.SIGTERM))
	if status := statusOf(life.Wait()); status != 143 {
		t.Fatalf("status %d: %s", status, output)
	}
	frames := must(gif.DecodeAll(strings.NewReader(textOf(folder + "/gun.gif")))).Image
	if want := (savedGeneration(folder+"/gun.rle")+2999)/3000 + 1; int64(len(frames)) != want || frames[0].Rect != frames[len(frames)-1].Rect {
		t.Errorf("there are %d frames, want %d; or they differ in size", len(frames), want)
	}
}

func TestASecondRunOnTheSameFilesIsRefused(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	checkpoint, stats := folder+"/m.pbm", folder+"/m.csv"
	args := fields("%s --checkpoint %s --checkpoint-every 1ns", endless, checkpoint)
	for range 2 { // the second time, it follows a killed run
		first, _ := startRun(t, append(args, "--stats", stats)...)
		args = []string{"--resume", checkpoint}
		for range 5 {
			for _, line := range []string{"life run --resume m.pbm --stats m.csv", "life run --resume m.pbm", "life run --pattern acorn -n 1 --stats m.csv"} {
				if second, output := start(t, folder, line); statusOf(second.Wait()) != 1 || !strings.Contains(output.String(), "another run is using it") {
					t.Fatalf("%s: %v: %s", line, second.ProcessState, output)
				}
			}
		}
		must(0, first.Process.Kill())
		_ = first.Wait()
	}
	if !strings.HasPrefix(textOf(stats), "generation,population\n0,") || strings.Contains(textOf(stats), "\x00") {
		t.Error("the statistics are damaged")
	}
}

func TestAnOutputKeepsItsOwner(t *testing.T) {
	path := filepath.Join(t.TempDir(), "theirs.rle")
	must(0, os.WriteFile(path, nil, 0o600))
	if os.Chown(path, 1234, 4321) != nil {
		t.Skip("only root can give a file away")
	}
	lifeRun("--pattern", "acorn", "-n", "1", "-o", path)
	if info := must(os.Stat(path)).Sys().(*syscall.Stat_t); info.Uid != 1234 || info.Gid != 4321 || info.Size == 0 {
		t.Errorf("it has %d bytes, and belongs to %d:%d", info.Size, info.Uid, info.Gid)
	}
}

func TestAResultThatCannotTakeItsPlaceIsKept(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	life, out := startRun(t, fields("%s --every 1000000000 -o %s/a.gif", endless, folder)...)
	must(0, os.MkdirAll(folder+"/a.gif/in the way", 0o700))
	must(0, life.Process.Signal(syscall.SIGTERM))
	status, kept := statusOf(life.Wait()), must(filepath.Glob(folder+"/kept-*-a.gif"))
	if status != 1 || len(kept) != 1 || outcomeOf(out.String()).Stop != "interrupted" {
		t.Fatalf("status %d and %s, with %s", status, out, listing(folder))
	}
	must(gif.DecodeAll(strings.NewReader(textOf(kept[0]))))
}

func TestAResultOverAnothersFileInAStickyFolderIsKept(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can act as two users")
	}
	install()
	folder := must(os.MkdirTemp("", "sticky"))
	t.Cleanup(func() { must(0, os.RemoveAll(folder)) })
	must(0, errors.Join(os.Chmod(folder, 0o777|os.ModeSticky), os.WriteFile(folder+"/a.rle", []byte("theirs"), 0o666), os.Chmod(folder+"/a.rle", 0o666),
		os.Chmod(filepath.Dir(must(exec.LookPath("life"))), 0o755)))
	life := command(t.Context(), fields("life run --pattern acorn -n 5206 -o a.rle")...)
	life.Dir, life.SysProcAttr.Credential = folder, &syscall.Credential{Uid: 1234, Gid: 1234}
	output, err := life.CombinedOutput()
	kept := regexp.MustCompile(`Population +633\n(?s:.*)kept as (\S+)\n`).FindSubmatch(output)
	if statusOf(err) != 1 || kept == nil || textOf(folder+"/a.rle") != "theirs" || lifeRun(folder+"/"+string(kept[1]), "-n", "0").Population != 633 {
		t.Errorf("%v: %s", err, output)
	}
}

func TestEveryEndOfARunSavesIt(t *testing.T) {
	t.Parallel()
	for want, end := range map[string]func(life *os.Process, progress io.Closer){
		"exit status 129":     func(life *os.Process, _ io.Closer) { must(0, life.Signal(syscall.SIGHUP)) },
		"signal: broken pipe": func(_ *os.Process, progress io.Closer) { must(0, progress.Close()) },
		"exit status 130": func(life *os.Process, _ io.Closer) {
			for range 20 {
				_ = life.Signal(syscall.SIGINT) // it may have ended
				time.Sleep(time.Millisecond)
			}
		},
	} {
		folder := t.TempDir()
		life := command(t.Context(), fields("life run --size 4000 --random 0.5 -n 1000000000 --json --progress 1ms --checkpoint c.rle -o a.gif --every 1000000000")...)
		var out bytes.Buffer
		life.Dir, life.Stdout = folder, &out
		progress := must(life.StderrPipe())
		must(0, life.Start())
		must(bufio.NewReader(progress).ReadString('\n'))
		end(life.Process, progress)
		if err := life.Wait(); fmt.Sprint(err) != want || listing(folder) != "a.gif c.rle" || savedGeneration(folder+"/c.rle") != outcomeOf(out.String()).Generation {
			t.Errorf("want %s, got %v and %s with %s", want, err, &out, listing(folder))
		}
	}
}

func TestASignalEndsWritingThatWouldTakeHours(t *testing.T) {
	t.Parallel()
	for _, flags := range []string{"-o", "--checkpoint"} {
		folder := t.TempDir()
		life, output := start(t, folder, "life run --pattern glider --size 3000000 -n 1 "+flags+" a.pbm.gz")
		awaitWriting(t, folder, "a.pbm.gz")
		must(0, life.Process.Signal(syscall.SIGTERM))
		if status := statusOf(life.Wait()); status != 143 || listing(folder) != "" || flags == "-o" && !strings.Contains(output.String(), "cannot write a.pbm.gz") {
			t.Errorf("%s: status %d and %s, with %s", flags, status, output, listing(folder))
		}
	}
}

func TestALaterSignalGivesUpTheSaving(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	life, _ := start(t, folder, "life run --pattern glider --size 3000000 --edges torus -n 1000000000000 --stats a.csv --every 1000000000 -o a.pbm.gz")
	eventually(t, "the run began", func() bool { return listing(folder) == "a.csv" })
	must(0, life.Process.Signal(syscall.SIGINT))
	awaitWriting(t, folder, "a.pbm.gz")
	time.Sleep(1200 * time.Millisecond)
	must(0, life.Process.Signal(syscall.SIGINT))
	if status := statusOf(life.Wait()); status != 130 || listing(folder) != "a.csv" {
		t.Errorf("status %d, with %s", status, listing(folder))
	}
}

func TestASignalEndsTheWaitForAPipe(t *testing.T) {
	for name, test := range map[string]struct {
		line   string
		opened bool // by a reader that never reads
	}{
		"to open statistics":  {"life run " + endless + " --stats pipe.rle", false},
		"to open an output":   {"life run --pattern acorn -n 1 -o pipe.rle", false},
		"to open a convert":   {"life convert --pattern acorn pipe.rle", false},
		"to write an output":  {"life run --size 2000 --random 0.5 -n 1 -o pipe.rle", true},
		"to write statistics": {"life run " + endless + " --stats pipe.rle --checkpoint c.pbm", true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			must(0, syscall.Mkfifo(folder+"/pipe.rle", 0o600))
			if test.opened {
				reader := must(os.OpenFile(folder+"/pipe.rle", os.O_RDWR, 0))
				defer reader.Close()
			}
			life, output := start(t, folder, test.line)
			eventually(t, "it waited", func() bool { return waitsForAPipe(life.Process.Pid) })
			must(0, life.Process.Signal(syscall.SIGTERM))
			if status := statusOf(life.Wait()); status != 143 || strings.Contains(test.line, "c.pbm") && savedGeneration(folder+"/c.pbm") == 0 {
				t.Errorf("status %d: %s", status, output)
			}
		})
	}
}

// waitsForAPipe reports whether a process has had no time on a processor for a while.
func waitsForAPipe(pid int) bool {
	busy := func() string { return fmt.Sprint(strings.Fields(textOf(fmt.Sprintf("/proc/%d/stat", pid)))[13:15]) }
	before := busy()
	time.Sleep(time.Second)
	return busy() == before
}

// openTerminal returns the two sides of a new terminal: the user's and the program's.
func openTerminal(t *testing.T) (user, program *os.File) {
	user = must(os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0))
	must(0, unix.IoctlSetPointerInt(int(user.Fd()), unix.TIOCSPTLCK, 0))
	program = must(os.OpenFile(fmt.Sprint("/dev/pts/", must(unix.IoctlGetInt(int(user.Fd()), unix.TIOCGPTN))), os.O_RDWR|syscall.O_NOCTTY, 0))
	t.Cleanup(func() { _, _ = user.Close(), program.Close() })
	return user, program
}

func TestThereIsNoBarBesideOutputThatIsPiped(t *testing.T) {
	t.Parallel()
	const soups = "--size 64 --random 0.5 --seeds 1-1000000000 --workers 1"
	for line, want := range map[string]bool{
		"life batch -n 999 " + soups + " | cat > /dev/null":                      false,
		"life objects --each " + soups + " | cat > /dev/null":                    false,
		"life run " + endless + " --every 9999 --stats /dev/stdout | cat > file": false,
		"life batch -n 999 " + soups + " > file":                                 true,
		"life run " + endless + " | cat > file":                                  true,
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			screen, terminal := openTerminal(t)
			// A bar comes after a second. Where one is wanted, the test waits for it however long it takes.
			shell := command(t.Context(), testenv.Need(t, "sh"), "-c", fmt.Sprint(testenv.Need(t, "timeout"), " --foreground ", map[bool]int{false: 2, true: 60}[want], " ", line))
			shell.Dir, shell.Stderr = t.TempDir(), terminal
			must(0, errors.Join(shell.Start(), terminal.Close()))
			_, err := bufio.NewReader(screen).ReadString('%')
			_, _ = syscall.Kill(-shell.Process.Pid, syscall.SIGKILL), shell.Wait()
			if got := err == nil; got != want {
				t.Errorf("a bar was shown: %v", got)
			}
		})
	}
}

func TestACheckpointThatMayNotBeReadIsNotOverwritten(t *testing.T) {
	install()
	folder, checkpoint := must(os.MkdirTemp("", "unreadable")), textOf("../testdata/checkpoint-1.rle")
	t.Cleanup(func() { must(0, os.RemoveAll(folder)) })
	must(0, errors.Join(os.Chmod(folder, 0o777), os.WriteFile(folder+"/a.rle", []byte(checkpoint), 0o600), os.Chmod(folder+"/a.rle", 0o222),
		os.Chmod(filepath.Dir(must(exec.LookPath("life"))), 0o755)))
	for _, line := range []string{"life convert --pattern acorn a.rle", "life run --pattern acorn -n 1 --checkpoint a.rle", "life run --pattern acorn -n 1 --stats a.rle", "life run --resume a.rle"} {
		life := command(t.Context(), strings.Fields(line)...)
		if life.Dir = folder; os.Geteuid() == 0 {
			life.SysProcAttr.Credential = &syscall.Credential{Uid: 1234, Gid: 1234}
		}
		if output, err := life.CombinedOutput(); statusOf(err) != 1 || !strings.Contains(string(output), "permission denied") || strings.Contains(string(output), "damaged") {
			t.Errorf("%s: %v: %s", line, err, output)
		}
	}
	if must(0, os.Chmod(folder+"/a.rle", 0o600)); textOf(folder+"/a.rle") != checkpoint {
		t.Error("it was overwritten")
	}
}

func TestCtrlCAtATerminalSavesAndStopsALoop(t *testing.T) {
	t.Parallel()
	keyboard, terminal := openTerminal(t)
	shell := command(t.Context(), testenv.Need(t, "bash"), "-c", "for i in 1; do life run "+endless+" --progress 1ms --checkpoint c.pbm; touch went-on; done")
	shell.Dir, shell.Stdin, shell.SysProcAttr.Setctty = t.TempDir(), terminal, true
	progress := must(shell.StderrPipe())
	must(0, shell.Start())
	must(bufio.NewReader(progress).ReadString('\n'))
	must(keyboard.WriteString("\x03"))
	if err := shell.Wait(); listing(shell.Dir) != "c.pbm" || savedGeneration(shell.Dir+"/c.pbm") == 0 {
		t.Errorf("%v, with %s", err, listing(shell.Dir))
	}
}

func TestARunWhoseReaderLeavesWritesItsOutput(t *testing.T) {
	folder := t.TempDir()
	endsOnAClosedPipe(t, "life run "+endless+" --stats /dev/stdout --every 1000 -o "+folder+"/z.rle")
	if savedGeneration(folder+"/z.rle") == 0 {
		t.Error("there is only", listing(folder))
	}
}

func TestOfTwoRunsThatBeginACheckpointOneIsRefused(t *testing.T) {
	t.Parallel()
	for range 20 {
		folder, ended := t.TempDir(), make(chan int, 2)
		var runs []*exec.Cmd
		for range 2 {
			life, _ := start(t, folder, "life run "+endless+" --checkpoint c.pbm")
			runs = append(runs, life)
			go func() { ended <- statusOf(life.Wait()) }()
		}
		if status := <-ended; status != 1 {
			t.Fatal("status", status)
		}
		_, _, _ = runs[0].Process.Kill(), runs[1].Process.Kill(), <-ended // one has ended
	}
}
