package circuit

import (
	"math/rand/v2"

	"lifeboard/bitgrid/internal/rule"
)

// The search for a short circuit tries so many ways to split the cases, at random but
// the same every time. BenchmarkCompile shows what they cost and give.
const countingTries, tableTries = 300, 8

// For returns a short circuit for a rule that leaves dead space dead.
func For(table rule.Table, gates Gates) Circuit {
	if birth, survival, ok := table.Counts(rule.Moore); ok {
		return counting(birth, survival, gates)
	}
	var t task
	for block := range rule.Blocks {
		t.set(block, table.Lives(block))
	}
	n, output := search(9, gates, &t, tableTries, func(_ *network, random *rand.Rand) []int { return random.Perm(9) })

	cells := func(_ *builder, t triple) line { return line{t.west, t.centre, t.east} }
	return Circuit{gates, cells, func(b *builder, upper, lower line) nextCell {
		return func(outer line, above bool, _ Value) Value {
			top, middle, bottom := upper, lower, outer
			if above {
				top, middle, bottom = outer, upper, lower
			}
			return n.build(b, output, bottom[2], bottom[1], bottom[0], middle[2], middle[1], middle[0], top[2], top[1], top[0])
		}
	}}
}

// counting is for a rule that only counts neighbours. The lines add up to
// odd + 2·carry + 2·two + 4·four, and the search finds a function of those and the cell.
func counting(birth, survival uint16, gates Gates) Circuit {
	const alive, odd, four, carry, two = 0, 1, 2, 3, 4
	var t task
	for row := range 1 << 5 {
		bit := func(input int) int { return row >> input & 1 }
		neighbours := bit(odd) + 2*bit(carry) + 2*bit(two) + 4*bit(four) - bit(alive)
		if neighbours >= 0 && neighbours <= 8 {
			t.set(row, [2]uint16{birth, survival}[bit(alive)]>>neighbours&1 != 0)
		}
	}
	n, output := search(5, gates, &t, countingTries, func(n *network, random *rand.Rand) []int {
		using := []int{alive, odd}
		for range random.IntN(3) {
			using = append(using, n.addSignal(halfIsIn(random.IntN(16)<<1), [3]int{four, carry, two}))
		}
		using = append(using, four)
		random.Shuffle(len(using), func(i, j int) { using[i], using[j] = using[j], using[i] })
		return append(using, carry, two)
	})

	return Circuit{gates, fullAdder, func(b *builder, upper, lower line) nextCell {
		addOnes, addTwos := b.sharedAdder(upper[ones], lower[ones]), b.sharedAdder(upper[twos], lower[twos])
		return func(outer line, _ bool, centre Value) Value {
			inputs := [5]Value{alive: centre}
			inputs[odd], inputs[carry] = addOnes(outer[ones])
			inputs[two], inputs[four] = addTwos(outer[twos])
			return n.build(b, output, inputs[:]...)
		}
	}}
}

// halfIsIn returns the table that says whether 2x + y + z, which is half of a total, is in a set.
func halfIsIn(set int) (table uint8) {
	for bits := range 8 {
		x, y, z := bits>>2, bits>>1&1, bits&1
		table |= uint8(set>>(2*x+y+z)&1) << bits
	}
	return table
}

// sharedAdder returns a full adder of which two inputs are given.
func (b *builder) sharedAdder(x, y Value) func(z Value) (sum, carry Value) {
	differ, both := b.xor(x, y), b.and(x, y)
	return func(z Value) (sum, carry Value) {
		switch b.Gates {
		case Ternary:
			return b.gate(0x96, x, y, z), b.gate(0xe8, x, y, z)
		case Mixed:
			return b.xor(differ, z), b.gate(0xca, differ, z, x)
		default:
			return b.xor(differ, z), b.or(b.and(differ, z), both)
		}
	}
}

func (t *task) set(row int, on bool) {
	if on {
		t.on.add(row)
	} else {
		t.off.add(row)
	}
}

// search returns the cheapest network that it finds for a task, and its output. Each try
// asks for the signals to use, in the order to split by.
func search(inputs int, gates Gates, t *task, tries int, choose func(*network, *rand.Rand) []int) (best *network, output int) {
	empty, random := newNetwork(inputs, new(gates.costs())), rand.New(rand.NewPCG(1, 1))
	if t.on == (truth{}) {
		return empty, empty.addSignal(0, [3]int{})
	}
	least := 0
	for try := range tries {
		n := empty.fresh()
		s := n.solve(t, choose(n, random), try%2 == 1)
		if cost := n.cost(s); best == nil || cost < least {
			best, output, least = n, s, cost
		}
	}
	return best, output
}
