package main

import (
	"fmt"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"lifeboard/bitgrid/internal/geometry"
)

// termBytes is the size of a term in kernel.Rule.
const termBytes = 8 * geometry.MaxLanes

// An x86Sweeper writes sweeps into one routine.
type x86Sweeper struct {
	extension
	nearStart, farStart reg.Register
	toLast              reg.Register // the bytes from the first vector to the last
	rule                reg.Register
	parking             Mem // the count of a wrap, and then the parked values

	near, far reg.Register
	operands  map[value]Op
}

func (x extension) newSweeper(cells string) *x86Sweeper {
	e := &x86Sweeper{extension: x, nearStart: base(cells), toLast: times(x.bytes(), number("vectors")), rule: number("rule"), parking: x.locals(4)}
	SUBQ(U8(x.bytes()), e.toLast)
	return e
}

// emitStep writes the routine that advances a window.
func (x extension) emitStep(s sweeps) {
	TEXT("step"+s.name+x.name, NOSPLIT, "func(window []uint64, vectors, words int, rule *uint64, hints *uint64)")
	e := x.newSweeper("window")
	e.farStart = times(8*stride, number("words"))
	ADDQ(e.nearStart, e.farStart)
	var hints [4]reg.Register
	for i := range hints {
		hints[i] = numberOf(Mem{Base: number("hints"), Disp: 8 * i})
	}
	column := func(label string, s *sweep) {
		for i, lines := range []int{geometry.Fetched, geometry.Fetched, 1} {
			for line := range lines {
				PREFETCHT1(Mem{Base: hints[i], Disp: 64 * line})
			}
			if lines > 1 {
				ADDQ(U32(64*lines), hints[i])
			}
		}
		ADDQ(hints[3], hints[2])
		e.sweep(label, s)
		ADDQ(U32(8*stride), e.nearStart)
	}
	column("first", s.first)
	Label("word")
	column("inner", s.inner)
	CMPQ(e.nearStart, e.farStart)
	JNE(LabelRef("word"))
	finish()
}

// emitSpin writes the routine that advances a block.
func (x extension) emitSpin(s sweeps) {
	TEXT("spin"+s.name+x.name, NOSPLIT, "func(block []uint64, vectors, generations int, rule *uint64, wrap, shape uint)")
	e := x.newSweeper("block")
	e.farStart = addressOf(Mem{Base: e.nearStart, Disp: 8 * geometry.BlockWords})
	x.move(x.broadcast(number("wrap")), e.parking)
	for shape, words := range s.blocks {
		label := fmt.Sprint("shape", shape)
		if shape < len(s.blocks)-1 {
			CMPQ(number("shape"), U8(shape))
			JNE(LabelRef(label + "Next"))
		}
		repeat(label, number("generations"), 1, func() {
			for word, column := range words {
				e.sweep(fmt.Sprint(label, "Word", word), column)
			}
			XCHGQ(e.nearStart, e.farStart)
		})
		finish()
		if shape < len(s.blocks)-1 {
			Label(label + "Next")
		}
	}
}

func (e *x86Sweeper) sweep(label string, s *sweep) {
	e.operands = map[value]Op{}
	usesFar := slices.ContainsFunc(s.pair[0], func(in instruction) bool { return in.at.far })
	e.near, e.far = addressOf(indexed(e.nearStart, e.toLast)), GP64()
	lastPair := [2]reg.Register{addressOf(Mem{Base: e.near, Disp: -e.bytes()}), addressOf(Mem{Base: e.near, Disp: -3 * e.bytes()})}
	if usesFar {
		LEAQ(indexed(e.farStart, e.toLast), e.far)
	}
	e.emit(s.tail, s.from(1))
	MOVQ(e.nearStart, e.near)
	if usesFar {
		MOVQ(e.farStart, e.far)
	}
	e.emit(s.head, s.from(2))
	if !e.ternary { // which has registers enough
		e.park(s.parked)
	}

	Label(label + "Pairs")
	for i, later := range [][]instruction{s.from(4), s.from(2)} {
		CMPQ(e.near, lastPair[i])
		JEQ(LabelRef(fmt.Sprint(label, "Close", i)))
		e.emit(s.pair[i], later)
	}
	ADDQ(U32(4*e.bytes()), e.near)
	if usesFar {
		ADDQ(U32(4*e.bytes()), e.far)
	}
	JMP(LabelRef(label + "Pairs"))
	for i, code := range s.close {
		Label(fmt.Sprint(label, "Close", i))
		e.emit(code, nil)
		JMP(LabelRef(label + "Done"))
	}
	Label(label + "Done")
}

// emit writes some code, given the code that may follow it.
func (e *x86Sweeper) emit(code, later []instruction) {
	for i, in := range code {
		a, at := e.operands[in.a], Mem{Base: e.near, Disp: 8 * in.at.offset(e.lanes)}
		if in.at.far {
			at.Base = e.far
		}
		switch in.op {
		case opAnd, opOr, opXor, opAndNot:
			e.twoInputs(in)
		case opGate:
			e.threeInputs(in, slices.Concat(code[i+1:], later))
		case opShiftUp:
			VPADDQ(a, a, e.result(in))
		case opShiftDown:
			VPSRLQ(U8(1), a, e.result(in))
		case opCarryUp:
			VPSLLQ(U8(63), a, e.result(in))
		case opCarryDown:
			VPSRLQ(U8(63), a, e.result(in))
		case opWrapUp:
			VPSLLVQ(e.parking, a, e.result(in))
		case opWrapDown:
			VPSRLVQ(e.parking, a, e.result(in))
		case opLanesUp, opLanesDown, opRotateUp, opRotateDown:
			e.shiftLanes(in.op, a, e.result(in))
		case opLoad:
			e.load(in, at)
		case opTerm:
			e.load(in, Mem{Base: e.rule, Disp: termBytes * int(in.table)})
		case opStore:
			e.move(a, at)
		}
	}
}

func (e *x86Sweeper) shiftLanes(op opcode, from, to Op) {
	up, incoming := op == opLanesUp || op == opRotateUp, from
	switch {
	case !e.ternary:
		incoming = YMM() // the halves, moved by one
		VPERM2I128(map[opcode]U8{opLanesUp: 0x08, opLanesDown: 0x81, opRotateUp: 0x01, opRotateDown: 0x01}[op], from, from, incoming)
	case op == opLanesUp || op == opLanesDown:
		incoming = e.zero()
	}
	low, high := from, incoming
	if up {
		low, high = incoming, from
	}
	if e.ternary {
		VALIGNQ(map[bool]U8{true: 7, false: 1}[up], low, high, to)
	} else {
		VPALIGNR(U8(8), low, high, to)
	}
}

// twoInputs writes a gate, of which only the first operand may be in memory.
func (e *x86Sweeper) twoInputs(in instruction) {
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
func (e *x86Sweeper) threeInputs(in instruction, later []instruction) {
	inputs, order := in.inputs(), []int{0, 1, 2}
	spent := func(i int) bool { return !needs(later, inputs[i]) }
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
		// It goes straight to the register of the gate that will overwrite it.
		heir := later[slices.IndexFunc(later, func(in instruction) bool { return slices.Contains(in.inputs(), inputs[order[2]]) })]
		e.move(third, e.result(heir))
		third = e.result(heir)
		e.operands[inputs[order[2]]] = third
	}
	if e.operands[in.dst] == nil && !IsMem(target) && spent(order[0]) {
		e.operands[in.dst] = target
	} else if target != e.result(in) {
		e.move(target, e.result(in))
	}
	var table U8
	for bit := range 8 {
		table |= U8(in.table >> (bit>>2<<(2-order[0]) | bit>>1&1<<(2-order[1]) | bit&1<<(2-order[2])) & 1 << bit)
	}
	VPTERNLOGQ(table, third, second, e.result(in))
}

func (e *x86Sweeper) result(in instruction) Op {
	if e.operands[in.dst] == nil {
		e.operands[in.dst] = e.vector()
	}
	return e.operands[in.dst]
}

// park frees the registers of some values, which wait in memory.
func (e *x86Sweeper) park(values []value) {
	for i, v := range values {
		if register := e.operands[v]; register != nil {
			e.operands[v] = e.parking.Offset((1 + i) * e.bytes())
			e.move(register, e.operands[v])
		}
	}
}

// load leaves a value in memory if it may, as an operand costs no instruction.
func (e *x86Sweeper) load(in instruction, from Mem) {
	if !in.hold {
		e.operands[in.dst] = from
		return
	}
	e.move(from, e.result(in))
}
