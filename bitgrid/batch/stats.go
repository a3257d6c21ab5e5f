package batch

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"strconv"

	"lifeboard/bitgrid/internal/safefile"
)

// A table is the statistics of a batch. It never has part of a row written.
type table struct {
	path  string
	file  *safefile.File
	text  []byte
	begun bool
}

func newTable(ctx context.Context, path string) (*table, error) {
	if err := safefile.Check(path, 0); err != nil {
		return nil, err
	}
	file, err := safefile.OpenInPlace(ctx, path)
	if err != nil {
		return nil, err
	}
	if file.Regular() {
		if err := file.Truncate(0); err != nil {
			_ = file.Close() // nothing was written
			return nil, safefile.Failure(path, err)
		}
	}
	return &table{path: path, file: file}, nil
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
	kind, name, density := "file", cmp.Or(o.Label, o.Name), ""
	if o.Start == nil {
		kind, name, density = "seed", fmt.Sprint(o.Soup.Seed), strconv.FormatFloat(o.Soup.Density, 'f', -1, 64)
	}
	if !t.begun {
		t.text, t.begun = append(t.text, kind+",density,rule,generation,population\n"...), true
	}
	var label bytes.Buffer
	_ = csv.NewWriter(&label).WriteAll([][]string{{name, density, o.Value.Rule.String(), ""}}) // a buffer takes anything
	return bytes.TrimSuffix(label.Bytes(), []byte("\n"))
}

func (t *table) flush() error {
	_, err := t.file.Write(t.text)
	t.text = t.text[:0]
	return safefile.Failure(t.path, err)
}

func (t *table) close() error { return safefile.Failure(t.path, t.file.Close()) }
