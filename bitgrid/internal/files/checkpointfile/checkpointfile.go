// Package checkpointfile tells a checkpoint by its first lines, without loading
// it, which may take long.
package checkpointfile

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"io"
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

// changing names the lines that change as a run goes.
var changing = []string{"checksum", "ending", "frames", "period", "stride", "sample"}

// Precedes reports whether a file with some comments, at some generation, is a
// checkpoint of the same run that has got at least as far.
func (h Head) Precedes(comments []string, generation int64) bool {
	var own int64
	if match := generationKey.FindSubmatch(h.text); match != nil {
		own, _ = strconv.ParseInt(string(match[1]), 10, 64) // at worst it is the largest
	}
	if len(comments) < 2 || !strings.HasPrefix(comments[0], "lifeboard checkpoint ") || generation < own {
		return false
	}
	return !slices.ContainsFunc(comments[1:], func(line string) bool {
		name, _, _ := strings.Cut(line, " ")
		return !slices.Contains(changing, name) && line != "start none" && !bytes.Contains(h.text, []byte(" "+line+"\n"))
	})
}

// These are judgements of a file that could be read.
var (
	ErrDamaged = errors.New("the checkpoint is damaged or cut short")
	ErrOther   = errors.New("it is not a checkpoint, or it is damaged")
)

// ReadHead returns the head of a file. Any error but [ErrOther] is a failure to read it.
func ReadHead(file io.Reader) (head Head, err error) {
	const headBytes, packedBytes = 1024, 1 << 17
	start, err := io.ReadAll(io.LimitReader(file, packedBytes))
	if err != nil {
		return head, err
	}
	head.Gzipped = bytes.HasPrefix(start, []byte("\x1f\x8b"))
	if head.Gzipped {
		unpacker, err := gzip.NewReader(bytes.NewReader(start))
		if err != nil {
			return head, ErrOther
		}
		start, _ = io.ReadAll(io.LimitReader(unpacker, headBytes)) // loading finds any fault
	}
	start = start[:min(len(start), headBytes)]
	match := versionLine.FindSubmatch(start)
	if match == nil {
		return head, ErrOther
	}
	head.Version, _ = strconv.Atoi(string(match[1])) // it is a few digits
	head.Unfinished, head.Ending = unfinishedLine.Match(start), cmp.Or(map[string]string{"P4": "pbm", "[M": "mc"}[string(start[:2])], "rle")
	head.text = start
	return head, nil
}
