package hashlife

import (
	"fmt"
	"math"

	"lifeboard/bitgrid/internal/space"
)

// cellsLevel is that of the largest node that holds its cells itself.
const cellsLevel = 3

// Load replaces the cells with those of a list of nodes. After an error there are none.
func (s *Store) Load(nodes []space.Node) error {
	s.Clear()
	count := len(nodes)
	if count == 0 {
		return nil
	}
	if count >= math.MaxInt32 {
		return errManyNodes
	}
	l := listing(nodes)
	for number := range int32(count) {
		if err := l.check(number + 1); err != nil {
			return err
		}
	}
	root := int32(count)
	level := l[root-1].Level
	if level < baseLevel {
		b := space.NewBitmap(s.rect(level), nil)
		l.draw(root, 0, 0, func(row int, cells uint64) { b.Cells[row] |= cells })
		return s.checked(s.Write(b.Rect, b))
	}
	return s.checked(s.replace(func() tree {
		return s.padded(tree{l.build(&s.worker, root, make([]ref, count+1)), level}, s.leastLevel())
	}))
}

// checked clears the store if there is an error, or if the cells do not suit the universe.
func (s *Store) checked(err error) error {
	switch {
	case err != nil:
	case s.level > maxLevel:
		err = errTooFar
	case s.Population() >= mostCells:
		err = errTooMany
	case !s.Area.Contains(s.LiveBounds()):
		err = space.ErrOutside
	}
	if err != nil {
		s.Clear()
	}
	return err
}

// A listing is some nodes, which count from 1.
type listing []space.Node

func (l listing) check(number int32) error {
	const mostLevel = 127
	n := l[number-1]
	if n.Level < 1 || n.Level > mostLevel {
		return fmt.Errorf("a node of 2^%d cells a side is not possible", n.Level)
	}
	for _, quarter := range n.Quarters {
		if quarter < 0 || quarter >= number || quarter > 0 && l[quarter-1].Level != n.Level-1 {
			return fmt.Errorf("%d is not the number of an earlier node of level %d", quarter, n.Level-1)
		}
	}
	return nil
}

// draw gives the rows of a node of up to 64 cells a side, whose top left is at a cell.
func (l listing) draw(number int32, top, left int, add func(row int, cells uint64)) {
	if number == 0 {
		return
	}
	n := l[number-1]
	for row := 0; n.Level <= cellsLevel && row < 1<<n.Level; row++ {
		add(top+row, n.Cells>>(8*row)&(1<<(1<<n.Level)-1)<<left)
	}
	for i, quarter := range n.Quarters {
		l.draw(quarter, top+i/2<<(n.Level-1), left+i%2<<(n.Level-1), add)
	}
}

func (l listing) build(w *worker, number int32, built []ref) ref {
	const done = 1 // no ref is this, so it can stand for an empty square that has been built
	switch {
	case number == 0 || built[number] != 0 || w.halted():
	case l[number-1].Level == leafLevel:
		var cells leaf
		l.draw(number, 0, 0, func(row int, run uint64) { cells.rows[row] |= uint32(run) })
		built[number] = max(w.intern(&cells), done)
	default:
		q := l[number-1].Quarters
		built[number] = max(w.join(l.build(w, q[0], built), l.build(w, q[1], built), l.build(w, q[2], built), l.build(w, q[3], built)), done)
	}
	if built[number] == done {
		return 0
	}
	return built[number]
}
