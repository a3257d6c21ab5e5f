package jit

import (
	"encoding/binary"

	"lifeboard/bitgrid/internal/kernel/circuit"
)

// NEON takes the cursors in R8 to R12, the bytes to the last vector in R2 and the
// frame in R3. V29 and V30 must hold a wrap's count, negative and positive, and V31 zero.
// It changes R7 and the other vector registers.
var NEON Target = func(used []circuit.Cursor, way int) assembler { return &neon{cursors: used, way: way} }

type neon struct {
	cursors []circuit.Cursor
	way     int
	code    []byte
}

const wrapDown, wrapUp, zero = 29, 30, 31

var neonBases = [...]int{8, 9, 10, 11, 12, frame: 3}

func (n *neon) shape() (lanes, registers int) { return 2, wrapDown }

// put writes an instruction with its three register fields.
func (n *neon) put(op uint32, to, first, second int) {
	n.code = binary.LittleEndian.AppendUint32(n.code, op|uint32(second<<16|first<<5|to))
}

func (n *neon) load(to int, from base, bytes int)  { n.memory(0x3cc00000, to, from, bytes) }
func (n *neon) store(from int, to base, bytes int) { n.memory(0x3c800000, from, to, bytes) }

// memory writes an LDUR or STUR, or else the LDR or STR that reaches further ahead.
func (n *neon) memory(op uint32, register int, at base, bytes int) {
	if bytes < 0 {
		n.put(op|uint32(bytes&0x1ff<<12), register, neonBases[at], 0)
	} else {
		n.put(op|1<<24|uint32(bytes/16<<10), register, neonBases[at], 0)
	}
}

func (n *neon) move(to, from int) { n.compute(circuit.Or, 0, to, [3]int{from, from}) }

func (n *neon) compute(op circuit.Op, _ uint8, to int, from [3]int) {
	const and, orr, eor, bic = 0x4e201c00, 0x4ea01c00, 0x6e201c00, 0x4e601c00
	const shl, ushr, ushl, ext = 0x4f005400, 0x6f000400, 0x6ee04400, 0x6e004000
	a, b := from[0], from[1]
	form := [...]struct {
		op            uint32
		first, second int // the second field of a shift holds its count
	}{
		circuit.And: {and, a, b}, circuit.Or: {orr, a, b}, circuit.Xor: {eor, a, b}, circuit.AndNot: {bic, a, b},
		circuit.ShiftUp: {shl, a, 64 + 1}, circuit.ShiftDown: {ushr, a, 128 - 1},
		circuit.CarryUp: {shl, a, 64 + 63}, circuit.CarryDown: {ushr, a, 128 - 63},
		circuit.WrapUp: {ushl, a, wrapUp}, circuit.WrapDown: {ushl, a, wrapDown},
		circuit.LanesUp: {ext, zero, a}, circuit.LanesDown: {ext, a, zero},
		circuit.RotateUp: {ext, a, a}, circuit.RotateDown: {ext, a, a},
	}[op]
	n.put(form.op, to, form.first, form.second)
}

const addRegister, subtractRegister, addNumber, subtractNumber = 0x8b000000, 0xcb000000, 0x91000000, 0xd1000000

// onCursors writes an addition or a subtraction for each cursor.
func (n *neon) onCursors(op uint32, second int) {
	for _, c := range n.cursors {
		n.put(op, neonBases[c], neonBases[c], second)
	}
}

func (n *neon) seek(op circuit.Op) {
	n.onCursors(map[circuit.Op]uint32{circuit.ToLast: addRegister, circuit.ToFirst: subtractRegister}[op], 2)
}

func (n *neon) sweep(head, pair, closing func()) []byte {
	const compare, branch, branchIfEqual, ret = 0xeb000000, 0x14000000, 0x54000000, 0xd65f03c0
	centre := neonBases[circuit.Centre]
	onward := uint32(addNumber)
	if n.way > 0 { // R7 is at the last pair
		n.put(addRegister, 7, centre, 2)
		n.put(subtractNumber|16<<10, 7, 7, 0)
	} else {
		n.put(addNumber|16<<10, 7, centre, 0)
		onward = subtractNumber
	}
	head()

	loop := len(n.code)
	n.put(compare, 31, centre, 7)
	n.put(branchIfEqual, 0, 0, 0)
	pair()
	n.onCursors(onward|32<<10, 0)
	n.put(branch|uint32((loop-len(n.code))/4)&(1<<26-1), 0, 0, 0)
	binary.LittleEndian.PutUint32(n.code[loop+4:], branchIfEqual|uint32(len(n.code)-loop-4)/4<<5)
	closing()
	n.onCursors(onward|16<<10, 0)
	if n.way > 0 {
		n.seek(circuit.ToFirst)
	}
	n.put(ret, 0, 0, 0)
	return n.code
}
