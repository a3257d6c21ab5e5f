package cli

import (
	"fmt"
	"strconv"
	"strings"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/run"
)

// InterpreterWarning explains a summary whose kernel is [bitgrid.Interpreter].
const InterpreterWarning = "the system refuses executable memory, so rules other than B3/S23 run on an interpreter, many times more slowly"

// describeSummary returns a summary for people to read.
func describeSummary(s run.Summary) string {
	var text strings.Builder
	line := func(label, format string, args ...any) {
		fmt.Fprintf(&text, "%-11s %s\n", label, fmt.Sprintf(format, args...))
	}
	size := fmt.Sprintf("%d x %d", s.Rows, s.Columns)
	if s.Top != nil {
		size += fmt.Sprintf(" from row %d, column %d", *s.Top, *s.Left)
	}
	line("Grid", "%s, %v edges, %v", size, s.Edges, s.Rule)
	if s.Seed != nil {
		line("Soup", "density %v, seed %d", *s.Density, *s.Seed)
	}
	ending := string(s.Ending)
	if s.Ending == run.Cycle {
		ending += " of period " + Grouped(s.Period)
	}
	line("Generation", "%s (%s)", Grouped(s.Generation), ending)
	line("Population", "%s", Grouped(s.Population))
	if s.Hash != (bitgrid.Hash{}) {
		line("Hash", "%s", s.Hash)
	}
	workers := Counted(s.Workers, "worker")
	if s.Ranks > 0 {
		workers = Counted(s.Ranks, "rank") + " of " + workers
	}
	line("Speed", "%s cells a second for %.3f s (%s, %s)", roughly(s.CellsPerSecond), s.Seconds, s.Kernel, workers)
	line("Algorithm", "%s", s.Algorithm)
	return text.String()
}

// Grouped writes a count with commas between thousands.
func Grouped(n int64) string {
	text := strconv.FormatInt(n, 10)
	for at := len(text) - 3; at > 0; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// Counted writes a count of things.
func Counted[T int | int64](n T, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return Grouped(int64(n)) + " " + thing
}

// roughly writes a rate to three digits.
func roughly(rate float64) string {
	scaled := rate
	for _, unit := range []string{"", " thousand", " million", " billion", " trillion"} {
		if scaled < 999.5 {
			return fmt.Sprintf("%.3g%s", scaled, unit)
		}
		scaled /= 1000
	}
	return fmt.Sprintf("%.3g", rate)
}
