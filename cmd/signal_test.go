//go:build unix

package cmd_test

import (
	"bufio"
	"bytes"
	"fmt"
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
	life := command(t.Context(), append([]string{"life", "run", "--json", "--progress", "1ms"}, args...)...)
	life.Stdout = &out
	progress := bufio.NewReader(must(life.StderrPipe()))
	must(0, life.Start())
	if line := must(progress.ReadString('\n')); !strings.HasPrefix(line, "generation ") {
		t.Fatalf("no progress: %s", line)
	}
	go func() { _, _ = io.Copy(io.Discard, progress) }()
	return life, &out
}

var signalStatuses = map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143}

func TestASignalEndsAConversionAndLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	life := command(t.Context(), "life", "convert", "--pattern", "acorn", "--size", "200000", filepath.Join(folder, "big.cells.gz"))
	must(0, life.Start())
	for len(must(os.ReadDir(folder))) == 0 {
		time.Sleep(time.Millisecond)
	}
	must(0, life.Process.Signal(syscall.SIGTERM))
	if got, left := statusOf(life.Wait()), must(os.ReadDir(folder)); got != 143 || len(left) > 0 {
		t.Errorf("status %d, and it left %v", got, left)
	}
}

func TestAClosedPipeEndsACommandQuietly(t *testing.T) {
	endsOnAClosedPipe(t, "playlife ../testdata/simple.init 1000000000 Text")
	endsOnAClosedPipe(t, "life batch --size 9 --random 0.5 -n 1 --seeds 1-1000000000")
	endsOnAClosedPipe(t, "life objects --catagolue a --each --seeds 1-1000000000")
	endsOnAClosedPipe(t, "life run --pattern glider -n 1000000000000 --stats /dev/stdout")
}

func endsOnAClosedPipe(t *testing.T, line string) {
	t.Helper()
	var complaints bytes.Buffer
	life := command(t.Context(), strings.Fields(line)...)
	life.Stderr = &complaints
	out := must(life.StdoutPipe())
	must(0, life.Start())
	must(out.Read(make([]byte, 1)))
	must(0, out.Close())
	if err := life.Wait(); fmt.Sprint(err) != "signal: broken pipe" || complaints.Len() > 0 {
		t.Errorf("%v: %s", err, &complaints)
	}
}

func TestABatchShowsProgressBeforeItsFirstResult(t *testing.T) {
	batch := command(t.Context(), strings.Fields("life batch --size 999 --edges torus --rule B34/S34 --random 0.5 --seeds 1-2 -n 1e15 --progress 10ms")...)
	complaints := bufio.NewReader(must(batch.StderrPipe()))
	must(0, batch.Start())
	line, _ := complaints.ReadString('\n')
	if _, _ = batch.Process.Kill(), batch.Wait(); !strings.HasPrefix(line, "universe 0 after") {
		t.Errorf("it said %q", line)
	}
}
