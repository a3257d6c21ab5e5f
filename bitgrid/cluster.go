package bitgrid

// A Cluster is the processes that share a grid too large for one, as one of them
// sees it. If it fails, it must end them all.
//
// Every process makes a grid of the same size, edges and rule, and holds only
// its [Grid.Band] of rows. Edits elsewhere are ignored, and cells elsewhere read
// as dead. Advancing, [Grid.Population] and [Grid.Hash] are about the whole
// grid: every process must call them, in the same order.
type Cluster interface {
	Rank() int // of this process, from 0
	Size() int

	// Sum replaces each value with its sum over all processes, modulo 2⁶⁴.
	Sum(values []uint64)
	// Shift sends words to one process, and returns those that another sends in
	// the same call, valid until the next. Either rank may be -1 for none.
	Shift(words []uint64, to, from int) []uint64
}

// A band is the part of a grid that one process computes.
type band struct {
	rect         Rect
	above, below int // the ranks that hold the next bands, or -1
	outbox       []uint64
}

// newBand cuts a grid evenly into whole groups of rows. No band is thinner than a
// halo, which then comes from one neighbour; processes left over get no rows.
func newBand(c Config, whole Rect) band {
	if c.Cluster == nil {
		return band{rect: whole, above: -1, below: -1}
	}
	rank, bands := c.Cluster.Rank(), max(1, min(c.Cluster.Size(), c.Rows/PassLength))
	if rank >= bands {
		return band{above: -1, below: -1}
	}
	top := func(rank int) int { return int(int64(c.Rows/group)*int64(rank)/int64(bands)) * group }
	b := band{rect: Rect{top(rank), 0, top(rank+1) - top(rank), c.Columns}, above: rank - 1, below: rank + 1}
	if b.below == bands {
		b.rect.Rows, b.below = c.Rows-b.rect.Top, -1
	}
	if c.Edges == Torus && bands > 1 {
		b.above, b.below = (rank+bands-1)%bands, (rank+1)%bands
	}
	return b
}

// Band returns the cells that this process holds: without a [Cluster], all.
func (g *Grid) Band() Rect { return g.band.rect }

// rowsOf returns the groups of a tile that hold some rows of the grid.
func (t *tile) rowsOf(top, bottom int) groups {
	return groupsOf(max(top, t.rect.Top)-t.rect.Top, min(bottom, t.rect.Bottom())-t.rect.Top)
}

// sum adds values up over the cluster, if there is one.
func (g *Grid) sum(values []uint64) {
	if g.config.Cluster != nil {
		g.config.Cluster.Sum(values)
	}
}

// anywhere reports whether something is so in any process.
func (g *Grid) anywhere(so bool) bool {
	if g.config.Cluster == nil {
		return so
	}
	count := []uint64{0}
	if so {
		count[0] = 1
	}
	g.sum(count)
	return count[0] > 0
}

// exchangeHalos brings up to date the rows within a pass of the band. They are
// kept in the tiles like any others, but are never computed. Only groups that
// have changed travel, so borders that are empty or settled cost nothing.
func (g *Grid) exchangeHalos() error {
	b := &g.band
	if b.above < 0 && b.below < 0 {
		return nil
	}
	for _, way := range [2]struct{ top, to, from int }{{b.rect.Top, b.above, b.below}, {b.rect.Bottom() - PassLength, b.below, b.above}} {
		b.outbox = b.outbox[:0]
		for _, t := range g.stirred {
			for s := range (t.changed.rows & t.rowsOf(way.top, way.top+PassLength)).spans() {
				b.outbox = append(b.outbox, uint64(t.rect.Top+s.top), uint64(t.rect.Left), uint64(s.rows()))
				for word := range g.words {
					b.outbox = append(b.outbox, g.cellsOf(t)[word*g.pitch:][s.top:s.bottom]...)
				}
			}
		}
		if err := g.takeHalo(g.config.Cluster.Shift(b.outbox, way.to, way.from)); err != nil {
			return err
		}
	}
	return nil
}

// takeHalo stores spans of tiles, each after its first row and column and its height.
func (g *Grid) takeHalo(inbox []uint64) error {
	for len(inbox) > 0 {
		row, column, rows := int(inbox[0]), int(inbox[1]), int(inbox[2])
		t, err := g.editable(row, column, true)
		if err != nil {
			return err
		}
		top := row - t.rect.Top
		t.live, inbox = t.live.without(groupsOf(top, top+rows)), inbox[3:]
		var changed, live [PassLength + group]uint64
		for word := range g.words {
			stored := t.cells[word*g.pitch+top:][:rows]
			for i, cells := range inbox[:rows] {
				changed[i], live[i], stored[i] = changed[i]|(cells^stored[i]), live[i]|cells, cells
			}
			inbox = inbox[rows:]
		}
		for i := range rows {
			g.noteEdit(t, top+i, changed[i], live[i])
		}
	}
	return nil
}
