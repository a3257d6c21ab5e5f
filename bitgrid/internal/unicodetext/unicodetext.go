// Package unicodetext reads text in the encodings that editors and shells save.
package unicodetext

import (
	"bufio"
	"encoding/binary"
	"io"
)

// Decode returns r's text as UTF-8 with no byte-order mark, and whether it was
// that already. It knows UTF-16 by a mark or by a first character in ASCII.
func Decode(r *bufio.Reader) (text *bufio.Reader, plain bool) {
	start, _ := r.Peek(3) // a failure comes again on reading
	var order binary.ByteOrder
	switch {
	case string(start) == "\xef\xbb\xbf":
		_, _ = r.Discard(3)
		return r, false
	case len(start) < 2:
		return r, true
	case start[0] == 0xfe && start[1] == 0xff, start[0] == 0 && start[1] != 0:
		order = binary.BigEndian
	case start[0] == 0xff && start[1] == 0xfe, start[0] != 0 && start[1] == 0:
		order = binary.LittleEndian
	default:
		return r, true
	}
	return bufio.NewReaderSize(&utf16Reader{from: r, order: order}, r.Size()), false
}

// A utf16Reader turns characters beyond 16 bits, which can only be in a comment,
// into replacement marks.
type utf16Reader struct {
	from    io.Reader
	order   binary.ByteOrder
	pending []byte
}

func (u *utf16Reader) Read(p []byte) (int, error) {
	for len(u.pending) == 0 {
		var units [4096]byte
		n, err := io.ReadFull(u.from, units[:])
		if n == 0 {
			return 0, err
		}
		for i := 0; i+1 < n; i += 2 {
			if r := rune(u.order.Uint16(units[i:])); r != '\ufeff' {
				u.pending = append(u.pending, string(r)...)
			}
		}
	}
	n := copy(p, u.pending)
	u.pending = u.pending[n:]
	return n, nil
}
