package hashlife

// Two streams of gliders that pass each other make new squares all the time, as each glider meets each of the other
// stream. Each stream alone makes few. So the live cells can be split into two trees, one of the gliders that fly north and one of all
// else. This is the idea of Adam P. Goucher's StreamLife.
//
// A pair is a square of each tree at the same place. It is a node of the table, whose result is another pair.
//
//  1. If the two squares cannot meet, each is advanced on its own. See drift.go.
//  2. Otherwise the result comes from smaller pairs, in the same three rounds as that of any node.
//  3. The smallest pairs are advanced as one square, and the result is split anew. Any split gives the right cells.

// pairMark is the third quarter of a pair. It is no square.
const pairMark ref = 1

func pairOf(rest, northbound ref) quarters {
	if rest|northbound == 0 {
		return quarters{}
	}
	return quarters{rest, northbound, pairMark}
}

// jumpInPairs advances the cells within a root of some level. It returns that root, the result, and the two trees that the result is made of.
func (s *Store) jumpInPairs(level, step int) (room, after tree, split [2]tree) {
	if split = s.split; split == [2]tree{} {
		split = [2]tree{s.tree, {0, s.level}}
	}
	q := pairOf(s.padded(split[0], level).root, s.padded(split[1], level).root)
	room = tree{s.join(q[0], q[1], q[2], q[3]), level}
	if result := s.advanceTogether(room, step, (*worker).advancePairs); !s.halted() {
		q = s.quartersOf(result)
		split = [2]tree{s.trimmed(tree{q[0], level - 1}), s.trimmed(tree{q[1], level - 1})}
		after = s.trimmed(tree{s.union(q[0], q[1], map[[2]ref]ref{}), level - 1})
	}
	return room, after, split
}

// A pairBatch is the batch of a level's pairs. The squares of one pair lie side by side in its own lists.
type pairBatch struct {
	batch
	halves       [2 * batchSize]quarters
	squares      [2 * 9 * batchSize]ref
	apart, close []int
}

// computePairs finds the results of the first n pairs of a batch.
func (w *worker) computePairs(b *pairBatch, n, level, step int) {
	b.apart, b.close = b.apart[:0], b.close[:0]
	for i, q := range b.quarters[:n] {
		if w.areApart(q[0], q[1], level) {
			b.apart = append(b.apart, i)
		} else {
			b.close = append(b.close, i)
		}
	}
	w.advanceApart(b, level, step)
	switch {
	case len(b.close) == 0 || w.halted():
	case level == baseLevel:
		for _, i := range b.close {
			b.results[i] = w.advanceAsOne(b.quarters[i], step)
		}
	default:
		w.advanceClose(b, level, step)
	}
}

func (w *worker) advanceApart(b *pairBatch, level, step int) {
	n := len(b.apart)
	squares, results := b.parts[:2*n], b.partResults[:2*n]
	for j, i := range b.apart {
		rest, northbound := b.quarters[i][0], b.quarters[i][1]
		if found, _ := w.driftsOf(rest, level); northbound == 0 && found&^(northWest|northEast) == 0 {
			rest, northbound = 0, rest
		}
		squares[2*j], squares[2*j+1] = rest, northbound
	}
	if w.advance(squares, results, level, step); !w.halted() {
		w.joinPairs(results, squares)
	}
	for j, i := range b.apart {
		b.results[i] = squares[j]
	}
}

// joinPairs finds the pairs of some squares that follow each other in twos.
func (w *worker) joinPairs(squares, into []ref) {
	for i := range len(squares) / 2 {
		w.fours[i] = pairOf(squares[2*i], squares[2*i+1])
	}
	w.joinAll(w.fours[:len(squares)/2], into)
}

func (w *worker) advanceClose(b *pairBatch, level, step int) {
	n := len(b.close)
	parts, results, middles, newQuarters := b.parts[:9*n], b.partResults[:9*n], b.middles[:4*n], b.newQuarters[:4*n]
	defer func() {
		if w.halted() {
			w.inProgress = append(w.inProgress, parts...)
		}
	}()
	for j, i := range b.close {
		for half := range 2 {
			b.halves[2*j+half] = w.quartersOf(b.quarters[i][half])
			*(*[5]quarters)(w.fours[5*(2*j+half):]) = w.five(b.halves[2*j+half])
		}
	}
	w.joinAll(w.fours[:10*n], b.squares[:])
	for j := range n {
		rest, northbound := nine(b.halves[2*j], [5]ref(b.squares[10*j:])), nine(b.halves[2*j+1], [5]ref(b.squares[10*j+5:]))
		for k := range 9 {
			w.fours[9*j+k] = pairOf(rest[k], northbound[k])
		}
	}
	w.joinAll(w.fours[:9*n], parts)
	if w.advancePairs(parts, results, level-1, step); w.halted() {
		return
	}

	for j := range n {
		for k, around := range fourOfNine((*[9]ref)(results[9*j:])) {
			w.splitFour(around, 4*j+k)
		}
	}
	if step == level-2 {
		w.joinAll(w.fours[:8*n], b.squares[:])
		w.joinPairs(b.squares[:8*n], middles)
		w.advancePairs(middles, newQuarters, level-1, step)
	} else {
		w.middles(w.fours[:8*n], b.squares[:], level-2)
		w.joinPairs(b.squares[:8*n], newQuarters)
		copy(middles, newQuarters)
	}

	if !w.halted() {
		for j := range n {
			w.splitFour(quarters(newQuarters[4*j:]), j)
		}
		w.joinAll(w.fours[:2*n], b.squares[:])
		w.joinPairs(b.squares[:2*n], results)
		for j, i := range b.close {
			b.results[i] = results[j]
		}
	}
	if w.halted() {
		w.inProgress = append(w.inProgress, middles...)
	}
}

// splitFour puts the squares of four pairs in the ith two of the worker's fours.
func (w *worker) splitFour(pairs quarters, i int) {
	for k, pair := range pairs {
		q := w.quartersOf(pair)
		w.fours[2*i][k], w.fours[2*i+1][k] = q[0], q[1]
	}
}

// advanceAsOne returns the result of a pair of baseLevel.
func (w *worker) advanceAsOne(pair quarters, step int) ref {
	q, other := w.quartersOf(pair[0]), w.quartersOf(pair[1])
	for i := range q {
		q[i] = w.unionOfLeaves(q[i], other[i])
	}
	var result [1]ref
	if w.computeLeaves([]quarters{q}, 1<<step, result[:]); result[0] == 0 {
		return 0
	}
	rest, northbound := *w.leafOf(result[0]), leaf{}
	before, after := w.beforeAndAfter(q)
	for _, move := range moves[:2] {
		flying := grown(unlikeDrift(&before, &after, move))
		for row := range flying {
			flying[row] = after[row] &^ flying[row]
		}
		further := 1<<step/driftPeriod - 1
		flying, move = grown(flying), [2]int{further * move[0], further * move[1]}
		for row, cells := range &rest.rows {
			cells &= uint32(flying.moved(leafSide/2+row, move) >> (leafSide / 2))
			rest.rows[row], northbound.rows[row] = rest.rows[row]&^cells, northbound.rows[row]|cells
		}
	}
	q = pairOf(w.intern(&rest), w.intern(&northbound))
	return w.join(q[0], q[1], q[2], q[3])
}

// grown returns the cells within two rows and columns of a live one.
func grown(s square) (near square) {
	for row, cells := range s {
		for other := max(row-2, 0); cells != 0 && other < min(row+3, len(s)); other++ {
			near[other] |= cells | cells<<1 | cells<<2 | cells>>1 | cells>>2
		}
	}
	return near
}
