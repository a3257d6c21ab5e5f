package dense

import (
	"unsafe"

	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/collective"
)

// A haloExchange keeps the rows within the longest pass of a process's band up to date. They are the
// saved rows of one more row of tiles at each end, which have no buffers and are never computed. Only
// tiles that have changed there send theirs, so borders that are empty or settled cost nothing.
type haloExchange struct {
	band   collective.Band
	outbox []uint64
}

const savedBytes = int64(unsafe.Sizeof(savedRows{}))

func (c *haloExchange) exchange(s *storage) {
	b := &c.band
	if b.Above < 0 && b.Below < 0 {
		return
	}
	for end, ranks := range [2]struct{ to, from int }{upper: {b.Above, b.Below}, lower: {b.Below, b.Above}} {
		c.outbox = s.packChanges(c.outbox[:0], end)
		s.unpackChanges(b.Shift(c.outbox, ranks.to, ranks.from), end)
	}
}

// packChanges appends the rows at an end of the band, for each tile that has changed there, after the tile's column.
func (s *storage) packChanges(outbox []uint64, end int) []uint64 {
	var rows [longPass]uint64
	for _, t := range s.changedTiles {
		if t.Row == end*(s.Down-1) && t.changed.rows&t.end(end, s.deepest) != 0 {
			outbox = append(outbox, uint64(t.Column))
			cells := s.view(t)
			for word, mask := range t.shape.masks {
				outbox = append(outbox, cells.read(rows[:s.deepest], end*(t.rect.Rows-s.deepest), word, mask)...)
			}
		}
	}
	return outbox
}

// unpackChanges stores what another process has packed at an end of its band.
func (s *storage) unpackChanges(inbox []uint64, end int) {
	for size := 1 + s.words*s.deepest; len(inbox) > 0; inbox = inbox[size:] {
		t := s.tileAt(space.Place{Row: [2]int{upper: s.Down, lower: -1}[end], Column: int(inbox[0])})
		s.markChanged(t, everywhere(groupsOf(0, s.deepest)))
		if s.dropSaved(t); !space.HasLive(inbox[1:size]) {
			continue
		}
		s.pool.budget.Overdraw(savedBytes)
		t.saved[end], t.live = savedPool.Get().(*savedRows), t.changed
		for word := range s.words {
			copy(t.saved[end][word*longPass:][:s.deepest], inbox[1+word*s.deepest:])
		}
	}
}

// dropSaved forgets any rows of another process that a tile holds.
func (s *storage) dropSaved(t *tile) {
	for end, saved := range t.saved {
		if saved != nil {
			savedPool.Put(saved)
			s.pool.budget.Release(savedBytes)
			t.saved[end], t.live = nil, marks{}
		}
	}
}
