package main

import (
	"fmt"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"lifeboard/bitgrid/internal/kernel/circuit"
	"lifeboard/bitgrid/internal/kernel/geometry"
)

// An x86Sweeper writes sweeps into one routine.
type x86Sweeper struct {
	extension
	nearStart, farStart reg.Register
	toLast              reg.Register // the bytes from the first vector to the last
	parking             Mem          // the count of a wrap, and then the parked values

	near, far reg.Register
	operands  map[circuit.Value]Op
}

func (x extension) newSweeper(cells string) *x86Sweeper {
	e := &x86Sweeper{extension: x, nearStart: base(cells), toLast: times(x.bytes(), number("vectors")), parking: x.locals(4)}
	SUBQ(U8(x.bytes()), e.toLast)
	return e
}

// emitStep writes the routine that advances a window.
func (x extension) emitStep(s sweeps) {
	routine("step"+s.name+x.name, "(window []uint64, vectors, words int, hints *Hints)")
	e := x.newSweeper("window")
	e.farStart = times(8*stride, number("words"))
	ADDQ(e.nearStart, e.farStart)
	var hints [4]reg.Register
	for i := range hints {
		hints[i] = numberOf(Mem{Base: number("hints"), Disp: 8 * i})
	}
	column := func(label string, s *circuit.Sweep) {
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

// emitStepBlock writes the routine that advances a block.
func (x extension) emitStepBlock(s sweeps) {
	routine("stepBlock"+s.name+x.name, "(block []uint64, vectors, generations int, wrap, shape uint)")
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

func (e *x86Sweeper) sweep(label string, s *circuit.Sweep) {
	e.operands = map[circuit.Value]Op{}
	usesFar := slices.ContainsFunc(s.Pair[0], func(in circuit.Instruction) bool { return in.At.Far })
	e.near, e.far = addressOf(indexed(e.nearStart, e.toLast)), GP64()
	lastPair := [2]reg.Register{addressOf(Mem{Base: e.near, Disp: -e.bytes()}), addressOf(Mem{Base: e.near, Disp: -3 * e.bytes()})}
	if usesFar {
		LEAQ(indexed(e.farStart, e.toLast), e.far)
	}
	e.emit(s.Tail, s.From(1))
	MOVQ(e.nearStart, e.near)
	if usesFar {
		MOVQ(e.farStart, e.far)
	}
	e.emit(s.Head, s.From(2))
	if !e.ternary { // which has registers enough
		e.park(s.Parked)
	}

	Label(label + "Pairs")
	for i, later := range [][]circuit.Instruction{s.From(4), s.From(2)} {
		CMPQ(e.near, lastPair[i])
		JEQ(LabelRef(fmt.Sprint(label, "Close", i)))
		e.emit(s.Pair[i], later)
	}
	ADDQ(U32(4*e.bytes()), e.near)
	if usesFar {
		ADDQ(U32(4*e.bytes()), e.far)
	}
	JMP(LabelRef(label + "Pairs"))
	for i, code := range s.Close {
		Label(fmt.Sprint(label, "Close", i))
		e.emit(code, nil)
		JMP(LabelRef(label + "Done"))
	}
	Label(label + "Done")
}

// emit writes some code, given the code that may follow it.
func (e *x86Sweeper) emit(code, later []circuit.Instruction) {
	for i, in := range code {
		a, at := e.operands[in.A], Mem{Base: e.near, Disp: 8 * in.At.Offset(e.lanes)}
		if in.At.Far {
			at.Base = e.far
		}
		switch in.Op {
		case circuit.And, circuit.Or, circuit.Xor, circuit.AndNot:
			e.twoInputs(in)
		case circuit.Gate:
			e.threeInputs(in, slices.Concat(code[i+1:], later))
		case circuit.ShiftUp:
			VPADDQ(a, a, e.result(in))
		case circuit.ShiftDown:
			VPSRLQ(U8(1), a, e.result(in))
		case circuit.CarryUp:
			VPSLLQ(U8(63), a, e.result(in))
		case circuit.CarryDown:
			VPSRLQ(U8(63), a, e.result(in))
		case circuit.WrapUp:
			VPSLLVQ(e.parking, a, e.result(in))
		case circuit.WrapDown:
			VPSRLVQ(e.parking, a, e.result(in))
		case circuit.LanesUp, circuit.LanesDown, circuit.RotateUp, circuit.RotateDown:
			e.shiftLanes(in.Op, a, e.result(in))
		case circuit.Load:
			e.load(in, at)
		case circuit.Store:
			e.move(a, at)
		}
	}
}

func (e *x86Sweeper) shiftLanes(op circuit.Op, from, to Op) {
	up, incoming := op == circuit.LanesUp || op == circuit.RotateUp, from
	switch {
	case !e.ternary:
		incoming = YMM() // the halves, moved by one
		VPERM2I128(map[circuit.Op]U8{circuit.LanesUp: 0x08, circuit.LanesDown: 0x81, circuit.RotateUp: 0x01, circuit.RotateDown: 0x01}[op], from, from, incoming)
	case op == circuit.LanesUp || op == circuit.LanesDown:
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
func (e *x86Sweeper) twoInputs(in circuit.Instruction) {
	a, b := e.operands[in.A], e.operands[in.B]
	if IsMem(b) && !IsMem(a) && in.Op != circuit.AndNot {
		a, b = b, a
	} else if IsMem(b) {
		b = e.copyOf(b)
	}
	map[circuit.Op]func(...Op){circuit.And: e.and, circuit.Or: e.or, circuit.Xor: e.xor, circuit.AndNot: e.andNot}[in.Op](a, b, e.result(in))
}

// threeInputs writes a gate that overwrites an input: one that nothing later
// reads if there is one, and otherwise a copy.
func (e *x86Sweeper) threeInputs(in circuit.Instruction, later []circuit.Instruction) {
	inputs, order := in.Inputs(), [3]int{0, 1, 2}
	spent := func(i int) bool { return !needs(later, inputs[i]) }
	if i := slices.IndexFunc(order[:], spent); i > 0 {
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
		heir := later[slices.IndexFunc(later, func(in circuit.Instruction) bool { return slices.Contains(in.Inputs(), inputs[order[2]]) })]
		e.move(third, e.result(heir))
		third = e.result(heir)
		e.operands[inputs[order[2]]] = third
	}
	if e.operands[in.Dst] == nil && !IsMem(target) && spent(order[0]) {
		e.operands[in.Dst] = target
	} else if target != e.result(in) {
		e.move(target, e.result(in))
	}
	VPTERNLOGQ(U8(circuit.Reordered(in.Table, order)), third, second, e.result(in))
}

func (e *x86Sweeper) result(in circuit.Instruction) Op {
	if e.operands[in.Dst] == nil {
		e.operands[in.Dst] = e.vector()
	}
	return e.operands[in.Dst]
}

// park frees the registers of some values, which wait in memory.
func (e *x86Sweeper) park(values []circuit.Value) {
	for i, v := range values {
		if register := e.operands[v]; register != nil {
			e.operands[v] = e.parking.Offset((1 + i) * e.bytes())
			e.move(register, e.operands[v])
		}
	}
}

// load leaves a value in memory if it may, as an operand costs no instruction.
func (e *x86Sweeper) load(in circuit.Instruction, from Mem) {
	if !in.Hold {
		e.operands[in.Dst] = from
		return
	}
	e.move(from, e.result(in))
}

// needs reports whether code reads a value before it makes it anew.
func needs(code []circuit.Instruction, v circuit.Value) bool {
	for _, in := range code {
		if read := slices.Contains(in.Inputs(), v); read || in.Dst == v {
			return read
		}
	}
	return false
}
