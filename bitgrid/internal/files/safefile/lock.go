package safefile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"sync"

	"lifeboard/bitgrid/internal/files/checkpointfile"
)

var errBusy = errors.New("another run is using it")

// locked has a key for each *os.File that this process has locked.
var locked sync.Map

// lock locks a file until [closeLocked]. It returns errBusy if another has it locked, and
// any other error if the file system has no locks.
func lock(file *os.File) error {
	err := systemLock(file)
	if err == nil {
		locked.Store(file, nil)
	}
	return err
}

func closeLocked(file *os.File) error {
	locked.Delete(file)
	return file.Close()
}

// SystemOpen opens a file to read. Tests replace it, to stand in for a file system that refuses.
var SystemOpen = os.Open

// Read gives use the content of a regular file. If this process has the file locked, it is read
// through the descriptor that holds the lock, since on SMB a lock keeps every other one out.
func Read(path string, use func(*io.SectionReader) error) error {
	info, err := os.Stat(path)
	if err != nil {
		return WithoutPath(err)
	}
	if !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	for key := range locked.Range {
		if held, err := key.(*os.File).Stat(); err == nil && os.SameFile(held, info) {
			return use(io.NewSectionReader(key.(*os.File), 0, held.Size()))
		}
	}
	file, err := SystemOpen(path)
	if err != nil {
		return WithoutPath(err)
	}
	defer file.Close()
	if info, err = file.Stat(); err != nil {
		return WithoutPath(err)
	}
	return use(io.NewSectionReader(file, 0, info.Size()))
}

// ReadHead is [checkpointfile.ReadHead] for the file at path.
func ReadHead(path string) (head checkpointfile.Head, err error) {
	err = Read(path, func(file *io.SectionReader) error {
		head, err = checkpointfile.ReadHead(file)
		return WithoutPath(err)
	})
	return head, err
}

// WithoutPath returns the cause of a system error, for a message that names the file itself.
func WithoutPath(err error) error {
	if system, ok := errors.AsType[*fs.PathError](err); ok {
		return system.Err
	}
	return err
}
