package raster

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

// NPYMagic is what an array of NumPy's begins with.
const NPYMagic = "\x93NUMPY"

// NPYHeader returns the header of an array of bytes, of two dimensions or more. Its length is the same for all of up to three.
func NPYHeader(shape ...int64) string {
	const start = len(NPYMagic) + 4
	dictionary := fmt.Sprintf("{'descr': '|u1', 'fortran_order': False, 'shape': (%s), }", strings.ReplaceAll(strings.Trim(fmt.Sprint(shape), "[]"), " ", ", "))
	length := max(start+len(dictionary)+64, 128)&^63 - start // so that the values begin at a multiple of 64
	return fmt.Sprintf("%s\x01\x00%s%-*s\n", NPYMagic, binary.LittleEndian.AppendUint16(nil, uint16(length)), length-1, dictionary)
}

// spread has each bit of a byte in a byte of its own.
var spread = func() (all [256]uint64) {
	for i := range 8 * len(all) {
		all[i/8] |= uint64(i/8>>(i%8)&1) << (i % 8 * 8)
	}
	return all
}()

// AppendBytes appends a 0 or a 1 for each cell of some rows, which are in whole words.
func AppendBytes(to []byte, cells []uint64, columns int) []byte {
	at, left := len(to), columns
	to = slices.Grow(to, len(cells)/((columns+63)/64)*columns+64)
	to = to[:cap(to)]
	for _, word := range cells {
		n, bytes := min(left, 64), (*[64]byte)(to[at:])
		for i := 0; i < n; i, word = i+16, word>>16 {
			binary.LittleEndian.PutUint64(bytes[i&48:], spread[byte(word)])
			binary.LittleEndian.PutUint64(bytes[i&48+8:], spread[byte(word>>8)])
		}
		if at, left = at+n, left-n; left == 0 {
			left = columns
		}
	}
	return to[:at]
}
