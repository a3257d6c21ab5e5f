package pattern

import (
	"bufio"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"lifeboard/bitgrid/internal/files/safefile"
	"lifeboard/bitgrid/internal/sys/memory"
)

const bufferSize = 1 << 18

// An input is the bytes of a file, unpacked if they are gzipped.
type input struct {
	ctx       context.Context
	explained func() int64 // how many bytes the cells so far account for
	packing   string       // "gzip", "zip", or "" if the bytes are read as they are
	file      io.Reader
	packed    *bufio.Reader // reads file
	reader    io.Reader
	failure   error

	unpacked, allowed int64
}

func (in *input) open(r io.Reader) error {
	buffered := bufio.NewReader(r)
	in.file, in.packed, in.reader = r, buffered, buffered
	magic, err := buffered.Peek(2)
	if string(magic) == "\x1f\x8b" {
		in.packing = "gzip"
		in.reader, err = gzip.NewReader(buffered)
	}
	if err == nil || errors.Is(err, io.EOF) {
		return nil
	}
	return in.fail(err)
}

func (in *input) Read(p []byte) (int, error) {
	if in.failure != nil {
		return 0, in.failure
	}
	in.failure = in.ctx.Err()
	if in.failure == nil && in.packing != "" && in.unpacked > in.allowed {
		in.allowed = freelyUnpacked + in.explained()
		if in.unpacked > in.allowed {
			in.failure = fmt.Errorf("it unpacks to more than %s with too few live cells to explain that; if it is meant to, unpack it first", memory.Format(in.allowed))
		}
	}
	if in.failure != nil {
		return 0, in.failure
	}
	n, err := in.reader.Read(p)
	in.unpacked += int64(n)
	if err != nil && !errors.Is(err, io.EOF) {
		err = in.fail(err)
	}
	return n, err
}

// skip passes over some bytes that r would read. The next read meets any failure.
func (in *input) skip(r *bufio.Reader, bytes int64) {
	beyond := bytes - int64(r.Buffered()+in.packed.Buffered())
	if file, ok := in.file.(io.Seeker); ok && in.packing == "" && beyond > 0 {
		if _, err := file.Seek(beyond, io.SeekCurrent); err == nil {
			in.packed.Reset(in.file)
			r.Reset(in)
			return
		}
	}
	for ; bytes > 0; bytes -= bufferSize {
		if _, err := r.Discard(int(min(bytes, bufferSize))); err != nil {
			return
		}
	}
}

// freelyUnpacked is how much a gzip may hold that its cells do not explain. Memory bounds
// the cells, so a small file cannot unpack without end.
const freelyUnpacked = 256 << 20

func (in *input) fail(err error) error {
	_, unreadable := errors.AsType[*fs.PathError](err) // which says nothing about the data
	switch {
	case in.packing == "" || unreadable:
		in.failure = safefile.WithoutPath(err)
	case errors.Is(err, io.ErrUnexpectedEOF):
		in.failure = fmt.Errorf("the %s data is cut short", in.packing)
	default:
		in.failure = fmt.Errorf("the %s data is damaged: %w", in.packing, safefile.WithoutPath(err))
	}
	return in.failure
}

// drain reads a packed file to its end, where its checksum is.
func (in *input) drain() {
	if in.packing != "" {
		_, _ = io.Copy(io.Discard, in) // a failure is kept in the input
	}
}
