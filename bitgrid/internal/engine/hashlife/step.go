package hashlife

import (
	"errors"
	"time"

	"lifeboard/bitgrid/internal/kernel"
)

// errTime says that a call of Advance has used its time. What it has found stays in the table, so it
// soon gets back to where it was.
var errTime = errors.New("time is up")

// A stepper advances the squares of a table.
type stepper struct {
	table
	rule   *kernel.Rule
	kernel *kernel.Kernel
	block  *kernel.Block

	deadline   time.Time
	work       uint8
	inProgress []ref // the squares that a halted jump was working on
}

// grid is the sixteen quarters of the quarters of a node.
type grid [4][4]ref

func (t *table) gridOf(q quarters) (g grid) {
	for i, quarter := range q {
		part, row, column := t.quartersOf(quarter), i&2, i&1*2
		g[row][column], g[row][column+1], g[row+1][column], g[row+1][column+1] = part[0], part[1], part[2], part[3]
	}
	return g
}

// nine returns the squares of half a node's side that overlap each other by half.
func (t *table) nine(q quarters) [9]ref {
	g := t.gridOf(q)
	at := func(row, column int) ref {
		return t.join(g[row][column], g[row][column+1], g[row+1][column], g[row+1][column+1])
	}
	return [9]ref{q[0], at(0, 1), q[1], at(1, 0), at(1, 1), at(1, 2), q[2], at(2, 1), q[3]}
}

// advance returns the middle half of a node, 2^step generations on or as many as the node determines.
func (s *stepper) advance(r ref, level, step int) ref {
	if r == 0 || s.halt != nil {
		return 0
	}
	step = min(step, level-2)
	n := s.nodes.at(r.index())
	if int(n.step) == step+1 {
		return n.result
	}
	var result ref
	if level == baseLevel {
		last, _ := s.stepBlock(n.quarters, 1<<step)
		result = s.middleOfBlock(n.quarters, last)
	} else {
		result = s.advanceParts(n.quarters, level, step)
	}
	if s.halt != nil {
		return 0
	}
	n = s.nodes.at(r.index()) // which may have moved
	n.result, n.step = result, uint8(step+1)
	s.checkClock()
	return result
}

// checkClock halts the work now and then if its time is up.
func (s *stepper) checkClock() {
	s.work++
	if s.work == 0 && time.Now().After(s.deadline) {
		s.halt = errTime
	}
}

// advanceParts takes nine overlapping parts forward, and then four that their results make up.
func (s *stepper) advanceParts(q quarters, level, step int) ref {
	parts := s.nine(q)
	var results [9]ref
	for i, part := range parts {
		results[i] = s.advance(part, level-1, step)
	}
	var middles, four quarters
	for i, at := range [4]int{0, 1, 3, 4} {
		around := quarters{results[at], results[at+1], results[at+3], results[at+4]}
		if step < level-2 {
			four[i] = s.middle(around)
		} else {
			middles[i] = s.join(around[0], around[1], around[2], around[3])
		}
	}
	for i := 0; i < 4 && step == level-2; i++ {
		four[i] = s.advance(middles[i], level-1, step)
	}
	result := s.join(four[0], four[1], four[2], four[3])
	if s.halt != nil {
		s.inProgress = append(append(append(s.inProgress, parts[:]...), middles[:]...), four[:]...)
	}
	return result
}

// middle returns the square where four meet, of their size.
func (t *table) middle(q quarters) ref {
	if (q[0]|q[1]|q[2]|q[3])&isLeaf == 0 {
		return t.join(t.quartersOf(q[0])[3], t.quartersOf(q[1])[2], t.quartersOf(q[2])[1], t.quartersOf(q[3])[0])
	}
	const half = leafSide / 2
	l := t.middleWalls(q)
	nw, ne, sw, se := t.leafOf(q[0]), t.leafOf(q[1]), t.leafOf(q[2]), t.leafOf(q[3])
	for row := range half {
		l.rows[row], l.rows[half+row] = nw.rows[half+row]>>half|ne.rows[half+row]<<half, sw.rows[row]>>half|se.rows[row]<<half
	}
	return t.intern(&l)
}

// walls returns those of four leaves.
func (t *table) walls(q quarters) (rows, columns uint64) {
	nw, ne, sw, se := t.leafOf(q[0]), t.leafOf(q[1]), t.leafOf(q[2]), t.leafOf(q[3])
	return uint64(nw.wallRows|ne.wallRows) | uint64(sw.wallRows|se.wallRows)<<leafSide,
		uint64(nw.wallColumns|sw.wallColumns) | uint64(ne.wallColumns|se.wallColumns)<<leafSide
}

func (t *table) middleWalls(q quarters) leaf {
	rows, columns := t.walls(q)
	return leaf{wallRows: uint32(rows >> (leafSide / 2)), wallColumns: uint32(columns >> (leafSide / 2))}
}

// stepBlock advances four leaves in the block.
func (s *stepper) stepBlock(q quarters, generations int) (last, before *kernel.Cells) {
	if s.block == nil {
		s.block = s.kernel.NewBlock(2*leafSide, false)
	}
	cells, slots := s.block.Begin(2 * leafSide)
	nw, ne, sw, se := s.leafOf(q[0]), s.leafOf(q[1]), s.leafOf(q[2]), s.leafOf(q[3])
	for row := range leafSide {
		cells[slots[row]] = uint64(nw.rows[row]) | uint64(ne.rows[row])<<leafSide
		cells[slots[leafSide+row]] = uint64(sw.rows[row]) | uint64(se.rows[row])<<leafSide
	}
	rows, columns := s.walls(q)
	if rows|columns == 0 {
		return s.block.Step(generations, s.rule)
	}
	for row, slot := range slots {
		s.block.Mask(int(slot), ^columns&(rows>>row&1-1))
	}
	last, before = s.block.Step(generations, s.rule)
	for slot := range slots {
		s.block.Mask(slot, ^uint64(0))
	}
	return last, before
}

func (s *stepper) middleOfBlock(q quarters, cells *kernel.Cells) ref {
	l := s.middleWalls(q)
	_, slots := s.block.Begin(2 * leafSide)
	for row, slot := range slots[leafSide/2:][:leafSide] {
		l.rows[row] = uint32(cells[slot] >> (leafSide / 2))
	}
	return s.intern(&l)
}

// isStill reports whether no cell that a node determines changes in the next generation.
func (s *stepper) isStill(r ref, level int) bool {
	if r&hasLive == 0 || s.nodes.at(r.index()).still {
		return s.halt == nil
	}
	q := s.quartersOf(r)
	if level == baseLevel {
		const inner = 1<<63 - 2 // the columns whose neighbours are all known
		last, before := s.stepBlock(q, 1)
		_, slots := s.block.Begin(2 * leafSide)
		for _, slot := range slots[1 : len(slots)-1] {
			if (last[slot]^before[slot])&inner != 0 {
				return false
			}
		}
	} else {
		parts := s.nine(q)
		for _, part := range parts {
			if !s.isStill(part, level-1) {
				s.inProgress = append(s.inProgress, parts[:]...)
				return false
			}
		}
	}
	s.nodes.at(r.index()).still = true
	s.checkClock()
	return s.halt == nil
}
