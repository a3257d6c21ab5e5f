// Package safefile writes files so that no work is lost: a failure leaves the
// old file whole, and nothing overwrites the checkpoint of an unfinished run.
package safefile

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"lifeboard/bitgrid/internal/sys/memory"
)

// A File is written beside its target, and takes its place when committed. A
// device or a pipe cannot be replaced, and is written directly.
type File struct {
	*os.File
	ctx     context.Context
	path    string  // as the user gave it
	target  string  // "" when written directly
	stream  *Stream // unless it is a regular file
	claimed bool    // whether a Claim has taken over the descriptor
}

// A SpaceError says that a file would not fit on its disk.
type SpaceError struct{ Need, Free int64 }

func (e *SpaceError) Error() string {
	return fmt.Sprintf("it needs at least %s, and the disk has %s free", memory.Format(e.Need), memory.Format(e.Free))
}

// Create begins to replace the file at path, with one of at least size bytes.
// Once ctx has ended, it does not wait long for a pipe.
func Create(ctx context.Context, path string, size int64) (*File, error) {
	f, err := create(ctx, path, size)
	return f, Failure(path, err)
}

func create(ctx context.Context, path string, size int64) (*File, error) {
	old, err := os.Stat(path)
	switch {
	case err == nil && old.IsDir():
		return nil, errors.New("it is a directory")
	case err == nil:
		// Renaming would get past a write-protected file, so opening decides.
		direct, err := open(ctx, path, os.O_WRONLY)
		if err != nil || !direct.Regular() {
			return direct, err
		}
		_ = direct.Close() // nothing was written
	case !errors.Is(err, fs.ErrNotExist):
		return nil, err
	}

	target := resolve(path)
	RemoveLeftovers(target)
	if err := checkSpace(filepath.Dir(target), size); err != nil {
		return nil, err
	}
	temporary, err := createTemporary(target)
	if err != nil {
		return nil, err
	}
	f := &File{File: temporary, ctx: ctx, path: path, target: target}
	if err := checkUnclaimed(ctx, target); err != nil {
		f.Discard()
		return nil, err
	}
	if old != nil {
		copyOwner(temporary, old)
		_ = temporary.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	return f, nil
}

// FreeSpace returns the bytes that are free on the disk of a path. Tests replace it.
var FreeSpace = freeSpace

func checkSpace(path string, size int64) error {
	if free := FreeSpace(path); size > free {
		return &SpaceError{size, free}
	}
	return nil
}

// CheckSpace returns a [*SpaceError] if the file is on a disk that has no room for some more bytes.
func (f *File) CheckSpace(size int64) error {
	if info, err := f.Stat(); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	return checkSpace(f.Name(), size)
}

// Share unlocks the file, so that other processes can lock parts of it with [WritePart].
func (f *File) Share() {
	locked.Delete(f.File)
	systemUnlock(f.File)
}

// StandardOutput returns that stream, to write in place.
func StandardOutput(ctx context.Context) *File { return newStream(ctx, os.Stdout, "") }

func newStream(ctx context.Context, file *os.File, path string) *File {
	return &File{File: file, ctx: ctx, path: path, stream: &Stream{Context: ctx, To: file}}
}

// OpenInPlace opens or makes a file that is to grow where it is, and keeps other
// runs from it until it is closed. It leaves the content as it is.
func OpenInPlace(ctx context.Context, path string) (*File, error) {
	access := os.O_RDWR // so that it can be read while it is locked
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		access = os.O_WRONLY
	}
	f, err := open(ctx, path, access)
	if err == nil && f.Regular() && errors.Is(lock(f.File), errBusy) {
		f.Discard()
		return nil, Failure(path, errBusy)
	}
	return f, Failure(path, err)
}

func open(ctx context.Context, path string, access int) (*File, error) {
	if stream := standardStream(path); stream != nil {
		return newStream(ctx, stream, path), nil
	}
	file, err := untilStalled(ctx, func() (*os.File, error) { return os.OpenFile(path, access|os.O_CREATE, 0o666) })
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return newStream(ctx, file, path), nil
	}
	return &File{File: file, ctx: ctx, path: path}, nil
}

// Regular reports whether the file is an ordinary one, and no standard stream.
func (f *File) Regular() bool { return f.stream == nil }

func (f *File) Write(text []byte) (written int, err error) {
	if f.stream != nil {
		return f.stream.Write(text)
	}
	return f.File.Write(text)
}

// Close closes the file, unless it is a standard stream.
func (f *File) Close() error {
	if f.File == os.Stdout || f.File == os.Stderr || f.claimed {
		return nil
	}
	return closeLocked(f.File)
}

// Commit syncs the file and puts it in its target's place. If that is refused,
// the file is kept under another name, which the error gives.
func (f *File) Commit() error {
	defer f.Discard()
	if f.target == "" {
		return Failure(f.path, f.Close())
	}
	if err := f.Sync(); err != nil {
		return Failure(f.path, err)
	}
	switch err := f.replace(); {
	case errors.Is(err, errBusy): // and this one has not begun
		return Failure(f.path, err)
	case err != nil:
		return fmt.Errorf("%w; what was written is kept as %s", Failure(f.path, err), f.keep())
	}
	if folder, err := os.Open(filepath.Dir(f.target)); err == nil {
		_, _ = folder.Sync(), folder.Close() // not every system can sync a directory
	}
	return nil
}

// keep gives the file a name that shows, and that no run takes for a leftover.
func (f *File) keep() (path string) {
	folder, name := filepath.Split(f.target)
	f.target = ""
	_ = f.Close() // it has been synced
	path = filepath.Join(folder, "kept-"+randomName()+"-"+strings.ToValidUTF8(name[max(len(name)-longestName, 0):], ""))
	if os.Rename(f.Name(), path) != nil {
		return f.Name()
	}
	return path
}

// Discard gives up on the file. After Commit it does nothing.
func (f *File) Discard() {
	_ = f.Close() // its content no longer matters
	if f.target != "" {
		_ = os.Remove(f.Name())
	}
}

// Write replaces the file at path with what write produces, at least size bytes.
func Write(ctx context.Context, path string, size int64, write func(io.Writer) error) error {
	f, err := Create(ctx, path, size)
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

// WritePart has write fill some bytes of a file that other machines fill too. It
// locks them meanwhile: a client of NFS may otherwise write back whole pages,
// with stale bytes of its neighbours' in them.
func WritePart(path string, offset, length int64, write func(io.Writer) error) error {
	if length == 0 {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	err = lockRange(file, offset, length)
	if err == nil {
		err = write(io.NewOffsetWriter(file, offset))
	}
	if err == nil {
		err = file.Sync()
	}
	return cmp.Or(err, file.Close())
}

// Check reports whether a file of size bytes could be written at path.
func Check(path string, size int64) error {
	if info, err := os.Stat(path); err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
		return nil // opening and closing it would end its reader's input
	}
	f, err := Create(context.Background(), path, size)
	if err == nil {
		f.Discard()
	}
	return err
}

// Failure words an error in writing path, which may be nil, for the user.
func Failure(path string, err error) error {
	if err == nil {
		return nil
	}
	// A system's error may name the temporary file. Commands know a closed
	// standard output by its name.
	if system, ok := errors.AsType[*fs.PathError](err); ok && (system.Path != os.Stdout.Name() || !errors.Is(err, syscall.EPIPE)) {
		err = system.Err
	}
	if system, ok := errors.AsType[*os.LinkError](err); ok {
		err = system.Err
	}
	if errors.Is(err, context.Canceled) {
		err = givenUp{}
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
