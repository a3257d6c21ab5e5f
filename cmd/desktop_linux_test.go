package cmd_test

import (
	"bufio"
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestEachWindowOpensTheBrowserUnlessToldNotTo(t *testing.T) {
	for _, args := range [][]string{{"life", "view"}, {"life", "lab"}, {"playlife", "../testdata/simple.init", "5", "Graphic"}, {"life", "view", "--no-browser"}} {
		folder := t.TempDir()
		opened := filepath.Join(folder, "opened")
		must(0, os.WriteFile(filepath.Join(folder, "xdg-open"), []byte("#!/bin/sh\necho \"$@\" > "+opened+".new && mv "+opened+".new "+opened), 0o700))
		install()
		window := serve(t, "9\n9\n", append([]string{"env", "DISPLAY=:0", "PATH=" + folder + ":" + os.Getenv("PATH")}, args...)...)
		want, patience := window.address+"\n", 20*time.Second
		if args[len(args)-1] == "--no-browser" {
			want, patience = "", time.Second/2
		}
		var got []byte
		for end := time.Now().Add(patience); got == nil && time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
			got, _ = os.ReadFile(opened)
		}
		if string(got) != want || ask(window.address, "") != http.StatusOK {
			t.Errorf("%v opened %q, want %q", args, got, want)
		}
	}
}

func TestTheLabAsksOnATerminal(t *testing.T) {
	user, terminal := openTerminal(t)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	lab := command(ctx, "life", "lab", "--no-browser", "--delay", "0")
	lab.Stdin, lab.Stdout, lab.Stderr, lab.SysProcAttr = terminal, terminal, terminal, &syscall.SysProcAttr{Setsid: true, Setctty: true}
	must(0, errors.Join(lab.Start(), terminal.Close()))
	screen := bufio.NewReader(user)
	for _, turn := range []struct{ shown, typed string }{ // each question must show before its answer is typed
		{"Enter width of the grid: ", "wide\r"},
		{"a whole number, such as 20.\r\nEnter width of the grid: ", "x\x7f21\r"}, // with a backspace
		{"Enter height of the grid: ", "21\r"},
		{"Try the walker game.\r\nEnter the number of steps: ", "99999999999999999999\r"},
		{"too large. The most is 9,223,372,036,854,775,807.\r\nEnter the number of steps: ", "5\r"},
		{"Try the expander game.\r\nEnter the number of steps: ", "\x04"}, // Ctrl-D
	} {
		for shown := ""; !strings.HasSuffix(shown, turn.shown); {
			next, err := screen.ReadByte()
			if shown += string(next); err != nil || strings.Count(shown, "Enter") > 1 {
				t.Fatalf("it showed %q, and not %q: %v", shown, turn.shown, err)
			}
		}
		must(user.WriteString(turn.typed))
	}
	if status := statusOf(lab.Wait()); status != 0 {
		t.Errorf("the status is %d", status)
	}
}
