package main

import (
	"slices"

	"lifeboard/bitgrid/internal/geometry"
)

const stride, maxWords = geometry.Stride, geometry.MaxWords

// A sweep advances one vector of rows by a generation, from its first word to
// its last, a pair of words at a time. Each emitter wraps it in the same loops:
//
//	for each vector of rows:
//		cursor = its first word
//		open
//		repeat:
//			for each i, unrolled:
//				if only the pair at word 2i is left: close[i], and go to the next vector
//				pair[i]
//			move the cursor past those pairs
//
// Two or more pairs a round bring the carried values back to the registers that
// they started in, with no moves.
type sweep struct {
	name        string
	open        []instruction
	pair, close [][]instruction
	parked      []value // made in the opening part, and not needed until the closing
}

// all returns the parts as one list, in the order above.
func (s sweep) all() []instruction {
	code := slices.Clone(s.open)
	for i := range s.pair {
		code = slices.Concat(code, s.close[i], s.pair[i])
	}
	return code
}

// newSweep lays a circuit out over a row of words. Word w's neighbours to the
// left and right are words w-1 and w+1, except at the two ends, where they are
// the other end shifted by one bit.
func newSweep(name string, b *builder, rule circuit, pairs int) sweep {
	// Results go one row up, where the input is no longer needed.
	const above, centre, below = 0, 1, 2
	load := func(op opcode, word, row int, hold bool) value {
		return b.emit(instruction{op: op, offset: word*stride + row, hold: hold})
	}
	read := func(op opcode, word int) (line, value) {
		cells := load(op, word, centre, true)
		return b.fullAdder(load(op, word, above, false), cells, load(op, word, below, false)), cells
	}
	shift := func(op opcode, l line) line {
		each := func(v value) value { return b.emit(instruction{op: op, a: v}) }
		return line{sum{each(l.ones), each(l.twos)}, each(l.mixed)}
	}

	last, _ := read(opLoadLast, 0)
	first, firstCells := read(opLoad, 0)
	beforeFirst, afterLast := shift(opShiftUp, last), shift(opShiftDown, first)
	s := sweep{name: name, open: b.take()}
	s.parked = []value{last.ones, last.twos, afterLast.ones, afterLast.twos, afterLast.mixed}

	before, left, leftCells := beforeFirst, first, firstCells
	for i := range pairs {
		word := 2 * i

		next := rule(b, left, last)
		b.store(word*stride, next(before, leftCells))
		b.store((word+1)*stride, next(afterLast, load(opLoad, word+1, centre, true)))
		s.close = append(s.close, b.take())

		right, rightCells := read(opLoad, word+1)
		next = rule(b, left, right)
		b.store(word*stride, next(before, leftCells))
		after, afterCells := read(opLoad, word+2)
		b.store((word+1)*stride, next(after, rightCells))
		s.pair = append(s.pair, b.take())

		before, left, leftCells = right, after, afterCells
	}
	rename(s.pair[pairs-1], map[value]value{
		before.ones: beforeFirst.ones, before.twos: beforeFirst.twos, before.mixed: beforeFirst.mixed,
		left.ones: first.ones, left.twos: first.twos, leftCells: firstCells,
	})
	s.prune()
	return s
}

// prune removes what nothing reads, until there is no more of it.
func (s *sweep) prune() {
	for size := 0; size != len(s.all()); {
		program := s.all()
		unread := func(in instruction) bool { return in.op != opStore && !reads(program, in.dst) }
		size, s.open = len(program), slices.DeleteFunc(s.open, unread)
		for i := range s.pair {
			s.pair[i], s.close[i] = slices.DeleteFunc(s.pair[i], unread), slices.DeleteFunc(s.close[i], unread)
		}
	}
}

func reads(code []instruction, v value) bool {
	return slices.ContainsFunc(code, func(in instruction) bool { return slices.Contains(in.inputs(), v) })
}
