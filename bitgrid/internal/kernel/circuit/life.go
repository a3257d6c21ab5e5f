package circuit

// A line is what a circuit keeps of a cell and those west and east of it. Three lines,
// one above the other, are the 3 × 3 block around the middle one's cell.
type line [4]Value

// The parts of a line that is a sum from 0 to 3.
const (
	ones = iota
	twos
	mixed // whether the three differ, so that the sum is 1 or 2
	// onesDiffer is a part of a line that lies just outside a pair: whether its ones differ
	// from those of the pair's line next to it. The pairs on both sides share that gate.
	onesDiffer
)

// A Circuit computes a rule, for two cells at a time of which one is above the other.
type Circuit struct {
	gates Gates
	line  func(b *builder, t triple) line
	// pair does the work that the two have in common: both of their blocks hold both of
	// their lines. It returns the rest.
	pair func(b *builder, upper, lower line) nextCell
}

// A nextCell finishes one of the two cells, given the third line of its block, which lies
// above or below the others, and its own state.
type nextCell func(outer line, above bool, centre Value) Value

// Life returns the circuit of B3/S23.
func Life(gates Gates) Circuit {
	if gates == Binary {
		return Circuit{gates, fullAdder, binaryLife}
	}
	return Circuit{gates, fullAdder, ternaryLife}
}

func fullAdder(b *builder, t triple) line {
	x, y, z := t.west, t.centre, t.east
	switch b.Gates {
	case Ternary:
		// A gate overwrites one of its inputs, so the second does without x, which it can
		// tell from the other three bits.
		odd := b.gate(0x96, x, y, z)
		return line{odd, b.gate(0xb2, z, odd, y)}
	case Mixed:
		odd := b.xor(x, t.eastDiffers)
		return line{odd, b.gate(0x5c, t.eastDiffers, y, odd)}
	default:
		// Where the bits differ, twos is the opposite of ones, and where they do not it is the same.
		differ, odd := b.or(t.westDiffers, t.eastDiffers), b.xor(z, t.westDiffers)
		return line{odd, b.xor(odd, differ), differ}
	}
}

// binaryLife says that a cell lives if its block adds up to 3, or to 4 with the cell
// alive. It costs 15 gates a word: 4 for a line, half of the 4 that are shared, and 9.
// Those 9 are a minimised form of the remaining adders and the comparison.
func binaryLife(b *builder, upper, lower line) nextCell {
	innerOdd := b.xor(upper[ones], lower[ones])
	oneTwo, bothTwos := b.xor(upper[twos], lower[twos]), b.and(upper[twos], lower[twos])

	return func(outer line, above bool, centre Value) Value {
		farthest := upper
		if above {
			farthest = lower
		}
		oddOrAlive := b.or(b.xor(outer[onesDiffer], farthest[ones]), centre)
		onesMixed := b.or(outer[onesDiffer], innerOdd)
		twosOdd := b.xor(outer[twos], oneTwo)
		// The two agree where the total is 3 or 4, give or take 4.
		rightModFour := b.andNot(oddOrAlive, b.xor(onesMixed, twosOdd))
		// This is false for the totals 0, 7 and 8 that are left.
		inRange := b.xor(b.or(outer[mixed], twosOdd), bothTwos)
		return b.and(rightModFour, inRange)
	}
}

// ternaryLife costs 7½ gates a word: 2 for a line, half of the 3 that are shared, and 4.
// docs/design.md shows why it is right. Mixed, it has 4½ of three inputs and 5½ of two.
func ternaryLife(b *builder, upper, lower line) nextCell {
	u := b.gate(0xe8, upper[twos], lower[ones], lower[twos])
	v := b.gate(0xd4, upper[twos], lower[twos], u)
	w := b.gate(0x42, upper[ones], lower[ones], v)
	innerOdd := b.xor(upper[ones], lower[ones])

	return func(outer line, _ bool, centre Value) Value {
		threeOrFour := b.gate(0x16, u, outer[twos], b.gate(0xb8, v, w, outer[ones]))
		if b.Gates == Mixed {
			return b.and(b.or(centre, b.xor(innerOdd, outer[ones])), threeOrFour)
		}
		return b.gate(0xa8, centre, b.gate(0x96, upper[ones], lower[ones], outer[ones]), threeOrFour)
	}
}
