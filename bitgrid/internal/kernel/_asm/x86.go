package main

import (
	"fmt"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// termBytes is the size of a term in kernel.Rule.
const termBytes = 64

// An extension is a set of x86 vector instructions.
type extension struct {
	name                 string
	bytes                int
	vector               func() reg.VecVirtual
	registers            int
	move                 func(...Op)
	and, or, xor, andNot func(...Op)
}

var (
	avx2   = extension{"AVX2", 32, YMM, 16, func(o ...Op) { VMOVDQU(o[0], o[1]) }, binary(VPAND), binary(VPOR), binary(VPXOR), binary(VPANDN)}
	avx512 = extension{"AVX512", 64, ZMM, 32, VMOVDQU64, VPANDQ, VPORQ, VPXORQ, VPANDNQ}
)

func binary(instruction func(a, b, dst Op)) func(...Op) {
	return func(o ...Op) { instruction(o[0], o[1], o[2]) }
}

// emitStep writes a sweep as amd64 assembly.
func (x extension) emitStep(s sweep) {
	TEXT(s.name+x.name, NOSPLIT, "func(window []uint64, words, rows int, rule *uint64, ahead, target *uint64)")
	first, rows, ahead := base("window"), number("rows"), number("ahead")
	e := x86Emitter{extension: x, cursor: GP64(), last: number("words"), rule: number("rule"), operands: map[value]Op{}}
	IMUL3Q(U32(8*stride), e.last, e.last)
	LEAQ(Mem{Base: first, Index: e.last, Scale: 1, Disp: -8 * stride}, e.last)
	target := number("target")
	parking := GP64()
	if x.registers > 16 {
		s.parked = nil
	} else {
		LEAQ(AllocLocal(x.bytes*(len(s.parked)+1)).Offset(x.bytes-1), parking)
		ANDQ(I8(-x.bytes), parking)
	}
	words, left := number("words"), GP64()

	Label("row")
	for _, hint := range []reg.Register{ahead, target} {
		for at := 0; at < 2*x.bytes; at += 64 {
			PREFETCHT1(Mem{Base: hint, Disp: at})
		}
		ADDQ(U32(2*x.bytes), hint)
	}
	MOVQ(first, e.cursor)
	MOVQ(words, left)
	e.emit(s.open, s.after(0))
	e.park(s.parked, parking)

	Label("pairs")
	for i, pair := range s.pair {
		CMPQ(left, U8(2*i+2))
		JEQ(LabelRef(fmt.Sprint("close", i)))
		e.emit(pair, s.after(i+1))
	}
	ADDQ(U32(16*stride*len(s.pair)), e.cursor)
	SUBQ(U8(2*len(s.pair)), left)
	JMP(LabelRef("pairs"))

	for i := range s.close {
		Label(fmt.Sprint("close", i))
		e.emit(s.close[i], nil)
		ADDQ(U8(x.bytes), first)
		ADDQ(U8(x.bytes), e.last)
		SUBQ(U8(x.bytes/8), rows)
		JGT(LabelRef("row"))
		finish()
	}
}

// after returns the code that may run once some pairs of a round are done.
func (s sweep) after(pairs int) []instruction {
	pairs %= len(s.pair)
	return slices.Concat(slices.Concat(s.pair[pairs:]...), slices.Concat(s.close[pairs:]...))
}

type x86Emitter struct {
	extension
	cursor, last, rule reg.Register
	operands           map[value]Op
}

// emit writes some code, given the code that may follow it.
func (e *x86Emitter) emit(code, later []instruction) {
	for i, in := range code {
		a := e.operands[in.a]
		switch in.op {
		case opAnd, opOr, opXor, opAndNot:
			e.twoInputs(in)
		case opGate:
			e.threeInputs(in, slices.Concat(code[i+1:], later))
		case opShiftUp:
			VPADDQ(a, a, e.result(in))
		case opShiftDown:
			VPSRLQ(U8(1), a, e.result(in))
		case opLoad:
			e.load(in, Mem{Base: e.cursor, Disp: 8 * in.offset})
		case opLoadLast:
			e.load(in, Mem{Base: e.last, Disp: 8 * in.offset})
		case opTerm:
			e.load(in, Mem{Base: e.rule, Disp: termBytes * in.offset})
		case opStore:
			e.move(a, Mem{Base: e.cursor, Disp: 8 * in.offset})
		}
	}
}

// twoInputs writes a gate, of which only the first operand may be in memory.
func (e *x86Emitter) twoInputs(in instruction) {
	a, b := e.operands[in.a], e.operands[in.b]
	if IsMem(b) && !IsMem(a) && in.op != opAndNot {
		a, b = b, a
	} else if IsMem(b) {
		b = e.copyOf(b)
	}
	map[opcode]func(...Op){opAnd: e.and, opOr: e.or, opXor: e.xor, opAndNot: e.andNot}[in.op](a, b, e.result(in))
}

// threeInputs writes a gate that overwrites an input: one that nothing later
// reads if there is one, and otherwise a copy.
func (e *x86Emitter) threeInputs(in instruction, later []instruction) {
	inputs, order := in.inputs(), []int{0, 1, 2}
	spent := func(i int) bool { return !reads(later, inputs[i]) }
	if i := slices.IndexFunc(order, spent); i > 0 {
		order[0], order[i] = i, 0
	}
	if IsMem(e.operands[inputs[order[1]]]) {
		order[1], order[2] = order[2], order[1]
	}
	target, second, third := e.operands[inputs[order[0]]], e.operands[inputs[order[1]]], e.operands[inputs[order[2]]]
	if IsMem(second) {
		second = e.copyOf(second)
	}
	if IsMem(third) && !spent(order[2]) {
		third = e.copyOf(third)
		e.operands[inputs[order[2]]] = third
	}
	if e.operands[in.dst] == nil && !IsMem(target) && spent(order[0]) {
		e.operands[in.dst] = target
	} else {
		e.move(target, e.result(in))
	}
	var bits [3]uint8
	bits[order[0]], bits[order[1]], bits[order[2]] = 0xf0, 0xcc, 0xaa
	VPTERNLOGQ(U8(in.truth(bits[0], bits[1], bits[2])), third, second, e.result(in))
}

func (e *x86Emitter) copyOf(from Op) Op {
	to := e.vector()
	e.move(from, to)
	return to
}

func (e *x86Emitter) result(in instruction) Op {
	if e.operands[in.dst] == nil {
		e.operands[in.dst] = e.vector()
	}
	return e.operands[in.dst]
}

// park frees the registers of some values, which wait in memory.
func (e *x86Emitter) park(values []value, parking reg.Register) {
	for i, v := range values {
		if register := e.operands[v]; register != nil {
			e.operands[v] = Mem{Base: parking, Disp: i * e.bytes}
			e.move(register, e.operands[v])
		}
	}
}

// load leaves a value in memory if it may, as an operand costs no instruction.
func (e *x86Emitter) load(in instruction, from Mem) {
	if !in.hold {
		e.operands[in.dst] = from
		return
	}
	e.move(from, e.result(in))
}

func base(slice string) reg.Register  { return Load(Param(slice).Base(), GP64()) }
func number(name string) reg.Register { return Load(Param(name), GP64()) }

func finish() {
	VZEROUPPER()
	RET()
}
