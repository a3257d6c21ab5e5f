package jit

import (
	"encoding/binary"

	"lifeboard/bitgrid/internal/kernel/circuit"
)

// AVX2 and AVX512 take the cursors in SI, DI and R8 to R10, the bytes to the last vector in
// DX and the frame in BX. They change AX and the vector registers.
var (
	AVX2 Target = func(used []circuit.Cursor, way int) assembler {
		return &x86{lanes: 4, scratch: 15, cursors: used, way: way}
	}
	AVX512 Target = func(used []circuit.Cursor, way int) assembler {
		return &x86{lanes: 8, scratch: 31, cursors: used, way: way}
	}
)

type x86 struct {
	lanes   int
	scratch int // the last register, which is its own
	cursors []circuit.Cursor
	way     int
	code    []byte
}

// An opcode is the fields that name an instruction in both encodings, VEX and EVEX.
type opcode struct {
	prefix, table, code byte // a prefix is 1 for 66 and 2 for F3; a table 1 for 0F and 3 for 0F3A
}

var (
	vmovdquLoad, vmovdquStore = opcode{2, 1, 0x6f}, opcode{2, 1, 0x7f}
	vpand, vpandn             = opcode{1, 1, 0xdb}, opcode{1, 1, 0xdf}
	vpor, vpxor               = opcode{1, 1, 0xeb}, opcode{1, 1, 0xef}
	vpsllq, vpsrlq            = opcode{1, 1, 0xf3}, opcode{1, 1, 0xd3}
	shiftByNumber             = opcode{1, 1, 0x73}
	vpternlogq, valignq       = opcode{1, 3, 0x25}, opcode{1, 3, 0x03}
	vperm2i128, vpalignr      = opcode{1, 3, 0x46}, opcode{1, 3, 0x0f}
)

// What shiftByNumber has in place of its first register.
const right, left = 2, 6

var x86Bases = [...]int{6, 7, 8, 9, 10, frame: 3}

func (x *x86) shape() (lanes, registers int) { return x.lanes, x.scratch }

// begin writes an instruction up to its operand byte, given its three register fields.
func (x *x86) begin(op opcode, mode byte, reg, source, other int) {
	inverted := func(register, bit, place int) byte { return byte(^register>>bit&1) << place }
	middle := byte(^source&15)<<3 | 4 | op.prefix
	if x.lanes == 4 {
		x.code = append(x.code, 0xc4, inverted(reg, 3, 7)|0x40|inverted(other, 3, 5)|op.table, middle)
	} else {
		high := inverted(reg, 3, 7) | inverted(other, 4, 6) | inverted(other, 3, 5) | inverted(reg, 4, 4)
		x.code = append(x.code, 0x62, high|op.table, 0x80|middle, 0x40|inverted(source, 4, 3))
	}
	x.code = append(x.code, op.code, mode<<6|byte(reg&7<<3|other&7))
}

func (x *x86) registers(op opcode, reg, source, other int, number ...byte) {
	x.begin(op, 3, reg, source, other)
	x.code = append(x.code, number...)
}

func (x *x86) memory(op opcode, reg, source int, at base, bytes int) {
	x.begin(op, 2, reg, source, x86Bases[at])
	x.number(bytes)
}

func (x *x86) number(n int) { x.code = binary.LittleEndian.AppendUint32(x.code, uint32(n)) }

func (x *x86) load(to int, from base, bytes int)  { x.memory(vmovdquLoad, to, 0, from, bytes) }
func (x *x86) store(from int, to base, bytes int) { x.memory(vmovdquStore, from, 0, to, bytes) }
func (x *x86) move(to, from int)                  { x.registers(vmovdquLoad, to, 0, from) }

func (x *x86) compute(op circuit.Op, table uint8, to int, from [3]int) {
	a, b := from[0], from[1]
	switch op {
	case circuit.And:
		x.registers(vpand, to, a, b)
	case circuit.Or:
		x.registers(vpor, to, a, b)
	case circuit.Xor:
		x.registers(vpxor, to, a, b)
	case circuit.AndNot:
		x.registers(vpandn, to, b, a)
	case circuit.Gate:
		x.registers(vpternlogq, to, b, from[2], table)
	case circuit.ShiftUp:
		x.registers(shiftByNumber, left, to, a, 1)
	case circuit.ShiftDown:
		x.registers(shiftByNumber, right, to, a, 1)
	case circuit.CarryUp:
		x.registers(shiftByNumber, left, to, a, 63)
	case circuit.CarryDown:
		x.registers(shiftByNumber, right, to, a, 63)
	case circuit.WrapUp:
		x.memory(vpsllq, to, a, frame, 0)
	case circuit.WrapDown:
		x.memory(vpsrlq, to, a, frame, 0)
	default:
		x.shiftLanes(op, to, a)
	}
}

func (x *x86) shiftLanes(op circuit.Op, to, from int) {
	up, incoming := op == circuit.LanesUp || op == circuit.RotateUp, x.scratch
	switch {
	case x.lanes == 4: // the halves, moved by one
		x.registers(vperm2i128, incoming, from, from, map[circuit.Op]byte{circuit.LanesUp: 0x08, circuit.LanesDown: 0x81, circuit.RotateUp: 1, circuit.RotateDown: 1}[op])
	case op == circuit.LanesUp || op == circuit.LanesDown:
		x.registers(vpxor, incoming, incoming, incoming)
	default:
		incoming = from
	}
	low, high, lanes := from, incoming, byte(1)
	if up {
		low, high, lanes = incoming, from, 7
	}
	if x.lanes == 4 {
		x.registers(vpalignr, to, high, low, 8)
	} else {
		x.registers(valignq, to, high, low, lanes)
	}
}

// The general instructions that a sweep has, and two of their registers.
const (
	add, subtract, compare, withNumber, addressOf = 0x01, 0x29, 0x39, 0x81, 0x8d
	ax, dx                                        = 0, 2
)

// general writes an instruction on 64 bits, up to its operand byte.
func (x *x86) general(op, mode byte, reg, other int) {
	x.code = append(x.code, byte(0x48|reg>>3<<2|other>>3), op, mode<<6|byte(reg&7<<3|other&7))
}

func (x *x86) seek(op circuit.Op) {
	for _, c := range x.cursors {
		x.general(map[circuit.Op]byte{circuit.ToLast: add, circuit.ToFirst: subtract}[op], 3, dx, x86Bases[c])
	}
}

func (x *x86) moveCursors(vectors int) {
	for _, c := range x.cursors {
		x.general(withNumber, 3, 0, x86Bases[c]) // 0 picks the addition
		x.number(8 * x.lanes * vectors * x.way)
	}
}

func (x *x86) sweep(head, pair, closing func()) []byte {
	centre := x86Bases[circuit.Centre]
	x.general(addressOf, 2, ax, centre) // of the last pair
	x.number(-8 * x.lanes * x.way)
	if x.way > 0 {
		x.general(add, 3, dx, ax)
	}
	head()

	loop := len(x.code)
	x.general(compare, 3, ax, centre)
	x.code = append(x.code, 0x0f, 0x84, 0, 0, 0, 0) // JEQ closing
	body := len(x.code)
	pair()
	x.moveCursors(2)
	x.code = append(x.code, 0xe9) // JMP loop
	x.number(loop - len(x.code) - 4)
	binary.LittleEndian.PutUint32(x.code[body-4:], uint32(len(x.code)-body))
	closing()
	x.moveCursors(1)
	if x.way > 0 {
		x.seek(circuit.ToFirst)
	}
	return append(x.code, 0xc3) // RET
}
