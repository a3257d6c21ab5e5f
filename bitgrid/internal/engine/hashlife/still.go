package hashlife

// isStill reports whether no cell that a node determines changes in the next generation.
func (w *worker) isStill(r ref, level int) bool {
	if r&hasLive == 0 || w.nodes.at(r).memo&still != 0 {
		return !w.halted()
	}
	q := w.quartersOf(r)
	if level == baseLevel {
		const inner = 1<<63 - 2 // the columns whose neighbours are all known
		last, before := w.stepBlock(q, 1)
		_, slots := w.block.Begin(2 * leafSide)
		for _, slot := range slots[1 : len(slots)-1] {
			if (last[slot]^before[slot])&inner != 0 {
				return false
			}
		}
	} else {
		var between [5]ref
		fours := w.five(q)
		w.joinAll(fours[:], between[:])
		parts := nine(q, between)
		for _, part := range parts {
			if !w.isStill(part, level-1) {
				w.inProgress = append(w.inProgress, parts[:]...)
				return false
			}
		}
	}
	w.nodes.at(r).memo |= still
	w.checkClock(1)
	return !w.halted()
}
