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

// Band returns the cells that this process holds: without a [Cluster], all.
func (g *Grid) Band() Rect { return g.setup.Band.Rect }
