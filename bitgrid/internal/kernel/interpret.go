package kernel

import (
	"slices"
	"sync"

	"lifeboard/bitgrid/internal/kernel/circuit"
)

// interpreted returns a sweep that needs no machine code. It does each instruction for
// a whole column before the next, so that choosing the instruction costs little.
func (k *Kernel) interpreted(c circuit.Circuit, column circuit.Column, backward bool) goSweep {
	code := c.Straight(column)
	if backward {
		circuit.Turn(code)
	}
	columns := renumber(code)
	return func(c cursors, vectors int, wrap uint) {
		room, n := scratch.Get().(*[]uint64), vectors*k.Lanes
		defer scratch.Put(room)
		pitch := n + len(vector{}) // with room to overrun, and in other cache sets
		*room = slices.Grow((*room)[:0], columns*pitch)[:columns*pitch]
		of := func(v circuit.Value) []uint64 { return (*room)[int(v)*pitch:][:n] }
		for i := range code {
			in, cursor := &code[i], c[code[i].At.Cursor]
			switch in.Op {
			case circuit.Load:
				copy(of(in.Dst), cursor[in.At.Offset(0):][:n])
			case circuit.Store:
				copy(cursor[in.At.Offset(0):][:n], of(in.A))
			case circuit.LanesUp, circuit.LanesDown, circuit.RotateUp, circuit.RotateDown, circuit.VectorsUp, circuit.VectorsDown:
				moveRows(in.Op, of(in.Dst), of(in.A), k.Lanes)
			case circuit.Gate:
				applyGate(in.Table, of(in.Dst), of(in.A), of(in.B), of(in.C))
			default:
				apply(in.Op, of(in.Dst), of(in.A), of(in.B), wrap)
			}
		}
	}
}

var scratch = sync.Pool{New: func() any { return new([]uint64) }}

// renumber makes values share numbers, unless both are in use at once, and returns how many.
func renumber(code []circuit.Instruction) int {
	lastRead, numbers := map[circuit.Value]int{}, map[circuit.Value]circuit.Value{}
	for i, in := range code {
		lastRead[in.A], lastRead[in.B], lastRead[in.C] = i, i, i
	}
	var busyUntil []int
	for i := range code {
		in := &code[i]
		free := slices.IndexFunc(busyUntil, func(last int) bool { return last < i })
		if free < 0 {
			free, busyUntil = len(busyUntil), append(busyUntil, 0)
		}
		if in.Dst != 0 {
			numbers[in.Dst], busyUntil[free] = circuit.Value(free), lastRead[in.Dst]
		}
		in.Dst, in.A, in.B, in.C = numbers[in.Dst], numbers[in.A], numbers[in.B], numbers[in.C]
	}
	return len(busyUntil)
}

// moveRows gives each row the one above it, or the one below.
func moveRows(op circuit.Op, to, from []uint64, lanes int) {
	last := len(to) - lanes
	var first, final uint64 // what comes in beyond the lanes
	if op == circuit.RotateUp || op == circuit.RotateDown {
		first, final = from[len(from)-1], from[0]
	}
	switch op {
	case circuit.VectorsUp:
		copy(to[copy(to, from[last:]):], from)
	case circuit.VectorsDown:
		copy(to[copy(to, from[lanes:]):], from)
	case circuit.LanesUp, circuit.RotateUp:
		copy(to[lanes:], from)
		copy(to[1:lanes], from[last:])
		to[0] = first
	default:
		copy(to, from[lanes:])
		copy(to[last:], from[1:lanes])
		to[len(to)-1] = final
	}
}

// apply does a gate of two inputs or a shift. It may overrun by up to seven words.
func apply(op circuit.Op, to, a, b []uint64, wrap uint) {
	a = a[:len(to)]
	switch op {
	case circuit.And:
		for i := 0; i < len(to); i += len(vector{}) {
			t, x, y := at(to, i), at(a, i), at(b, i)
			t[0], t[1], t[2], t[3] = x[0]&y[0], x[1]&y[1], x[2]&y[2], x[3]&y[3]
			t[4], t[5], t[6], t[7] = x[4]&y[4], x[5]&y[5], x[6]&y[6], x[7]&y[7]
		}
	case circuit.Or:
		for i := 0; i < len(to); i += len(vector{}) {
			t, x, y := at(to, i), at(a, i), at(b, i)
			t[0], t[1], t[2], t[3] = x[0]|y[0], x[1]|y[1], x[2]|y[2], x[3]|y[3]
			t[4], t[5], t[6], t[7] = x[4]|y[4], x[5]|y[5], x[6]|y[6], x[7]|y[7]
		}
	case circuit.Xor:
		for i := 0; i < len(to); i += len(vector{}) {
			t, x, y := at(to, i), at(a, i), at(b, i)
			t[0], t[1], t[2], t[3] = x[0]^y[0], x[1]^y[1], x[2]^y[2], x[3]^y[3]
			t[4], t[5], t[6], t[7] = x[4]^y[4], x[5]^y[5], x[6]^y[6], x[7]^y[7]
		}
	case circuit.AndNot:
		for i := 0; i < len(to); i += len(vector{}) {
			t, x, y := at(to, i), at(a, i), at(b, i)
			t[0], t[1], t[2], t[3] = x[0]&^y[0], x[1]&^y[1], x[2]&^y[2], x[3]&^y[3]
			t[4], t[5], t[6], t[7] = x[4]&^y[4], x[5]&^y[5], x[6]&^y[6], x[7]&^y[7]
		}
	default:
		up := [...]uint{circuit.ShiftUp: 1, circuit.CarryUp: 63, circuit.WrapUp: wrap, circuit.WrapDown: 0}[op]
		down := [...]uint{circuit.ShiftDown: 1, circuit.CarryDown: 63, circuit.WrapDown: wrap}[op]
		for i := range to {
			to[i] = a[i] << (up & 63) >> (down & 63)
		}
	}
}

func at(words []uint64, i int) *vector { return (*vector)(words[i : i+len(vector{})]) }

// applyGate is for the model alone.
func applyGate(table uint8, to, a, b, c []uint64) {
	for i := 0; i < len(to); i += len(vector{}) {
		*at(to, i) = gate(table, *at(a, i), *at(b, i), *at(c, i))
	}
}
