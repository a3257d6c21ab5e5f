package dense

import (
	"sync"

	"lifeboard/bitgrid/internal/kernel"
)

// A pass overwrites each tile in place, yet its neighbours need its outer cells as they were. Only those are copied.
//
//  1. Of two tiles side by side, the first to be advanced fills the margins of both.
//  2. A tile reads the rows of its halo from the three tiles above it and the three below. A tile that
//     is advanced before all have done so saves its outer rows for them.
//
// Interleaved tiles fill their margins for the next pass, once both have been advanced and are in the
// cache. So the rows of the tile above or below come with their margins, and it is the only one to read.

// The ends of a tile.
const (
	upper = iota
	lower
)

// sharing is what a tile keeps for its neighbours' halos.
type sharing struct {
	mu         sync.Mutex // held to use its buffer or these fields, until its own advance begins
	eastFilled int64      // the pass for which the margins between it and the tile east of it are filled
	advanced   int64      // the last pass that has advanced it, while it was interleaved
	readers    [2]int8    // of each end, that have yet to read it
	saved      [2]*savedRows
}

// savedRows are those at one end of a tile, in reading order. They are few and short-lived, so the
// budget is charged only for those of another process.
type savedRows [maxWords * longPass]uint64

var savedPool = sync.Pool{New: func() any { return new(savedRows) }}

// end returns the rows within some depth of an end of a tile.
func (t *tile) end(end, depth int) groups {
	top := end * (t.rect.Rows - depth)
	return groupsOf(top, top+depth) & t.groups
}

// endView returns the view of the rows that a tile has saved.
func (s *storage) endView(t *tile, end int) view {
	return inReadingOrder(t.saved[end][:], longPass, -end*(t.rect.Rows-s.deepest))
}

// sources returns which of the three tiles beyond an end of a tile its halo is read from.
func (s *storage) sources(t *tile, end int) (first, last int) {
	if other := t.near[2*end][1]; s.marginsFilled && other != nil && other.groups != 0 {
		return 1, 1
	}
	return 0, 2
}

// readsItself reports whether a tile is its own only source in a pass, as it is above and below
// itself and all awake. It then reads its rows before it overwrites any.
func (t *tile) readsItself() bool { return t.near[0][1] == t && t.awake == t.groups }

// countReaders readies the halos of a pass.
func (s *storage) countReaders(awake []*tile, depth int) {
	// Margins that are filled ahead get the number between two passes. So if an edit spoils them, the next pass fills them again.
	s.passNumber += 2
	for _, t := range awake {
		for end := range t.saved {
			first, last := s.sources(t, end)
			for _, other := range t.near[2*end][first : last+1] {
				if other != nil && other.awake != 0 && t.awake&t.end(end, depth) != 0 && !t.readsItself() {
					other.readers[1-end]++
				}
			}
		}
	}
}

// release readies an awake tile to be overwritten.
func (s *storage) release(t *tile, depth int) {
	if !s.marginsFilled {
		s.fillMargins(t, s.passNumber)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for end, readers := range t.readers {
		if readers > 0 && t.awake&t.end(end, depth) != 0 {
			t.saved[end] = savedPool.Get().(*savedRows)
			from, to, top := s.view(t), s.endView(t, end), end*(t.rect.Rows-depth)
			to.copyRows(top, top+depth, &from, 0, s.words)
		}
	}
}

// fillMarginsAhead fills those of the next pass, beside each neighbour that has been advanced too.
func (s *storage) fillMarginsAhead(t *tile) {
	t.mu.Lock()
	t.advanced = s.passNumber
	t.mu.Unlock()
	s.fillMargins(t, s.passNumber+1)
}

// fillMargins fills the margins on both sides of a tile, for a pass.
func (s *storage) fillMargins(t *tile, pass int64) {
	if s.margin > 0 && !t.walls[1][0] {
		s.fillBetween(t.near[1][0], t, pass)
	}
	if s.margin > 0 && !t.walls[1][2] {
		s.fillBetween(t, t.near[1][2], pass)
	}
}

// fillBetween fills the margins between two tiles side by side, of which one may be missing, unless that has been done.
func (s *storage) fillBetween(west, east *tile, pass int64) {
	first, second := west, east // to be locked
	if first == nil || second != nil && second.Column < first.Column {
		first, second = second, first
	}
	first.mu.Lock()
	defer first.mu.Unlock()
	if second != nil && second != first {
		second.mu.Lock()
		defer second.mu.Unlock()
	}
	// Margins are filled ahead only while tiles are interleaved, and then no tile is missing.
	if pass > s.passNumber && min(west.advanced, east.advanced) < s.passNumber {
		return
	}
	if west != nil && west.awake != 0 {
		if west.eastFilled >= pass {
			return
		}
		west.eastFilled = pass
		s.fillMargin(west, east, west.shape.fromEast)
	}
	if east != nil && east.awake != 0 {
		s.fillMargin(east, west, east.movesFrom(west, 0))
	}
}

// fillMargin makes some moves in the awake rows of a tile, and those near them.
func (s *storage) fillMargin(t, neighbour *tile, moves []kernel.Move) {
	to, from := s.view(t), s.view(neighbour)
	if s.interleaved {
		s.kernel.Copy(to.Cells, to.Pitch, from.Cells, from.Pitch, roundUp(to.rows(), lineWords), moves)
		return
	}
	for rows := range (t.awake.spread() & t.groups).spans() {
		top, n := s.above+rows.top, min(rows.bottom, roundUp(t.rect.Rows, lineWords))-rows.top
		s.kernel.Copy(to.Cells[top:], to.Pitch, from.Cells[top:], from.Pitch, n, moves)
	}
}

// movesFrom returns the moves to a tile from a neighbour in column j of those around it, which may be missing.
func (t *tile) movesFrom(neighbour *tile, j int) []kernel.Move {
	switch {
	case j == 1:
		return t.shape.own
	case j == 2:
		return t.shape.fromEast
	case neighbour == nil:
		return t.shape.toEast
	}
	return neighbour.shape.toEast
}

// copyBeyond copies the rows of a halo that lie beyond an end of a tile, from top to just above bottom. A pass counts as one of their readers.
func (s *storage) copyBeyond(to *view, t *tile, end, top, bottom int, inPass bool) {
	if inPass && t.readsItself() {
		to.copyRows(top, bottom, new(s.view(t)), (1-2*end)*t.rect.Rows, s.words)
		return
	}
	first, last := s.sources(t, end)
	for j := first; j <= last; j++ {
		other := t.near[2*end][j]
		if other == nil {
			if !t.walls[2*end][j] {
				to.moveRows(top, bottom, &dead, 0, t.movesFrom(nil, j))
			}
			continue
		}
		other.mu.Lock()
		from, offset := s.view(other), -t.rect.Rows
		if end == upper {
			offset = other.rect.Rows
		}
		saved := other.saved[1-end]
		if saved != nil {
			from = s.endView(other, 1-end)
		}
		if first == last {
			to.copyRows(top, bottom, &from, offset, s.words)
		} else {
			to.moveRows(top, bottom, &from, offset, t.movesFrom(other, j))
		}
		if inPass && other.awake != 0 {
			if other.readers[1-end]--; other.readers[1-end] == 0 && saved != nil {
				savedPool.Put(saved)
				other.saved[1-end] = nil
			}
		}
		other.mu.Unlock()
	}
}
