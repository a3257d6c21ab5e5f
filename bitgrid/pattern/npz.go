package pattern

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"lifeboard/bitgrid/internal/files/safefile"
)

// recogniseNPZ takes a zip archive whose first member is an .npy file.
func recogniseNPZ(in *input, r *bufio.Reader) reader {
	const nameLengthAt, nameAt = 26, 30 // offsets in a member's header
	start, _ := r.Peek(maxLine)
	if len(start) < nameAt || !bytes.HasPrefix(start, []byte("PK\x03\x04")) {
		return nil
	}
	if end := nameAt + int(littleEndian(start[nameLengthAt:][:2])); end > len(start) || !bytes.HasSuffix(start[:end], []byte(".npy")) {
		return nil
	}
	return func(to *sink) error { return readNPZ(r, in, to) }
}

// readNPZ reads an archive of one array.
func readNPZ(r *bufio.Reader, in *input, to *sink) error {
	file, size, err := wholeFile(r, in, to)
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return fmt.Errorf("the .npz is damaged or cut short: %w", safefile.WithoutPath(err))
	}
	if len(archive.File) != 1 {
		var names []string
		for _, member := range archive.File {
			names = append(names, strings.TrimSuffix(member.Name, ".npy"))
		}
		return fmt.Errorf("the .npz has %d arrays (%.200s), and a grid is one; save that one alone", len(names), strings.Join(names, ", "))
	}
	member, err := archive.File[0].Open()
	if err != nil {
		return fmt.Errorf("the .npz cannot be unpacked: %w", safefile.WithoutPath(err))
	}
	in.reader, in.packing = member, "zip"
	r.Reset(in)
	read := signedBy(npyMagic, readNPY)(in, r)
	if read == nil {
		return errors.New("the member of the .npz is not an array")
	}
	return read(to)
}

// wholeFile returns the input with random access, since a zip archive lists its members at its
// end. A pipe has to be held in memory for that.
func wholeFile(r io.Reader, in *input, to *sink) (io.ReaderAt, int64, error) {
	if file, ok := in.file.(interface {
		io.ReaderAt
		io.Seeker
	}); ok && in.packing == "" {
		if size, err := file.Seek(0, io.SeekEnd); err == nil {
			return file, size, nil
		}
	}
	var held bytes.Buffer
	for {
		if _, err := io.CopyN(&held, r, bufferSize); err != nil { // the input reports a failure
			return bytes.NewReader(held.Bytes()), int64(held.Len()), nil
		}
		if err := to.reserve(int64(held.Cap())); err != nil {
			return nil, 0, fmt.Errorf("an .npz from a pipe is held whole, as an .npy is not: %w", err)
		}
	}
}
