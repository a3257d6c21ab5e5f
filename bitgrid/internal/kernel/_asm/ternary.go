package main

// These circuits are for AVX-512, where any function of three bits is one gate.

func parity(x, y, z uint8) uint8   { return x ^ y ^ z }
func majority(x, y, z uint8) uint8 { return x&y | z&(x|y) }

// ternaryAdder is a full adder. A gate overwrites one of its inputs, so the
// second does without x, which it can tell from the other three bits.
func (b *builder) ternaryAdder(x, y, z value) line {
	ones := b.gate(x, y, z, parity)
	twos := b.gate(ones, y, z, func(ones, y, z uint8) uint8 { return majority(parity(ones, y, z), y, z) })
	return line{sum{ones, twos}, b.xor(ones, twos)}
}

// ternaryLife is B3/S23 in 8½ gates a word: 2 for a line, half of the 5 that add
// up the two inner lines, and 4.
func ternaryLife(b *builder, left, right line) nextCell {
	// Both cells die if their lines add up to 5 or 6, so 6 may pass for 5.
	carry := b.and(left.ones, right.ones)
	six := b.gate(carry, left.twos, right.twos, func(x, y, z uint8) uint8 { return x & y & z })
	ones := b.gate(six, left.ones, right.ones, func(six, x, y uint8) uint8 { return x ^ y | six })
	fours := b.gate(carry, left.twos, right.twos, majority)
	twos := b.gate(carry, left.twos, right.twos, func(x, y, z uint8) uint8 { return parity(x, y, z) &^ (x & y & z) })

	return func(outer line, centre value) value {
		oddOrAlive := b.gate(centre, outer.ones, ones, func(centre, x, y uint8) uint8 { return x ^ y | centre })
		andFew := b.gate(oddOrAlive, outer.twos, fours, func(ok, twos, fours uint8) uint8 { return ok &^ (twos & fours) })
		// These are the inner twos that make the total 3 or 4, give or take 4.
		wanted := b.gate(outer.ones, ones, outer.twos, func(x, y, twos uint8) uint8 { return (x | y) ^ twos })
		return b.gate(andFew, wanted, twos, func(ok, x, y uint8) uint8 { return ok &^ (x ^ y) })
	}
}
