package main

// These circuits are for AVX-512, where any function of three bits is one gate. A
// gate's table has, in bit 4x + 2y + z, its output for the inputs x, y and z.
//
// Zen 4 starts one such gate a cycle if it has to wait for its inputs, but two gates
// of two inputs. A mixed builder gives it 4½ of the first kind and 5½ of the second.

// ternaryAdder is a full adder. A gate overwrites one of its inputs, so the
// second does without x, which it can tell from the other three bits.
func (b *builder) ternaryAdder(x, y, z value) line {
	if b.mixed {
		differ := b.xor(z, y)
		ones := b.xor(x, differ)
		return line{sum: sum{ones, b.gate(0x5c, differ, y, ones)}}
	}
	ones := b.gate(0x96, x, y, z)
	twos := b.gate(0xb2, z, ones, y)
	return line{sum{ones, twos}, b.xor(ones, twos)}
}

// ternaryLife is B3/S23 in 7½ gates a word: 2 for a line, half of the 3 that are
// shared, and 4. docs/design.md shows why it is right.
func ternaryLife(b *builder, upper, lower line) nextCell {
	u := b.gate(0xe8, upper.twos, lower.ones, lower.twos)
	v := b.gate(0xd4, upper.twos, lower.twos, u)
	w := b.gate(0x42, upper.ones, lower.ones, v)
	innerOdd := b.xor(upper.ones, lower.ones)

	return func(outer line, centre value) value {
		threeOrFour := b.gate(0x16, u, outer.twos, b.gate(0xb8, v, w, outer.ones))
		if b.mixed {
			return b.and(b.or(centre, b.xor(innerOdd, outer.ones)), threeOrFour)
		}
		odd := b.gate(0x96, upper.ones, lower.ones, outer.ones)
		return b.gate(0xa8, centre, odd, threeOrFour)
	}
}
