package pattern

import "lifeboard/bitgrid/internal/space"

const bufferWords = 64

// A runBuffer collects runs that come in reading order, and gives them to a sink many
// at a time.
type runBuffer struct {
	to         *sink
	row, left  int64 // where cells begins
	room       int64 // how many of its bits are on the grid
	used, runs int64
	cells      [bufferWords + 1]uint64 // the last takes an overrun
}

// draw makes a run alive, perhaps only at the next flush. One that is not on
// the grid fails at once, so that the error names its line.
func (p *runBuffer) draw(row, column, length int64) error {
	if row != p.row || column+length > p.left+p.room {
		if err := p.flush(); err != nil {
			return err
		}
		p.row, p.left, p.room = row, column, min(p.to.room(row, column), 64*bufferWords)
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

// drawShortRuns goes on from the run that was just drawn, through RLE of "b" and "o" with counts of one
// digit, as far as those fit. It returns how many bytes it has read, and how many cells they are. In a
// soup, both the tag and whether it has a count are unpredictable, so it branches on neither.
func (p *runBuffer) drawShortRuns(text []byte) (read int, cells int64) {
	at, runs := uint64(p.used), uint64(0)
	for end := uint64(max(p.room-9, 0)); at > 0 && at < end && read+1 < len(text); {
		first := uint64(text[read])
		counted := ^first >> 6 & 1 // digits are below 64, and letters above
		length, tag := 1+counted*(first-'1'), text[read+int(counted)]
		alive := uint64(tag & 1)
		if length-1 > 8 || tag != 'b'+byte(alive)*('o'-'b') {
			break
		}
		run := alive<<(length&63) - alive
		p.cells[at/64%bufferWords] |= run << (at % 64)
		p.cells[at/64%bufferWords+1] |= run >> 1 >> (63 - at%64)
		at, runs, read = at+length, runs+alive, read+1+int(counted)
	}
	cells, p.used, p.runs = int64(at)-p.used, int64(at), p.runs+int64(runs)
	return read, cells
}

func (p *runBuffer) flush() error {
	if p.used == 0 {
		return nil
	}
	cells := p.cells[:space.WordsFor(int(p.used))]
	err := p.to.addRows(p.row, p.left, 1, int(p.used), cells)
	clear(cells)
	p.to.explain(p.runs, 0)
	p.used, p.runs = 0, 0
	return err
}
