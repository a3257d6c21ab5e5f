package report

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/batch"
	"lifeboard/bitgrid/objects"
	"lifeboard/cmd/internal/cli"
)

// A Counted is the objects of a universe, and its grid.
type Counted struct {
	objects.Result
	Config bitgrid.Config
}

// A Setting is what the universes of a census have in common. What is zero is not known, or not shared.
type Setting struct {
	Density *float64      `json:"density,omitzero"`
	Rows    int           `json:"rows,omitzero"`
	Columns int           `json:"columns,omitzero"`
	Rule    *bitgrid.Rule `json:"rule,omitzero"`
}

var settingHeader = []string{"density", "rows", "columns", "rule"}

func (s Setting) fields() []string {
	fields := []string{"", orEmpty(s.Rows), orEmpty(s.Columns), ""}
	if s.Density != nil {
		fields[0] = string(appendDecimal(nil, *s.Density))
	}
	if s.Rule != nil {
		fields[3] = s.Rule.String()
	}
	return fields
}

// prefix returns it in words and with a colon, or "" if it is zero.
func (s Setting) prefix() string {
	if s == (Setting{}) {
		return ""
	}
	var words []string
	if s.Rule != nil {
		words = append(words, s.Rule.String())
	}
	if s.Rows != 0 {
		words = append(words, fmt.Sprintf("%d x %d", s.Rows, s.Columns))
	}
	if s.Density != nil {
		words = append(words, fmt.Sprint("density ", *s.Density))
	}
	return strings.Join(words, ", ") + ": "
}

func orEmpty(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

func settingOf(o batch.Outcome[Counted]) Setting {
	s := Setting{Rows: o.Rows, Columns: o.Columns, Rule: o.Rule}
	if o.Start == nil && o.Pour == nil {
		s.Density = &o.Soup.Density
	}
	if config := o.Value.Config; o.Err == nil {
		s.Rows, s.Columns, s.Rule = cmp.Or(s.Rows, config.Rows), cmp.Or(s.Columns, config.Columns), &config.Rule
	}
	return s
}

// stopOf says why the run of a universe has ended.
func stopOf(r objects.Result) string {
	switch {
	case r.Settled:
		return "settled"
	case r.Above != nil:
		return "population"
	case r.Growth.Kind != "":
		return "growing"
	}
	return "limit"
}

// printEach prints the line of the one universe that the totals have.
func (c *Census) printEach(o batch.Outcome[Counted]) error {
	if c.CSV {
		return c.printRow(o)
	}
	d := c.document()
	if o.Err != nil {
		d = document{Error: cli.Advise(o.Err).Error()}
	}
	d.Setting = settingOf(o)
	if c.Soups {
		d.Seed = o.Soup.Seed
	} else {
		d.File = o.Name
	}
	return json.NewEncoder(c.To).Encode(d)
}

func (c *Census) printRow(o batch.Outcome[Counted]) error {
	stop := stopOf(o.Value.Result)
	var lifespan, total, kinds, spaceships, above, failure string
	switch r := o.Value; {
	case o.Err != nil:
		stop, failure = "", batch.CSVText(cli.Advise(o.Err).Error())
	case r.Settled:
		var all, moving int64
		for _, object := range r.Objects {
			all += object.Count
			if object.Moves[0] != 0 {
				moving += object.Count
			}
		}
		lifespan, total, kinds, spaceships = fmt.Sprint(r.Lifespan), fmt.Sprint(all), fmt.Sprint(len(r.Objects)), fmt.Sprint(moving)
	case r.Above != nil:
		above = fmt.Sprint(*r.Above)
	}
	return c.writeRows(
		slices.Concat([]string{c.labelName()}, settingHeader, []string{"stop", "lifespan", "objects", "kinds", "spaceships", "growth", "period", "generation", "error"}),
		slices.Concat([]string{batch.CSVText(fmt.Sprint(c.labelOf(o.Task)))}, settingOf(o).fields(),
			[]string{stop, lifespan, total, kinds, spaceships, string(o.Value.Growth.Kind), orEmpty(o.Value.Growth.Period), above, failure}),
	)
}

// writeRows writes some CSV, after its header if that has not been written.
func (c *Census) writeRows(header []string, rows ...[]string) error {
	if !c.begun {
		rows, c.begun = slices.Insert(rows, 0, header), true
	}
	return csv.NewWriter(c.To).WriteAll(rows)
}
