//go:build unix

package cmd_test

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// startRun starts "life run", and waits until it is advancing.
func startRun(t *testing.T, args ...string) (*exec.Cmd, *bytes.Buffer) {
	t.Helper()
	var out bytes.Buffer
	command := exec.CommandContext(t.Context(), "life", append([]string{"run", "--json", "--progress", "1ms"}, args...)...)
	command.Stdout = &out
	progress := bufio.NewReader(must(command.StderrPipe()))
	must(0, command.Start())
	if line := must(progress.ReadString('\n')); !strings.HasPrefix(line, "generation ") {
		t.Fatalf("no progress: %s", line)
	}
	go func() { _, _ = io.Copy(io.Discard, progress) }()
	return command, &out
}

var signalStatuses = map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143}

func TestSignalsEndARunWithItsSummary(t *testing.T) {
	for signal, want := range signalStatuses {
		command, out := startRun(t, "--size", "4000", "--random", "0.5", "-n", "1000000000")
		must(0, command.Process.Signal(signal))
		if got := statusOf(command.Wait()); got != want || !strings.Contains(out.String(), `"stop":"interrupted"`) {
			t.Errorf("%v: status %d and %s", signal, got, out)
		}
	}
}

func TestASignalEndsAConversionAndLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	command := exec.CommandContext(t.Context(), "life", "convert", "--pattern", "acorn", "--size", "200000", filepath.Join(folder, "big.cells.gz"))
	must(0, command.Start())
	for len(must(os.ReadDir(folder))) == 0 {
		time.Sleep(time.Millisecond)
	}
	must(0, command.Process.Signal(syscall.SIGTERM))
	if got, left := statusOf(command.Wait()), must(os.ReadDir(folder)); got != 143 || len(left) > 0 {
		t.Errorf("status %d, and it left %v", got, left)
	}
}

func TestAClosedPipeEndsTextQuietly(t *testing.T) {
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), "playlife", "../testdata/simple.init", "1000000000", "Text")
	command.Stderr = &complaints
	out := must(command.StdoutPipe())
	must(0, command.Start())
	must(out.Read(make([]byte, 1)))
	must(0, out.Close())
	if _ = command.Wait(); complaints.Len() > 0 {
		t.Errorf("it said %s", &complaints)
	}
}
