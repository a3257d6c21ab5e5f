package pattern

import (
	"bufio"
	"bytes"
	"fmt"
	"strings"

	"lifeboard/bitgrid/internal/unicodetext"
)

// A scanner reads text byte by byte. Whatever the file's encoding and line
// ends, the text is UTF-8 with LF, and non-breaking spaces are spaces.
//
// It takes a failure to read for the end of the text; the input reports it.
type scanner struct {
	reader *bufio.Reader
	text   []byte
	at     int
	lines  int64 // that ended before text
	indent int   // how many bytes skipQuotes last passed over
	lastCR bool  // whether the bytes before text ended with CR
}

const endOfText = -1

func newScanner(r *bufio.Reader) *scanner {
	r, _ = unicodetext.Decode(r)
	s := &scanner{reader: r}
	s.fill()
	return s
}

var oddSpaces = []string{"\u00a0", "\u2007", "\u202f", "\u2009", "\u200b", "\ufeff"}

// fill replaces the text with the next part of the file, if there is one.
func (s *scanner) fill() bool {
	raw, _ := s.reader.Peek(bufferSize)
	if len(raw) == 0 {
		return false
	}
	// A character that is cut at the end of the buffer waits for the next.
	if len(raw) == bufferSize {
		for cut := 1; cut <= 2; cut++ {
			if raw[len(raw)-cut] >= 0xc0 {
				raw = raw[:len(raw)-cut]
				break
			}
		}
	}
	s.lines += int64(bytes.Count(s.text, []byte("\n")))
	s.text, s.at = append(s.text[:0], raw...), 0
	_, _ = s.reader.Discard(len(raw)) // they are in the buffer

	if s.lastCR {
		s.text = bytes.TrimPrefix(s.text, []byte("\n"))
	}
	s.lastCR = bytes.HasSuffix(s.text, []byte("\r"))
	s.replace("\r\n", "\n")
	s.replace("\r", "\n")
	for _, space := range oddSpaces {
		s.replace(space, " ")
	}
	return len(s.text) > 0 || s.fill()
}

// skipEmptyBuffers fills until the text is more than white space, if it can.
func (s *scanner) skipEmptyBuffers() bool {
	for len(bytes.TrimSpace(s.text)) == 0 {
		if !s.fill() {
			return false
		}
	}
	return true
}

func (s *scanner) replace(old, with string) {
	if bytes.Contains(s.text, []byte(old)) {
		s.text = bytes.ReplaceAll(s.text, []byte(old), []byte(with))
	}
}

// next returns the next byte, or endOfText.
func (s *scanner) next() int {
	if s.at < len(s.text) {
		s.at++
		return int(s.text[s.at-1])
	}
	return s.nextAfterFill()
}

func (s *scanner) nextAfterFill() int {
	if !s.fill() {
		return endOfText
	}
	return s.next()
}

// back undoes the call of next that returned c.
func (s *scanner) back(c int) {
	if c != endOfText {
		s.at--
	}
}

// maxLine is how much of a header or comment line is kept.
const maxLine = 4096

// restOfLine reads past the end of the line, and returns the start of it.
func (s *scanner) restOfLine() string {
	var line []byte
	for c := s.next(); c != '\n' && c != endOfText; c = s.next() {
		if len(line) < maxLine {
			line = append(line, byte(c))
		}
	}
	return strings.TrimSpace(string(line))
}

// line returns the number of the line that the last byte read is on.
func (s *scanner) line() int64 {
	return s.lines + int64(bytes.Count(s.text[:max(s.at-1, 0)], []byte("\n"))) + 1
}

// blame ties an error, which may be nil, to the current line.
func (s *scanner) blame(err error) error {
	if err == nil {
		return nil
	}
	return &ParseError{s.line(), err}
}

func (s *scanner) errorf(format string, args ...any) error {
	return s.blame(fmt.Errorf(format, args...))
}

func isDigit(c int) bool { return c >= '0' && c <= '9' }

// isBlank is true of white space within a line. 0xa0 is Latin-1's non-breaking
// space, and 0x1a ends a DOS file.
func isBlank(c int) bool { return c == ' ' || c == '\t' || c == '\f' || c == 0xa0 || c == 0x1a }
