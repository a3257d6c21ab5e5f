package circuit

import "lifeboard/bitgrid/internal/kernel/geometry"

const stride = geometry.Stride

// A Column says where a sweep finds the cells of a row, and leaves its results.
type Column struct {
	read     func(b *builder, row int) (west, centre, east Value)
	write    func(b *builder, row int, next Value)
	up, down Op // what lies above the first lane, and below the last
}

// Inner is a word of a window. The cursor is at the word west of it, which no other
// needs any more, and which the results replace.
var Inner = Column{
	read: func(b *builder, row int) (west, centre, east Value) {
		return b.load(Address{false, 0, row}, false), b.load(Address{false, stride, row}, true), b.load(Address{false, 2 * stride, row}, false)
	},
	write: func(b *builder, row int, next Value) { b.store(Address{false, 0, row}, next) },
	up:    LanesUp, down: LanesDown,
}

// First is the first word of a window. West of it is the last word, at the far
// cursor, shifted by a bit. It leaves itself, shifted, east of that.
var First = Column{
	read: func(b *builder, row int) (west, centre, east Value) {
		centre = b.load(Address{false, stride, row}, true)
		b.store(Address{true, stride, row}, b.shift(ShiftDown, centre))
		return b.shift(ShiftUp, b.load(Address{true, 0, row}, true)), centre, b.load(Address{false, 2 * stride, row}, false)
	},
	write: Inner.write, up: LanesUp, down: LanesDown,
}

// Shapes is how many shapes a block can have. A shape has 1 for a ring, and 2 for a
// second word.
const Shapes = 4

// Block returns the columns of a block.
func Block(shape int) (columns []Column) {
	words := 1 + shape/2
	for word := range words {
		columns = append(columns, ofBlock(word, words, shape%2 == 1))
	}
	return columns
}

// ofBlock returns one of the words of a block, whose opposite sides may be joined in
// a ring. The results go to the far cursor, less the bits outside each row's mask.
func ofBlock(word, words int, ring bool) Column {
	at := func(word int) int { return word * geometry.BlockRows }
	c := Column{up: LanesUp, down: LanesDown}
	if ring {
		c.up, c.down = RotateUp, RotateDown
	}
	c.read = func(b *builder, row int) (west, centre, east Value) {
		centre = b.load(Address{false, at(word), row}, true)
		west, east = b.shift(ShiftUp, centre), b.shift(ShiftDown, centre)
		other := centre
		if words > 1 {
			other = b.load(Address{false, at(1 - word), row}, true)
		}
		if word > 0 {
			west = b.or(west, b.shift(CarryDown, other))
		} else if ring {
			west = b.or(west, b.shift(WrapDown, other))
		}
		if word < words-1 {
			east = b.or(east, b.shift(CarryUp, other))
		} else if ring {
			east = b.or(east, b.shift(WrapUp, other))
		}
		return west, centre, east
	}
	c.write = func(b *builder, row int, next Value) {
		b.store(Address{true, at(word), row}, b.and(next, b.load(Address{false, 2*geometry.BlockWords + at(word), row}, false)))
	}
	return c
}
