package pattern

import (
	"bufio"
	"bytes"
	"errors"
	"regexp"
	"strings"
	"sync"
)

var (
	pbmStart     = regexp.MustCompile(`^(\x{feff})?P[14][\s#]`)
	cellsRow     = regexp.MustCompile(`^[.*OoXx]+$`)
	rleData      = regexp.MustCompile(`^[\dboBOA. $]*([$!]|\d[boBOA])`)
	initNumbers  = regexp.MustCompile(`^[-+\d\s,;()\[\]{}".]+(#.*)?$`)
	foreignFiles = []struct{ start, name string }{
		{"#MCell", "an MCell file"}, {"PK\x03\x04", "a zip archive"}, {"\x89PNG", "a PNG picture"}, {"GIF8", "a GIF picture"},
		{"P2\n", "a grey picture"}, {"P5\n", "a grey picture"}, {"P3\n", "a colour picture"}, {"P6\n", "a colour picture"},
		{"\x1f\x8b", "gzipped twice"}, {"Generation = ", "a results file"},
	}
)

// readAny finds the format from the start of the content, and reads it.
func readAny(r *bufio.Reader, c *canvas) error {
	start, _ := r.Peek(16)
	if pbmStart.Match(start) {
		return readPBM(r, c)
	}
	for _, foreign := range foreignFiles {
		if bytes.HasPrefix(start, []byte(foreign.start)) {
			return errors.New("it is " + foreign.name + "; the formats are .init, RLE, plaintext, Life 1.05 and 1.06, macrocell and PBM")
		}
	}
	s := newScanner(r)
	if !s.skipEmptyBuffers() {
		return errors.New("the file is empty")
	}
	return textReader(string(s.text))(s, c)
}

// textReader chooses the reader for a text by its first lines. Only some formats
// announce themselves; the rest differ in their first line of cells, which
// comments, titles and quotation marks may precede.
func textReader(start string) func(*scanner, *canvas) error {
	var rows, comments bool // whether there have been rows of a picture, and "!" comments
	headed := sync.OnceValue(func() bool { return headerLine.MatchString(start) })
	for line := range strings.Lines(start) {
		line = unquote(line)
		version := lifeVersion.FindStringSubmatch(line)
		switch {
		case version != nil && version[1] == "5":
			return readLife105
		case version != nil:
			return readLife106
		case strings.EqualFold(line[:min(len(line), 4)], "[M2]"):
			return readMacrocell
		case isRLEHeader(line):
			return readRLE
		case line == "" || line[0] == '#':
		case line[0] == '!':
			comments = true
		case strings.ContainsAny(line, "0123456789") && initNumbers.MatchString(line) && (headed() || !strings.Contains(start, "$")):
			return readInit
		case cellsRow.MatchString(line):
			rows = true
		case rows && comments:
			return readCells
		case rleData.MatchString(line) && !headed():
			return readBareRLE
		}
	}
	if rows || comments {
		return readCells
	}
	return readInit
}

// headerLine starts an RLE or an .init file, and makes whatever is above it a title.
var headerLine = regexp.MustCompile(`(?im)^[\s>"]*(x\s*=|\d+[ \t,;]+\d+\s*$)`)

// quoteMarks are what forums and mail put around the lines of a pasted pattern.
const quoteMarks = " \t\n>|\"`"

func unquote(line string) string {
	return strings.TrimPrefix(strings.Trim(line, quoteMarks), "[code]")
}

// skipQuotes returns the first byte of a line that is not indentation or a
// quotation mark.
func (s *scanner) skipQuotes() int {
	for s.indent = 0; ; s.indent++ {
		if c := s.next(); c == '\n' || c == endOfText || !isBlank(c) && strings.IndexByte(quoteMarks, byte(c)) < 0 {
			return c
		}
	}
}
