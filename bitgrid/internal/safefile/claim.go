package safefile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"runtime"

	"lifeboard/bitgrid/internal/checkpointfile"
)

// ErrUnfinished says that writing a file would destroy a run.
var ErrUnfinished = errors.New("it holds a run that is not finished")

var errBusy = errors.New("another run is using it")

// A Claim is a run's sole right to its checkpoint. It is a lock on the file
// itself, which passes to each one that replaces it, and ends with the process.
// The zero Claim is that of a file which is yet to be made.
type Claim struct{ held *os.File }

// Take claims the file at path, if there is one that could be replaced.
func (c *Claim) Take(path string) error {
	for {
		before, err := os.Stat(path)
		if err != nil || !before.Mode().IsRegular() {
			return nil
		}
		file, err := os.OpenFile(path, os.O_RDWR, 0) // NFS locks no other
		if err != nil {
			return nil
		}
		if !tryLock(file) {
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
		_ = c.held.Close() // nothing was written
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
	if head, err := checkpointfile.ReadHead(path); err != nil || !head.Precedes(comments, generation) || c.Take(path) != nil {
		return ctx
	}
	return c.Grant(ctx)
}

func checkUnclaimed(ctx context.Context, path string) error {
	if claim, ok := ctx.Value(claimKey{}).(*Claim); ok && claim.held != nil {
		return nil
	}
	if head, err := checkpointfile.ReadHead(path); err == nil && head.Unfinished {
		return ErrUnfinished
	}
	return nil
}

// replace renames a file over its target, and moves any claim along.
func replace(ctx context.Context, temporary, target string) error {
	if err := checkUnclaimed(ctx, target); err != nil {
		return err
	}
	claim, claimed := ctx.Value(claimKey{}).(*Claim)
	switch {
	case !claimed:
	case runtime.GOOS == "windows": // which renames no file that is open, nor over one
		claim.Release()
		defer func() { _ = claim.Take(target) }() // if another was quicker, the next save is refused
	default:
		old := *claim
		defer old.Release()
		claim.held = nil
		if err := claim.Take(temporary); err != nil {
			return err
		}
		// Of two runs that make the file at once, only one can link it.
		if old.held == nil && errors.Is(os.Link(temporary, target), fs.ErrExist) {
			return errBusy
		}
	}
	return os.Rename(temporary, target)
}
