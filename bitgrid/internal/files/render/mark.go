package render

import (
	"bufio"
	"errors"
	"fmt"
	"io"
)

// A Mark is a comment before a frame of a GIF, from which a resumed run can go on with it.
type Mark struct {
	Run        string
	Generation int64
	View
}

const markFormat = "lifeboard run=%s generation=%d view=%d,%d,%d,%d widens=%t"

// The bytes that begin the blocks of a GIF, and the label of a comment.
const extensionByte, imageByte, commentLabel = '!', ',', 0xfe

func (m Mark) appendComment(text []byte) []byte {
	comment := fmt.Sprintf(markFormat, m.Run, m.Generation, m.Area.Top, m.Area.Left, m.Area.Rows, m.Area.Columns, m.Widens)
	return append(append(append(text, extensionByte, commentLabel, byte(len(comment))), comment...), 0)
}

// ErrUnmarked says that a file is not a GIF whose frames all have marks.
var ErrUnmarked = errors.New("it is not an animation with marks")

// ReadMarks gives visit the mark of each whole frame of a GIF, and the length of the file up
// to the end of that frame. The file may be cut short anywhere.
func ReadMarks(r io.Reader, visit func(mark Mark, end int64) error) error {
	const signature, headerBytes, descriptorBytes = "GIF89a", 13 + 3*256, 10
	in := &blockReader{r: bufio.NewReader(r)}
	if start, _ := in.r.Peek(len(signature)); string(start) != signature[:len(start)] { // a failure comes again
		return ErrUnmarked
	}
	var mark *Mark
	for in.next(headerBytes); in.err == nil; {
		switch kind := in.next(1)[0]; {
		case in.err != nil:
		case kind == Trailer[0]:
			return nil
		case kind == extensionByte:
			label := in.next(1)[0]
			if text := in.subBlocks(); label == commentLabel {
				mark = parseMark(text)
			}
		case kind == imageByte && mark != nil:
			in.next(descriptorBytes)
			if in.subBlocks(); in.err == nil {
				in.err = visit(*mark, in.read)
			}
			mark = nil
		default:
			return ErrUnmarked
		}
	}
	if errors.Is(in.err, io.EOF) || errors.Is(in.err, io.ErrUnexpectedEOF) {
		return nil
	}
	return in.err
}

func parseMark(text string) *Mark {
	m := new(Mark)
	if _, err := fmt.Sscanf(text, markFormat, &m.Run, &m.Generation, &m.Area.Top, &m.Area.Left, &m.Area.Rows, &m.Area.Columns, &m.Widens); err != nil {
		return nil
	}
	return m
}

// A blockReader reads a GIF piece by piece, and keeps the first error.
type blockReader struct {
	r      *bufio.Reader
	buffer [1024]byte
	read   int64
	err    error
}

func (b *blockReader) next(n int) []byte {
	if b.err == nil {
		_, b.err = io.ReadFull(b.r, b.buffer[:n])
		b.read += int64(n)
	}
	return b.buffer[:n]
}

// subBlocks reads data that comes in pieces, each after its length, and returns the first piece.
func (b *blockReader) subBlocks() (first string) {
	for n := b.next(1)[0]; n != 0 && b.err == nil; n = b.next(1)[0] {
		if piece := b.next(int(n)); first == "" {
			first = string(piece)
		}
	}
	return first
}
