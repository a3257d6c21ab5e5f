package safefile

import (
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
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
	if err != nil || killed.Close() != nil {
		t.Fatal(err)
	}
	RemoveLeftovers(path)
	text, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(folder); string(text) != "old" || len(entries) != 1 {
		t.Errorf("the file says %q among %v", text, entries)
	}
}
