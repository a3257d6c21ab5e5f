package circuit

import "lifeboard/bitgrid/internal/kernel/geometry"

// A Column says where a sweep finds the cells of a row, and leaves its results.
type Column struct {
	read func(b *builder, row int) triple
	// storeForLater, if set, stores what the sweeps of later words need of a row.
	storeForLater func(b *builder, row int, t triple, differences bool)
	write         func(b *builder, row int, next Value)
	up, down      Op // what lies above the first lane, and below the last
}

// A triple is a cell and those west and east of it, and whether it differs from each of them.
// What a circuit does not use is never computed.
type triple struct{ west, centre, east, westDiffers, eastDiffers Value }

func (b *builder) triple(west, centre, east Value) triple {
	return triple{west, centre, east, b.xor(west, centre), b.xor(east, centre)}
}

// Inner is a word of a window, after the first. Its results replace the word west of it, which no other needs any more.
//
// Whether a word differs from the next is wanted for both of them. So a circuit that uses that
// computes it once, and leaves it in the word's place.
var Inner = Column{
	read: func(b *builder, row int) triple {
		westDiffers := b.load(Address{Result, 0, row}, true)
		t := b.triple(b.load(Address{Result, 0, row}, false), b.load(Address{Centre, 0, row}, true), b.load(Address{Ahead, 0, row}, false))
		t.westDiffers = westDiffers
		return t
	},
	storeForLater: func(b *builder, row int, t triple, differences bool) {
		if differences {
			b.store(Address{Centre, 0, row}, t.eastDiffers)
		}
	},
	write: func(b *builder, row int, next Value) { b.store(Address{Result, 0, row}, next) },
	up:    LanesUp, down: LanesDown,
}

// First is the first word of a window. West of it is the last word, shifted by a bit. East
// of the last is the first, shifted the other way, which it leaves in the spare column.
var First = Column{
	read: func(b *builder, row int) triple {
		return b.triple(b.shift(ShiftUp, b.load(Address{Last, 0, row}, true)), b.load(Address{Centre, 0, row}, true), b.load(Address{Ahead, 0, row}, false))
	},
	storeForLater: func(b *builder, row int, t triple, differences bool) {
		b.store(Address{Spare, 0, row}, b.shift(ShiftDown, t.centre))
		Inner.storeForLater(b, row, t, differences)
	},
	write: Inner.write, up: LanesUp, down: LanesDown,
}

// A block's shape has 1 for a ring, and 2 for each word after the first. After those comes Rings, and Shapes is how many there are.
const (
	Rings = 2*geometry.BlockWidth + iota
	Shapes
)

// ofRings is a block of many small rings. Each lies within one lane, beside others. The masks have the first column of each.
var ofRings = Column{
	read: func(b *builder, row int) triple {
		centre, first := b.load(Address{Centre, 0, row}, true), b.load(Address{Centre, 2 * geometry.BlockWords, row}, true)
		west := b.choose(first, b.shift(WrapDown, centre), b.shift(ShiftUp, centre))
		return b.triple(west, centre, b.choose(b.shift(WrapUp, first), b.shift(WrapUp, centre), b.shift(ShiftDown, centre)))
	},
	write: Inner.write, up: VectorsUp, down: VectorsDown,
}

// Block returns the columns of a block.
func Block(shape int) (columns []Column) {
	if shape == Rings {
		return []Column{ofRings}
	}
	words := 1 + shape/2
	for word := range words {
		columns = append(columns, ofBlock(word, words, shape%2 == 1))
	}
	return columns
}

// ofBlock returns one of the words of a block, whose opposite sides may be joined in
// a ring. The results lose the bits outside each row's mask.
func ofBlock(word, words int, ring bool) Column {
	at := func(word int) int { return word * geometry.BlockRows }
	c := Column{up: LanesUp, down: LanesDown}
	if ring {
		c.up, c.down = RotateUp, RotateDown
	}
	c.read = func(b *builder, row int) triple {
		centre := b.load(Address{Centre, at(word), row}, true)
		west, east, loaded := b.shift(ShiftUp, centre), b.shift(ShiftDown, centre), map[int]Value{word: centre}
		other := func(word int) Value {
			if loaded[word] == 0 {
				loaded[word] = b.load(Address{Centre, at(word), row}, true)
			}
			return loaded[word]
		}
		if word > 0 {
			west = b.or(west, b.shift(CarryDown, other(word-1)))
		} else if ring {
			west = b.or(west, b.shift(WrapDown, other(words-1)))
		}
		if word < words-1 {
			east = b.or(east, b.shift(CarryUp, other(word+1)))
		} else if ring {
			east = b.or(east, b.shift(WrapUp, other(0)))
		}
		return b.triple(west, centre, east)
	}
	c.write = func(b *builder, row int, next Value) {
		b.store(Address{Result, at(word), row}, b.and(next, b.load(Address{Centre, 2*geometry.BlockWords + at(word), row}, false)))
	}
	return c
}
