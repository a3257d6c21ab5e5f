package batch

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"slices"
	"strconv"
	"strings"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/schedule"
	"lifeboard/bitgrid/run"
)

// A batch goes on with an old file of statistics if that has the same header and the same sampled
// generations, and if its first soup gives the same series again. Every whole series in it then
// stays, and is not written twice. But the old rows all go as soon as the batch writes the file's
// first universe, as the same command does, or has another series for any universe in it.

// A universe is the first three fields of a row, and any sizeFields at its end.
type universe struct{ name, density, rule, size string }

const sizeFields = ",%d,%d"

// A span is some bytes of a file.
type span struct{ start, end int64 }

// An oldSeries is where a series lies in the old file, and a hash of its samples.
type oldSeries struct {
	span
	hash uint64
}

// oldRows is what an old file holds.
type oldRows struct {
	header      span
	series      map[uint64]oldSeries // by a hash of the universe
	first, last universe
	end         int64 // of the last whole series
	same        bool  // whether it is of the same batch
}

// oldSeriesBytes is about what an entry of the map takes.
const oldSeriesBytes = 64

var hashSeed = maphash.MakeSeed()

func (u universe) key() uint64 { return maphash.Comparable(hashSeed, u) }

func hashOf(series []sample) (hash uint64) {
	for _, s := range series {
		hash += maphash.Comparable(hashSeed, s)
	}
	return hash
}

// readOld reads an old file for a batch that begins with some task. A file that is no such table has no series.
func (o Options) readOld(ctx context.Context, file *io.SectionReader, first Task) (old oldRows, err error) {
	lines, err := wholeLines(file)
	if err != nil {
		return old, err
	}
	rows := csv.NewReader(lines)
	rows.ReuseRecord = true
	header, err := rows.Read()
	if err != nil {
		return old, readFailure(err)
	}
	// A table with other columns is read too, to tell whether the batch was meant to go on with it.
	theirs, theirFirst := o, first
	theirs.Activity, theirFirst.Rows = slices.Contains(header, "births"), slices.Index(header, "rows")+1
	if strings.TrimPrefix(strings.Join(header, ","), "\ufeff") != theirs.header(theirFirst) {
		return old, nil
	}
	old = oldRows{header: span{0, rows.InputOffset()}, series: map[uint64]oldSeries{}, end: rows.InputOffset(), same: theirs.header(theirFirst) == o.header(first)}
	var series []sample
	var at span
	finish := func(isLast bool) error {
		if whole, begun := o.checkSeries(series); !whole {
			old.same = old.same && begun && isLast // as a kill leaves it
			return nil
		}
		old.series[old.last.key()], old.end = oldSeries{at, hashOf(series)}, at.end
		return o.Reserve(oldSeriesBytes)
	}
	for ; err == nil; err = ctx.Err() {
		start := rows.InputOffset()
		row, err := rows.Read()
		if errors.Is(err, io.EOF) && series != nil {
			return old, finish(true)
		}
		if err != nil {
			old.same = false
			return old, readFailure(err)
		}
		s, u := schedule.ParseSample(row[3:], theirs.Activity), universe{row[0], row[1], row[2], ""} // what is no number will not fit the series
		if theirFirst.Rows != 0 {
			u.size = "," + strings.Join(row[len(row)-2:], ",")
		}
		if series == nil {
			old.first, old.last, at.start = u, u, start
		} else if u != old.last || s.Generation <= series[len(series)-1].Generation {
			if err := finish(false); err != nil {
				return old, err
			}
			old.last, at.start, series = u, start, series[:0]
		}
		series, at.end = append(series, s), rows.InputOffset()
	}
	return old, err
}

// checkSeries reports whether some samples are all those of a universe of this batch, and whether they are its first.
func (o Options) checkSeries(series []sample) (whole, begun bool) {
	samples, _ := schedule.New(series[0].Generation, o.Every, o.PerDecade) // it has been checked
	left, last := o.Generations, len(series)-1
	above := o.MaxPopulation > 0 && series[last].Population > o.MaxPopulation // which may come between two samples
	for i := 1; i <= last; i++ {
		step, gap := min(samples.Until(series[i-1].Generation), left), series[i].Generation-series[i-1].Generation
		left -= step
		if step == 0 || gap > step || gap < step && (i < last || !above) {
			return false, false
		}
	}
	return left == 0 || above, true
}

// wholeLines leaves out a last row that a kill has cut short.
func wholeLines(file *io.SectionReader) (io.Reader, error) {
	const longestRow = 1 << 16
	from := max(file.Size()-longestRow, 0)
	end, err := io.ReadAll(io.NewSectionReader(file, from, longestRow))
	return io.NewSectionReader(file, 0, from+int64(bytes.LastIndexByte(end, '\n'))+1), err
}

// readFailure returns an error only if it keeps the file from being judged.
func readFailure(err error) error {
	if _, malformed := errors.AsType[*csv.ParseError](err); malformed || errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// checkFirstSoup runs the first soup of an old file again, since nothing else tells its grid.
func (o Options) checkFirstSoup(ctx context.Context, old *oldRows, task Task, samples int64) error {
	if !task.isSoup() || !old.same || o.universeOf(task) == old.first {
		return nil
	}
	seed, seedErr := strconv.ParseUint(old.first.name, 10, 64)
	density, densityErr := strconv.ParseFloat(old.first.density, 64)
	rule, ruleErr := bitgrid.ParseRule(old.first.rule)
	again := Outcome[run.Summary]{Task: Task{Soup: bitgrid.Soup{Seed: seed, Density: density}, Rule: &rule, Pour: task.Pour}}
	old.same = errors.Join(seedErr, densityErr, ruleErr) == nil && density >= 0 && density <= 1
	if old.same && task.Rows != 0 {
		_, err := fmt.Sscanf(old.first.size, sizeFields, &again.Rows, &again.Columns)
		old.same = err == nil && min(again.Rows, again.Columns) >= 1
	}
	if !old.same {
		return nil
	}
	w := worker[run.Summary]{Config: o.Config, study: o.study(samples)}
	w.attempt(ctx, &again, o.Workers)
	old.same = hashOf(again.series) == old.series[old.first.key()].hash
	return again.Err
}

// seemsRestarted reports whether a batch that begins with some universe looks like a later part of the old one.
func (old *oldRows) seemsRestarted(u universe) bool {
	firstSeed, _ := strconv.ParseUint(old.first.name, 10, 64) // a file has none
	seed, _ := strconv.ParseUint(u.name, 10, 64)
	_, has := old.series[u.key()]
	return u != old.first && (has || u.density != "" && u.density == old.last.density && u.rule == old.last.rule && seed > firstSeed)
}
