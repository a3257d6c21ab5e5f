package dense

import "lifeboard/bitgrid/internal/sys/collective"

// A haloExchange keeps the rows within the longest pass of a process's band up to date. They are
// kept in the tiles like any others, but are never computed. Only groups that
// have changed travel, so borders that are empty or settled cost nothing.
type haloExchange struct {
	band   collective.Band
	outbox []uint64
}

func (c *haloExchange) exchange(s *storage) error {
	b := &c.band
	if b.Above < 0 && b.Below < 0 {
		return nil
	}
	for _, way := range [2]struct{ top, to, from int }{{b.Top, b.Above, b.Below}, {b.Bottom() - s.deepest, b.Below, b.Above}} {
		c.outbox = s.packChanges(c.outbox[:0], way.top, way.top+s.deepest)
		if err := s.unpackChanges(b.Shift(c.outbox, way.to, way.from)); err != nil {
			return err
		}
	}
	return nil
}

// packChanges appends the spans that have changed in some rows, each after its
// first row and column and its height.
func (s *storage) packChanges(outbox []uint64, top, bottom int) []uint64 {
	for _, t := range s.changedTiles {
		for rows := range (t.changed.rows & t.rowsOf(top, bottom)).spans() {
			outbox = append(outbox, uint64(t.rect.Top+rows.top), uint64(t.rect.Left), uint64(rows.rows()))
			for word := range s.words {
				outbox = append(outbox, s.wordOf(t.view(), word)[rows.top:rows.bottom]...)
			}
		}
	}
	return outbox
}

// unpackChanges stores what another process has packed.
func (s *storage) unpackChanges(inbox []uint64) error {
	for len(inbox) > 0 {
		row, column, rows := int(inbox[0]), int(inbox[1]), int(inbox[2])
		t, err := s.editable(row, column, true)
		if err != nil {
			return err
		}
		top := row - t.rect.Top
		t.live, inbox = t.live.without(groupsOf(top, top+rows)), inbox[3:]
		var changed, live [longPass + 2*group]uint64
		for word := range s.words {
			stored := s.wordOf(t.cells, word)[top:][:rows]
			for i, cells := range inbox[:rows] {
				changed[i], live[i], stored[i] = changed[i]|(cells^stored[i]), live[i]|cells, cells
			}
			inbox = inbox[rows:]
		}
		for i := range rows {
			s.noteEdit(t, top+i, changed[i], live[i])
		}
	}
	return nil
}
