package safefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"syscall"
	"time"

	"lifeboard/bitgrid/internal/files/checkpointfile"
)

// ErrUnfinished says that writing a file would destroy a run.
var ErrUnfinished = errors.New("it holds a run that is not finished")

// A Claim is a run's sole right to its checkpoint. It is a lock on the file
// itself, which passes to each one that replaces it, and ends with the process.
// The zero Claim is that of a file which is yet to be made.
type Claim struct{ held *os.File }

// Take claims the file at path, if there is one that could be replaced.
func (c *Claim) Take(path string) error {
	for {
		before, err := os.Stat(path)
		if errors.Is(err, fs.ErrNotExist) || err == nil && !before.Mode().IsRegular() {
			return nil
		}
		file, err := os.OpenFile(path, os.O_RDWR, 0) // NFS locks no other
		if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
			return nil // it cannot be replaced, and may yet be read
		}
		if err != nil {
			return WithoutPath(err)
		}
		if errors.Is(lock(file), errBusy) {
			_ = file.Close() // nothing was written
			return errBusy
		}
		c.Release()
		c.held = file
		if after, _ := os.Stat(path); os.SameFile(before, after) {
			return nil // or else its holder has moved on to a new file
		}
	}
}

// Release ends the claim.
func (c *Claim) Release() {
	if c.held != nil {
		_ = closeLocked(c.held) // all that was written has been synced
		c.held = nil
	}
}

type claimKey struct{}

// Grant returns a context in which the claimed file may be replaced.
func (c *Claim) Grant(ctx context.Context) context.Context {
	return context.WithValue(ctx, claimKey{}, c)
}

// Supersede returns a context in which a checkpoint that no run is using may be
// replaced by a later one of the same run, which loses nothing.
func (c *Claim) Supersede(ctx context.Context, path string, comments []string, generation int64) context.Context {
	if ctx.Value(claimKey{}) != nil {
		return ctx
	}
	if head, err := ReadHead(path); err != nil || !head.Precedes(comments, generation) || c.Take(path) != nil {
		return ctx
	}
	return c.Grant(ctx)
}

func checkUnclaimed(ctx context.Context, path string) error {
	if claim, ok := ctx.Value(claimKey{}).(*Claim); ok && claim.held != nil {
		return nil
	}
	switch head, err := ReadHead(path); {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, checkpointfile.ErrOther):
	case err != nil:
		return fmt.Errorf("it may hold a run that is not finished, and cannot be read to find out: %w", err)
	case head.Unfinished:
		return ErrUnfinished
	}
	return nil
}

// replace renames the file over its target, and moves any claim along.
func (f *File) replace() error {
	if err := checkUnclaimed(f.ctx, f.target); err != nil {
		return err
	}
	claim, claimed := f.ctx.Value(claimKey{}).(*Claim)
	if onWindows { // which renames no file that is open, nor over one
		if claimed {
			claim.Release()
			defer func() { _ = claim.Take(f.target) }() // if another was quicker, the next save is refused
		}
		if err := f.Close(); err != nil {
			return err
		}
		return renameWithRetries(f.Name(), f.target)
	}
	if !claimed {
		return rename(f.Name(), f.target)
	}
	_ = lock(f.File) // again, in case it was shared
	// Of two runs that make the file at once, only one can link it.
	err := errors.ErrUnsupported
	if claim.held == nil {
		err = os.Link(f.Name(), f.target)
	}
	if errors.Is(err, fs.ErrExist) {
		return errBusy
	}
	if err != nil {
		err = rename(f.Name(), f.target)
	}
	if err == nil {
		claim.Release()
		claim.held, f.claimed = f.File, true
	}
	return err
}

// Tests replace these.
var (
	onWindows = runtime.GOOS == "windows"
	rename    = os.Rename
)

// renameWithRetries tries for about five seconds. Windows refuses a rename while any program
// has either file open, as virus scanners and indexers briefly do.
func renameWithRetries(from, to string) error {
	const sharingViolation = syscall.Errno(32)
	for wait := 10 * time.Millisecond; ; wait *= 2 {
		err := rename(from, to)
		if !errors.Is(err, fs.ErrPermission) && !errors.Is(err, sharingViolation) || wait > 3*time.Second {
			return err
		}
		time.Sleep(wait)
	}
}
