package raster

import (
	"encoding/binary"
	"fmt"
	"strings"
)

// NPYMagic is what an array of NumPy's begins with.
const NPYMagic = "\x93NUMPY"

// NPYHeader returns the header of an array of bytes, of two dimensions or more. With up to three, it is always 128 bytes long.
func NPYHeader(shape ...int64) string {
	const start = len(NPYMagic) + 4
	dictionary := fmt.Sprintf("{'descr': '|u1', 'fortran_order': False, 'shape': (%s), }", strings.ReplaceAll(strings.Trim(fmt.Sprint(shape), "[]"), " ", ", "))
	length := max(start+len(dictionary)+64, 128)&^63 - start // so that the values begin at a multiple of 64
	return fmt.Sprintf("%s\x01\x00%s%-*s\n", NPYMagic, binary.LittleEndian.AppendUint16(nil, uint16(length)), length-1, dictionary)
}
