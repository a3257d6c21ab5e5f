package hashlife

import (
	"math/bits"

	"lifeboard/bitgrid/internal/engine/store"
)

// Distance implements [store.Store].
func (s *Store) Distance(other store.Store) int64 {
	if o, isTree := other.(*Store); isTree {
		return distance(s.table, s.tree, o.table, o.tree)
	}
	return store.Distance(other, s, s.Area)
}

// distance counts the cells that differ in two trees with the same middle.
func distance(larger *table, a tree, smaller *table, b tree) int64 {
	if a.level < b.level {
		return distance(smaller, b, larger, a)
	}
	known := map[[2]ref]int64{}
	var common func(a, b quarters) int64
	common = func(ours, theirs quarters) (count int64) {
		for i := range ours {
			switch pair := [2]ref{ours[i], theirs[i]}; {
			case pair[0]&pair[1]&hasLive == 0:
			case pair[0]&isLeaf != 0:
				for row, cells := range &larger.leafOf(pair[0]).rows {
					count += int64(bits.OnesCount32(cells & smaller.leafOf(pair[1]).rows[row]))
				}
			default:
				if _, ok := known[pair]; !ok {
					known[pair] = common(larger.quartersOf(pair[0]), smaller.quartersOf(pair[1]))
				}
				count += known[pair]
			}
		}
		return count
	}
	middle := larger.quartersOf(a.root)
	for range a.level - b.level {
		middle = larger.inner(middle)
	}
	both := common(middle, smaller.quartersOf(b.root))
	return larger.newMeasurer().of(a.root, a.level).population - both + (smaller.newMeasurer().of(b.root, b.level).population - both)
}
