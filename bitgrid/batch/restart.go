package batch

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/schedule"
)

// A restart decides which rows of an old statistics file stay.
//
// The file is from an earlier part of the same batch if it has the same header and the same
// sampled generations, if its first soup is the one that this batch would make of that seed,
// and if this batch does not run its first universe. Then every whole series stays that this
// batch does not write again. Any other file is replaced.
type restart struct {
	Options
	first []Task            // the batch's first tasks, up to lookAhead
	own   map[universe]bool // those of the first tasks
}

// lookAhead bounds the tasks that are held. After so many soups, the seeds are taken to go on rising.
const lookAhead = 1 << 14

// A universe is the first three fields of a row. The rule is "" for a task that has its own.
type universe struct{ name, density, rule string }

// A span is some bytes of a file.
type span struct{ start, end int64 }

func (r *restart) universeOf(task Task) (u universe) {
	u.name, u.density = task.columns()
	if task.Start == nil || task.Rule != nil {
		u.rule = cmp.Or(task.Rule, &r.Rule).String()
	}
	return u
}

// runs reports whether the batch has a universe.
func (r *restart) runs(u universe) bool {
	if r.own[u] || r.own[universe{u.name, u.density, ""}] {
		return true
	}
	last := r.first[len(r.first)-1]
	seed, err := strconv.ParseUint(u.name, 10, 64)
	return len(r.first) == lookAhead && err == nil && seed > last.Soup.Seed && r.universeOf(last) == universe{r.universeOf(last).name, u.density, u.rule}
}

// spansToKeep returns the parts of a file that stay, the header among them, or none.
func (r *restart) spansToKeep(ctx context.Context, file *io.SectionReader, next func() (Task, bool)) ([]span, error) {
	r.own = map[universe]bool{}
	for len(r.first) < lookAhead {
		task, ok := next()
		if !ok {
			break
		}
		r.first, r.own[r.universeOf(task)] = append(r.first, task), true
	}
	lines, err := wholeLines(file)
	if err != nil {
		return nil, err
	}
	rows := csv.NewReader(lines)
	rows.ReuseRecord = true
	header, err := rows.Read()
	if err != nil || len(r.first) == 0 || strings.TrimPrefix(strings.Join(header, ","), "\ufeff") != strings.Join(r.first[0].header(), ",") {
		return nil, readFailure(err)
	}
	spans := []span{{0, rows.InputOffset()}}
	for number := 0; ; number++ {
		start := rows.InputOffset()
		u, population, err := r.readSeries(ctx, rows)
		switch {
		case errors.Is(err, io.EOF) && number > 0:
			return spans, nil
		case err != nil:
			return nil, readFailure(err)
		case number == 0 && r.runs(u):
			return nil, nil
		case number == 0:
			if same, err := r.hasSoup(ctx, u, population); !same {
				return nil, err
			}
		}
		switch last := &spans[len(spans)-1]; {
		case r.runs(u):
		case last.end == start:
			last.end = rows.InputOffset()
		default:
			spans = append(spans, span{start, rows.InputOffset()})
		}
	}
}

// wholeLines leaves out a last row that a kill has cut short.
func wholeLines(file *io.SectionReader) (io.Reader, error) {
	const longestRow = 1 << 16
	from := max(file.Size()-longestRow, 0)
	end, err := io.ReadAll(io.NewSectionReader(file, from, longestRow))
	return io.NewSectionReader(file, 0, from+int64(bytes.LastIndexByte(end, '\n'))+1), err
}

var errOtherBatch = errors.New("the rows are of another batch")

// readFailure returns an error only if it keeps the file from being judged.
func readFailure(err error) error {
	if _, malformed := errors.AsType[*csv.ParseError](err); malformed || errors.Is(err, io.EOF) || errors.Is(err, errOtherBatch) {
		return nil
	}
	return err
}

// readSeries reads the rows of one universe, and returns its first population. The error is
// io.EOF if the file ends before they do, as after a kill.
func (r *restart) readSeries(ctx context.Context, rows *csv.Reader) (u universe, population string, err error) {
	var samples schedule.Schedule
	for next := int64(-1); ctx.Err() == nil; {
		row, err := rows.Read()
		if err != nil {
			return u, "", err
		}
		generation, err := strconv.ParseInt(row[3], 10, 64)
		if next < 0 {
			u, population, next = universe{row[0], row[1], row[2]}, row[4], generation
			samples, _ = schedule.New(generation, r.Every, r.PerDecade) // it has been checked
		}
		if err != nil || generation != next || generation < 0 || !slices.Equal(row[:3], []string{u.name, u.density, u.rule}) {
			return u, "", errOtherBatch
		}
		left := r.Generations - (generation - samples.First)
		if left == 0 {
			return u, population, nil
		}
		next += min(samples.Until(generation), left)
	}
	return u, "", ctx.Err()
}

// hasSoup reports whether a universe of the file begins with the population that it would
// have on this batch's grid. One that is not a soup cannot be checked, and passes.
func (r *restart) hasSoup(ctx context.Context, u universe, population string) (bool, error) {
	task := r.first[0]
	if task.Start != nil {
		return true, nil
	}
	var seedErr, densityErr error
	task.Soup.Seed, seedErr = strconv.ParseUint(u.name, 10, 64)
	task.Soup.Density, densityErr = strconv.ParseFloat(u.density, 64)
	if seedErr != nil || densityErr != nil || !(task.Soup.Density >= 0 && task.Soup.Density <= 1) {
		return false, nil
	}
	h := hand[int64]{Config: r.Config, study: func(_ context.Context, grid *bitgrid.Grid) (int64, error) { return grid.Population(), nil }}
	own, err := h.attempt(ctx, &task, r.Workers)
	return err == nil && strconv.FormatInt(own, 10) == population, err
}
