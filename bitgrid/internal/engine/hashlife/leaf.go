package hashlife

import (
	"unsafe"

	"lifeboard/bitgrid/internal/kernel"
)

// walls returns those of four leaves.
func (t *table) walls(q quarters) (rows, columns uint64) {
	nw, ne, sw, se := t.leafOf(q[0]), t.leafOf(q[1]), t.leafOf(q[2]), t.leafOf(q[3])
	return uint64(nw.wallRows|ne.wallRows) | uint64(sw.wallRows|se.wallRows)<<leafSide,
		uint64(nw.wallColumns|sw.wallColumns) | uint64(ne.wallColumns|se.wallColumns)<<leafSide
}

func (t *table) middleWalls(q quarters) (rows, columns uint32) {
	allRows, allColumns := t.walls(q)
	return uint32(allRows >> (leafSide / 2)), uint32(allColumns >> (leafSide / 2))
}

// stepBlock advances four leaves in the block.
func (w *worker) stepBlock(q quarters, generations int) (last, before *kernel.Cells) {
	cells, slots := w.block.Begin(2 * leafSide)
	nw, ne, sw, se := w.leafOf(q[0]), w.leafOf(q[1]), w.leafOf(q[2]), w.leafOf(q[3])
	for row := range leafSide {
		cells[slots[row]] = uint64(nw.rows[row]) | uint64(ne.rows[row])<<leafSide
		cells[slots[leafSide+row]] = uint64(sw.rows[row]) | uint64(se.rows[row])<<leafSide
	}
	rows, columns := w.walls(q)
	routines := w.rule.From(w.parity != 0)
	if rows|columns == 0 {
		return w.block.Step(generations, routines)
	}
	for row, slot := range slots {
		w.block.Mask(int(slot), ^columns&(rows>>row&1-1))
	}
	last, before = w.block.Step(generations, routines)
	for slot := range slots {
		w.block.Mask(slot, ^uint64(0))
	}
	return last, before
}

// computeLeaves finds the results of some nodes of baseLevel.
func (w *worker) computeLeaves(nodes []quarters, generations int, results []ref) {
	for i := range nodes {
		for _, quarter := range &nodes[i] {
			w.leafOf(quarter).prefetch()
		}
	}
	var hashes [batchSize]uint32
	for i, q := range nodes {
		l := &w.newLeaves[i]
		last, _ := w.stepBlock(q, generations)
		_, slots := w.block.Begin(2 * leafSide)
		l.wallRows, l.wallColumns = w.middleWalls(q)
		for row, slot := range slots[leafSide/2:][:leafSide] {
			l.rows[row] = uint32(last[slot] >> (leafSide / 2))
		}
		hashes[i] = l.hash()
		kernel.Prefetch(unsafe.Pointer(&w.leaves.index[w.leaves.place(hashes[i])]))
	}
	for _, hash := range hashes[:len(nodes)] {
		if r, _ := w.leaves.search(hash, w.leaves.place(hash)); r != 0 {
			w.leaves.at(r).prefetch()
		}
	}
	for i := range nodes {
		results[i] = w.findLeaf(&w.newLeaves[i], hashes[i])
	}
}

func (l *leaf) prefetch() {
	kernel.Prefetch(unsafe.Pointer(l))
	kernel.Prefetch(unsafe.Pointer(&l.rows[leafSide/2]))
	kernel.Prefetch(unsafe.Pointer(&l.wallColumns))
}

// middleLeaf returns the leaf where four meet.
func (w *worker) middleLeaf(q quarters) ref {
	const half = leafSide / 2
	var l leaf
	l.wallRows, l.wallColumns = w.middleWalls(q)
	nw, ne, sw, se := w.leafOf(q[0]), w.leafOf(q[1]), w.leafOf(q[2]), w.leafOf(q[3])
	for row := range half {
		l.rows[row], l.rows[half+row] = nw.rows[half+row]>>half|ne.rows[half+row]<<half, sw.rows[row]>>half|se.rows[row]<<half
	}
	return w.intern(&l)
}
