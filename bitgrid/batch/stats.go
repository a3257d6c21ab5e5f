package batch

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"lifeboard/bitgrid/internal/files/safefile"
	"lifeboard/bitgrid/internal/files/schedule"
	"lifeboard/bitgrid/run"
)

// A table is the statistics of a batch. It never has part of a row written.
type table struct {
	Options
	file *safefile.File
	text []byte // that is yet to be written

	old       oldRows
	confirmed []span // the old series that this batch has found the same
}

func (o Options) openTable(ctx context.Context) (*table, error) {
	if err := safefile.Check(o.Stats, 0); err != nil {
		return nil, err
	}
	file, err := safefile.OpenInPlace(ctx, o.Stats)
	return &table{Options: o, file: file}, err
}

// begin cuts the file down to the rows that stay, given the batch's first task.
func (t *table) begin(ctx context.Context, first Task, samples int64) error {
	if info, err := t.file.Stat(); err == nil && t.file.Regular() {
		t.old, err = t.readOld(ctx, io.NewSectionReader(t.file, 0, info.Size()), first)
		if err == nil && len(t.old.series) > 0 {
			err = t.checkFirstSoup(ctx, &t.old, first, samples)
		}
		if err == nil && !t.old.same && t.old.seemsRestarted(t.universeOf(first)) {
			err = errors.New("it holds the earlier seeds of a batch with other samples, other columns or another grid; give the same options again, or a new file")
		}
		if err == nil && (!t.old.same || t.old.first == t.universeOf(first) || first.Cells != nil && first.Index == 0) { // no row says which stack it is of
			t.forgetOld()
		}
		if err == nil {
			_, err = t.file.Seek(t.old.end, io.SeekStart)
			err = cmp.Or(err, t.file.Truncate(t.old.end))
		}
		if err != nil {
			return safefile.Failure(t.Stats, err)
		}
	}
	if t.old.end == 0 {
		t.text = append(t.text, t.header(first)+"\n"...)
	}
	return nil
}

func (t *table) forgetOld() {
	t.Release(oldSeriesBytes * int64(len(t.old.series)))
	t.old, t.confirmed = oldRows{}, nil
}

// before returns a reporter that first writes the series, so that an outcome is reported only once its rows are in the file.
func (t *table) before(ctx context.Context, report reporter) reporter {
	return func(outcomes []Outcome[run.Summary]) error {
		if err := t.add(ctx, outcomes); err != nil {
			return err
		}
		return report(outcomes)
	}
}

// add writes the series of some universes.
func (t *table) add(ctx context.Context, outcomes []Outcome[run.Summary]) error {
	const manyBytes = 1 << 20
	for _, o := range outcomes {
		u := t.universeOf(o.Task)
		u.rule = o.Value.Rule.String()
		if old, has := t.old.series[u.key()]; has && o.Err == nil {
			if u != t.old.first && old.hash == hashOf(o.series) {
				t.confirmed = append(t.confirmed, old.span)
				continue
			}
			if err := t.dropOld(ctx); err != nil {
				return err
			}
		}
		var fields bytes.Buffer
		_ = csv.NewWriter(&fields).WriteAll([][]string{{u.name, u.density, u.rule, ""}}) // a buffer takes anything
		for _, s := range o.series {
			t.text = append(append(s.Append(append(t.text, fields.Bytes()[:fields.Len()-1]...), t.Activity), u.size...), '\n')
			if len(t.text) >= manyBytes {
				if err := t.flush(); err != nil {
					return err
				}
			}
		}
	}
	return t.flush()
}

// dropOld replaces the file with one that has only this batch's rows.
func (t *table) dropOld(ctx context.Context) error {
	err := safefile.Write(ctx, t.Stats, 0, func(w io.Writer) error {
		for _, s := range slices.Concat([]span{t.old.header}, t.confirmed, []span{{t.old.end, math.MaxInt64}}) {
			if _, err := io.Copy(w, io.NewSectionReader(t.file, s.start, s.end-s.start)); err != nil {
				return err
			}
		}
		return t.file.Close()
	})
	t.forgetOld()
	if err != nil {
		return err
	}
	file, err := safefile.OpenInPlace(ctx, t.Stats)
	if err != nil {
		return err
	}
	t.file = file
	_, err = file.Seek(0, io.SeekEnd)
	return safefile.Failure(t.Stats, err)
}

// header returns that of a table which begins with some task.
func (o Options) header(t Task) string {
	rest := ",density,rule," + schedule.Header(o.Activity)
	if t.Rows != 0 {
		rest += ",rows,columns"
	}
	switch {
	case t.isSoup():
		return "seed" + rest
	case t.Cells != nil:
		return "index" + rest
	}
	return "file" + rest
}

// universeOf returns the fields of a task's rows. A file may turn out to have a rule of its own.
func (o Options) universeOf(t Task) universe {
	rule, size := cmp.Or(t.Rule, &o.Rule).String(), ""
	if t.Rows != 0 {
		size = fmt.Sprintf(sizeFields, t.Rows, t.Columns)
	}
	if t.Cells != nil {
		return universe{strconv.FormatInt(t.Index, 10), "", rule, size}
	}
	if t.Start != nil {
		return universe{CSVText(t.Name), "", rule, size}
	}
	return universe{strconv.FormatUint(t.Soup.Seed, 10), strconv.FormatFloat(t.Soup.Density, 'f', -1, 64), rule, size}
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
	return safefile.Failure(t.Stats, err)
}

func (t *table) close() error {
	t.forgetOld()
	return safefile.Failure(t.Stats, t.file.Close())
}
