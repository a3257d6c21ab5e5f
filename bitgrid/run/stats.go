package run

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/safefile"
)

const statsHeader = "generation,population\n"

// A statsFile is a CSV file that rows are appended to as the run goes. One that
// is nil has nothing to flush, sync or close.
type statsFile struct {
	file    *os.File
	out     *bufio.Writer // keeps the first error
	regular bool
	path    string
	last    int64 // the generation of the last row
}

func checkStats(path string, config bitgrid.Config) error {
	if path == "" || !leads(config) {
		return nil
	}
	return safefile.Check(path, 0)
}

// openStats begins the file or, in a resumed run, cuts it back to the checkpoint.
func (r *runner) openStats(resumed bool) (_ *statsFile, err error) {
	path := r.options.Stats
	if path == "" {
		return nil, nil
	}
	population := r.grid.Population()
	if !leads(r.grid.Config()) {
		path, resumed = os.DevNull, false
	}
	s, kept := &statsFile{file: safefile.Stream(path), path: path, last: -1}, int64(0)
	if resumed && s.file == nil {
		if kept, s.last, err = r.rowsToKeep(path, population); err != nil {
			return nil, safefile.Failure(path, err)
		}
		if expected := r.from - 1 - (r.from-1-r.first)%r.every; r.from > r.first && s.last < expected {
			r.options.warn("%s lacks rows from before generation %d, where this run goes on", path, r.from)
		}
	}
	if s.file == nil {
		if err := s.openAt(kept); err != nil {
			return nil, safefile.Failure(path, err)
		}
	}
	s.out = bufio.NewWriterSize(s.file, 1<<16)
	if kept == 0 {
		fmt.Fprint(s.out, statsHeader)
	}
	return s, nil
}

// openAt opens the file, cut to a length.
func (s *statsFile) openAt(length int64) (err error) {
	if s.file, err = os.OpenFile(s.path, os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
		return err
	}
	info, err := s.file.Stat()
	if s.regular = err == nil && info.Mode().IsRegular(); s.regular {
		if err = s.file.Truncate(length); err == nil {
			_, err = s.file.Seek(length, io.SeekStart)
		}
	}
	if err != nil {
		_ = s.file.Close() // nothing was written
	}
	return err
}

// rowsToKeep returns the length of the part of a file that an unbroken run would
// have written before the checkpoint, and the generation of its last row. It
// makes sure that all the rest is what this run will write again.
func (r *runner) rowsToKeep(path string, population int64) (kept, last int64, err error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return 0, -1, nil
	}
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
		case errors.Is(err, io.EOF) && number > 1: // a kill may have cut the last row short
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
func (s *statsFile) add(generation, population int64) {
	if generation > s.last {
		s.last = generation
		row := append(strconv.AppendInt(s.out.AvailableBuffer(), generation, 10), ',')
		_, _ = s.out.Write(append(strconv.AppendInt(row, population, 10), '\n'))
	}
}

func (s *statsFile) flush() error {
	if s == nil {
		return nil
	}
	return safefile.Failure(s.path, s.out.Flush())
}

func (s *statsFile) sync() error {
	if err := s.flush(); err != nil || s == nil || !s.regular {
		return err
	}
	return safefile.Failure(s.path, s.file.Sync())
}

// close keeps what rows it can of a run that failed. Any other has synced them.
func (s *statsFile) close() {
	if s != nil {
		_, _ = s.out.Flush(), safefile.Close(s.file)
	}
}
