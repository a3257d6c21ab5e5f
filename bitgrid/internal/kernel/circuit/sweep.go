package circuit

import "slices"

// A Sweep advances a column of words by a generation, from its first vector to
// its last, a pair at a time. It is wrapped in this loop:
//
//	with the cursors at the last vector: Tail
//	with the cursors at the first: Head
//	repeat:
//		for i = 0 and 1:
//			if only the pair at vector 2i is left: Close[i], and stop
//			Pair[i]
//		move the cursors past those two pairs
//
// Two pairs a round bring the carried values back to the registers that they started
// in. A loop may instead have only the first, and then make the moves in Carry.
type Sweep struct {
	Tail, Head  []Instruction
	Pair, Close [2][]Instruction
	Parked      []Value // made in the head, and not needed until the closing
	Carry       []Move
}

// A Move gives a value the content of another.
type Move struct{ To, From Value }

// parts returns the parts in the order above.
func (s *Sweep) parts() []*[]Instruction {
	return []*[]Instruction{&s.Tail, &s.Head, &s.Close[0], &s.Pair[0], &s.Close[1], &s.Pair[1]}
}

// From returns the code of the parts from one on.
func (s *Sweep) From(part int) (code []Instruction) {
	for _, p := range s.parts()[part:] {
		code = append(code, *p...)
	}
	return code
}

func (c Circuit) read(b *builder, column Column, row int) (line, Value) {
	west, centre, east := column.read(b, row)
	return c.line(b, west, centre, east), centre
}

func (b *builder) shiftLine(op Op, l line) (shifted line) {
	for i, v := range l {
		if v != 0 {
			shifted[i] = b.shift(op, v)
		}
	}
	return shifted
}

// Sweep lays the circuit out over a column. The rows above and below a vector's
// are in the same lanes of the vectors before and after, except at the two ends,
// where they are in the other end, one lane along.
func (c Circuit) Sweep(column Column) *Sweep {
	b, s := &builder{Gates: c.gates}, new(Sweep)
	last, _ := c.read(b, column, 0)
	above := b.shiftLine(column.up, last)
	s.Tail = b.take()
	upper, upperCells := c.read(b, column, 0)
	belowLast := b.shiftLine(column.down, upper)
	s.Head, s.Parked = b.take(), belowLast[:]

	begin := func(row int) (lower line, finish func(below line)) {
		lower, lowerCells := c.read(b, column, row+1)
		next := c.pair(b, upper, lower)
		column.write(b, row, next(above, true, upperCells))
		return lower, func(below line) { column.write(b, row+1, next(below, false, lowerCells)) }
	}
	carried := func() []Value { return slices.Concat(above[:], upper[:], []Value{upperCells}) }
	rounds := [][]Value{carried()}
	for i := range s.Pair {
		_, finish := begin(2 * i)
		finish(belowLast)
		s.Close[i] = b.take()

		lower, finish := begin(2 * i)
		below, belowCells := c.read(b, column, 2*i+2)
		finish(below)
		s.Pair[i] = b.take()
		above, upper, upperCells = lower, below, belowCells
		rounds = append(rounds, carried())
	}

	for i, first := range rounds[0] {
		if first != 0 {
			rename(s.Pair[1], rounds[2][i], first)
		}
	}
	needed := prune(b.values, s.parts()...)
	for i, first := range rounds[0] {
		if move := (Move{first, rounds[1][i]}); first != 0 && needed[first] && !slices.Contains(s.Carry, move) {
			s.Carry = append(s.Carry, move)
		}
	}
	return s
}

// Straight lays the circuit out with no loop. A value is then a whole column, and an
// operation on lanes moves all its rows by one.
func (c Circuit) Straight(column Column) []Instruction {
	b := &builder{Gates: c.gates}
	own, cells := c.read(b, column, 0)
	above, below := b.shiftLine(column.up, own), b.shiftLine(column.down, own)
	column.write(b, 0, c.pair(b, own, below)(above, true, cells))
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

// prune removes what no store depends on, and returns which values are left.
func prune(last Value, parts ...*[]Instruction) (needed []bool) {
	needed = make([]bool, last+1)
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
	return needed
}
