package circuit

import "slices"

// A Sweep advances a column of words by a generation, from its first vector to
// its last, a pair at a time. It is wrapped in this loop:
//
//	Head
//	repeat:
//		for i = 0 and 1:
//			if only the pair at vector 2i is left: Close[i], and stop
//			Pair[i]
//		move the cursors past those two pairs
//
// Two pairs a round bring the carried values back to the registers that they started
// in. A loop may instead have only the first, and then make the moves in Carry.
type Sweep struct {
	Head        []Instruction
	Pair, Close [2][]Instruction
	Parked      []Value // made in the head, and not needed until the closing
	Carry       []Move
	Way         int // 1, or -1 if it goes from the last vector to the first
}

// A Move gives a value the content of another.
type Move struct{ To, From Value }

// parts returns the parts in the order above.
func (s *Sweep) parts() []*[]Instruction {
	return []*[]Instruction{&s.Head, &s.Close[0], &s.Pair[0], &s.Close[1], &s.Pair[1]}
}

// From returns the code of the parts from one on.
func (s *Sweep) From(part int) (code []Instruction) {
	for _, p := range s.parts()[part:] {
		code = append(code, *p...)
	}
	return code
}

// Cursors returns those that the sweep uses.
func (s *Sweep) Cursors() (used []Cursor) {
	for _, in := range s.Pair[0] {
		if in.Op == Load || in.Op == Store {
			used = append(used, in.At.Cursor)
		}
	}
	slices.Sort(used)
	return slices.Compact(used)
}

// read returns the line and the cells of a row. The sweep may not read that row again.
func (c Circuit) read(b *builder, column Column, row int) (line, Value) {
	t := column.read(b, row)
	before := len(b.code)
	l := c.line(b, t)
	if column.storeForLater != nil {
		column.storeForLater(b, row, t, needs(b.code[before:], t.westDiffers))
	}
	return l, t.centre
}

// needs reports whether some code reads a value.
func needs(code []Instruction, v Value) bool {
	return slices.ContainsFunc(code, func(in Instruction) bool { return slices.Contains(in.Inputs(), v) })
}

// facing returns two lines, one above the other, each as it is seen from the other's pair.
func (b *builder) facing(upper, lower line) (above, below line) {
	differ := b.xor(upper[ones], lower[ones])
	upper[onesDiffer], lower[onesDiffer] = differ, differ
	return upper, lower
}

func (b *builder) shiftLine(op Op, l line) (shifted line) {
	for i, v := range l {
		switch {
		case v == 0:
		case op >= VectorsUp && !b.straight: // a sweep already has that vector
			shifted[i] = b.or(v, v)
		default:
			shifted[i] = b.shift(op, v)
		}
	}
	return shifted
}

// Sweep lays the circuit out over a column. The rows above and below a vector's
// are in the same lanes of the vectors before and after, except at the two ends,
// where they are in the other end, one lane along.
func (c Circuit) Sweep(column Column) *Sweep {
	b, s := &builder{Gates: c.gates}, &Sweep{Way: 1}
	b.code = append(b.code, Instruction{Op: ToLast})
	above := b.shiftLine(column.up, c.line(b, column.read(b, 0)))
	b.code = append(b.code, Instruction{Op: ToFirst})
	upper, upperCells := c.read(b, column, 0)
	above, _ = b.facing(above, upper)
	belowLast := b.shiftLine(column.down, upper)
	s.Head, s.Parked = b.take(), belowLast[:]

	// begin computes the upper cell of a pair. Finish computes the lower, and returns the line above the next pair.
	begin := func(row int) (finish func(below line) line) {
		lower, lowerCells := c.read(b, column, row+1)
		next := c.pair(b, upper, lower)
		column.write(b, row, next(above, true, upperCells))
		return func(below line) line {
			lower, below := b.facing(lower, below)
			column.write(b, row+1, next(below, false, lowerCells))
			return lower
		}
	}
	carried := func() []Value { return slices.Concat(above[:], upper[:], []Value{upperCells}) }
	rounds := [][]Value{carried()}
	for i := range s.Pair {
		begin(2 * i)(belowLast)
		s.Close[i] = b.take()

		finish := begin(2 * i)
		upper, upperCells = c.read(b, column, 2*i+2)
		above = finish(upper)
		s.Pair[i] = b.take()
		rounds = append(rounds, carried())
	}

	for i, first := range rounds[0] {
		if first != 0 {
			rename(s.Pair[1], rounds[2][i], first)
		}
	}
	prune(b.values, s.parts()...)
	for i, first := range rounds[0] {
		if move := (Move{first, rounds[1][i]}); first != 0 && needs(s.Pair[0], first) && !slices.Contains(s.Carry, move) {
			s.Carry = append(s.Carry, move)
		}
	}
	return s
}

// Backward turns a sweep of a window by half a turn, and returns it. It then takes the words from east to
// west, and computes the rule that is turned likewise. It must take the vectors backward too:
// otherwise x86 processors mistake its loads for ones of what it has just stored, 4 KiB away.
func (s *Sweep) Backward() *Sweep {
	s.Way, s.Head = -1, s.Head[1:] // the cursors are already at the end that is read first
	for _, part := range s.parts() {
		Turn(*part)
	}
	return s
}

// Turn turns some code by half a turn.
func Turn(code []Instruction) {
	opposite := map[Op]Op{ShiftUp: ShiftDown, ShiftDown: ShiftUp, LanesUp: LanesDown, LanesDown: LanesUp, ToFirst: ToLast}
	for i := range code {
		in := &code[i]
		if op, ok := opposite[in.Op]; ok {
			in.Op = op
		}
		in.At.vectors = -in.At.vectors
	}
}

// Straight lays the circuit out with no loop. A value is then a whole column, and an
// operation on lanes moves all its rows by one.
func (c Circuit) Straight(column Column) []Instruction {
	b := &builder{Gates: c.gates, straight: true}
	own, cells := c.read(b, column, 0)
	above, below := b.shiftLine(column.up, own), b.shiftLine(column.down, own)
	above, _ = b.facing(above, own)
	column.write(b, 0, c.pair(b, own, below)(above, true, cells))
	prune(b.values, &b.code)
	return b.code
}

// InRegisters lays the circuit out over some generations of a column of two vectors, which has the even rows and the odd ones.
// The code begins with the loads of those, and ends with their stores. It spoils a cell at each side in each generation.
func (c Circuit) InRegisters(generations int) []Instruction {
	b := &builder{Gates: c.gates}
	even, odd := b.load(Address{Centre, 0, 0}, true), b.load(Address{Centre, 0, 1}, true)
	lineOf := func(cells Value) line {
		return c.line(b, b.triple(b.shift(ShiftUp, cells), cells, b.shift(ShiftDown, cells)))
	}
	for range generations {
		upper, lower := lineOf(even), lineOf(odd)
		above, _ := b.facing(b.shiftLine(RotateUp, lower), upper)
		_, below := b.facing(lower, b.shiftLine(RotateDown, upper))
		next := c.pair(b, upper, lower)
		even, odd = next(above, true, even), next(below, false, odd)
	}
	b.store(Address{Result, 0, 0}, even)
	b.store(Address{Result, 0, 1}, odd)
	prune(b.values, &b.code)
	return b.code
}

func rename(code []Instruction, old, name Value) {
	for i := range code {
		for _, v := range []*Value{&code[i].Dst, &code[i].A, &code[i].B, &code[i].C} {
			if *v == old {
				*v = name
			}
		}
	}
}

// prune removes what no store depends on.
func prune(last Value, parts ...*[]Instruction) {
	needed := make([]bool, last+1)
	needed[0] = true // which is the result of a store
	for more := true; more; {
		more = false
		for _, part := range slices.Backward(parts) {
			for _, in := range slices.Backward(*part) {
				if needed[in.Dst] && (!needed[in.A] || !needed[in.B] || !needed[in.C]) {
					needed[in.A], needed[in.B], needed[in.C], more = true, true, true, true
				}
			}
		}
	}
	for _, part := range parts {
		*part = slices.DeleteFunc(*part, func(in Instruction) bool { return !needed[in.Dst] })
	}
}
