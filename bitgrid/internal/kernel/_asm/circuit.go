package main

// A sum is a number from 0 to 3 for each cell, one bit in each of two values.
type sum struct{ ones, twos value }

// A line is the sum of a cell and the cells west and east of it. Three lines one
// above the other add up to the 3 × 3 block around the middle one's cell.
type line struct {
	sum
	mixed value // whether the three differ, so that the sum is 1 or 2
}

// A circuit does the work that two neighbouring cells have in common: both of
// their blocks hold both of their lines. It returns the rest.
type circuit func(b *builder, upper, lower line) nextCell

// A nextCell finishes one of the two cells, given the third line of its block
// and its own state.
type nextCell func(outer line, centre value) value

func (b *builder) halfAdder(x, y value) sum {
	return sum{ones: b.xor(x, y), twos: b.and(x, y)}
}

// fullAdder adds three bits in the usual five gates, arranged so that mixed
// comes free: where the bits differ, twos is the opposite of ones, and where
// they do not it is the same.
func (b *builder) fullAdder(x, y, z value) line {
	if b.ternary {
		return b.ternaryAdder(x, y, z)
	}
	west, east := b.xor(x, y), b.xor(z, y)
	mixed, ones := b.or(west, east), b.xor(x, east)
	return line{sum{ones, b.xor(ones, mixed)}, mixed}
}

// life is B3/S23: a cell lives if its block adds up to 3, or to 4 with the cell
// alive. It costs 16½ gates a word: 5 for a line, half of the 3 that are shared,
// and 10. Those 10 are a minimised form of the remaining adders and the
// comparison; the kernel's tests try it on every pair of blocks.
func life(b *builder, upper, lower line) nextCell {
	ones := b.xor(upper.ones, lower.ones)
	twos := b.halfAdder(upper.twos, lower.twos)

	return func(outer line, centre value) value {
		oddOrAlive := b.or(b.xor(outer.ones, ones), centre)
		onesDiffer := b.or(b.xor(outer.ones, lower.ones), ones)
		twosOdd := b.xor(outer.twos, twos.ones)
		// The two agree where the total is 3 or 4, give or take 4.
		rightModFour := b.andNot(oddOrAlive, b.xor(onesDiffer, twosOdd))
		// This is false for the totals 0, 7 and 8 that are left.
		inRange := b.xor(b.or(outer.mixed, twosOdd), twos.twos)
		return b.and(rightModFour, inRange)
	}
}

// anyRule adds the block up to a four-bit total, and evaluates the polynomial
// that kernel.NewRule makes of the rule.
func anyRule(b *builder, upper, lower line) nextCell {
	low := b.halfAdder(upper.ones, lower.ones)
	high := b.fullAdder(upper.twos, lower.twos, low.twos)

	return func(outer line, centre value) value {
		ones := b.halfAdder(outer.ones, low.ones)
		twos := b.fullAdder(outer.twos, high.ones, ones.twos)
		fours := b.halfAdder(high.twos, twos.twos)
		belowEight := b.polynomial(0, centre, ones.ones, twos.ones, fours.ones)
		// A total of 9 implies a live centre, so three terms cover 8 and 9.
		above := b.xorAnd(b.polynomial(16, centre), b.term(18), ones.ones)
		return b.xorAnd(belowEight, fours.twos, above)
	}
}

// polynomial is the exclusive or, over every subset i of the inputs, of term
// first+i and all the inputs in the subset, by Horner's scheme.
func (b *builder) polynomial(first int, inputs ...value) value {
	if len(inputs) == 0 {
		return b.term(first)
	}
	n := len(inputs) - 1
	with := b.polynomial(first+1<<n, inputs[:n]...)
	return b.xorAnd(b.polynomial(first, inputs[:n]...), with, inputs[n])
}

// xorAnd is x ^ y&z.
func (b *builder) xorAnd(x, y, z value) value {
	if b.ternary {
		return b.gate(0x78, x, y, z)
	}
	return b.xor(x, b.and(y, z))
}
