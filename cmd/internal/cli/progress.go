package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"lifeboard/bitgrid/run"
)

// A meter shows a run's progress: as plain lines at an interval if it has one,
// and otherwise as a bar, if it prints to a terminal and a second has passed.
type meter struct {
	to       io.Writer
	interval time.Duration
	shown    time.Duration // when the last line was printed
	bar      *progressbar.ProgressBar
}

const barSteps = 1000

func (m *meter) show(p run.Progress) {
	elapsed := p.Elapsed
	if m.interval > 0 {
		if elapsed-m.shown >= m.interval {
			m.shown = elapsed
			fmt.Fprintln(m.to, describe(p))
		}
		return
	}
	if m.bar == nil && elapsed > time.Second && term.IsTerminal(int(os.Stderr.Fd())) {
		m.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(m.to), progressbar.OptionSetWidth(12),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd())
	}
	if m.bar != nil {
		m.bar.Describe(describe(p))
		_ = m.bar.Set(min(barSteps-1, int(barSteps*float64(p.Done)/float64(p.Total)))) // a run outlives its terminal
	}
}

// clear takes the bar off the terminal.
func (m *meter) clear() {
	if m.bar != nil {
		_ = m.bar.Clear()
	}
}

func describe(p run.Progress) string {
	rate := float64(p.Done) / p.Elapsed.Seconds()
	left := "over a year"
	if seconds := float64(p.Total-p.Done) / rate; seconds < 365*24*3600 {
		left = (time.Duration(seconds+0.5) * time.Second).String()
	}
	return fmt.Sprintf("generation %s, %s a second, %s left", Grouped(p.Generation), roughly(rate), left)
}
