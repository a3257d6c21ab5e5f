package main

import (
	"slices"

	"lifeboard/bitgrid/internal/geometry"
)

const stride = geometry.Stride

// A column says where a sweep finds the cells of a row, and leaves its results.
type column struct {
	read     func(b *builder, row int) (west, centre, east value)
	write    func(b *builder, row int, next value)
	up, down opcode // what lies above the first lane, and below the last
}

// inner is a word of a window. The cursor is at the word west of it, which no other
// needs any more, and which the results replace.
var inner = column{
	read: func(b *builder, row int) (west, centre, east value) {
		return b.load(address{false, 0, row}, false), b.load(address{false, stride, row}, true), b.load(address{false, 2 * stride, row}, false)
	},
	write: func(b *builder, row int, next value) { b.store(address{false, 0, row}, next) },
	up:    opLanesUp, down: opLanesDown,
}

// first is the first word of a window. West of it is the last word, at the far
// cursor, shifted by a bit. It leaves itself, shifted, east of that.
var first = column{
	read: func(b *builder, row int) (west, centre, east value) {
		centre = b.load(address{false, stride, row}, true)
		b.store(address{true, stride, row}, b.shift(opShiftDown, centre))
		return b.shift(opShiftUp, b.load(address{true, 0, row}, true)), centre, b.load(address{false, 2 * stride, row}, false)
	},
	write: inner.write, up: opLanesUp, down: opLanesDown,
}

// ofBlock returns one of the words of a block, whose opposite sides may be joined in
// a ring. The results go to the far cursor, less the bits outside each row's mask.
func ofBlock(word, words int, ring bool) column {
	at := func(word int) int { return word * geometry.BlockRows }
	c := column{up: opLanesUp, down: opLanesDown}
	if ring {
		c.up, c.down = opRotateUp, opRotateDown
	}
	c.read = func(b *builder, row int) (west, centre, east value) {
		centre = b.load(address{false, at(word), row}, true)
		west, east = b.shift(opShiftUp, centre), b.shift(opShiftDown, centre)
		other := centre
		if words > 1 {
			other = b.load(address{false, at(1 - word), row}, true)
		}
		if word > 0 {
			west = b.or(west, b.shift(opCarryDown, other))
		} else if ring {
			west = b.or(west, b.shift(opWrapDown, other))
		}
		if word < words-1 {
			east = b.or(east, b.shift(opCarryUp, other))
		} else if ring {
			east = b.or(east, b.shift(opWrapUp, other))
		}
		return west, centre, east
	}
	c.write = func(b *builder, row int, next value) {
		b.store(address{true, at(word), row}, b.and(next, b.load(address{false, 2*geometry.BlockWords + at(word), row}, false)))
	}
	return c
}

// A sweep advances a column of words by a generation, from its first vector to
// its last, a pair at a time. Each emitter wraps it in the same loop:
//
//	with the cursors at the last vector: tail
//	with the cursors at the first: head
//	repeat:
//		for i = 0 and 1:
//			if only the pair at vector 2i is left: close[i], and stop
//			pair[i]
//		move the cursors past those two pairs
//
// Two pairs a round bring the carried values back to the registers that they
// started in, with no moves.
type sweep struct {
	tail, head  []instruction
	pair, close [2][]instruction
	parked      []value // made in the head, and not needed until the closing
}

// parts returns the parts in the order above.
func (s *sweep) parts() []*[]instruction {
	return []*[]instruction{&s.tail, &s.head, &s.close[0], &s.pair[0], &s.close[1], &s.pair[1]}
}

// from returns the code of the parts from one on.
func (s *sweep) from(part int) (code []instruction) {
	for _, p := range s.parts()[part:] {
		code = append(code, *p...)
	}
	return code
}

// newSweep lays a circuit out over a column. The rows above and below a vector's
// are in the same lanes of the vectors before and after, except at the two ends,
// where they are in the other end, one lane along.
func newSweep(b *builder, rule circuit, c column) *sweep {
	read := func(row int) (line, value) {
		west, centre, east := c.read(b, row)
		return b.fullAdder(west, centre, east), centre
	}
	shift := func(op opcode, l line) line {
		return line{sum{b.shift(op, l.ones), b.shift(op, l.twos)}, b.shift(op, l.mixed)}
	}

	s := new(sweep)
	last, _ := read(0)
	aboveTop := shift(c.up, last)
	s.tail = b.take()
	top, topCells := read(0)
	belowLast := shift(c.down, top)
	s.head, s.parked = b.take(), []value{belowLast.ones, belowLast.twos, belowLast.mixed}

	above, upper, upperCells := aboveTop, top, topCells
	begin := func(row int) (lower line, finish func(below line)) {
		lower, lowerCells := read(row + 1)
		next := rule(b, upper, lower)
		c.write(b, row, next(above, upperCells))
		return lower, func(below line) { c.write(b, row+1, next(below, lowerCells)) }
	}
	for i := range s.pair {
		_, finish := begin(2 * i)
		finish(belowLast)
		s.close[i] = b.take()

		lower, finish := begin(2 * i)
		below, belowCells := read(2*i + 2)
		finish(below)
		s.pair[i] = b.take()
		above, upper, upperCells = lower, below, belowCells
	}
	rename(s.pair[1], map[value]value{
		above.ones: aboveTop.ones, above.twos: aboveTop.twos, above.mixed: aboveTop.mixed,
		upper.ones: top.ones, upper.twos: top.twos, upperCells: topCells,
	})
	s.prune()
	return s
}

// prune removes what nothing reads, until there is no more of it.
func (s *sweep) prune() {
	for size := 0; size != len(s.from(0)); {
		program := s.from(0)
		size = len(program)
		for _, part := range s.parts() {
			*part = slices.DeleteFunc(*part, func(in instruction) bool { return in.op != opStore && !reads(program, in.dst) })
		}
	}
}

func reads(code []instruction, v value) bool {
	return slices.ContainsFunc(code, func(in instruction) bool { return slices.Contains(in.inputs(), v) })
}

// needs reports whether code reads a value before it makes it anew.
func needs(code []instruction, v value) bool {
	anew := slices.IndexFunc(code, func(in instruction) bool { return in.dst == v })
	if anew >= 0 {
		code = code[:anew+1]
	}
	return reads(code, v)
}
