package dense

import (
	"iter"
	"math/bits"

	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/space"
)

// These figures let a caller weigh this engine against another. Work is counted in
// the words of the windows of a pass.

// spanRows is what a span costs beyond its own rows: its halos, and half a window's
// rounding.
const spanRows = 2*passLength + 16

func (l *layout) work(groups, spans int) int64 {
	return int64(groups*group+spans*spanRows) * int64(l.words)
}

// Work returns the number of words in the windows of the last pass.
func (s *Store) Work() int64 { return s.work(s.schedule.work/s.words, s.schedule.spans) }

// ChangedCells returns about the area that the last pass changed, in cells, but for what has period 2. It counts whole parts, of a few rows and columns each.
func (s *Store) ChangedCells() int64 {
	parts := s.schedule.changedParts
	if s.schedule.length%2 != 0 { // and so every blinker has changed
		parts = min(parts, s.partsAfterTwo())
	}
	return int64(parts) * group * int64(s.words)
}

// partsAfterTwo estimates how many parts will differ two generations on, from one group of rows in each tile of the last pass.
func (s *Store) partsAfterTwo() (parts int) {
	s.takeWorkers(1)
	defer s.returnWorkers()
	for _, t := range s.schedule.computed {
		if rows := t.changed.rows & t.groups; rows != 0 {
			top := (rows.top() + rows.bottom()) / 2 / group * group
			top = (rows &^ groupsOf(0, top)).top()
			s.passWorkers[0].fetch(t, span{top, top + group}, 2)
			_, found := s.passWorkers[0].changesIn(2, 2)
			parts += found * rows.count()
		}
	}
	return parts
}

// Estimate returns the bytes and the work that the store would need for the cells of another
// engine. Each pair is a rectangle that has live cells, and the part of it that is awake. It stops once the bytes are above most.
func (s *Store) Estimate(parts iter.Seq2[space.Rect, space.Rect], most int64) (bytes, work int64) {
	alive, awakeRows := map[space.Place]bool{}, map[space.Place]groups{}
	for live, awake := range parts {
		for at := range s.PlacesIn(live) {
			alive[at] = true
		}
		if bytes = int64(len(alive)) * (s.pool.bufferBytes() + tileOverhead); bytes > most {
			break
		}
		for at := range s.PlacesIn(awake) {
			rect := s.RectOf(at)
			awakeRows[at] |= groupsOf(awake.Top-rect.Top-passLength/2, min(awake.Bottom()-rect.Top+passLength/2, rect.Rows))
		}
	}
	for _, rows := range awakeRows {
		work += s.work(rows.count(), rows.firsts().count())
	}
	return bytes, work
}

// Squares returns about how many squares of some side it takes to cover the live cells, or
// some number above most.
func (s *Store) Squares(side int, most int64) (squares int64) {
	across := max(side/s.words, 1)
	var rows [geometry.TileRows]uint64
	for _, t := range s.tiles {
		if squares > most {
			break
		}
		tileCells := s.view(t)
		for top := 0; top < t.rect.Rows; top += side {
			bottom := min(top+side, t.rect.Rows)
			var columns uint64
			for word := 0; word < s.words && t.live.rows&groupsOf(top, bottom) != 0; word++ {
				for _, cells := range tileCells.read(rows[:bottom-top], top, word, t.shape.masks[word]) {
					columns |= cells
				}
			}
			for ; columns != 0; squares++ {
				columns = columns >> bits.TrailingZeros64(columns) >> across
			}
		}
	}
	return squares
}
