package report

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"lifeboard/bitgrid/batch"
	"lifeboard/bitgrid/game"
	"lifeboard/cmd/internal/cli"
)

// A Verdict is what became of checking a results file.
type Verdict struct {
	File string
	game.Report
	Err error
}

// The kinds of verdict.
const (
	same    = "same"
	Layout  = "layout"
	Differs = "differs"
	Trouble = "error"
)

// Judge returns the kind of a verdict, the first wrong generation if there is one, and the details.
func (v Verdict) Judge() (kind, generation, message string) {
	difference, differs := errors.AsType[*game.Difference](v.Err)
	switch {
	case differs:
		return Differs, fmt.Sprint(difference.Generation), difference.Error() + ". " + v.Cells.String()
	case v.Err != nil:
		return Trouble, "", cli.Advise(v.Err).Error()
	case len(v.Fixes) > 0:
		return Layout, "", strings.Join(v.Fixes, "; ")
	default:
		return same, "", ""
	}
}

// PrintLine prints a verdict as one line of many.
func (v Verdict) PrintLine(to io.Writer) error {
	kind, _, message := v.Judge()
	if message != "" {
		message = ": " + message
	}
	_, err := fmt.Fprintf(to, "%-8s %s\n", kind, cli.Printable(cli.Named(v.File, "standard input")+message))
	return err
}

// PrintRow prints a verdict as CSV, after the header if it is the first.
func (v Verdict) PrintRow(to io.Writer, first bool) error {
	kind, generation, message := v.Judge()
	cells, counts := []string{"", "", ""}, []string{"", "", ""}
	if v.Cells.Wrong > 0 {
		cells = []string{fmt.Sprint(v.Cells.First.Generation), fmt.Sprint(v.Cells.First.Row), fmt.Sprint(v.Cells.First.Column)}
	}
	if kind != Trouble {
		counts = []string{fmt.Sprint(v.Cells.Wrong), fmt.Sprint(v.Cells.RightFrames), fmt.Sprint(v.Cells.Frames)}
	}
	rows := [][]string{
		{"file", "verdict", "generation", "message", "cell_generation", "row", "column", "wrong_cells", "right_frames", "frames"},
		slices.Concat([]string{batch.CSVText(v.File), kind, generation, batch.CSVText(message)}, cells, counts),
	}
	if !first {
		rows = rows[1:]
	}
	return csv.NewWriter(to).WriteAll(rows)
}
