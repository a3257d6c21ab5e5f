package pattern

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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

func newScanner(r io.Reader) *scanner {
	s := &scanner{reader: bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), bufferSize)}
	s.fill()
	return s
}

// scannerOf returns the scanner of some text that has been scanned before.
func scannerOf(text []byte) *scanner {
	return &scanner{reader: bufio.NewReaderSize(bytes.NewReader(nil), 16), text: text}
}

var oddSpaces = []string{"\u00a0", "\u2007", "\u202f", "\u2009", "\u200b", "\ufeff"}

// fill replaces the text with the next part of the file, if there is one.
func (s *scanner) fill() bool {
	for !s.exhausted() {
		s.lines += int64(bytes.Count(s.text, []byte("\n")))
		s.text, s.at = s.text[:0], 0
		if s.extend() && len(s.text) > 0 {
			return true
		}
	}
	return false
}

// exhausted reports whether the file ends with the text.
func (s *scanner) exhausted() bool {
	next, _ := s.reader.Peek(1)
	return len(next) == 0
}

// extend adds the next part of the file to the text, if there is one.
func (s *scanner) extend() bool {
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
	part := raw
	if s.lastCR {
		part = bytes.TrimPrefix(part, []byte("\n"))
	}
	s.lastCR = bytes.HasSuffix(part, []byte("\r"))
	part = replace(replace(part, "\r\n", "\n"), "\r", "\n")
	for _, space := range oddSpaces {
		part = replace(part, space, " ")
	}
	s.text = append(s.text, part...)
	_, _ = s.reader.Discard(len(raw)) // they are in the buffer
	return true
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

func replace(text []byte, old, with string) []byte {
	if !bytes.Contains(text, []byte(old)) {
		return text
	}
	return bytes.ReplaceAll(text, []byte(old), []byte(with))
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

// peek returns what next would.
func (s *scanner) peek() int {
	c := s.next()
	s.back(c)
	return c
}

// Read reads the text, for a format that is binary too.
func (s *scanner) Read(p []byte) (int, error) {
	if s.peek() == endOfText {
		return 0, io.EOF
	}
	n := copy(p, s.text[s.at:])
	s.at += n
	return n, nil
}

// peekLine returns the rest of the line, or as much as is buffered, up to maxLine.
func (s *scanner) peekLine() string {
	line, _, _ := bytes.Cut(s.text[s.at:min(s.at+maxLine, len(s.text))], []byte("\n"))
	return string(line)
}

// partOfLine reads what peekLine returns, and any line end after it.
func (s *scanner) partOfLine() string {
	line := s.peekLine()
	s.at += len(line)
	if s.peek() == '\n' {
		s.at++
	}
	return line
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

// atLine ties an error, which may be nil, to the current line.
func (s *scanner) atLine(err error) error {
	if _, blamed := errors.AsType[*ParseError](err); err == nil || blamed {
		return err
	}
	return &ParseError{s.line(), err}
}

func (s *scanner) errorf(format string, args ...any) error {
	return s.atLine(fmt.Errorf(format, args...))
}

func isDigit(c int) bool { return c >= '0' && c <= '9' }

// isBlank is true of white space within a line. 0xa0 is Latin-1's non-breaking
// space, and 0x1a ends a DOS file.
func isBlank(c int) bool { return c == ' ' || c == '\t' || c == '\f' || c == 0xa0 || c == 0x1a }
