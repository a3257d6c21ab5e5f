package batch

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"io"
	"iter"
	"strconv"
	"strings"
	"unicode"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/safefile"
)

// A table is the statistics of a batch. It never has part of a row written.
type table struct {
	path  string
	file  *safefile.File
	text  []byte
	begun bool
}

// openTable opens the statistics of the tasks that next gives, and drops any rows that they
// replace. It may look at some tasks, and so returns all of them again.
func (o Options) openTable(ctx context.Context, config bitgrid.Config, next func() (Task, bool)) (*table, iter.Seq[Task], error) {
	if err := safefile.Check(o.Stats, 0); err != nil {
		return nil, nil, err
	}
	file, err := safefile.OpenInPlace(ctx, o.Stats)
	if err != nil {
		return nil, nil, err
	}
	t, r := &table{path: o.Stats, file: file}, restart{Options: o}
	r.Config = config
	if file.Regular() {
		if err := t.keep(ctx, &r, next); err != nil {
			_ = t.file.Close() // nothing is held back
			return nil, nil, err
		}
	}
	return t, func(yield func(Task) bool) {
		for _, task := range r.first {
			if !yield(task) {
				return
			}
		}
		for task, ok := next(); ok && yield(task); task, ok = next() {
			continue
		}
	}, nil
}

// keep cuts the file down to the rows that stay.
func (t *table) keep(ctx context.Context, r *restart, next func() (Task, bool)) error {
	info, err := t.file.Stat()
	if err != nil || info.Size() == 0 {
		return safefile.Failure(t.path, err)
	}
	spans, err := r.spansToKeep(ctx, io.NewSectionReader(t.file, 0, info.Size()), next)
	if err != nil {
		return safefile.Failure(t.path, err)
	}
	var length int64
	for _, s := range spans {
		length += s.end - s.start
	}
	if len(spans) > 1 {
		if err := t.rewrite(ctx, spans, length); err != nil {
			return err
		}
	}
	t.begun = length > 0
	_, err = t.file.Seek(length, io.SeekStart)
	return safefile.Failure(t.path, cmp.Or(err, t.file.Truncate(length)))
}

// rewrite replaces the file with some spans of it.
func (t *table) rewrite(ctx context.Context, spans []span, length int64) error {
	err := safefile.Write(ctx, t.path, length, func(w io.Writer) error {
		for _, s := range spans {
			if _, err := io.Copy(w, io.NewSectionReader(t.file, s.start, s.end-s.start)); err != nil {
				return err
			}
		}
		return t.file.Close()
	})
	if err != nil {
		return err
	}
	file, err := safefile.OpenInPlace(ctx, t.path)
	if err == nil {
		t.file = file
	}
	return err
}

// add writes the series of some universes.
func (t *table) add(outcomes []Outcome[ending]) error {
	const manyBytes = 1 << 20
	for i := range outcomes {
		label := t.begin(&outcomes[i])
		for _, s := range outcomes[i].Value.series {
			t.text = append(strconv.AppendInt(append(t.text, label...), s.generation, 10), ',')
			t.text = append(strconv.AppendInt(t.text, s.population, 10), '\n')
			if len(t.text) < manyBytes {
				continue
			}
			if err := t.flush(); err != nil {
				return err
			}
		}
	}
	return t.flush()
}

// begin adds the header if it is due, and returns the text that each row of a universe begins with.
func (t *table) begin(o *Outcome[ending]) []byte {
	name, density := o.columns()
	if !t.begun {
		t.text, t.begun = append(t.text, strings.Join(o.header(), ",")+"\n"...), true
	}
	var label bytes.Buffer
	_ = csv.NewWriter(&label).WriteAll([][]string{{name, density, o.Value.Rule.String(), ""}}) // a buffer takes anything
	return bytes.TrimSuffix(label.Bytes(), []byte("\n"))
}

// header returns that of a table which begins with the task.
func (t Task) header() []string {
	kind := "file"
	if t.Start == nil {
		kind = "seed"
	}
	return []string{kind, "density", "rule", "generation", "population"}
}

// columns returns the first two fields of the task's rows.
func (t Task) columns() (name, density string) {
	if t.Start != nil {
		return CSVText(t.Name), ""
	}
	return strconv.FormatUint(t.Soup.Seed, 10), strconv.FormatFloat(t.Soup.Density, 'f', -1, 64)
}

// CSVText returns a text as the statistics have a task's name: with nothing that a terminal
// would obey, and after a ' if a spreadsheet would take it for a formula.
func CSVText(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}

func (t *table) flush() error {
	_, err := t.file.Write(t.text)
	t.text = t.text[:0]
	return safefile.Failure(t.path, err)
}

func (t *table) close() error { return safefile.Failure(t.path, t.file.Close()) }
