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
	cursors [circuit.Cursors]reg.Register
	toLast  reg.Register // the bytes from the first vector to the last
	parking Mem          // the count of a wrap, and then the parked values

	used     []circuit.Cursor
	way      int
	narrow   bool // whether a lane has 32 bits
	atLast   bool // whether addresses count from the last vector
	operands map[circuit.Value]Op
}

func (x extension) newSweeper(vectors Op) *x86Sweeper {
	e := &x86Sweeper{extension: x, toLast: times(x.bytes(), vectors), parking: x.locals(4)}
	SUBQ(U8(x.bytes()), e.toLast)
	return e
}

// The offsets in a kernel.Window, which begins with its table of columns.
const (
	entryBytes  = 24
	windowWords = entryBytes*(geometry.MaxWords+3) + 8*(iota-1)
	windowVectors
	windowMoved
	windowPrefetch
	windowLines
)

// emitStep writes the routine that advances a window.
func (x extension) emitStep(s sweeps) {
	routine("step"+s.name+x.name, "(w *Window)")
	window := number("w")
	field := func(offset int) Mem { return Mem{Base: window, Disp: offset} }
	e := x.newSweeper(field(windowVectors))

	// at goes from the entry of the first result to end, that of the last word.
	at, end := addressOf(field(entryBytes)), times(entryBytes, field(windowWords))
	ADDQ(at, end)
	column := func(label string, s *circuit.Sweep) {
		CMPQ(field(windowLines), U8(0))
		JEQ(LabelRef(label + "Fetched"))
		line := numberOf(field(windowPrefetch))
		repeat(label+"Fetch", field(windowLines), 1, func() {
			PREFETCHT1(Mem{Base: line})
			ADDQ(U8(64), line)
		})
		MOVQ(line, field(windowPrefetch))
		Label(label + "Fetched")

		entries := [circuit.Cursors]Mem{{Base: at}, {Base: at, Disp: s.Way * entryBytes}, {Base: at, Disp: 2 * s.Way * entryBytes}, {Base: end}, field(0)}
		for _, c := range s.Cursors() {
			e.cursors[c] = numberOf(entries[c])
		}
		e.sweep(label, s)
		ADDQ(I8(s.Way*entryBytes), at)
	}
	CMPQ(field(windowMoved), U8(0))
	JNE(LabelRef("backward"))
	for i, label := range []string{"forward", "backward"} {
		if i == 1 {
			Label(label)
			XCHGQ(at, end)
		}
		column(label+"First", s.first[i])
		Label(label + "Word")
		column(label+"Inner", s.inner[i])
		CMPQ(at, end)
		JNE(LabelRef(label + "Word"))
		finish()
	}
}

// emitStepBlock writes the routine that advances a block.
func (x extension) emitStepBlock(s sweeps) {
	routine("stepBlock"+s.name+x.name, "(block []uint64, vectors, generations int, wrap, shape uint)")
	e, from := x.newSweeper(number("vectors")), base("block")
	to := addressOf(Mem{Base: from, Disp: 8 * geometry.BlockWords})
	x.move(x.broadcast(number("wrap")), e.parking)
	for shape, words := range s.blocks {
		label := fmt.Sprint("shape", shape)
		if shape < len(s.blocks)-1 {
			CMPQ(number("shape"), U8(shape))
			JNE(LabelRef(label + "Next"))
		}
		repeat(label, number("generations"), 1, func() {
			for word, column := range words {
				e.cursors[circuit.Centre], e.cursors[circuit.Result] = numberOf(from), numberOf(to)
				e.sweep(fmt.Sprint(label, "Word", word), column)
			}
			XCHGQ(from, to)
		})
		finish()
		if shape < len(s.blocks)-1 {
			Label(label + "Next")
		}
	}
}

func (e *x86Sweeper) sweep(label string, s *circuit.Sweep) {
	e.operands = map[circuit.Value]Op{}
	centre := e.cursors[circuit.Centre]
	e.used = s.Cursors()
	end := indexed(centre, e.toLast)
	if e.way = s.Way; s.Way < 0 {
		end = Mem{Base: centre}
	}
	lastPair := [2]reg.Register{addressOf(end.Offset(-s.Way * e.bytes())), addressOf(end.Offset(-3 * s.Way * e.bytes()))}
	e.emit(s.Head, s.From(1))
	if !e.ternary { // which has registers enough
		e.park(s.Parked)
	}

	Label(label + "Pairs")
	for i, later := range [][]circuit.Instruction{s.From(3), s.From(1)} {
		CMPQ(centre, lastPair[i])
		JEQ(LabelRef(fmt.Sprint(label, "Close", i)))
		e.emit(s.Pair[i], later)
	}
	for _, c := range s.Cursors() {
		ADDQ(I32(4*s.Way*e.bytes()), e.cursors[c])
	}
	JMP(LabelRef(label + "Pairs"))
	for i, code := range s.Close {
		Label(fmt.Sprint(label, "Close", i))
		e.emit(code, nil)
		if i == 0 {
			JMP(LabelRef(label + "Done"))
		}
	}
	Label(label + "Done")
}

// emit writes some code, given the code that may follow it.
func (e *x86Sweeper) emit(code, later []circuit.Instruction) {
	for i, in := range code {
		a, at := e.operands[in.A], Mem{Base: e.cursors[in.At.Cursor], Disp: 8 * in.At.Offset(e.lanes)}
		if e.atLast {
			at.Index, at.Scale = e.toLast, 1
		}
		switch in.Op {
		case circuit.ToLast, circuit.ToFirst:
			e.atLast = in.Op == circuit.ToLast && e.way > 0 // which soon returns to the first
			for i := 0; i < len(e.used) && e.way < 0; i++ {
				ADDQ(e.toLast, e.cursors[e.used[i]])
			}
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
	switch {
	case e.narrow:
		VALIGND(map[bool]U8{true: 15, false: 1}[up], low, high, to)
	case e.ternary:
		VALIGNQ(map[bool]U8{true: 7, false: 1}[up], low, high, to)
	default:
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
