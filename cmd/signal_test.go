//go:build unix

package cmd_test

import (
	"bufio"
	"bytes"
	"io"
	"os/exec"
	"strings"
	"syscall"
	"testing"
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
