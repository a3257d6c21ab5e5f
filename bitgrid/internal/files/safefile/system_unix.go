//go:build linux || darwin

package safefile

import (
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func freeSpace(folder string) int64 {
	var disk unix.Statfs_t
	if unix.Statfs(folder, &disk) != nil || disk.Blocks == 0 {
		return math.MaxInt64
	}
	return int64(min(disk.Bavail*uint64(disk.Bsize), math.MaxInt64))
}

// copyOwner gives a file the owner and the group of another, as far as it may.
func copyOwner(file *os.File, of fs.FileInfo) {
	if old, ok := of.Sys().(*syscall.Stat_t); ok && file.Chown(int(old.Uid), int(old.Gid)) != nil {
		_ = file.Chown(-1, int(old.Gid))
	}
}

func systemLock(file *os.File) error {
	err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	if errors.Is(err, unix.EWOULDBLOCK) {
		return errBusy
	}
	return err
}

func systemUnlock(file *os.File) { _ = unix.Flock(int(file.Fd()), unix.LOCK_UN) } // it fails only if there is no lock

// lockRange locks some bytes of a file until it is closed. A file system that
// has no such locks at all needs none.
func lockRange(file *os.File, offset, length int64) error {
	err := unix.FcntlFlock(file.Fd(), unix.F_SETLKW, &unix.Flock_t{Type: unix.F_WRLCK, Whence: io.SeekStart, Start: offset, Len: length})
	if errors.Is(err, errors.ErrUnsupported) {
		return nil
	}
	return err
}
