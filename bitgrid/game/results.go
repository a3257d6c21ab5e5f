package game

import (
	"bufio"
	"bytes"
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

	unended                bool // whether line has no line end
	recoded, sawCR, padded bool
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

// skipBlanks reads past spaces and tabs, if nothing else is left of their line.
func (r *resultLines) skipBlanks() {
	if next, _ := r.peek(); next != ' ' && next != '\t' {
		return
	}
	ahead, _ := r.reader.Peek(r.reader.Size()) // peek will meet any error again
	if rest := bytes.TrimLeft(ahead, " \t"); len(rest) == 0 || rest[0] == '\n' || rest[0] == '\r' {
		_, _ = r.reader.Discard(len(ahead) - len(rest)) // they are in the buffer
		r.padded = true
	}
}

// more passes over empty lines, and reports whether another follows.
func (r *resultLines) more() bool {
	for r.skipBlanks(); r.skipLineEnd(); r.skipBlanks() {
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
	const excess = 80 // as much of a wrong line as a message quotes
	for len(r.line) < length+excess {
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
	trimmed := bytes.TrimRight(r.line, " \t")
	r.line, r.padded = trimmed, r.padded || len(trimmed) < len(r.line)
	r.skipBlanks()
	r.unended = !r.skipLineEnd()
	return true
}
