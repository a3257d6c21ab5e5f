package kernel

import (
	"math/bits"

	"lifeboard/bitgrid/internal/kernel/circuit"
	"lifeboard/bitgrid/internal/kernel/geometry"
	"lifeboard/bitgrid/internal/rule"
)

// goSweeps are a circuit in Go, over each kind of column that package circuit describes.
type goSweeps struct {
	first, inner [2]goSweep // forward and backward
	blocks       [circuit.Shapes][]goSweep
}

type goSweep func(c cursors, vectors int, wrap uint)

type cursors [circuit.Cursors][]uint64

func (g goSweeps) step(w *Window) {
	at, way := 1+w.moved*w.words, 1-2*w.moved
	sweep, c := g.first[w.moved], cursors{circuit.Last: w.columns[at+way*w.words], circuit.Spare: w.columns[0]}
	for range w.words {
		c[circuit.Result], c[circuit.Centre], c[circuit.Ahead] = w.columns[at], w.columns[at+way], w.columns[at+2*way]
		sweep(c, w.vectors, 0)
		sweep, at = g.inner[w.moved], at+way
	}
}

func (g goSweeps) stepBlock(block []uint64, vectors, generations int, wrap, shape uint) {
	stepBlockInGo([2][]goSweep{g.blocks[shape], g.blocks[shape]}, block, vectors, generations, wrap)
}

// stepBlockInGo advances a block with two lists of sweeps in turn.
func stepBlockInGo(turns [2][]goSweep, block []uint64, vectors, generations int, wrap uint) {
	c := cursors{circuit.Centre: block, circuit.Result: block[blockWords:]}
	for generation := range generations {
		for _, sweep := range turns[generation&1] {
			sweep(c, vectors, wrap)
		}
		c[circuit.Centre], c[circuit.Result] = c[circuit.Result], c[circuit.Centre]
	}
}

// inGo returns a kernel that has no assembly.
func inGo(name string, n int, life goSweeps) *Kernel {
	k := helpersInGo(name, n)
	k.life = Rule{Table: rule.LifeTable, step: life.step, stepBlock: life.stepBlock}
	return k
}

// helpersInGo returns a kernel of n lanes that lacks only its circuits.
func helpersInGo(name string, n int) *Kernel {
	l := lanes(n)
	return &Kernel{
		Name: name, Lanes: n,
		Gather: l.gather, Scatter: l.scatter, Count: l.count, CountChanges: l.countChanges, Compare: l.compare, Copy: copyPortable, Keep: keepPortable, Shuffle: shufflePortable, Spread: spreadPortable,
	}
}

// lanes is the number of words in a vector.
type lanes int

func (l lanes) gather(window []uint64, vectors, words int, tile []uint64, pitch int) {
	for word := range words {
		column := window[word*stride:]
		for lane := range int(l) {
			for row, cells := range tile[word*pitch+lane*vectors:][:vectors] {
				column[row*int(l)+lane] = cells
			}
		}
	}
}

func (l lanes) scatter(tile []uint64, pitch int, window []uint64, vectors, skip int, masks []uint64, reports []Report) {
	n := int(l)
	for i := range reports {
		var live, changed uint64
		from, at := slotOf(skip+i*quad, vectors, n), i*quad
		for _, mask := range masks {
			a, b, c, d := window[from]&mask, window[from+n]&mask, window[from+2*n]&mask, window[from+3*n]&mask
			to := (*[quad]uint64)(tile[at : at+quad])
			live |= a | b | c | d
			changed |= ((a ^ to[0]) | (b ^ to[1]) | (c ^ to[2]) | (d ^ to[3])) & mask
			to[0], to[1], to[2], to[3] = a, b, c, d
			from, at = from+stride, at+pitch
		}
		reports[i] = Report{Live: live, Changed: changed}
	}
}

func (l lanes) count(columns [][]uint64, vectors int, masks, counts []uint64) {
	n := int(l)
	for i := range vectors / quad * n {
		count, from := 0, i/n*quad*n+i%n
		for word, mask := range masks {
			cells := columns[word][from:]
			count += bits.OnesCount64(cells[0]&mask) + bits.OnesCount64(cells[n]&mask) + bits.OnesCount64(cells[2*n]&mask) + bits.OnesCount64(cells[3*n]&mask)
		}
		counts[i] = uint64(count)
	}
}

func (l lanes) countChanges(columns [][]uint64, vectors int, masks, counts, before []uint64) {
	n := int(l)
	for i := range vectors / quad * n {
		count, from := 0, i/n*quad*n+i%n
		for word, mask := range masks {
			cells, old := columns[word][from:], before[word*stride+from:]
			for row := 0; row < quad*n; row += n {
				now := cells[row] & mask
				count += bits.OnesCount64(now) + bits.OnesCount64(now^old[row])<<geometry.ChangesShift
				old[row] = now
			}
		}
		counts[i] = uint64(count)
	}
}

func (l lanes) compare(window []uint64, vectors int, masks, changes, tile []uint64, pitch int) {
	n := int(l)
	for i := range vectors / quad * n {
		changes[i] = 0
		for word, mask := range masks {
			a, b := window[word*stride+i/n*quad*n+i%n:], tile[word*pitch+i/n*quad*n+i%n:]
			changes[i] |= ((a[0] ^ b[0]) | (a[n] ^ b[n]) | (a[2*n] ^ b[2*n]) | (a[3*n] ^ b[3*n])) & mask
		}
	}
}

func copyPortable(to []uint64, toPitch int, from []uint64, fromPitch, rows int, moves []Move) {
	for _, m := range moves {
		column := to[m.To*toPitch:][:rows]
		for row, cells := range from[m.From*fromPitch:][:rows] {
			column[row] = m.Apply(column[row], cells)
		}
	}
}

func keepPortable(column []uint64, rows int, mask uint64) {
	for row := range column[:rows] {
		column[row] &= mask
	}
}

func spreadPortable(to []uint64, stride int, from []uint64, rows, shift int) {
	for word := range quad {
		next := from[(word+1)*geometry.ScratchRows:][:rows]
		for row, cells := range from[word*geometry.ScratchRows:][:rows] {
			to[row*stride+word] = cells>>(shift&63) | next[row]<<1<<(^shift&63)
		}
	}
}

func shufflePortable(block *Scratch, rows int, swaps []Swap) {
	for _, swap := range swaps {
		high, low, shift := block[swap.High*geometry.ScratchRows:][:rows], block[swap.Low*geometry.ScratchRows:][:rows], swap.Shift%64
		for row := range high {
			difference := (high[row]>>shift ^ low[row]) & swap.Mask
			high[row] ^= difference << shift
			low[row] ^= difference
		}
	}
}
