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
	if !leads(r.grid.Config()) {
		path, resumed = os.DevNull, false
	}
	s, kept := &statsFile{last: -1}, int64(0)
	if resumed {
		if kept, s.last, err = r.rowsToKeep(path); err != nil {
			return nil, safefile.Failure(path, err)
		}
		if expected := r.from - 1 - (r.from-1-r.first)%r.every; r.from > r.first && s.last < expected {
			r.options.warn("%s lacks rows from before generation %d, where this run goes on", path, r.from)
		}
	}
	if s.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
		return nil, safefile.Failure(path, err)
	}
	s.out = bufio.NewWriterSize(s.file, 1<<16)
	info, err := s.file.Stat()
	if s.regular = err == nil && info.Mode().IsRegular(); s.regular {
		if err = s.file.Truncate(kept); err == nil {
			_, err = s.file.Seek(kept, io.SeekStart)
		}
	}
	if err != nil {
		s.close()
		return nil, safefile.Failure(path, err)
	}
	if kept == 0 {
		fmt.Fprint(s.out, statsHeader)
	}
	return s, nil
}

// rowsToKeep returns the length of the part of a file that an unbroken run would
// have written before the checkpoint, and the generation of its last row.
func (r *runner) rowsToKeep(path string) (length, last int64, err error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return 0, -1, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return 0, 0, err
	}
	defer file.Close()
	in := bufio.NewReader(file)
	if header, _ := in.Peek(len(statsHeader)); string(header) != statsHeader {
		return 0, 0, errors.New("it is not the statistics of a run; name the run's own file, or a new one")
	}
	for last = -1; ; {
		line, err := in.ReadSlice('\n')
		if errors.Is(err, io.EOF) || errors.Is(err, bufio.ErrBufferFull) {
			return length, last, nil
		} else if err != nil {
			return 0, 0, err
		}
		if length > 0 {
			text, _, _ := strings.Cut(string(line), ",")
			generation, err := strconv.ParseInt(text, 10, 64)
			if err != nil || generation >= r.from || !r.due(generation) {
				return length, last, nil
			}
			last = generation
		}
		length += int64(len(line))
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
	return safefile.Failure(s.file.Name(), s.out.Flush())
}

func (s *statsFile) sync() error {
	if err := s.flush(); err != nil || s == nil || !s.regular {
		return err
	}
	return safefile.Failure(s.file.Name(), s.file.Sync())
}

// close keeps what rows it can of a run that failed. Any other has synced them.
func (s *statsFile) close() {
	if s != nil {
		_, _ = s.out.Flush(), s.file.Close()
	}
}
