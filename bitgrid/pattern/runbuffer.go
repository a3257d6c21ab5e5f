package pattern

// A runBuffer collects runs that come in reading order, and gives them to a sink many
// at a time.
type runBuffer struct {
	to         *sink
	row, left  int64 // where cells begins
	room       int64 // how many of its bits are on the grid
	used, runs int64
	cells      [64]uint64
}

// draw makes a run alive, perhaps only at the next flush. One that is not on
// the grid fails at once, so that the error names its line.
func (p *runBuffer) draw(row, column, length int64) error {
	if row != p.row || column+length > p.left+p.room {
		if err := p.flush(); err != nil {
			return err
		}
		p.row, p.left, p.room = row, column, min(p.to.room(row, column), 64*int64(len(p.cells)))
		if length > p.room {
			return p.to.add(row, column, int(length))
		}
	}
	p.runs++
	at := uint64(column - p.left)
	p.used = int64(at) + length
	for left := uint64(length); left > 0; {
		n := min(left, 64-at%64)
		p.cells[at/64] |= ^uint64(0) >> ((64 - n) % 64) << (at % 64)
		at, left = at+n, left-n
	}
	return nil
}

func (p *runBuffer) flush() error {
	if p.used == 0 {
		return nil
	}
	cells := p.cells[:(p.used+63)/64]
	err := p.to.addRows(p.row, p.left, 1, int(p.used), cells)
	clear(cells)
	p.to.explain(p.runs, 0)
	p.used, p.runs = 0, 0
	return err
}
