// Package safefile writes files so that a failure leaves the old one whole.
package safefile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"lifeboard/bitgrid/internal/memory"
)

// A File is written beside its target, and takes its place when committed. A
// device or a pipe cannot be replaced, and is written directly.
type File struct {
	*os.File
	path   string // as the user gave it
	target string // "" when written directly
}

// Create begins to replace the file at path, with one of at least size bytes.
func Create(path string, size int64) (*File, error) {
	f, err := create(path, size)
	return f, Failure(path, err)
}

func create(path string, size int64) (*File, error) {
	old, err := os.Stat(path)
	switch {
	case err == nil && old.IsDir():
		return nil, errors.New("it is a directory")
	case Stream(path) != nil:
		return &File{File: Stream(path), path: path}, nil
	case err == nil:
		// Renaming would get past a write-protected file, so opening decides.
		direct, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return nil, err
		}
		if !old.Mode().IsRegular() {
			return &File{File: direct, path: path}, nil
		}
		_ = direct.Close() // nothing was written
	case !errors.Is(err, fs.ErrNotExist):
		return nil, err
	}

	target := resolve(path)
	if free := freeSpace(filepath.Dir(target)); size > free {
		return nil, fmt.Errorf("it needs at least %s, and the disk has %s free", memory.Format(size), memory.Format(free))
	}
	temporary, err := os.OpenFile(temporaryPrefix(target)+rand.Text()[:8], os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	if old != nil {
		_ = temporary.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	return &File{temporary, path, target}, nil
}

// Stream returns standard output or error if path leads to the same file, as
// /dev/stdout does. What the shell has put there must stay.
func Stream(path string) *os.File {
	file, err := os.Stat(path)
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, fault := stream.Stat(); err == nil && fault == nil && os.SameFile(file, info) {
			return stream
		}
	}
	return nil
}

// resolve follows links, so that the file is replaced and not a link to it.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if target, err := os.Readlink(path); err == nil { // to a file that is yet to be made
		if filepath.IsAbs(target) {
			return target
		}
		return filepath.Join(filepath.Dir(path), target)
	}
	return path
}

func temporaryPrefix(target string) string {
	name := filepath.Base(target)
	return filepath.Join(filepath.Dir(target), "."+strings.ToValidUTF8(name[:min(len(name), 200)], "")+".partial-")
}

// Close closes the file, unless it is a standard stream.
func (f *File) Close() error { return Close(f.File) }

// Close closes a file, unless it is a standard stream.
func Close(file *os.File) error {
	if file == os.Stdout || file == os.Stderr {
		return nil
	}
	return file.Close()
}

// Commit syncs the file and puts it in its target's place.
func (f *File) Commit() error {
	defer f.Discard()
	if f.target == "" {
		return Failure(f.path, f.Close())
	}
	if err := f.Sync(); err != nil {
		return Failure(f.path, err)
	}
	if err := f.Close(); err != nil {
		return Failure(f.path, err)
	}
	if err := os.Rename(f.Name(), f.target); err != nil {
		return Failure(f.path, err)
	}
	if folder, err := os.Open(filepath.Dir(f.target)); err == nil {
		_, _ = folder.Sync(), folder.Close() // not every system can sync a directory
	}
	return nil
}

// Discard gives up on the file. After Commit it does nothing.
func (f *File) Discard() {
	_ = f.Close() // its content no longer matters
	if f.target != "" {
		_ = os.Remove(f.Name())
	}
}

// Write replaces the file at path with what write produces, at least size bytes.
func Write(path string, size int64, write func(io.Writer) error) error {
	f, err := Create(path, size)
	if err != nil {
		return err
	}
	defer f.Discard()
	buffered := bufio.NewWriterSize(f, 1<<16)
	if err := write(buffered); err != nil {
		return Failure(path, err)
	}
	if err := buffered.Flush(); err != nil {
		return Failure(path, err)
	}
	return f.Commit()
}

// Check reports whether a file of size bytes could be written at path.
func Check(path string, size int64) error {
	if info, err := os.Stat(path); err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
		return nil // opening and closing it would end its reader's input
	}
	f, err := Create(path, size)
	if err == nil {
		f.Discard()
	}
	return err
}

// RemoveLeftovers removes what killed writers of path have left beside it.
func RemoveLeftovers(path string) {
	folder, prefix := filepath.Split(temporaryPrefix(resolve(path)))
	entries, _ := os.ReadDir(filepath.Clean(folder)) // whatever it can list
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

// Failure words an error in writing path, which may be nil, for the user.
func Failure(path string, err error) error {
	if err == nil {
		return nil
	}
	if system, ok := errors.AsType[*fs.PathError](err); ok {
		err = system.Err // its path may be the temporary one
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
