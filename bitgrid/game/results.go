package game

import (
	"bufio"
	"errors"
	"io"
)

// resultLines reads the lines of a results file that are not empty, and notes
// how they are laid out.
type resultLines struct {
	reader *bufio.Reader
	err    error

	line   []byte
	number int64 // of line
	empty  int64 // lines passed over, until the caller resets it

	unended        bool // whether line has no line end
	recoded, sawCR bool
}

// peek returns the next byte, or false at the end.
func (r *resultLines) peek() (byte, bool) {
	next, err := r.reader.Peek(1)
	if err != nil {
		if !errors.Is(err, io.EOF) {
			r.err = err
		}
		return 0, false
	}
	return next[0], true
}

// skip reads past the next byte if it is c.
func (r *resultLines) skip(c byte) bool {
	next, ok := r.peek()
	if ok && next == c {
		_, _ = r.reader.Discard(1) // it is in the buffer
	}
	return ok && next == c
}

func (r *resultLines) skipLineEnd() bool {
	cr := r.skip('\r')
	r.sawCR = r.sawCR || cr
	return r.skip('\n') || cr
}

// more passes over empty lines, and reports whether another follows.
func (r *resultLines) more() bool {
	for r.skipLineEnd() {
		r.empty++
		r.number++
	}
	_, ok := r.peek()
	return ok
}

// next reads a line, or enough of one to tell that it is not of some length.
func (r *resultLines) next(length int) bool {
	if !r.more() {
		return false
	}
	r.line = r.line[:0]
	r.number++
	for len(r.line) < length+80 {
		c, err := r.reader.ReadByte()
		if err != nil {
			break // peek will meet it again
		}
		if c == '\n' || c == '\r' {
			_ = r.reader.UnreadByte() // it follows a read
			break
		}
		r.line = append(r.line, c)
	}
	r.unended = !r.skipLineEnd()
	return true
}
