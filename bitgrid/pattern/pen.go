package pattern

import "lifeboard/bitgrid"

// A pen collects runs that come in reading order, and puts them on a canvas many
// at a time.
type pen struct {
	canvas    *canvas
	row, left int64 // where cells begins
	room      int64 // how many of its bits are on the grid
	used      int64
	cells     [64]uint64
}

// draw brings a run to life, perhaps only at the next flush. One that is not on
// the grid fails at once, so that the error names its line.
func (p *pen) draw(row, column, length int64) error {
	if row != p.row || column+length > p.left+p.room {
		if err := p.flush(); err != nil {
			return err
		}
		if p.moveTo(row, column); length > p.room {
			return p.canvas.add(row, column, int(length))
		}
	}
	p.canvas.runs++
	at := uint64(column - p.left)
	p.used = int64(at) + length
	for left := uint64(length); left > 0; {
		n := min(left, 64-at%64)
		p.cells[at/64] |= ^uint64(0) >> ((64 - n) % 64) << (at % 64)
		at, left = at+n, left-n
	}
	return nil
}

func (p *pen) moveTo(row, column int64) {
	p.row, p.left, p.room = row, column, 64*int64(len(p.cells))
	switch first, err := p.canvas.place(row, column, 1, 1); {
	case err != nil:
		p.room = 0
	case p.canvas.Grid.Config().Edges == bitgrid.Open:
	case p.canvas.Grid.Bounds().Contains(first):
		p.room = min(p.room, int64(p.canvas.Grid.Bounds().Right()-first.Left))
	default:
		p.room = 0
	}
}

func (p *pen) flush() error {
	if p.used == 0 {
		return nil
	}
	cells := p.cells[:(p.used+63)/64]
	err := p.canvas.addRows(p.row, p.left, 1, int(p.used), cells)
	clear(cells)
	p.used = 0
	return err
}
