// Package report prints the results of a batch, and of a census.
package report

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/csv"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"strconv"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/batch"
	"lifeboard/bitgrid/run"
	"lifeboard/cmd/internal/cli"
)

// Lines prints a line for each result, and never part of one. A batch has millions, and printing one
// by reflection takes longer than running its universe. So the fields are appended one by one.
type Lines struct {
	To     io.Writer
	CSV    bool
	Soups  bool // whether tasks go by their seeds, and not their files
	Stack  bool // whether they have an index too
	Failed int

	text  []byte
	begun bool

	// These are mostly as in the line before.
	name          memo[string]
	density, rate memo[float64]
}

// A memo is a value, and its text.
type memo[T comparable] struct {
	value T
	text  []byte
}

func (m *memo[T]) of(value T, format func(to []byte, value T) []byte) []byte {
	if m.text == nil || value != m.value {
		m.value, m.text = value, format(m.text[:0], value)
	}
	return m.text
}

// A write of up to this many bytes to a pipe is never cut short by a kill.
const atomicBytes = 4096

// Print prints some results at once.
func (l *Lines) Print(results []batch.Outcome[run.Summary]) error {
	for i := range results {
		result, whole := &results[i], len(l.text)
		if result.Err != nil {
			l.Failed++
		}
		switch {
		case l.CSV:
			l.text = l.appendRow(l.text, result)
		case result.Err == nil:
			l.text = l.appendObject(l.text, result)
		default:
			l.text = l.appendFailure(l.text, result)
		}
		if len(l.text) > atomicBytes && whole > 0 {
			if _, err := l.To.Write(l.text[:whole]); err != nil {
				return err
			}
			l.text = append(l.text[:0], l.text[whole:]...)
		}
	}
	_, err := l.To.Write(l.text)
	l.text = l.text[:0]
	return err
}

// appendObject appends what package json makes of a summary, after any file and index.
func (l *Lines) appendObject(b []byte, result *batch.Outcome[run.Summary]) []byte {
	s := &result.Value
	b = append(b, '{')
	if result.Name != "" {
		b = append(append(append(b, `"file":`...), l.name.of(result.Name, appendJSON)...), ',')
	}
	if l.Stack {
		b = append(number(b, `"index":`, result.Index), ',')
	}
	b = number(number(b, `"rows":`, s.Rows), `,"columns":`, s.Columns)
	if s.Top != nil {
		b = number(number(b, `,"top":`, *s.Top), `,"left":`, *s.Left)
	}
	b = append(word(word(b, `,"rule":"`, s.Rule.String()), `","edges":"`, s.Edges.String()), '"')
	if s.Seed != nil {
		b = strconv.AppendUint(append(b, `,"seed":`...), *s.Seed, 10)
		b = append(append(b, `,"density":`...), l.density.of(*s.Density, appendDecimal)...)
	}
	b = number(number(b, `,"generation":`, s.Generation), `,"population":`, s.Population)
	b = append(word(b, `,"stop":"`, string(s.Ending)), '"')
	if s.Period != 0 {
		b = number(b, `,"period":`, s.Period)
	}
	if s.Hash != (bitgrid.Hash{}) {
		b = append(appendHash(append(b, `,"hash":"`...), s.Hash), '"')
	}
	b = appendDecimal(append(b, `,"seconds":`...), s.Seconds)
	b = append(append(b, `,"cells_per_second":`...), l.rate.of(s.CellsPerSecond, appendDecimal)...)
	b = number(word(b, `,"kernel":"`, s.Kernel), `","workers":`, s.Workers)
	b = word(b, `,"algorithm":"`, s.Algorithm)
	if result.Rows != 0 {
		b = word(b, `","size":"`, sizeOf(&result.Task))
	}
	return append(b, "\"}\n"...)
}

func (l *Lines) appendFailure(b []byte, result *batch.Outcome[run.Summary]) []byte {
	failure := struct {
		File    *string       `json:"file,omitempty"`
		Index   *int64        `json:"index,omitempty"`
		Seed    *uint64       `json:"seed,omitempty"`
		Error   string        `json:"error"`
		Density *float64      `json:"density,omitempty"`
		Rule    *bitgrid.Rule `json:"rule,omitempty"`
		Size    string        `json:"size,omitempty"`
	}{Size: sizeOf(&result.Task), File: &result.Name, Error: cli.Advise(result.Err).Error(), Rule: result.Rule}
	if l.Soups {
		failure.File, failure.Seed, failure.Density = nil, &result.Soup.Seed, &result.Soup.Density
	} else if l.Stack {
		failure.Index = &result.Index
	}
	return append(appendJSON(b, failure), '\n')
}

// sizeOf returns the size that a task has from a list, or "". On the open plane, the summary has another.
func sizeOf(task *batch.Task) string {
	if task.Rows == 0 {
		return ""
	}
	return fmt.Sprint(task.Rows, "x", task.Columns)
}

// endRow ends a line of CSV, which has a last column for the size if the task has one.
func endRow(b []byte, task *batch.Task, size string) []byte {
	if task.Rows != 0 {
		b = word(b, ",", size)
	}
	return append(b, '\n')
}

func (l *Lines) header() string {
	const rest = "rows,columns,top,left,rule,edges,generation,population,stop,period,hash,seconds,cells_per_second,kernel,workers,error"
	switch {
	case l.Soups:
		return "seed,density," + rest
	case l.Stack:
		return "file,index," + rest
	}
	return "file," + rest
}

func (l *Lines) appendRow(b []byte, result *batch.Outcome[run.Summary]) []byte {
	if !l.begun {
		b, l.begun = endRow(append(b, l.header()...), &result.Task, "size"), true
	}
	if l.Soups {
		b = append(append(strconv.AppendUint(b, result.Soup.Seed, 10), ','), l.density.of(result.Soup.Density, appendDecimal)...)
	} else {
		b = append(b, l.name.of(result.Name, appendCSV)...)
	}
	if l.Stack {
		b = number(b, ",", result.Index)
	}
	s := &result.Value
	if result.Err != nil {
		b = append(b, ",,,,,"...)
		if result.Rule != nil {
			b = append(b, result.Rule.String()...)
		}
		return endRow(appendCSV(append(b, ",,,,,,,,,,,"...), cli.Advise(result.Err).Error()), &result.Task, sizeOf(&result.Task))
	}
	b = number(number(b, ",", s.Rows), ",", s.Columns)
	if s.Top != nil {
		b = number(number(b, ",", *s.Top), ",", *s.Left)
	} else {
		b = append(b, ",,"...)
	}
	b = word(word(b, ",", cmp.Or(result.Rule, &s.Rule).String()), ",", s.Edges.String())
	b = append(word(number(number(b, ",", s.Generation), ",", s.Population), ",", string(s.Ending)), ',')
	if s.Period != 0 {
		b = number(b, "", s.Period)
	}
	b = append(b, ',')
	if s.Hash != (bitgrid.Hash{}) {
		b = appendHash(b, s.Hash)
	}
	b = append(append(appendDecimal(append(b, ','), s.Seconds), ','), l.rate.of(s.CellsPerSecond, appendDecimal)...)
	return endRow(append(number(word(b, ",", s.Kernel), ",", s.Workers), ','), &result.Task, sizeOf(&result.Task))
}

func number[T int | int64](b []byte, before string, n T) []byte {
	return strconv.AppendInt(append(b, before...), int64(n), 10)
}

// word appends one that needs no quoting, as is so of rules and of the program's own words.
func word(b []byte, before, text string) []byte { return append(append(b, before...), text...) }

func appendDecimal(b []byte, n float64) []byte { return strconv.AppendFloat(b, n, 'f', -1, 64) }

func appendHash(b []byte, h bitgrid.Hash) []byte {
	var raw [16]byte
	return hex.AppendEncode(b, binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(raw[:0], h.High), h.Low))
}

func appendJSON[T any](b []byte, value T) []byte {
	text, _ := json.Marshal(value) // none of these can fail
	return append(b, text...)
}

func appendCSV(b []byte, text string) []byte {
	field := bytes.NewBuffer(b)
	_ = csv.NewWriter(field).WriteAll([][]string{{batch.CSVText(text)}}) // a buffer takes anything
	return field.Bytes()[:field.Len()-1]
}
