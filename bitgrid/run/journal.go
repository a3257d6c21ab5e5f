package run

import (
	"cmp"
	"context"
	"errors"
	"io"
	"syscall"

	"lifeboard/bitgrid/internal/files/safefile"
)

// A journal is a file that grows as a run goes, and that a resumed run goes on with.
type journal struct {
	path      string
	file      *safefile.File
	flush     func() error // hands the file all that is held back
	kept      int64        // bytes from before this process
	beforeCut func() error // if set, makes the start of the file agree with those
}

// openJournal opens a file to be cut. In a resumed run, toKeep says how many of its bytes stay.
func (r *runner) openJournal(ctx context.Context, path string, toKeep func(in *io.SectionReader) (int64, error)) (*journal, error) {
	file, err := safefile.OpenInPlace(ctx, path)
	if err != nil {
		return nil, err
	}
	j := &journal{path: path, file: file}
	if !r.resumed || !file.Regular() {
		return j, nil
	}
	info, err := file.Stat()
	if err == nil && info.Size() > 0 {
		j.kept, err = toKeep(io.NewSectionReader(file, 0, info.Size()))
	}
	if err != nil {
		_ = file.Close() // nothing was written
		return nil, safefile.Failure(path, err)
	}
	return j, nil
}

// cut drops all but the bytes to keep. It waits until no other file can refuse the run.
func (j *journal) cut() error {
	if !j.file.Regular() {
		return nil
	}
	if j.beforeCut != nil {
		if err := j.beforeCut(); err != nil {
			return safefile.Failure(j.path, err)
		}
	}
	_, err := j.file.Seek(j.kept, io.SeekStart)
	return safefile.Failure(j.path, cmp.Or(err, j.file.Truncate(j.kept)))
}

// sync makes what has been written safe, if it is in a file that a run can resume.
func (j *journal) sync() error {
	if !j.file.Regular() {
		return nil
	}
	return cmp.Or(j.flush(), safefile.Failure(j.path, j.file.Sync()))
}

// close keeps what it can of a run that failed. Any other has synced it.
func (j *journal) close() { _, _ = j.flush(), j.file.Close() }

// interruptOnClosedPipe turns the error of a pipe whose reader has closed it into an
// interruption. Finishing meets the error again, and reports it.
func (r *runner) interruptOnClosedPipe(err error) error {
	if errors.Is(err, syscall.EPIPE) && !r.began.IsZero() {
		return context.Canceled
	}
	return err
}
