package safefile

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestAFailureLeavesTheOldFileAndNothingElse(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "out")
	write := func(text string, size int64, failure error) error {
		return Write(t.Context(), path, size, func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return errors.Join(err, failure)
		})
	}
	if err := write("old", 0, nil); err != nil {
		t.Fatal(err)
	}
	if err := write(strings.Repeat("new", 1e5), 0, io.ErrShortWrite); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got %v", err)
	}
	if err := write("new", math.MaxInt64-1, nil); err == nil || !strings.Contains(err.Error(), "the disk has") {
		t.Errorf("got %v", err)
	}
	killed, err := Create(t.Context(), path, 0)
	if err != nil || killed.Close() != nil || Check(path, 0) != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(folder); string(text) != "old" || len(entries) != 1 {
		t.Errorf("the file says %q among %v", text, entries)
	}
}

func writeText(ctx context.Context, path, text string) error {
	return Write(ctx, path, 0, func(w io.Writer) error { _, err := io.WriteString(w, text); return err })
}

func TestOnlyWhatNobodyIsWritingIsALeftover(t *testing.T) {
	folder := t.TempDir()
	live, err := Create(t.Context(), filepath.Join(folder, "out"), 0)
	if err != nil {
		t.Fatal(err)
	}
	old := time.Now().Add(-25 * time.Hour)
	stays := map[string]bool{".out.partial-AAAAAAAA": false, ".new.partial-AAAAAAAA": true, ".old.partial-AAAAAAAA": false, ".old.partial-notes": true}
	for name := range stays {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), nil, 0o600))
		if strings.HasPrefix(name, ".old") {
			err = errors.Join(err, os.Chtimes(filepath.Join(folder, name), old, old))
		}
	}
	if err := errors.Join(err, os.Chtimes(live.Name(), old, old), writeText(t.Context(), filepath.Join(folder, "out"), "second"), live.Commit()); err != nil {
		t.Fatal(err)
	}
	for name, want := range stays {
		if _, err := os.Stat(filepath.Join(folder, name)); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAFileThatCannotBeReadIsNotReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	if err := writeText(t.Context(), path, "old"); err != nil {
		t.Fatal(err)
	}
	defer func() { SystemOpen = os.Open }()
	for name, open := range map[string]func(string) (*os.File, error){
		"opening": func(string) (*os.File, error) { return nil, syscall.EIO },
		"reading": func(path string) (*os.File, error) { return os.OpenFile(path, os.O_WRONLY, 0) },
	} {
		SystemOpen = open
		err := writeText(t.Context(), path, "new")
		if text, _ := os.ReadFile(path); string(text) != "old" || err == nil || !strings.Contains(err.Error(), "cannot be read") {
			t.Errorf("when %s fails, the file says %q: %v", name, text, err)
		}
	}
}

func TestOnWindowsARefusedRenameIsTriedAgain(t *testing.T) {
	defer func(was bool) { onWindows, rename = was, os.Rename }(onWindows)
	onWindows = true
	for refusal, retried := range map[error]bool{fs.ErrPermission: true, syscall.Errno(32): true, fs.ErrNotExist: false} {
		refusals := 2
		rename = func(from, to string) error {
			if refusals--; refusals >= 0 {
				return &os.LinkError{Err: refusal}
			}
			return os.Rename(from, to)
		}
		path := filepath.Join(t.TempDir(), "out")
		err := writeText(t.Context(), path, "new")
		if text, _ := os.ReadFile(path); (string(text) == "new") != retried || (err == nil) != retried {
			t.Errorf("after %v, the file says %q: %v", refusal, text, err)
		}
	}
}
