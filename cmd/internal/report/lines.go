// Package report prints the results of a batch, and of a census.
package report

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strconv"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/batch"
	"lifeboard/bitgrid/run"
	"lifeboard/cmd/internal/cli"
)

// Lines prints a line for each result, and never part of one.
type Lines struct {
	To     io.Writer
	CSV    bool
	Soups  bool // whether tasks go by their seeds, and not their files
	Failed int

	text  bytes.Buffer
	begun bool
}

// A write of up to this many bytes to a pipe is never cut short by a kill.
const atomicBytes = 4096

// Print prints some results at once.
func (l *Lines) Print(results []batch.Outcome[run.Summary]) error {
	for _, result := range results {
		if result.Err != nil {
			l.Failed++
			result.Err = cli.Advise(result.Err)
		}
		whole := l.text.Len()
		if l.CSV {
			l.addRow(result)
		} else if err := json.NewEncoder(&l.text).Encode(l.objectOf(result)); err != nil {
			return err
		}
		if l.text.Len() > atomicBytes {
			if _, err := l.To.Write(l.text.Next(whole)); err != nil {
				return err
			}
		}
	}
	_, err := l.text.WriteTo(l.To)
	return err
}

func (l *Lines) objectOf(result batch.Outcome[run.Summary]) any {
	switch {
	case result.Err == nil:
		return struct {
			File string `json:"file,omitempty"`
			*run.Summary
		}{result.Name, &result.Value}
	case l.Soups:
		return struct {
			Seed    uint64        `json:"seed"`
			Error   string        `json:"error"`
			Density float64       `json:"density"`
			Rule    *bitgrid.Rule `json:"rule,omitempty"`
		}{result.Soup.Seed, result.Err.Error(), result.Soup.Density, result.Rule}
	default:
		return struct {
			File  string        `json:"file"`
			Error string        `json:"error"`
			Rule  *bitgrid.Rule `json:"rule,omitempty"`
		}{result.Name, result.Err.Error(), result.Rule}
	}
}

func (l *Lines) addRow(result batch.Outcome[run.Summary]) {
	s := result.Value
	var names, values []string
	column := func(name string, value any, known bool) {
		names, values = append(names, name), append(values, "")
		if known {
			values[len(values)-1] = fmt.Sprint(value)
		}
	}
	ran := result.Err == nil
	if l.Soups {
		column("seed", result.Soup.Seed, true)
		column("density", decimal(result.Soup.Density), true)
	} else {
		column("file", batch.CSVText(result.Name), true)
	}
	column("rows", s.Rows, ran)
	column("columns", s.Columns, ran)
	column("top", valueOf(s.Top), s.Top != nil)
	column("left", valueOf(s.Left), s.Left != nil)
	column("rule", *cmp.Or(result.Rule, &s.Rule), ran || result.Rule != nil)
	column("edges", s.Edges, ran)
	column("generation", s.Generation, ran)
	column("population", s.Population, ran)
	column("stop", s.Ending, ran)
	column("period", s.Period, s.Period != 0)
	column("hash", s.Hash, s.Hash != bitgrid.Hash{})
	column("seconds", decimal(s.Seconds), ran)
	column("cells_per_second", decimal(s.CellsPerSecond), ran)
	column("kernel", s.Kernel, ran)
	column("workers", s.Workers, ran)
	column("error", batch.CSVText(fmt.Sprint(result.Err)), !ran)

	rows := [][]string{names, values}
	if l.begun {
		rows = rows[1:]
	}
	l.begun = true
	_ = csv.NewWriter(&l.text).WriteAll(rows) // a buffer takes anything
}

func decimal(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

func valueOf[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}
