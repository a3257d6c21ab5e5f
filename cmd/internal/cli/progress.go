package cli

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// A Meter shows progress: as plain lines at an interval if it has one, and
// otherwise as a bar, if it prints to a terminal and a second has passed.
type Meter struct {
	interval time.Duration
	noBar    bool
	command  *cobra.Command

	mu    sync.Mutex
	shown time.Duration // when the last line was printed
	bar   *progressbar.ProgressBar
}

const barSteps, redraw = 1000, 100 * time.Millisecond

// AddFlag adds the flag that sets the interval.
func (m *Meter) AddFlag(command *cobra.Command) {
	m.command = command
	Flag(command, &m.interval, "progress", "TIME", parseInterval, "print progress as plain lines this often, such as 60s")
}

// Show says that some of a total are done, and that the work has got to some count of a unit.
func (m *Meter) Show(elapsed time.Duration, done, total float64, unit string, count int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.interval > 0 {
		if elapsed-m.shown >= m.interval {
			m.shown = elapsed
			fmt.Fprintln(m.command.ErrOrStderr(), describeProgress(elapsed, done, total, unit, count))
		}
		return
	}
	if m.bar == nil && !m.noBar && elapsed > time.Second && errorsOnTerminal() {
		m.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(m.command.ErrOrStderr()), progressbar.OptionSetWidth(12),
			progressbar.OptionThrottle(redraw/2), progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd())
	}
	if m.bar != nil {
		m.bar.Describe(describeProgress(elapsed, done, total, unit, count))
		_ = m.bar.Set(min(barSteps-1, int(barSteps*done/total))) // the run goes on if the terminal has closed
	}
}

// Beside tells the meter of files that are written while it shows, where "-" is standard output.
// If one is a pipe or a device, its text may reach the terminal at any moment, and a bar would
// tear it. So there is then no bar.
func (m *Meter) Beside(paths ...string) {
	for _, path := range paths {
		info := stat(path, os.Stdout)
		m.noBar = m.noBar || info != nil && !info.Mode().IsRegular() && !os.SameFile(info, stat(os.DevNull, nil))
	}
}

// BesideLines is [Meter.Beside] for standard output that is written through [Meter.MakeWay].
func (m *Meter) BesideLines() {
	if !outputOnTerminal() {
		m.Beside("-")
	}
}

var errorsOnTerminal, outputOnTerminal = onTerminal(os.Stderr), onTerminal(os.Stdout)

func onTerminal(stream *os.File) func() bool {
	return sync.OnceValue(func() bool { return term.IsTerminal(int(stream.Fd())) })
}

// Clear takes the bar off the terminal.
func (m *Meter) Clear() { _ = m.inPlaceOfBar(errorsOnTerminal(), func() error { return nil }) }

// Follow shows a count of some total as time goes by, until stop is called.
func (m *Meter) Follow(count *atomic.Int64, total float64, unit string) (stop func()) {
	start, stopped := time.Now(), make(chan struct{})
	var follower sync.WaitGroup
	follower.Go(func() {
		for {
			select {
			case <-time.After(redraw):
				m.Show(time.Since(start), float64(count.Load()), total, unit, count.Load())
			case <-stopped:
				return
			}
		}
	})
	return func() { close(stopped); follower.Wait() }
}

// MakeWay prints to standard output, with the bar out of the way if that is a terminal.
func (m *Meter) MakeWay(write func() error) error { return m.inPlaceOfBar(outputOnTerminal(), write) }

// inPlaceOfBar erases the bar, and then writes. Away from a terminal it takes no lock, since Show may be blocked on a pipe.
func (m *Meter) inPlaceOfBar(onTerminal bool, write func() error) error {
	if onTerminal {
		m.mu.Lock()
		defer m.mu.Unlock()
		if m.bar != nil {
			_ = m.bar.Clear()
		}
	}
	return write()
}

// Warn prints a warning in the bar's place.
func (m *Meter) Warn(warning string) { m.Say("warning: %s", warning) }

// Say is [Say] in the bar's place.
func (m *Meter) Say(format string, args ...any) {
	_ = m.inPlaceOfBar(errorsOnTerminal(), func() error {
		Say(m.command, format, args...)
		return nil
	})
}

func describeProgress(elapsed time.Duration, done, total float64, unit string, count int64) string {
	if done == 0 {
		return fmt.Sprintf("%s %s after %v", unit, Grouped(count), elapsed.Round(time.Second))
	}
	rate := done / elapsed.Seconds()
	left := "over a year"
	if seconds := (total - done) / rate; seconds < 365*24*3600 {
		left = (time.Duration(seconds+0.5) * time.Second).String()
	}
	return fmt.Sprintf("%s %s, %s a second, %s left", unit, Grouped(count), roughly(rate), left)
}
