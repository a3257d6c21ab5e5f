package run

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/files/safefile"
	"lifeboard/bitgrid/internal/files/schedule"
	"lifeboard/bitgrid/internal/sys/collective"
)

// stats is the recorder of a CSV file, which rows are appended to as the run
// goes. Every process counts, and the first writes.
type stats struct {
	*runner
	*journal
	out  *bufio.Writer // keeps the first error
	last int64         // the generation of the last row
}

func checkStats(path string, config bitgrid.Config) error {
	if path == "" || !collective.Of(config.Cluster).Leads() {
		return nil
	}
	return safefile.Check(path, 0)
}

// newStats begins the file or, in a resumed run, cuts it back to the checkpoint.
func (r *runner) newStats(ctx context.Context) (_ *stats, err error) {
	path, population := r.options.Stats, int64(0)
	if r.resumed {
		population = r.grid.Population()
	}
	if !r.group.Leads() {
		path = os.DevNull
	}
	s := &stats{runner: r, last: -1}
	s.journal, err = r.openJournal(ctx, path, func(in *io.SectionReader) (kept int64, err error) {
		kept, s.last, err = r.rowsToKeep(bufio.NewReader(in), population)
		return kept, err
	})
	if err != nil {
		return nil, err
	}
	if s.file.Regular() && r.from > r.First && (s.last < 0 || r.Until(s.last) < r.from-s.last) {
		r.options.warnf("%s lacks rows from before generation %d, where this run goes on", path, r.from)
	}
	s.out = bufio.NewWriterSize(s.file, 1<<16)
	s.flush = func() error { return safefile.Failure(path, s.out.Flush()) }
	if s.kept == 0 {
		fmt.Fprintln(s.out, schedule.Header(r.options.Activity))
	}
	return s, nil
}

// rowsToKeep returns the length of the part of a file that an unbroken run would
// have written before the checkpoint, and the generation of its last row. It
// makes sure that all the rest is what this run will write again.
func (r *runner) rowsToKeep(in *bufio.Reader, population int64) (kept, last int64, err error) {
	last = -1
	var read int64
	for number, ended := 1, false; ; number++ {
		line, err := in.ReadSlice('\n')
		read += int64(len(line))
		text := strings.TrimSpace(strings.TrimPrefix(string(line), "\ufeff"))
		first, second, _ := strings.Cut(text, ",")
		second, _, _ = strings.Cut(second, ",")
		generation, generationErr := strconv.ParseInt(first, 10, 64)
		count, countErr := strconv.ParseInt(second, 10, 64)
		switch {
		case errors.Is(err, io.EOF) && (number > 1 || read == 0): // a kill may have cut the last row short
			return kept, last, nil
		case err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull):
			return 0, 0, err
		case number == 1 && err == nil && text == schedule.Header(r.options.Activity):
			kept = read
		case number == 1 && text == schedule.Header(!r.options.Activity):
			return 0, 0, errors.New("it has other columns; ask for activity only if the run did so before, or name a new file")
		case number > 1 && text == "":
		case number == 1 || generationErr != nil || countErr != nil || ended || generation <= last || generation < r.First || generation > r.goal,
			generation == r.First && count != r.population, generation == r.from && count != population:
			return 0, 0, fmt.Errorf("line %d is not from the statistics of this run; name the run's own file, or a new one", number)
		case !r.Due(generation):
			ended = true // as a run does wherever it stops
		case generation < r.from:
			kept, last = read, generation
		}
	}
}

// add appends a row, unless the generation has one.
func (s *stats) add(generation, population int64) {
	if generation > s.last {
		s.last = generation
		sample := schedule.Sample{Generation: generation, Population: population, Births: schedule.Unknown}
		if s.knowsStepInto(generation) {
			sample.Births, sample.Deaths = s.step.births, s.step.deaths
		}
		_, _ = s.out.Write(append(sample.Append(s.out.AvailableBuffer(), s.options.Activity), '\n'))
	}
}

func (s *stats) record(context.Context) error { return s.interruptOnClosedPipe(s.flush()) }

func (s *stats) finish(context.Context) error {
	s.add(s.grid.Generation(), s.grid.Population())
	return cmp.Or(s.flush(), s.sync())
}
