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
	"syscall"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/collective"
	"lifeboard/bitgrid/internal/safefile"
)

const statsHeader = "generation,population\n"

// stats is the recorder of a CSV file, which rows are appended to as the run
// goes. Every process counts, and the first writes.
type stats struct {
	*runner
	file *safefile.File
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
	if s.file, err = safefile.OpenInPlace(ctx, path); err != nil {
		return nil, err
	}
	s.out = bufio.NewWriterSize(s.file, 1<<16)
	if err := s.cutBack(population); err != nil {
		s.close()
		return nil, safefile.Failure(path, err)
	}
	r.census = func(generation, population int64) {
		if r.due(generation) {
			s.add(generation, population)
		}
	}
	return s, nil
}

// cutBack leaves the header in the file, and the rows from before the checkpoint.
func (s *stats) cutBack(population int64) (err error) {
	var kept int64
	if s.file.Regular() {
		if s.resumed {
			if kept, s.last, err = s.rowsToKeep(s.options.Stats, population); err != nil {
				return err
			}
			if expected := s.from - 1 - (s.from-1-s.first)%s.every; s.from > s.first && s.last < expected {
				s.options.warnf("%s lacks rows from before generation %d, where this run goes on", s.options.Stats, s.from)
			}
		}
		if err := s.file.Truncate(kept); err != nil {
			return err
		}
		if _, err := s.file.Seek(kept, io.SeekStart); err != nil {
			return err
		}
	}
	if kept == 0 {
		fmt.Fprint(s.out, statsHeader)
	}
	return nil
}

// rowsToKeep returns the length of the part of a file that an unbroken run would
// have written before the checkpoint, and the generation of its last row. It
// makes sure that all the rest is what this run will write again.
func (r *runner) rowsToKeep(path string, population int64) (kept, last int64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, 0, err
	}
	defer file.Close()
	in, last := bufio.NewReader(file), int64(-1)
	var read int64
	for number, ended := 1, false; ; number++ {
		line, err := in.ReadSlice('\n')
		read += int64(len(line))
		text := strings.TrimSpace(strings.TrimPrefix(string(line), "\ufeff"))
		first, second, _ := strings.Cut(text, ",")
		generation, generationErr := strconv.ParseInt(first, 10, 64)
		count, countErr := strconv.ParseInt(second, 10, 64)
		switch {
		case errors.Is(err, io.EOF) && (number > 1 || read == 0): // a kill may have cut the last row short
			return kept, last, nil
		case err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull):
			return 0, 0, err
		case number == 1 && err == nil && text+"\n" == statsHeader:
			kept = read
		case number > 1 && text == "":
		case number == 1 || generationErr != nil || countErr != nil || ended || generation <= last || generation > r.goal,
			generation == r.first && count != r.population, generation == r.from && count != population:
			return 0, 0, fmt.Errorf("line %d is not from the statistics of this run; name the run's own file, or a new one", number)
		case !r.due(generation):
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
		row := append(strconv.AppendInt(s.out.AvailableBuffer(), generation, 10), ',')
		_, _ = s.out.Write(append(strconv.AppendInt(row, population, 10), '\n'))
	}
}

func (s *stats) record(context.Context) error {
	if generation := s.grid.Generation(); s.due(generation) && s.group.Any(generation > s.last) {
		s.add(generation, s.grid.Population())
	}
	err := s.flush()
	if errors.Is(err, syscall.EPIPE) && !s.began.IsZero() {
		return context.Canceled // the reader has had enough, which finish will say
	}
	return err
}

func (s *stats) finish(context.Context) error {
	s.add(s.grid.Generation(), s.grid.Population())
	return cmp.Or(s.flush(), s.sync())
}

func (s *stats) flush() error { return safefile.Failure(s.options.Stats, s.out.Flush()) }

// sync makes the rows so far safe, if they are in a file that a run can resume.
func (s *stats) sync() error {
	if !s.file.Regular() {
		return nil
	}
	return cmp.Or(s.flush(), safefile.Failure(s.options.Stats, s.file.Sync()))
}

// close keeps what rows it can of a run that failed. Any other has synced them.
func (s *stats) close() { _, _ = s.out.Flush(), s.file.Close() }
