package safefile

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

// A temporary file is locked for as long as it is being written. One that is not locked is
// therefore a leftover of a process that was killed.

// longestName leaves room in a file's name for what is added to it.
const longestName = 200

var temporaryName = regexp.MustCompile(`(?s)^\..*\.partial-[A-Z2-7]{8}$`)

func temporaryPrefix(target string) string {
	folder, name := filepath.Split(target)
	return folder + "." + strings.ToValidUTF8(name[:min(len(name), longestName)], "") + ".partial-"
}

func randomName() string { return rand.Text()[:8] }

// createTemporary makes a locked file beside a target.
func createTemporary(target string) (*os.File, error) {
	for {
		file, err := os.OpenFile(temporaryPrefix(target)+randomName(), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return nil, err
		}
		busy := errors.Is(lock(file), errBusy)
		if _, err := os.Lstat(file.Name()); !busy && !errors.Is(err, os.ErrNotExist) {
			return file, nil
		}
		_ = closeLocked(file) // another process took it for a leftover before it was locked
	}
}

// RemoveLeftovers removes what killed writers of path have left beside it. It removes the
// leftovers of other files too, but only after a day, as some file systems do not show one
// machine's locks to another.
func RemoveLeftovers(path string) {
	target := resolve(path)
	folder, prefix := filepath.Split(temporaryPrefix(target))
	for _, name := range temporariesIn(folder) {
		info, err := os.Lstat(folder + name)
		switch {
		case err != nil || !info.Mode().IsRegular():
		case sameExisting(folder+name, target): // a second name, from the first save of a checkpoint
			_ = os.Remove(folder + name)
		default:
			removeUnlocked(folder+name, strings.HasPrefix(name, prefix), time.Since(info.ModTime()) > 24*time.Hour)
		}
	}
}

func removeUnlocked(path string, ours, old bool) {
	if !ours && !old {
		return
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0) // NFS locks no other
	if err != nil {
		return
	}
	err = lock(file)
	unused := err == nil || old && !errors.Is(err, errBusy)
	removed := unused && os.Remove(path) == nil
	_ = closeLocked(file)
	if unused && !removed { // Windows removes no file that is open
		_ = os.Remove(path)
	}
}

// listing is the last result of temporariesIn. It is used again for twenty times as long as
// it took to make, so that writing many files in one folder does not take quadratic time.
var listing struct {
	sync.Mutex
	folder string
	names  []string
	until  time.Time
}

// temporariesIn lists the temporary files in a folder, as far as it can be read.
func temporariesIn(folder string) []string {
	const manyFiles = 1000
	listing.Lock()
	defer listing.Unlock()
	start := time.Now()
	if listing.folder == folder && start.Before(listing.until) {
		return listing.names
	}
	directory, err := os.Open(folder + ".")
	if err != nil {
		return nil
	}
	defer directory.Close()
	all, _ := directory.Readdirnames(0)
	names := slices.Clone(slices.DeleteFunc(all, func(name string) bool { return name[0] != '.' || !temporaryName.MatchString(name) }))
	if len(all) > manyFiles {
		listing.folder, listing.names, listing.until = folder, names, time.Now().Add(20*time.Since(start))
	}
	return names
}
