// Package checkpointfile tells a checkpoint by its first lines, without loading
// it, which may take long.
package checkpointfile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"regexp"
	"strconv"
)

var (
	versionLine    = regexp.MustCompile(`[\r\n]#C? lifeboard checkpoint (\d{1,9})\s`)
	unfinishedLine = regexp.MustCompile(`[\r\n]#C? ending none\s`)
)

// A Head is what the start of a checkpoint says.
type Head struct {
	Version      int
	Unfinished   bool
	PBM, Gzipped bool
}

// ErrDamaged says that a checkpoint is not as it was saved.
var ErrDamaged = errors.New("the checkpoint is damaged or cut short")

// ReadHead returns the head of a file, or an error if it is no checkpoint.
func ReadHead(path string) (head Head, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return head, errors.Unwrap(err)
	}
	if !info.Mode().IsRegular() {
		return head, errors.New("it is not a regular file")
	}
	file, err := os.Open(path)
	if err != nil {
		return head, errors.Unwrap(err)
	}
	defer file.Close()
	buffered := bufio.NewReader(file)
	var in io.Reader = buffered
	magic, _ := buffered.Peek(2) // loading finds any fault
	head.Gzipped = string(magic) == "\x1f\x8b"
	if head.Gzipped {
		if in, err = gzip.NewReader(buffered); err != nil {
			return head, ErrDamaged
		}
	}
	start, _ := io.ReadAll(io.LimitReader(in, 1024))
	match := versionLine.FindSubmatch(start)
	if match == nil {
		return head, errors.New("it is not a checkpoint, or it is damaged")
	}
	head.Version, _ = strconv.Atoi(string(match[1])) // it is a few digits
	head.Unfinished, head.PBM = unfinishedLine.Match(start), bytes.HasPrefix(start, []byte("P4"))
	return head, nil
}
