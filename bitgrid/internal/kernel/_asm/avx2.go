package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const vectorBytes = 32

// emitAVX2 writes a sweep as amd64 assembly, four rows at a time.
func emitAVX2(s sweep) {
	TEXT(s.name+"AVX2", NOSPLIT, "func(window []uint64, words, rows int, rule *uint64, ahead, target []uint64)")
	first, rows, ahead := base("window"), number("rows"), base("ahead")
	e := avx2Emitter{cursor: GP64(), last: number("words"), rule: number("rule"), operands: map[value]Op{}}
	IMUL3Q(U32(8*stride), e.last, e.last)
	LEAQ(Mem{Base: first, Index: e.last, Scale: 1, Disp: -8 * stride}, e.last)
	target := base("target")
	parking := GP64()
	LEAQ(AllocLocal(vectorBytes*(len(s.parked)+1)).Offset(vectorBytes-1), parking)
	ANDQ(I8(-vectorBytes), parking)
	words, left := number("words"), GP64()

	Label("row")
	for _, hint := range []reg.Register{ahead, target} {
		PREFETCHT1(Mem{Base: hint})
		ADDQ(U8(64), hint)
	}
	MOVQ(first, e.cursor)
	MOVQ(words, left)
	e.emit(s.open)
	e.park(s.parked, parking)

	Label("pairs")
	for i, pair := range s.pair {
		CMPQ(left, U8(2*i+2))
		JEQ(LabelRef(fmt.Sprint("close", i)))
		e.emit(pair)
	}
	ADDQ(U32(16*stride*len(s.pair)), e.cursor)
	SUBQ(U8(2*len(s.pair)), left)
	JMP(LabelRef("pairs"))

	for i := range s.close {
		Label(fmt.Sprint("close", i))
		e.emit(s.close[i])
		ADDQ(U8(vectorBytes), first)
		ADDQ(U8(vectorBytes), e.last)
		SUBQ(U8(4), rows)
		JGT(LabelRef("row"))
		finish()
	}
}

type avx2Emitter struct {
	cursor, last, rule reg.Register
	operands           map[value]Op
}

func (e *avx2Emitter) emit(code []instruction) {
	for _, in := range code {
		a, b := e.operands[in.a], e.operands[in.b]
		// Only the first operand may be in memory.
		if IsMem(b) && !IsMem(a) && in.op != opAndNot {
			a, b = b, a
		} else if IsMem(b) {
			loaded := YMM()
			VMOVDQU(b, loaded)
			b = loaded
		}
		switch in.op {
		case opAnd:
			VPAND(a, b, e.result(in))
		case opOr:
			VPOR(a, b, e.result(in))
		case opXor:
			VPXOR(a, b, e.result(in))
		case opAndNot:
			VPANDN(a, b, e.result(in))
		case opShiftUp:
			VPADDQ(a, a, e.result(in))
		case opShiftDown:
			VPSRLQ(U8(1), a, e.result(in))
		case opLoad:
			e.load(in, Mem{Base: e.cursor, Disp: 8 * in.offset})
		case opLoadLast:
			e.load(in, Mem{Base: e.last, Disp: 8 * in.offset})
		case opTerm:
			e.load(in, Mem{Base: e.rule, Disp: vectorBytes * in.offset})
		case opStore:
			VMOVDQU(a, Mem{Base: e.cursor, Disp: 8 * in.offset})
		}
	}
}

func (e *avx2Emitter) result(in instruction) Op {
	if e.operands[in.dst] == nil {
		e.operands[in.dst] = YMM()
	}
	return e.operands[in.dst]
}

// park frees the registers of some values, which wait in memory.
func (e *avx2Emitter) park(values []value, parking reg.Register) {
	for i, v := range values {
		if register := e.operands[v]; register != nil {
			e.operands[v] = Mem{Base: parking, Disp: i * vectorBytes}
			VMOVDQU(register, e.operands[v])
		}
	}
}

// load leaves a value in memory if it may, as an operand costs no instruction.
func (e *avx2Emitter) load(in instruction, from Mem) {
	if !in.hold {
		e.operands[in.dst] = from
		return
	}
	VMOVDQU(from, e.result(in))
}

func base(slice string) reg.Register  { return Load(Param(slice).Base(), GP64()) }
func number(name string) reg.Register { return Load(Param(name), GP64()) }

func finish() {
	VZEROUPPER()
	RET()
}
