package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"lifeboard/bitgrid/objects"
	"lifeboard/cmd/internal/cli"
)

// mostFinds is how many of each sort a summary lists.
const mostFinds = 5

func (g growing) String() string {
	if g.Period == 0 {
		return "growing with no period"
	}
	text := fmt.Sprintf("a %s of period %d", g.Kind, g.Period)
	if g.Kind == objects.Other {
		text = fmt.Sprint("growing with period ", g.Period)
	}
	if speed := (objects.Kind{Period: g.Period, Moves: g.Moves}).Speed(); speed != "" {
		text += ", " + speed
	}
	text += ", " + cli.Counted(g.Cells, "cell") + " a period"
	if g.Apgcode != "" {
		text += " (" + g.Apgcode + ")"
	}
	return text
}

// listFinds lists what grows, lives longest and is rarest in a census, each with its file or with the command that shows its soup.
func (c *Census) listFinds(to io.Writer, d document) {
	table := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	heading := ""
	row := func(sort, what string, label any) {
		if sort != heading {
			heading = sort
			fmt.Fprintf(table, "\n%s:\n", sort)
		}
		where := cli.Printable(fmt.Sprint(label))
		if c.Soups {
			where = c.View + " --seed " + where
		}
		fmt.Fprintf(table, "  %s\t%s\n", what, where)
	}
	var kinds []string // of growth, each with its first universe
	counts, first := map[string]int{}, map[string]any{}
	for _, g := range d.Growing {
		kind := g.String()
		if counts[kind] == 0 {
			kinds, first[kind] = append(kinds, kind), cmp.Or(g.Seed, g.File)
		}
		counts[kind]++
	}
	slices.SortStableFunc(kinds, func(a, b string) int { return counts[a] - counts[b] })
	for _, kind := range kinds[:min(len(kinds), mostFinds)] {
		row("Growing", fmt.Sprintf("%s × %s", cli.Grouped(int64(counts[kind])), strings.TrimPrefix(kind, "a ")), first[kind])
	}
	for _, soup := range d.Longest {
		row("Longest-lived", cli.Counted(soup.Lifespan, "generation"), soup.Seed)
	}
	// Of equally rare objects, those with no name come first, then the longer periods, then the longer codes.
	rarest := slices.SortedStableFunc(slices.Values(d.Objects), func(a, b object) int {
		return cmp.Or(cmp.Compare(a.Count, b.Count), min(len(a.Name), 1)-min(len(b.Name), 1), b.Period-a.Period, len(b.Apgcode)-len(a.Apgcode))
	})
	for _, o := range rarest[:min(len(rarest), mostFinds)] {
		if c.Soups {
			row("Rarest", fmt.Sprintf("%s × %.60s", cli.Grouped(o.Count), cmp.Or(o.Name, o.Apgcode)), o.First)
		}
	}
	_ = table.Flush() // it goes to memory
}
