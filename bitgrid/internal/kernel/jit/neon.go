package jit

import (
	"encoding/binary"

	"lifeboard/bitgrid/internal/kernel/circuit"
)

// NEON takes the cursors' starts in R0 and R1, the bytes to the last vector in R2 and the
// frame in R3. V29 and V30 must hold a wrap's count, negative and positive, and V31 zero.
// It changes R5 to R7 and the other vector registers.
var NEON Target = func() assembler { return new(neon) }

type neon struct{ code []byte }

const wrapDown, wrapUp, zero = 29, 30, 31

var neonBases = [...]int{near: 5, far: 6, frame: 3}

func (n *neon) shape() (lanes, registers int) { return 2, wrapDown }

// put writes an instruction with its three register fields.
func (n *neon) put(op uint32, to, first, second int) {
	n.code = binary.LittleEndian.AppendUint32(n.code, op|uint32(second<<16|first<<5|to))
}

func (n *neon) load(to int, from base, bytes int) {
	n.put(0x3dc00000|uint32(bytes/16<<10), to, neonBases[from], 0) // LDR
}

func (n *neon) store(from int, to base, bytes int) {
	n.put(0x3d800000|uint32(bytes/16<<10), from, neonBases[to], 0) // STR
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

func (n *neon) sweep(tail, head, pair, closing func()) []byte {
	const add, addNumber, subtractNumber, compare = 0x8b000000, 0x91000000, 0xd1000000, 0xeb000000
	const branch, branchIfEqual, ret = 0x14000000, 0x54000000, 0xd65f03c0
	n.put(add, 5, 0, 2)
	n.put(add, 6, 1, 2)
	n.put(subtractNumber|16<<10, 7, 5, 0)
	tail()
	n.put(addNumber, 5, 0, 0)
	n.put(addNumber, 6, 1, 0)
	head()

	loop := len(n.code)
	n.put(compare, 31, 5, 7)
	n.put(branchIfEqual, 0, 0, 0)
	pair()
	n.put(addNumber|32<<10, 5, 5, 0)
	n.put(addNumber|32<<10, 6, 6, 0)
	n.put(branch|uint32((loop-len(n.code))/4)&(1<<26-1), 0, 0, 0)
	binary.LittleEndian.PutUint32(n.code[loop+4:], branchIfEqual|uint32(len(n.code)-loop-4)/4<<5)
	closing()
	n.put(ret, 0, 0, 0)
	return n.code
}
