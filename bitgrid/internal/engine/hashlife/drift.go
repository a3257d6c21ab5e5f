package hashlife

import (
	"math/bits"
	"sync/atomic"
)

// A node drifts if, four generations on, all the cells that it determines are as they were but moved by one step: as gliders
// that all fly one way do, or with no move, as still lifes and blinkers do. It then goes on drifting in all that
// it determines, because the rule is the same everywhere. So its live cells keep to their diagonals.

// drifts are a set of moves.
type drifts uint8

const (
	northWest drifts = 1 << iota
	northEast
	southWest
	southEast
	inPlace
	anyDrift = 1<<iota - 1
)

const driftPeriod = 4

// moves are the rows and columns of each drift.
var moves = [...][2]int{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}, {0, 0}}

// lanes say which diagonals have live cells. Each bit stands for laneWidth diagonals, and for all that lie a multiple of 32 such lanes from them.
// The first are numbered by column less row, and the second by column plus row.
type lanes [2]uint32

const laneWidth = 8

// keeping are the drifts that keep to each kind of diagonals.
var keeping = [2]drifts{northWest | southEast | inPlace, northEast | southWest | inPlace}

func (l *lanes) add(other lanes, row, column int) {
	l[0] |= bits.RotateLeft32(other[0], (column-row)/laneWidth%32)
	l[1] |= bits.RotateLeft32(other[1], (column+row)/laneWidth%32)
}

// areApart reports whether two nodes of one place can be advanced each on its own.
//
// Between drifts, a live cell is within three rows and columns of an earlier one, and so within six diagonals. Cells
// have a neighbour in common only within four. So 17 diagonals between the nodes' cells are enough, which two empty lanes ensure.
func (w *worker) areApart(a, b ref, level int) bool {
	ourDrifts, ours := w.driftsOf(a, level)
	if ourDrifts == 0 {
		return false
	}
	theirDrifts, theirs := w.driftsOf(b, level)
	for i, near := range ours {
		for range 2 {
			near |= bits.RotateLeft32(near, 1) | bits.RotateLeft32(near, -1)
		}
		if ourDrifts&keeping[i] != 0 && theirDrifts&keeping[i] != 0 && near&theirs[i] == 0 {
			return true
		}
	}
	return false
}

// driftsOf returns the ways in which a node drifts and, if there is any, its lanes.
func (w *worker) driftsOf(r ref, level int) (found drifts, l lanes) {
	if r == 0 {
		return anyDrift, l
	}
	n := w.nodes.at(r)
	if m := n.memo.load(); m&driftsKnown != 0 {
		word := atomic.LoadUint64(&n.lanes)
		return drifts(m>>driftsShift) & anyDrift, lanes{uint32(word), uint32(word >> 32)}
	}
	if level == baseLevel {
		found, l = w.driftsOfLeaves(n.quarters)
	} else {
		found, l = w.driftsOfParts(n.quarters, level)
	}
	if w.halted() {
		return 0, l
	}
	n = w.nodes.at(r) // which may have moved
	atomic.StoreUint64(&n.lanes, uint64(l[0])|uint64(l[1])<<32)
	atomic.OrUint64(n.memo.word(), uint64(driftsKnown|memo(found)<<driftsShift))
	return found, l
}

func (w *worker) driftsOfParts(q quarters, level int) (found drifts, l lanes) {
	found = anyDrift
	for i := 0; i < 4 && found != 0; i++ {
		its, itsLanes := w.driftsOf(q[i], level-1)
		found &= its
		l.add(itsLanes, i/2<<min(level-1, 16), i%2<<min(level-1, 16))
	}
	if found == 0 {
		return 0, l
	}
	var between [5]ref
	fours := w.five(q)
	w.joinAll(fours[:], between[:])
	for i := 0; i < 5 && found != 0; i++ {
		its, _ := w.driftsOf(between[i], level-1)
		found &= its
	}
	return found, l
}

// A square is the rows of four leaves.
type square [2 * leafSide]uint64

// moved returns a row of a square whose cells have moved.
func (s *square) moved(row int, by [2]int) uint64 {
	if row -= by[0]; row < 0 || row >= len(s) {
		return 0
	}
	return s[row] << max(by[1], 0) >> max(-by[1], 0)
}

// beforeAndAfter returns four leaves, and what they are one drift later. The outer rows and columns of that are wrong.
func (w *worker) beforeAndAfter(q quarters) (before, after square) {
	last, _ := w.stepBlock(q, driftPeriod)
	_, slots := w.block.Begin(len(after))
	for i, quarter := range q {
		for row, cells := range &w.leafOf(quarter).rows {
			before[i/2*leafSide+row] |= uint64(cells) << (i % 2 * leafSide)
		}
	}
	for row := range after {
		after[row] = last[slots[row]]
	}
	return before, after
}

// unlikeDrift returns the known cells that are not what a move would have made them.
func unlikeDrift(before, after *square, move [2]int) (unlike square) {
	const known = 1<<(64-driftPeriod) - 1<<driftPeriod
	for row := driftPeriod; row < len(after)-driftPeriod; row++ {
		unlike[row] = (after[row] ^ before.moved(row, move)) & known
	}
	return unlike
}

func (w *worker) driftsOfLeaves(q quarters) (found drifts, l lanes) {
	before, after := w.beforeAndAfter(q)
	for i, move := range moves {
		if unlikeDrift(&before, &after, move) == (square{}) {
			found |= 1 << i
		}
	}
	for row := 0; row < len(before) && found != 0; row++ {
		for cells := before[row]; cells != 0; cells &= cells - 1 {
			column := bits.TrailingZeros64(cells)
			l[0] |= 1 << (uint8(column-row) / laneWidth)
			l[1] |= 1 << (uint8(column+row) / laneWidth)
		}
	}
	return found, l
}
