package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"lifeboard/bitgrid/batch"
	"lifeboard/cmd/internal/cli"
)

func (c *Census) writeCSV(objects []object) error {
	header := []string{"apgcode", "count", "period", "first", "name", "moves", "speed", "wall", "wraps"}
	var rows [][]string
	var setting []string
	if c.Setting != (Setting{}) {
		header, setting = append(header, settingHeader...), c.Setting.fields()
	}
	for _, o := range objects {
		var moves string
		if o.Speed != "" {
			moves = fmt.Sprint(o.Moves[0], o.Moves[1])
		}
		rows = append(rows, append([]string{
			o.Apgcode, fmt.Sprint(o.Count), fmt.Sprint(o.Period), batch.CSVText(fmt.Sprint(o.First)), o.Name, moves, o.Speed,
			strconv.FormatBool(o.Wall), strconv.FormatBool(o.Wraps),
		}, setting...))
	}
	return c.writeRows(header, rows...)
}

// describe returns a census for people to read.
func (c *Census) describe(d document) string {
	listed, total := slices.Concat(d.Objects, d.Alone), int64(0)
	for _, o := range listed {
		total += o.Count
	}
	var text strings.Builder
	switch counted := cli.Counted(total, "object"); {
	case d.Lifespan != nil:
		fmt.Fprintf(&text, "Settled at generation %s into %s.\n", cli.Grouped(*d.Lifespan), counted)
	case d.Generation != nil:
		fmt.Fprintf(&text, "Unsettled: generation %s has over %s.\n", cli.Grouped(*d.Generation), cli.Counted(c.MaxPopulation, "live cell"))
	case d.Alone != nil && d.Growing != nil:
		fmt.Fprintf(&text, "Unsettled: it is %s.\n", d.Growing[0])
		if total > 0 {
			fmt.Fprintf(&text, "Standing alone so far: %s.\n", counted)
		}
	case d.Alone != nil:
		fmt.Fprintf(&text, "Unsettled after %s. Standing alone so far: %s.\n", cli.Counted(c.Generations, "generation"), counted)
	default:
		fmt.Fprintf(&text, "%s settled into %s.\n", cli.Counted(*d.Universes-int64(len(d.Unsettled)), "universe"), counted)
		if len(d.Unsettled) > 0 {
			fmt.Fprintf(&text, "%s.\n", c.unsettled(d))
		}
	}
	if total > 0 {
		fmt.Fprintln(&text)
		c.tabulate(&text, listed, total)
	}
	switch {
	case d.MinRule == nil:
	case *d.MinRule == *d.MaxRule:
		fmt.Fprintln(&text, "\nIt evolves in this way under no other isotropic rule.")
	default:
		fmt.Fprintf(&text, "\nIt evolves in this way under each isotropic rule from %v to %v.\n", d.MinRule, d.MaxRule)
	}
	if !c.Single {
		c.listFinds(&text, d)
	}
	return text.String()
}

func (c *Census) tabulate(to io.Writer, objects []object, total int64) {
	table := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	width := max(len(cli.Grouped(objects[0].Count)), len("Count"))
	row := func(count, share, name, kind, first, code string) {
		if c.Single {
			fmt.Fprintf(table, "%*s\t%s\t%s\t%s\n", width, count, name, kind, code)
		} else {
			fmt.Fprintf(table, "%*s\t%8s\t%s\t%s\t%s\t%s\n", width, count, share, name, kind, first, code)
		}
	}
	row("Count", "Share", "Name", "Kind", "First", "Apgcode")
	for _, o := range objects {
		row(cli.Grouped(o.Count), fmt.Sprintf("%.4f%%", 100*float64(o.Count)/float64(total)), o.Name, o.kind(), cli.Printable(fmt.Sprint(o.First)), o.Apgcode)
	}
	_ = table.Flush() // it goes to memory
}

func (o object) kind() string {
	kind := fmt.Sprint("period ", o.Period)
	switch {
	case o.Speed != "":
		kind += ", " + o.Speed
	case o.Period == 1:
		kind = "still life"
	}
	switch {
	case o.Wall:
		kind += ", wall"
	case o.Wraps:
		kind += ", wraps"
	}
	return kind
}

// unsettled names the universes that are left out of the totals, as far as a line allows.
func (c *Census) unsettled(d document) string {
	const most = 20
	var names []string
	for _, label := range d.Unsettled[:min(len(d.Unsettled), most)] {
		names = append(names, cli.Printable(fmt.Sprint(label)))
	}
	if len(d.Unsettled) > most {
		names = append(names, "and more that --json lists")
	}
	why := "unsettled"
	if d.Growing != nil {
		why = "growing or unsettled"
	}
	if d.Above != nil {
		why = fmt.Sprintf("with over %s, or %s", cli.Counted(c.MaxPopulation, "live cell"), why)
	}
	return fmt.Sprintf("%s left out, %s after %s: %s", cli.Counted(len(d.Unsettled), c.labelName()), why, cli.Counted(c.Generations, "generation"), strings.Join(names, ", "))
}
