//go:build unix

package cli

import (
	"os"
	"os/signal"
	"time"

	"golang.org/x/sys/unix"
)

// dieOfCtrlC ends the process by SIGINT if a terminal can have sent that. A shell
// stops its loop or script only for a command that the signal has killed.
func dieOfCtrlC() {
	terminal, err := os.Open("/dev/tty")
	if err != nil {
		return
	}
	defer terminal.Close()
	foreground, err := unix.IoctlGetInt(int(terminal.Fd()), unix.TIOCGPGRP)
	if own, _ := unix.Getpgid(0); err == nil && foreground == own {
		signal.Reset(unix.SIGINT)
		_ = unix.Kill(os.Getpid(), unix.SIGINT)
		time.Sleep(time.Second / 2) // another thread may be the one to get it
	}
}

// dieOfClosedPipe ends the process by SIGPIPE. Go lets only a write to a standard
// stream do that, so standard error becomes a pipe with no reader.
func dieOfClosedPipe() {
	signal.Reset(unix.SIGPIPE)
	if reader, writer, err := os.Pipe(); err == nil && reader.Close() == nil && unix.Dup2(int(writer.Fd()), unix.Stderr) == nil {
		_, _ = os.Stderr.WriteString("\n")
	}
}
