// Package checkpointfile tells a checkpoint by its first lines, without loading
// it, which may take long.
package checkpointfile

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	versionLine    = regexp.MustCompile(`[\r\n]#C? lifeboard checkpoint (\d{1,9})\s`)
	unfinishedLine = regexp.MustCompile(`[\r\n]#C? ending none\s`)
	generationKey  = regexp.MustCompile(`(?:\b(?:Gen|generation)=|\n#G )(\d+)`)
)

// A Head is what the start of a checkpoint says.
type Head struct {
	Version    int
	Unfinished bool
	Ending     string // of its format
	Gzipped    bool

	text []byte
}

// Precedes reports whether a file with some comments, at some generation, is a
// checkpoint of the same run that has got at least as far.
func (h Head) Precedes(comments []string, generation int64) bool {
	var own int64
	if match := generationKey.FindSubmatch(h.text); match != nil {
		own, _ = strconv.ParseInt(string(match[1]), 10, 64) // at worst it is the largest
	}
	if len(comments) < 2 || comments[0] != fmt.Sprint("lifeboard checkpoint ", h.Version) || generation < own {
		return false
	}
	return !slices.ContainsFunc(comments, func(line string) bool {
		name, _, _ := strings.Cut(line, " ")
		return name != "checksum" && name != "ending" && !bytes.Contains(h.text, []byte(" "+line+"\n"))
	})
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
	head.Unfinished, head.Ending = unfinishedLine.Match(start), cmp.Or(map[string]string{"P4": "pbm", "[M": "mc"}[string(start[:2])], "rle")
	head.text = start
	return head, nil
}
