package hashlife

import (
	"errors"
	"math/bits"
	"sync/atomic"
	"time"

	"golang.org/x/sys/cpu"

	"lifeboard/bitgrid/internal/kernel"
)

// A node's result comes in three rounds of look-ups, and two of results one level down:
//
//  1. It has nine parts of half its side, which overlap each other by half. Four are its quarters, and five are looked up.
//  2. The results of the nine make up four squares, which are looked up.
//  3. The results of those four are the quarters of its own, which is looked up.
//
// Most of the time goes to waiting for memory. So a worker takes a batch of nodes of one level through
// each round together, and the parts of theirs that have no result yet are the batches of the next level.
//
// All workers start from the root of a jump. Each claims a node before it computes it, and passes over those that are claimed
// already. If those are still not done when it has nothing more to claim, it computes them too, and so claims some of their parts.
// It never waits. If two workers compute one result, they get the same ref.

// batchSize is the most nodes in a batch.
const batchSize = 16

// errTime says that a call of Advance has used its time. What it has found stays in the table, so it
// soon gets back to where it was.
var errTime = errors.New("time is up")

// A worker makes and advances the squares of a table.
type worker struct {
	*table
	rule   *kernel.Rule
	parity memo // fromOdd or 0, as the jump begins
	kernel *kernel.Kernel

	freeNodes, freeLeaves stock
	deadline              time.Time
	work                  int   // since it last read the clock
	sample                ref   // the last node of sampleLevel that it has computed, or 0
	inProgress            []ref // the squares that a halted jump was working on

	*scratch // made for its first jump
	_        cpu.CacheLinePad
}

// scratch is the room that a worker computes in.
type scratch struct {
	block       *kernel.Block
	batches     [bits.UintSize + 3]*batch // by level
	pairBatches [bits.UintSize + 3]*pairBatch
	fours       [10 * batchSize]quarters
	hashes      [10 * batchSize]uint32
	newLeaves   [batchSize]leaf
}

// A batch is some nodes of one level, and what has been found for them so far.
type batch struct {
	nodes, results       [batchSize]ref
	quarters             [batchSize]quarters
	parts, partResults   [9 * batchSize]ref
	middles, newQuarters [4 * batchSize]ref
}

// prepare readies a worker to advance a tree of some level, until a deadline.
func (w *worker) prepare(level int, deadline time.Time) {
	w.deadline = deadline
	if w.scratch == nil {
		w.scratch = &scratch{block: w.kernel.NewBlock(2*leafSide, false)}
	}
	for ; level >= baseLevel && w.batches[level] == nil; level-- {
		w.batches[level] = new(batch)
	}
}

// advance finds the middle half of some nodes, 2^step generations on or as many as they determine.
func (w *worker) advance(squares, results []ref, level, step int) {
	w.advanceIn(w.batches[level], squares, results, level, step)
}

// advancePairs does the same for pairs.
func (w *worker) advancePairs(pairs, results []ref, level, step int) {
	if w.pairBatches[level] == nil {
		w.pairBatches[level] = new(pairBatch)
	}
	w.advanceIn(&w.pairBatches[level].batch, pairs, results, level, step)
}

func (w *worker) advanceIn(b *batch, squares, results []ref, level, step int) {
	const unknown = 1 // no ref is this
	step = min(step, level-2)
	nodes, passedOver := b.nodes[:0], false
	for i, r := range squares {
		if results[i] = 0; r == 0 {
			continue
		}
		known := &w.nodes.at(r).memo
		m := known.load()
		if results[i] = ref(m); m&stepBits == w.memoOf(step) {
			continue
		}
		if results[i], passedOver = unknown, true; m&claimed == 0 && w.claim(known, m) {
			if nodes = append(nodes, r); len(nodes) == batchSize {
				w.compute(b, nodes, level, step)
				nodes = nodes[:0]
			}
		}
	}
	if !passedOver {
		return
	}
	w.compute(b, nodes, level, step)
	for i, r := range squares {
		if results[i] != unknown {
			continue
		}
		if w.nodes.at(r).memo.load()&stepBits != w.memoOf(step) {
			w.compute(b, append(nodes[:0], r), level, step)
		}
		results[i] = ref(w.nodes.at(r).memo.load()) // which means nothing after a halt
	}
}

func (w *worker) memoOf(step int) memo { return memo(step+1)<<stepShift | w.parity }

// claim reports whether it could claim a node, whose memo was last seen as m.
func (w *worker) claim(known *memo, m memo) bool {
	if w.shared {
		return atomic.CompareAndSwapUint64(known.word(), uint64(m), uint64(m|claimed))
	}
	*known |= claimed
	return true
}

// compute finds the results of a batch of nodes and remembers them, unless work halts. Either way it ends any claim on them.
func (w *worker) compute(b *batch, nodes []ref, level, step int) {
	for i, r := range nodes {
		b.quarters[i] = w.nodes.at(r).quarters
	}
	switch {
	case len(nodes) == 0 || w.halted():
	case b.quarters[0][2] == pairMark:
		w.computePairs(w.pairBatches[level], len(nodes), level, step)
	case level == baseLevel:
		w.computeLeaves(b.quarters[:len(nodes)], 1<<step, b.results[:])
	default:
		if level == sampleLevel {
			w.sample = nodes[0]
		}
		w.computeNodes(b, len(nodes), level, step)
	}
	halted := w.halted()
	for i, r := range nodes {
		known := &w.nodes.at(r).memo
		switch m := known.load()&facts | w.memoOf(step) | memo(b.results[i]); {
		case halted:
			atomic.AndUint64(known.word(), ^uint64(claimed))
		case w.shared:
			atomic.StoreUint64(known.word(), uint64(m))
		default:
			*known = m
		}
	}
	w.checkClock(len(nodes))
}

// checkClock counts some computed nodes, and now and then halts the work if its time is up.
func (w *worker) checkClock(nodes int) {
	const nodesForClock = 256
	if w.work += nodes; w.work >= nodesForClock {
		if w.work = 0; time.Now().After(w.deadline) {
			w.stop(errTime)
		}
	}
}

// computeNodes takes the first n nodes of a batch through the three rounds.
func (w *worker) computeNodes(b *batch, n, level, step int) {
	parts, results, middles, newQuarters := b.parts[:9*n], b.partResults[:9*n], b.middles[:4*n], b.newQuarters[:4*n]
	for i, q := range b.quarters[:n] {
		*(*[5]quarters)(w.fours[5*i:]) = w.five(q)
	}
	w.joinAll(w.fours[:5*n], results)
	for i, q := range b.quarters[:n] {
		*(*[9]ref)(parts[9*i:]) = nine(q, [5]ref(results[5*i:]))
	}
	if w.advance(parts, results, level-1, step); w.halted() {
		w.inProgress = append(w.inProgress, parts...)
		return
	}

	for i := range n {
		*(*[4]quarters)(w.fours[4*i:]) = fourOfNine((*[9]ref)(results[9*i:]))
	}
	if step == level-2 {
		w.joinAll(w.fours[:4*n], middles)
		w.advance(middles, newQuarters, level-1, step)
	} else { // the first results have all the generations
		w.middles(w.fours[:4*n], newQuarters, level-2)
		copy(middles, newQuarters)
	}

	if !w.halted() {
		for i := range n {
			w.fours[i] = quarters(newQuarters[4*i:])
		}
		w.joinAll(w.fours[:n], b.results[:])
	}
	if w.halted() {
		w.inProgress = append(append(w.inProgress, parts...), middles...)
	}
}

// five returns the quarters of the squares that lie across and between four nodes.
func (t *table) five(q quarters) [5]quarters {
	nw, ne, sw, se := t.quartersOf(q[0]), t.quartersOf(q[1]), t.quartersOf(q[2]), t.quartersOf(q[3])
	return [5]quarters{
		{nw[1], ne[0], nw[3], ne[2]},
		{nw[2], nw[3], sw[0], sw[1]}, {nw[3], ne[2], sw[1], se[0]}, {ne[2], ne[3], se[0], se[1]},
		{sw[1], se[0], sw[3], se[2]},
	}
}

// nine returns a node's parts in reading order, from its quarters and the five squares between them.
func nine(q quarters, between [5]ref) [9]ref {
	return [9]ref{q[0], between[0], q[1], between[1], between[2], between[3], q[2], between[4], q[3]}
}

// fourOfNine returns the fours that nine squares make up.
func fourOfNine(r *[9]ref) [4]quarters {
	return [4]quarters{{r[0], r[1], r[3], r[4]}, {r[1], r[2], r[4], r[5]}, {r[3], r[4], r[6], r[7]}, {r[4], r[5], r[7], r[8]}}
}

// middles finds, for some fours of squares of a level, the square of that level where they meet. It uses up the fours.
func (w *worker) middles(fours []quarters, into []ref, level int) {
	for i, q := range fours {
		if level == leafLevel {
			into[i] = w.middleLeaf(q)
		} else {
			fours[i] = w.inner(q)
		}
	}
	if level > leafLevel {
		w.joinAll(fours, into)
	}
}

// inner returns the quarters of four nodes that meet.
func (t *table) inner(q quarters) quarters {
	return quarters{t.quartersOf(q[0])[3], t.quartersOf(q[1])[2], t.quartersOf(q[2])[1], t.quartersOf(q[3])[0]}
}
