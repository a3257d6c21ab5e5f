package rule

// Under a rule with B0, empty space comes alive. A universe then holds only the cells that differ from empty
// space, as Golly's does. Those follow rules without B0:
//
//   - If full space stays full, space is taken to be full from the start, and one rule serves.
//   - Otherwise space flashes: it is dead in even generations and alive in odd ones. Two rules take turns.

// Flashes reports whether empty space is alive in every other generation.
func (t Table) Flashes() bool { return t.Lives(0) && !t.Lives(Blocks-1) }

// Steps returns the rules, without B0, that lead on from an even generation and from an odd one.
func (t Table) Steps() [2]Table {
	step := func(spaceBefore, spaceAfter bool) Table {
		return tableOf(func(block int) bool {
			if spaceBefore {
				block ^= Blocks - 1
			}
			return t.Lives(block) != spaceAfter
		})
	}
	switch {
	case t.Flashes():
		return [2]Table{step(false, true), step(true, false)}
	case t.Lives(0):
		t = step(true, true)
	}
	return [2]Table{t, t}
}
