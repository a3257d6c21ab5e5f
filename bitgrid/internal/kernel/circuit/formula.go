package circuit

import "sync"

// The tables of a gate's own three inputs.
const tableA, tableB, tableC = 0xf0, 0xcc, 0xaa

// A formula makes a function of three bits from two others, with a gate of two inputs.
type formula struct {
	op          Op
	left, right uint8
	gates       int // in all
}

// formulas holds a shortest formula for each table that gives 0 for three zeros. No
// others are needed, as dead space stays dead.
var formulas = sync.OnceValue(func() (all *[256]formula) {
	all = new([256]formula)
	const unknown = 99
	for table := range all {
		all[table].gates = unknown
	}
	all[tableA].gates, all[tableB].gates, all[tableC].gates = 0, 0, 0
	for better := true; better; {
		better = false
		for left := uint8(254); left > 0; left -= 2 {
			for right := uint8(254); right > 0; right -= 2 {
				gates := all[left].gates + all[right].gates + 1
				for op, table := range [...]uint8{And: left & right, Or: left | right, Xor: left ^ right, AndNot: left &^ right} {
					if gates < all[table].gates {
						all[table], better = formula{Op(op), left, right, gates}, true
					}
				}
			}
		}
	}
	return all
})

// costs returns what each such function costs, in halves of a gate of two inputs.
func (g Gates) costs() (costs [256]int) {
	most := [...]int{Binary: 99, Ternary: 3, Mixed: 4}[g]
	for table, f := range formulas() {
		costs[table] = min(2*f.gates, most)
	}
	return costs
}

// function computes a function of three bits, in the gates that suit.
func (b *builder) function(table uint8, x, y, z Value) Value {
	f := formulas()[table]
	switch {
	case f.gates == 0:
		return map[uint8]Value{tableA: x, tableB: y, tableC: z}[table]
	case f.gates > 1 && b.Gates != Binary:
		return b.gate(table, x, y, z)
	default:
		return b.shared(Instruction{Op: f.op, A: b.function(f.left, x, y, z), B: b.function(f.right, x, y, z)})
	}
}

// shared emits an instruction, unless an equal one has been since the builder last forgot.
func (b *builder) shared(in Instruction) Value {
	if b.known[in] == 0 {
		b.known[in] = b.emit(in)
	}
	return b.known[in]
}
