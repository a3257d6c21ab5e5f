package kernel

import "lifeboard/bitgrid/internal/geometry"

// A Rule is a birth and survival rule in the form that the circuits read.
type Rule struct {
	// terms are the coefficients of a polynomial over GF(2) that gives a cell's
	// next state, each as a vector of all ones or all zeros. The assembly
	// expects them first.
	terms  [19][geometry.MaxLanes]uint64
	isLife bool
}

// NewRule prepares the rule in which bit n of birth and of survival says what
// happens to a cell with n live neighbours.
func NewRule(birth, survival uint16) *Rule {
	// next is the truth table, by the total of the 3 × 3 block and its centre.
	next := func(total, centre int) uint64 {
		if centre == 0 {
			return uint64(birth >> total & 1)
		}
		return uint64(survival << 1 >> total & 1)
	}

	// Terms 0 to 15 cover totals below 8. The Möbius transform turns their
	// truth table into coefficients.
	var terms [19]uint64
	for i := range 16 {
		terms[i] = next(i/2, i%2)
	}
	for input := 1; input < 16; input *= 2 {
		for i := range 16 {
			if i&input != 0 {
				terms[i] ^= terms[i^input]
			}
		}
	}

	// The last three correct that for 8 and 9, which it takes for 0 and 1.
	wrong := func(total, centre int) uint64 { return next(total, centre) ^ next(total-8, centre) }
	terms[16] = wrong(8, 0)
	terms[17] = wrong(8, 0) ^ wrong(8, 1)
	terms[18] = wrong(8, 1) ^ wrong(9, 1)

	rule := &Rule{isLife: birth == 1<<3 && survival == 1<<2|1<<3}
	for i, term := range terms {
		for lane := range rule.terms[i] {
			rule.terms[i][lane] = -term
		}
	}
	return rule
}
